// Walls and zones: entities that have shapes. The shapes are state, and the sets that answer questions about them are
// caches, which follow every spawn, move and despawn at once. An entity's position is the centre of its shapes' bounds.
//
//   fray_shape_encode(&bytes, &shape);   // for each, once it has passed fray_shape_check
//   fray_slot wall = fray_spawn_wall(sim, fray_blueprint_scratch(world), fray_buffer_span(&bytes), error);
#pragma once

#include "sim/navigation/navigator.h"
#include "sim/terrain/shape_data.h"
#include "world/world.h"

typedef struct fray_sim fray_sim;

typedef struct {
  fray_blob bytes;
  double made_x, made_y; // the position at which the shapes are where their numbers say
  uint64_t order;        // later entities have higher ones

  fray_shape_set *set; // that they are in now
  fray_shape_group group;
  fray_vector offset; // at which they are in it
  fray_box bounds;    // before the offset
  struct fray_membership *first_member;
  uint64_t visit; // scratch for the zones stage
} fray_outline;

typedef struct {
  fray_component *component;
  fray_shape_set set; // owners are entity ids
} fray_walls;

typedef struct {
  fray_records outlines, counter;
  fray_navigator navigator;
} fray_shapes;

bool fray_shapes_init(fray_sim *sim, fray_error *error);

// Refuses components that do not suit a wall. Spawning does this too.
bool fray_check_wall(const fray_sim *sim, const fray_blueprint *blueprint, fray_error *error);
// These add to the blueprint, which may hold other components and tags, and spawn it. FRAY_NO_SLOT on failure.
fray_slot fray_spawn_wall(fray_sim *sim, fray_blueprint *blueprint, fray_span shapes, fray_error *error);
// `terrain` is a name, or nil.
fray_slot fray_spawn_zone(fray_sim *sim, fray_blueprint *blueprint, fray_span shapes, fray_value terrain,
                          fray_error *error);

// Visits the shapes of a wall or zone, where they are now. False if the visitor stopped.
bool fray_shapes_visit(const fray_sim *sim, fray_slot slot, fray_shape_visitor *visit, void *context);
// False if the entity has no shapes.
bool fray_shapes_bounds(const fray_sim *sim, fray_slot slot, fray_box *bounds);

// Brings the caches up to date with one entity's position and terrain.
void fray_shapes_update(void *context, fray_slot slot);
// The same for the walls and zones that move by themselves. Call it after the movement stage.
void fray_shapes_follow_movers(fray_sim *sim);
