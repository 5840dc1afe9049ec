// Zones that hurt the characters in them: on entry, and then once a cooldown, which is timed for each zone and
// character.
#pragma once

#include "sim/combat/damage.h"

#define FRAY_DAMAGE_ZONE_FIELDS(FIELD)                        \
  FIELD(F64, amount, .initial = 10, .max = FRAY_MAX_DAMAGE)   \
  FIELD(F64, cooldown, .initial = 1, .max = FRAY_MAX_SECONDS) \
  FRAY_BLOW_FIELDS(FIELD, 0, 0.15)

typedef struct {
  FRAY_COLUMNS(FRAY_DAMAGE_ZONE_FIELDS) columns;
  fray_records cooldowns; // each character's; they run on after it leaves, so an edge cannot hit it every tick
  fray_slots members;     // scratch
} fray_damage_zones;

bool fray_damage_zones_init(fray_sim *sim, fray_error *error);
// After the zones stage.
void fray_damage_zones_run(fray_sim *sim);
void fray_damage_zones_count_clocks(fray_sim *sim);
