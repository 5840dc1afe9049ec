// Scripts that change or absorb hits: shields, armour, criticals. Which hits a filter concerns is data, tested in C, so
// no other hit ever reaches a script.
#pragma once

#include "sim/combat/damage.h"

// What an entity must have. A zeroed one asks for nothing, not even that there is an entity.
typedef struct {
  const fray_component *component;
  fray_name tag, status;
} fray_hit_party;

typedef struct {
  fray_span name;
  const char *origin;
  double priority;
  fray_hit_party target, source;
  fray_name kind;      // or any
  fray_callback apply; // (hit), which it may change; returning false stops the hit
} fray_damage_filter;

typedef struct {
  FRAY_ARRAY(fray_damage_filter) all; // higher priority first, then by name
  fray_buffer given, returned;
  bool running;
} fray_damage_filters;

bool fray_damage_filters_init(fray_sim *sim, fray_error *error);
// The name and the origin must last as long as the world.
bool fray_damage_filter_add(fray_sim *sim, fray_damage_filter filter, fray_error *error);

bool fray_damage_filters_concern(const fray_sim *sim, fray_slot victim, const fray_hit *hit);
// Calls scripts. Returns whether the hit is still to land. A filter that fails leaves a fault, and the hit as it was.
bool fray_damage_filters_run(fray_sim *sim, fray_slot victim, fray_hit *hit);
