#include "sim/combat/combat.h"

#include "sim/sim.h"

bool fray_combat_init(fray_sim *sim, fray_error *error) {
  return fray_damage_filters_init(sim, error) && fray_status_definitions_init(sim, error) &&
         fray_contact_damage_init(sim, error) && fray_statuses_init(sim, error) && fray_auras_init(sim, error) &&
         fray_actions_init(sim, error) && fray_damage_zones_init(sim, error);
}

void fray_combat_run(fray_sim *sim) {
  sim->combat.clocks_pending = sim->combat.phases_pending = true;
  fray_damage_zones_run(sim);
  fray_contact_damage_run(sim);
  fray_actions_strike(sim);
}

void fray_combat_count_clocks(fray_sim *sim) {
  fray_hits_land_held(sim);
  sim->combat.clocks_pending = false;
  fray_damage_zones_count_clocks(sim);
  fray_contact_damage_count_clocks(sim);
  fray_actions_count_cooldowns(sim);
  fray_statuses_count_clocks(sim);
  sim->combat.phases_pending = false;
  fray_actions_count_clocks(sim);
}

uint32_t fray_combat_tick_in_hand(const fray_sim *sim, fray_slot slot) {
  return sim->combat.clocks_pending && fray_is_active(sim->world, slot);
}
