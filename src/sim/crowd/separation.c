#include "sim/crowd/separation.h"

#include "sim/crowd/kernel.h"
#include "sim/crowd/transpose.h"
#include "sim/geometry/convex.h"

static void gather(fray_separation *separation, fray_solids solids) {
  const uint32_t *ranks = separation->tiers.ranks.items;
  fray_disc *discs = separation->discs.items;
  for (size_t first = 0; first < solids.circles.slots; first += FRAY_GROUP)
    FRAY_EACH_IN_MASK (slot, first, fray_group_mask(solids.circles.members, first))
      discs[ranks[slot]] = (fray_disc){.x = solids.circles.x[slot],
                                       .y = solids.circles.y[slot],
                                       .radius = solids.circles.radius[slot],
                                       .mass = solids.mass[slot],
                                       .velocity_x = solids.velocity_x[slot],
                                       .velocity_y = solids.velocity_y[slot],
                                       .wish_x = solids.wish_x[slot],
                                       .wish_y = solids.wish_y[slot],
                                       .slot = (uint32_t)slot,
                                       .quarry = solids.quarry[slot]};
}

static void press_pair(fray_separation *separation, uint32_t rank, uint32_t other_rank, float slop) {
  const fray_disc *a = &separation->discs.items[rank], *b = &separation->discs.items[other_rank];
  float reach = a->radius + b->radius;
  fray_overlap overlap;
  if (fray_maxf(fabsf(a->x - b->x), fabsf(a->y - b->y)) > reach ||
      !fray_circles_collide((fray_vector){a->x, a->y}, a->radius, (fray_vector){b->x, b->y}, b->radius, &overlap) ||
      overlap.depth < slop)
    return;
  if (a->x == b->x && a->y == b->y) overlap.normal = fray_parting_direction(a->slot, b->slot);
  float x = (float)overlap.normal.x, y = (float)overlap.normal.y, depth = (float)overlap.depth;
  fray_pressure *pressures = separation->pressures.items;
  pressures[rank] = fray_pressure_sum(pressures[rank], fray_pressure_from(*a, *b, x, y, depth, 1));
  pressures[other_rank] = fray_pressure_sum(pressures[other_rank], fray_pressure_from(*b, *a, -x, -y, depth, 1));
}

// Each pair is left to its member of higher rank.
static void press_large(fray_separation *separation, uint32_t rank, float slop) {
  const fray_disc *disc = &separation->discs.items[rank];
  fray_box box = fray_box_around((fray_vector){disc->x, disc->y}, disc->radius);
  separation->pressures.items[rank] = (fray_pressure){0};
  for (fray_tier_walk walk = fray_tiers_over(&separation->tiers, box); fray_tiers_next(&walk);)
    for (uint32_t other = walk.cells.first; other < walk.cells.end && other < rank; other++)
      press_pair(separation, rank, other, slop);
}

bool fray_separation_run(fray_separation *separation, const fray_allocator *allocator, const fray_solids *solids) {
  const fray_tiers *tiers = &separation->tiers;
  if (!fray_tiers_sort(&separation->tiers, allocator, &solids->circles)) return false;
  uint32_t count = tiers->small.count + tiers->large.count;
  if (!fray_array_reserve(allocator, &separation->discs, count) ||
      !fray_array_reserve(allocator, &separation->pressures, count + FRAY_LANES))
    return false;
  gather(separation, *solids);
  fray_kernel_job job = {.grid = &tiers->small.grid,
                         .discs = separation->discs.items,
                         .count = tiers->small.count,
                         .slop = solids->slop,
                         .phase = solids->tick,
                         .pressures = separation->pressures.items};
  fray_kernel_run(&job, solids->circles.use_avx2);
  for (uint32_t rank = tiers->small.count; rank < count; rank++) press_large(separation, rank, solids->slop);
  return true;
}

void fray_separation_free(fray_separation *separation, const fray_allocator *allocator) {
  fray_tiers_free(&separation->tiers, allocator);
  fray_array_free(allocator, &separation->discs);
  fray_array_free(allocator, &separation->pressures);
}
