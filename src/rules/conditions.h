// Testing a rule's conditions: for one entity, which defines what they mean, or for all of them a column at a time.
#pragma once

#include "rules/rule.h"

bool fray_condition_holds(const fray_world *world, const fray_condition *condition, const fray_occasion *occasion);
bool fray_conditions_hold(const fray_world *world, const fray_rule *rule, const fray_occasion *occasion);
// Takes out of the set, which is `words` long, the entities for which the conditions do not hold on a tick.
void fray_conditions_filter(const fray_world *world, const fray_rule *rule, uint64_t *set, size_t words, bool use_avx2);
