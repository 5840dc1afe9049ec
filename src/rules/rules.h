// The rule manager: the rules of the game, the characters and the camera, in the order that they run.
// Their state is in marks and records that name the rule, so it outlasts snapshots and reloads.
#pragma once

#include "rules/cooldowns.h"

#define FRAY_MAX_RULES 20000
#define FRAY_MAX_RULE_PAYLOAD_BYTES ((size_t)64 << 20)

typedef enum { FRAY_FIRED_ON_TICK, FRAY_FIRED_ON_EVENT, FRAY_FIRED_ON_EXIT } fray_firing;

// Sees each firing before its effects run. For tools: it must not change the world, nor keep the rule past a reload.
typedef struct {
  void (*see)(void *context, const fray_rule *rule, fray_entity entity, fray_firing firing);
  void *context;
} fray_rule_tap;

typedef FRAY_ARRAY(fray_rule *) fray_rule_list;

struct fray_rules {
  fray_world *world;
  fray_catalogue catalogue;
  fray_rule_list in_order; // by scope, priority and name
  fray_rule_cooldowns cooldowns;
  fray_records switches; // of the rules that were switched on or off
  fray_records lasting;  // the qualities that event rules have set, until the next tick has had them
  fray_rule_tap tap;
  bool use_avx2;

  FRAY_ARRAY(uint64_t) scratch_sets;
  fray_rule_list scratch_rules;
  fray_buffer payload;
};

// `rules` must be zeroed, and stay where it is until the world is destroyed.
bool fray_rules_init(fray_rules *rules, fray_world *world, fray_error *error);

typedef struct {
  fray_span name;
  const char *origin; // must last as long as the world
  uint64_t order;     // for its subscription, if it has an event
  fray_value table;   // is copied
} fray_rule_definition;

// Adds all or nothing. `problems` must be empty, and gains a line for each thing that is wrong.
bool fray_rules_add(fray_rules *rules, const fray_rule_definition *definition, fray_buffer *problems);
// Fails with the nearest spelling.
fray_rule *fray_rule_find(const fray_rules *rules, fray_span name, fray_error *error);
// Switching a rule off makes it forget for whom its conditions held. Fails only when memory runs out.
bool fray_rule_set_active(fray_rule *rule, bool active);

// The rules stage, once the qualities have been reset.
void fray_rules_tick(fray_rules *rules);
// Runs an event rule for one payload.
void fray_rule_hear(fray_rule *rule, fray_value payload);
// Whether the gate lets the rule fire on a tick, as things stand.
bool fray_rule_gate_is_open(const fray_rule *rule, fray_slot slot);

// For tools. The rule's effect, or else exit effect, that writes the field or quality; NULL if there is none.
//
//   FRAY_EACH_ITEM (fray_rule *, rule, &rules->in_order) if (fray_rule_writes(*rule, field)) puts((*rule)->origin);
const fray_effect *fray_rule_writes(const fray_rule *rule, const fray_field *field);
// Appends each condition with the value that it reads, and whatever holds the rule back.
void fray_rule_explain(const fray_rule *rule, const fray_occasion *occasion, fray_buffer *text);
