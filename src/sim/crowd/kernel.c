// Eight discs that are consecutive in the grid's order fill the lanes, and each candidate near any of them is tried
// against all eight. That needs no gather, and every lane adds its neighbours in the same order at any vector width.
#include "sim/crowd/kernel.h"

#include "base/random.h"

enum {
  LANES = 8,
  LONG_RUN = 96, // a longer run of candidates may hold a pile
  PILE = 24,     // at most this many discs of one cell are tried, which keeps a pile from costing its size squared
};

typedef struct {
  float x[LANES], y[LANES], radius[LANES], mass[LANES], wish_x[LANES], wish_y[LANES];
  uint32_t slot[LANES], quarry[LANES];
  float push_x[LANES], push_y[LANES], blocked[LANES], stream[LANES], drag[LANES], count[LANES];
  float on_the_spot[LANES]; // discs with this very centre, itself included
} block;

FRAY_LANEWISE fray_pressure pressure_in(const block *lanes, int i) {
  return (fray_pressure){lanes->push_x[i], lanes->push_y[i], lanes->blocked[i],
                         lanes->stream[i], lanes->drag[i],   lanes->count[i]};
}

FRAY_LANEWISE void set_pressure(block *lanes, int i, fray_pressure pressure) {
  lanes->push_x[i] = pressure.push_x, lanes->push_y[i] = pressure.push_y, lanes->blocked[i] = pressure.blocked;
  lanes->stream[i] = pressure.stream, lanes->drag[i] = pressure.drag, lanes->count[i] = pressure.count;
}

// Spare lanes repeat the last disc.
FRAY_LANEWISE void load(block *lanes, const fray_disc *discs, int used) {
  for (int i = 0; i < LANES; i++) {
    const fray_disc *disc = &discs[i < used ? i : used - 1];
    lanes->x[i] = disc->x, lanes->y[i] = disc->y, lanes->radius[i] = disc->radius, lanes->mass[i] = disc->mass;
    lanes->wish_x[i] = disc->wish_x, lanes->wish_y[i] = disc->wish_y;
    lanes->slot[i] = disc->slot, lanes->quarry[i] = disc->quarry;
    set_pressure(lanes, i, (fray_pressure){0});
    lanes->on_the_spot[i] = 0;
  }
}

FRAY_LANEWISE void try_candidate(block *lanes, fray_disc other, float slop) {
  FRAY_LANE_LOOP
  for (int i = 0; i < LANES; i++) {
    fray_disc self = {.mass = lanes->mass[i],
                      .wish_x = lanes->wish_x[i],
                      .wish_y = lanes->wish_y[i],
                      .slot = lanes->slot[i],
                      .quarry = lanes->quarry[i]};
    float x = other.x - lanes->x[i], y = other.y - lanes->y[i], distance = sqrtf(x * x + y * y);
    float overlap = lanes->radius[i] + other.radius - distance, inverse = 1 / (distance + 1e-25F);
    float coincident = distance == 0 ? 1 : 0, touching = overlap >= slop ? 1 - coincident : 0;
    fray_pressure added = fray_pressure_from(self, other, x * inverse, y * inverse, overlap, touching);
    set_pressure(lanes, i, fray_pressure_sum(pressure_in(lanes, i), added));
    lanes->on_the_spot[i] += coincident;
  }
}

static inline uint32_t cell_of(const fray_kernel_job *job, uint32_t index) {
  return fray_grid_cell(job->grid, job->discs[index].x, job->discs[index].y);
}

FRAY_LANEWISE void try_run(const fray_kernel_job *job, block *lanes, uint32_t first, uint32_t end, uint32_t phase) {
  bool may_pile = end - first > LONG_RUN;
  while (first < end) {
    uint32_t stop = may_pile ? job->grid->starts.items[cell_of(job, first) + 1] : end;
    uint32_t step = may_pile ? (stop - first + PILE - 1) / PILE : 1;
    if (step > 1) first += phase % step;
    for (; first < stop; first += step) try_candidate(lanes, job->discs[first], job->slop);
    first = stop;
  }
}

fray_vector fray_parting_direction(uint32_t slot, uint32_t other_slot) {
  bool rising = slot < other_slot;
  fray_random random = {rising ? (uint64_t)slot << 32 | other_slot : (uint64_t)other_slot << 32 | slot};
  double x = fray_random_between(&random, -1, 1), y = fray_random_between(&random, -1, 1);
  return fray_vector_scale(fray_vector_unit((fray_vector){x, y}), rising ? 1 : -1);
}

// Discs on one point have no normal, so the lanes only count them and this rare case is done one disc at a time.
static void part_coincident(const fray_kernel_job *job, uint32_t index) {
  const uint32_t *cell = &job->grid->starts.items[cell_of(job, index)];
  uint32_t first = index - cell[0] > PILE / 2 ? index - PILE / 2 : cell[0];
  fray_disc self = job->discs[index];
  for (uint32_t i = first; i < cell[1] && i <= index + PILE / 2; i++) {
    fray_disc other = job->discs[i];
    float overlap = self.radius + other.radius;
    if (i == index || other.x != self.x || other.y != self.y || overlap < job->slop) continue;
    fray_vector normal = fray_parting_direction(self.slot, other.slot);
    fray_pressure added = fray_pressure_from(self, other, (float)normal.x, (float)normal.y, overlap, 1);
    job->pressures[index] = fray_pressure_sum(job->pressures[index], added);
  }
}

FRAY_LANEWISE void run_block(const fray_kernel_job *job, uint32_t first, int used) {
  block lanes;
  load(&lanes, &job->discs[first], used);
  fray_grid_walk walk = fray_grid_around(job->grid, cell_of(job, first), cell_of(job, first + (uint32_t)used - 1));
  while (fray_grid_next(&walk)) try_run(job, &lanes, walk.first, walk.end, job->phase + first / LANES);
  for (int i = 0; i < used; i++) job->pressures[first + (uint32_t)i] = pressure_in(&lanes, i);
  for (int i = 0; i < used; i++)
    if (lanes.on_the_spot[i] > 1) part_coincident(job, first + (uint32_t)i);
}

FRAY_LANEWISE void run(const fray_kernel_job *job) {
  uint32_t first = 0;
  for (; first + LANES <= job->count; first += LANES) run_block(job, first, LANES);
  if (first < job->count) run_block(job, first, (int)(job->count - first));
}

FRAY_COMPILE_TWICE(run, const fray_kernel_job *)

void fray_kernel_run(const fray_kernel_job *job, bool use_avx2) { run_with(use_avx2, job); }
