#include "sim/crowd/crowd.h"

#include "sim/crowd/gate.h"
#include "sim/crowd/intent.h"

// Columns whose starts were a power of two apart would fight over the same cache sets.
#define STAGGER 192

static void *carve(char **rest, size_t bytes) {
  void *column = *rest;
  *rest += bytes + STAGGER;
  return column;
}

static bool make_room(fray_crowd *crowd, const fray_world *world) {
  if (crowd->scratch_slots >= world->capacity) return true;
  fray_plan *plan = &crowd->plan;
  fray_clearings *clearings = &crowd->clearings;
  uint64_t **sets[] = {&plan->mobile, &plan->solid, &plan->seeking};
  float **columns[] = {&plan->wish_x, &plan->wish_y, &plan->forced_x,   &plan->forced_y,
                       &clearings->x, &clearings->y, &clearings->radius};
  size_t set = world->capacity / 8, column = world->capacity * sizeof(float);
  char *rest = fray_allocate(world->allocator, 1,
                             FRAY_COUNT(sets) * (set + STAGGER) + (FRAY_COUNT(columns) + 1) * (column + STAGGER));
  if (!rest) return false;
  fray_free(world->allocator, crowd->scratch);
  crowd->scratch = rest;
  crowd->scratch_slots = world->capacity;
  for (size_t i = 0; i < FRAY_COUNT(columns); i++) *columns[i] = carve(&rest, column);
  plan->quarry = carve(&rest, column);
  for (size_t i = 0; i < FRAY_COUNT(sets); i++) *sets[i] = carve(&rest, set);
  return true;
}

FRAY_LANEWISE void apply_gate(fray_sim *sim) {
  const fray_plan *plan = &sim->crowd.plan;
  memset(plan->mobile, 0, plan->slots / 8);
  memset(plan->solid, 0, plan->slots / 8);
  for (size_t first = 0; first < plan->slots; first += FRAY_GROUP) {
    uint32_t mobile = fray_group_past_gate(sim, first);
    if (!mobile) continue;
    uint32_t solid =
        fray_group_flags(sim->bodies.solid, first) & ~fray_group_flags(sim->restrictions.columns.not_solid, first);
    fray_group_add(plan->mobile, first, mobile);
    fray_group_add(plan->solid, first, mobile & solid & fray_group_mask(sim->bodies.component->members, first));
  }
}

FRAY_COMPILE_TWICE(apply_gate, fray_sim *)

static bool separate(fray_sim *sim) {
  const fray_world *world = sim->world;
  const fray_crowd_settings *settings = &sim->crowd.settings;
  const fray_plan *plan = &sim->crowd.plan;
  // The overlap at which one pass's impulse, for both bodies together, is the least that counts.
  double slop = settings->strength > 0 ? settings->min_velocity / settings->strength : INFINITY;
  fray_solids solids = {.circles = {plan->solid, plan->slots, world->positions.x, world->positions.y,
                                    sim->bodies.radius, .all_large = settings->all_chipmunk,
                                    .use_avx2 = settings->use_avx2},
                        .mass = sim->bodies.mass,
                        .velocity_x = sim->velocities.seen_x,
                        .velocity_y = sim->velocities.seen_y,
                        .wish_x = plan->wish_x,
                        .wish_y = plan->wish_y,
                        .quarry = plan->quarry,
                        .slop = (float)fray_clamp(slop, 1e-6, 1e30),
                        .tick = (uint32_t)world->tick};
  return fray_separation_run(&sim->crowd.separation, world->allocator, &solids);
}

static bool make_plan(fray_sim *sim) {
  if (!make_room(&sim->crowd, sim->world)) return false;
  sim->crowd.plan.slots = 64 * (uint32_t)fray_bits_words(sim->world->slot_count);
  apply_gate_with(sim->crowd.settings.use_avx2, sim);
  if (!fray_seek_run(sim)) return false;
  fray_intent_run(sim);
  fray_knockback_run(sim);
  return fray_contacts_report(sim) && separate(sim);
}

void fray_crowd_plan(fray_sim *sim) {
  if (make_plan(sim)) return;
  sim->crowd.plan.slots = 0;
  fray_fault_out_of_memory(sim->world);
}

static void destroyed(void *context) {
  fray_sim *sim = context;
  fray_separation_free(&sim->crowd.separation, sim->world->allocator);
  fray_free(sim->world->allocator, sim->crowd.scratch);
}

bool fray_crowd_init(fray_sim *sim, fray_error *error) {
  sim->crowd.settings =
      (fray_crowd_settings){.strength = 10, .min_velocity = 0.1, .iterations = 3, .use_avx2 = fray_has_avx2()};
  return fray_observe(sim->world, (fray_observer){sim, .destroyed = destroyed}, error) && fray_seek_init(sim, error) &&
         fray_knockback_init(sim, error) && fray_contacts_init(sim, error) && fray_nearby_init(sim, error);
}
