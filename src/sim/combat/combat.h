// Damage, statuses and actions, and when each runs in a tick.
#pragma once

#include "sim/combat/contact_damage.h"
#include "sim/combat/damage.h"
#include "sim/combat/damage_filters.h"
#include "sim/combat/damage_zones.h"
#include "sim/combat/status_definitions.h"

typedef struct {
  fray_damage damage;
  fray_damage_filters filters;
  fray_contact_damage contact;
  fray_damage_zones damage_zones;
  fray_catalogue status_definitions;
} fray_combat;

// After fray_damage_init, and after the crowd and the zones.
bool fray_combat_init(fray_sim *sim, fray_error *error);
// Contact damage and the hits of actions, between planning and moving.
void fray_combat_run(fray_sim *sim);
// The clocks of statuses, actions and cooldowns.
void fray_combat_count_clocks(fray_sim *sim);
