// The vector kernel: the pressure on each of a crowd of small discs from all the others.
#pragma once

#include "sim/crowd/grid.h"
#include "sim/crowd/model.h"

typedef struct {
  const fray_grid *grid;  // no disc is wider than a cell
  const fray_disc *discs; // in the grid's order
  uint32_t count;
  float slop;               // an overlap below this is left alone
  uint32_t phase;           // varies which members of a pile are sampled; pass the tick
  fray_pressure *pressures; // the result for each disc, with room for FRAY_LANES more
} fray_kernel_job;

// The same bits either way.
void fray_kernel_run(const fray_kernel_job *job, bool use_avx2);

// The direction from one disc to another on exactly the same point. It differs from pair to pair, or a pile would
// spread along a line.
fray_vector fray_parting_direction(uint32_t slot, uint32_t other_slot);
