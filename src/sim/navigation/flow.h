// A flow field: the time to reach a goal from each cell of a window, by fast marching, whose slopes point in any
// direction and not just eight. It spreads only as far as it is asked, and how far never changes an answer.
#pragma once

#include "sim/navigation/frontier.h"
#include "sim/navigation/grid.h"

#define FRAY_FLOW_MOST_RINGS 4
#define FRAY_FLOW_MOST_CHUNKS (2 * FRAY_FLOW_MOST_RINGS + 1)

typedef struct {
  float time;    // infinite until the cell is settled
  float offered; // the least time so far
} fray_flow_cell;

// A zeroed field is ready for fray_flow_start.
typedef struct {
  uint32_t size;
  fray_cell_area window;
  FRAY_ARRAY(fray_flow_cell) cells; // by rows, with a border of one that is never entered
  int32_t stride;
  const fray_chunk *chunks[FRAY_FLOW_MOST_CHUNKS][FRAY_FLOW_MOST_CHUNKS];
  fray_frontier frontier;
} fray_flow;

// The window is whole chunks. Then give it one or more goals, with times below FRAY_FRONTIER_SPAN.
bool fray_flow_start(fray_flow *field, fray_nav_grid *grid, uint32_t size, fray_cell_area window);
void fray_flow_add_goal(fray_flow *field, fray_nav_grid *grid, fray_nav_cell cell, float time);
void fray_flow_free(fray_flow *field, const fray_allocator *allocator);

typedef enum { FRAY_NO_ROUTE, FRAY_AT_GOAL, FRAY_ON_ROUTE } fray_route;

// Sets the point for a body in the cell to head for, if it is on a route.
fray_route fray_flow_aim(fray_flow *field, fray_nav_grid *grid, fray_nav_cell cell, fray_vector *aim);
