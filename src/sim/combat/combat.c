#include "sim/combat/combat.h"

#include "sim/sim.h"

bool fray_combat_init(fray_sim *sim, fray_error *error) {
  return fray_damage_filters_init(sim, error) && fray_status_definitions_init(sim, error) &&
         fray_contact_damage_init(sim, error) && fray_damage_zones_init(sim, error);
}

void fray_combat_run(fray_sim *sim) {
  fray_damage_zones_run(sim);
  fray_contact_damage_run(sim);
}

void fray_combat_count_clocks(fray_sim *sim) {
  fray_damage_zones_count_clocks(sim);
  fray_contact_damage_count_clocks(sim);
}
