// Moving what flies by itself, outside the crowd: projectiles and pickups.
#pragma once

#include "sim/sim.h"

// Unlike a script's write, this is no teleport, so it is drawn smoothly. A wall or zone has shapes to bring along.
static inline void fray_fly_to(fray_sim *sim, fray_slot slot, fray_vector place) {
  sim->world->positions.x[slot] = (float)fray_clamp(place.x, -FRAY_MAX_COORDINATE, FRAY_MAX_COORDINATE);
  sim->world->positions.y[slot] = (float)fray_clamp(place.y, -FRAY_MAX_COORDINATE, FRAY_MAX_COORDINATE);
  if (fray_has(sim->walls.component, slot) || fray_has(sim->zones.columns.component, slot)) {
    fray_tell_moved(sim->world, slot);
  } else {
    fray_nearby_update(sim, slot);
  }
}
