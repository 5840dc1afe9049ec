// Damage, statuses and actions, and when each runs in a tick.
#pragma once

#include "sim/combat/actions.h"
#include "sim/combat/auras.h"
#include "sim/combat/contact_damage.h"
#include "sim/combat/damage.h"
#include "sim/combat/damage_filters.h"
#include "sim/combat/damage_zones.h"
#include "sim/combat/statuses.h"

typedef struct {
  fray_damage damage;
  fray_damage_filters filters;
  fray_contact_damage contact;
  fray_damage_zones damage_zones;
  fray_catalogue status_definitions;
  fray_statuses statuses;
  fray_auras auras;
  fray_actions actions;
  bool clocks_pending; // from fray_combat_run until the clocks begin to count
  bool phases_pending; // and on until those of actions do, which are the last
} fray_combat;

// After fray_damage_init, and after the crowd and the zones.
bool fray_combat_init(fray_sim *sim, fray_error *error);
// Contact damage and the hits of actions, between planning and moving. No script may run from here to the clocks.
void fray_combat_run(fray_sim *sim);
// Lands the hits that were held for their filters, and then counts the clocks of statuses, actions and cooldowns.
void fray_combat_count_clocks(fray_sim *sim);

// What a hit starts is too late to govern this tick's intent, yet the clocks are about to count this tick. So it gets
// one tick more, and this is 1. At any other time it is 0.
uint32_t fray_combat_tick_in_hand(const fray_sim *sim, fray_slot slot);
