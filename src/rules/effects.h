// Carrying out a rule's effects. What goes wrong is left as the world's fault, and the other effects still run.
#pragma once

#include "rules/rules.h"

// On a tick this leaves out the qualities, which hold whether the rule fires or not.
void fray_effects_run(const fray_rule *rule, const fray_occasion *occasion, fray_firing firing);
// Sets the rule's qualities for each entity in the set, which is `words` long.
void fray_effects_hold_qualities(const fray_rule *rule, const uint64_t *set, size_t words);

bool fray_lasting_qualities_init(fray_rules *rules, fray_error *error);
// Sets once more, and then forgets, the qualities that event rules gave to the entities of a scope.
void fray_lasting_qualities_apply(fray_rules *rules, fray_scope scope);
