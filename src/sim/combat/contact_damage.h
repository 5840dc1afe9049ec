// Bodies that hurt what they touch, with a cooldown for each attacker and victim.
#pragma once

#include "sim/combat/damage.h"

#define FRAY_CONTACT_DAMAGE_FIELDS(FIELD)                       \
  FIELD(F64, amount, .initial = 10, .max = FRAY_MAX_DAMAGE)     \
  FIELD(F64, cooldown, .initial = 0.5, .max = FRAY_MAX_SECONDS) \
  FRAY_BLOW_FIELDS(FIELD, 200, 0.15)                            \
  FIELD(F64, falloff, .max = 1)                                 \
  FIELD(F64, falloff_floor, .max = 1)

typedef struct {
  FRAY_COLUMNS(FRAY_CONTACT_DAMAGE_FIELDS) columns;
  fray_records cooldowns; // each attacker's
} fray_contact_damage;

bool fray_contact_damage_init(fray_sim *sim, fray_error *error);
// Between planning and moving.
void fray_contact_damage_run(fray_sim *sim);
void fray_contact_damage_count_clocks(fray_sim *sim);
