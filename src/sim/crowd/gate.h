// Which characters may move, push and be pushed: those that are active, not spawn-frozen and not dead.
#pragma once

#include "sim/crowd/lanes.h"
#include "sim/sim.h"

FRAY_LANEWISE uint32_t fray_group_past_gate(const fray_sim *sim, size_t first) {
  const fray_qualities *qualities = &sim->world->qualities;
  uint32_t mask =
      fray_group_mask(sim->world->alive, first) & fray_group_mask(sim->velocities.component->members, first);
  if (!mask) return 0;
  uint8_t open[FRAY_GROUP];
  for (size_t i = 0; i < FRAY_GROUP; i++) {
    size_t slot = first + i;
    // The quality shows a death only from the next tick on.
    open[i] = qualities->is_gameplay_active[slot] &
              ~(qualities->is_spawn_frozen[slot] | qualities->is_dead[slot] | sim->healths.is_dead[slot]);
  }
  return mask & fray_group_flags(open, 0);
}
