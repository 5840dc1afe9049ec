// Named sets of entities. The world has two families: `tags`, which scripts see, and `marks`, which modules keep for
// themselves (whose conditions held for a rule, say). Both are saved by name, and a reaped entity leaves them all.
#pragma once

#include "world/types.h"

#define FRAY_MAX_SETS 65536

typedef struct {
  fray_name name;
  uint64_t *members; // a bit for each slot; it moves when the world grows, but the set does not
} fray_set;

typedef struct {
  FRAY_ARRAY(fray_set *) all; // in byte order of their names
  fray_name_map by_name;
} fray_sets;

// NULL if the name was never used.
static inline fray_set *fray_set_named(const fray_sets *sets, fray_name name) {
  return fray_name_map_get(&sets->by_name, name);
}

// Finds the set or makes an empty one.
fray_set *fray_set_make(fray_world *world, fray_sets *sets, fray_span name, fray_error *error);

bool fray_sets_grow(fray_world *world, fray_sets *sets, size_t capacity);
void fray_sets_free(fray_world *world, fray_sets *sets);
