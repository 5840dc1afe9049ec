// The last stage of movement: each character reacts to the pressure on it, takes its step and is stopped by walls.
#include "sim/crowd/gate.h"
#include "sim/crowd/transpose.h"
#include "sim/geometry/slide.h"

// How far beyond a body to look for walls when making its clearing.
#define LOOK_AHEAD 48
#define CACHED_SLOTS 16384

// A group of slots on its way through the stage.
typedef struct {
  size_t first;
  uint32_t mobile;
  FRAY_PRESSURE_LANES(FRAY_GROUP) pressures;
  float yield[FRAY_GROUP], drift_x[FRAY_GROUP], drift_y[FRAY_GROUP];
  float step_x[FRAY_GROUP], step_y[FRAY_GROUP], goal_x[FRAY_GROUP], goal_y[FRAY_GROUP];
} movers;

FRAY_LANEWISE void fetch_pressures(const fray_crowd *crowd, movers *group, bool avx2) {
  static const fray_pressure none = {0};
  uint32_t solid = fray_group_mask(crowd->plan.solid, group->first);
  const void *sources[FRAY_GROUP];
  for (size_t i = 0; i < FRAY_GROUP; i++)
    sources[i] = solid >> i & 1 ? fray_pressure_on(&crowd->separation, group->first + i) : &none;
  for (size_t i = 0; i < FRAY_GROUP; i += FRAY_LANES)
    fray_transpose((float *)&group->pressures + i, FRAY_GROUP, sources + i, avx2);
}

// Slot order is random in space, so the pressures of a very large crowd come from beyond the nearest caches.
FRAY_LANEWISE void prefetch_pressures(const fray_crowd *crowd, size_t first) {
  if (crowd->plan.slots < CACHED_SLOTS || first >= crowd->plan.slots) return;
  FRAY_EACH_IN_MASK (slot, first, fray_group_mask(crowd->plan.solid, first))
    FRAY_PREFETCH(fray_pressure_on(&crowd->separation, slot));
}

FRAY_LANEWISE void choose_steps(const fray_sim *sim, movers *group, float gain) {
  const fray_plan *plan = &sim->crowd.plan;
  const fray_velocities *velocities = &sim->velocities;
  uint32_t seeking = fray_group_mask(plan->seeking, group->first);
  FRAY_LANE_LOOP
  for (size_t i = 0; i < FRAY_GROUP; i++) {
    size_t slot = group->first + i;
    fray_pressure pressure = fray_pressure_in(group->pressures, i);
    float x = plan->wish_x[slot], y = plan->wish_y[slot], speed = fray_maxf(sqrtf(x * x + y * y), 1e-3F);
    fray_give last = {velocities->yield[slot], velocities->drift_x[slot], velocities->drift_y[slot]};
    fray_give give = fray_react(last, pressure, speed, gain, fray_in_mask(seeking, i));
    float pace = fray_pace(give, pressure, speed, gain);
    group->yield[i] = give.yield, group->drift_x[i] = give.drift_x, group->drift_y[i] = give.drift_y;
    group->step_x[i] = (pace * x + give.drift_x + plan->forced_x[slot]) / FRAY_TICKS_PER_SECOND;
    group->step_y[i] = (pace * y + give.drift_y + plan->forced_y[slot]) / FRAY_TICKS_PER_SECOND;
    group->goal_x[i] = sim->world->positions.x[slot] + group->step_x[i];
    group->goal_y[i] = sim->world->positions.y[slot] + group->step_y[i];
  }
}

// The mask of the bodies whose steps may take them out of their clearings.
FRAY_LANEWISE uint32_t leaving_clearings(const fray_sim *sim, const movers *group) {
  const fray_clearings *clearings = &sim->crowd.clearings;
  uint32_t leaving = 0;
  for (size_t i = 0; i < FRAY_GROUP; i++) {
    size_t slot = group->first + i;
    float x = sim->world->positions.x[slot] - clearings->x[slot],
          y = sim->world->positions.y[slot] - clearings->y[slot];
    float room = clearings->radius[slot] - sim->bodies.radius[slot] - fabsf(group->step_x[i]) - fabsf(group->step_y[i]);
    leaving |= fray_lane_bit_if((room <= 0) | (x * x + y * y >= room * room), i);
  }
  return leaving;
}

// The margin covers rounding, so that a clearing only ever saves a call that would have changed nothing.
static void make_clearing(fray_sim *sim, size_t slot, fray_vector centre, double body_radius) {
  double radius = fray_shape_set_clearance(&sim->walls.set, centre), wanted = body_radius + LOOK_AHEAD;
  fray_gap gap;
  if (radius < body_radius + LOOK_AHEAD / 4.0)
    radius = fray_shape_set_nearest(&sim->walls.set, centre, wanted, &gap) ? gap.distance : wanted;
  sim->crowd.clearings.x[slot] = (float)centre.x;
  sim->crowd.clearings.y[slot] = (float)centre.y;
  sim->crowd.clearings.radius[slot] = (float)(radius - FRAY_WALL_TOUCH);
}

static void meet_walls(fray_sim *sim, movers *group, size_t i) {
  size_t slot = group->first + i;
  fray_vector from = fray_position_of(sim->world, (fray_slot)slot), step = {group->step_x[i], group->step_y[i]};
  fray_vector wanted = fray_vector_add(from, step);
  double radius = fray_has(sim->bodies.component, (fray_slot)slot) ? sim->bodies.radius[slot] : 0;
  fray_vector reached = fray_slide(&sim->walls.set, from, step, radius);
  if (reached.x == wanted.x && reached.y == wanted.y) {
    make_clearing(sim, slot, from, sim->bodies.radius[slot]);
    return;
  }
  group->goal_x[i] = (float)reached.x, group->goal_y[i] = (float)reached.y;
  // A wall pushes back on a crowd through its drift, but must not return a knockback as a bounce.
  if (sim->crowd.plan.forced_x[slot] != 0 || sim->crowd.plan.forced_y[slot] != 0) return;
  group->drift_x[i] += (float)((reached.x - wanted.x) * FRAY_TICKS_PER_SECOND);
  group->drift_y[i] += (float)((reached.y - wanted.y) * FRAY_TICKS_PER_SECOND);
}

FRAY_LANEWISE void take_steps(fray_sim *sim, movers *group) {
  const float edge = (float)FRAY_MAX_COORDINATE;
  size_t first = group->first;
  float *x = sim->world->positions.x + first, *y = sim->world->positions.y + first;
  float velocity_x[FRAY_GROUP], velocity_y[FRAY_GROUP];
  FRAY_LANE_LOOP
  for (size_t i = 0; i < FRAY_GROUP; i++) {
    float to_x = fray_minf(fray_maxf(group->goal_x[i], -edge), edge),
          to_y = fray_minf(fray_maxf(group->goal_y[i], -edge), edge);
    float from_x = x[i], from_y = y[i];
    bool moves = fray_in_mask(group->mobile, i);
    group->goal_x[i] = moves ? to_x : from_x, group->goal_y[i] = moves ? to_y : from_y;
    velocity_x[i] = (group->goal_x[i] - from_x) * FRAY_TICKS_PER_SECOND;
    velocity_y[i] = (group->goal_y[i] - from_y) * FRAY_TICKS_PER_SECOND;
  }
  memcpy(x, group->goal_x, sizeof group->goal_x);
  memcpy(y, group->goal_y, sizeof group->goal_y);
  memcpy(sim->velocities.x + first, velocity_x, sizeof velocity_x);
  memcpy(sim->velocities.y + first, velocity_y, sizeof velocity_y);
  fray_group_store(sim->velocities.seen_x + first, group->mobile, velocity_x);
  fray_group_store(sim->velocities.seen_y + first, group->mobile, velocity_y);
  fray_group_store(sim->velocities.yield + first, group->mobile, group->yield);
  fray_group_store(sim->velocities.drift_x + first, group->mobile, group->drift_x);
  fray_group_store(sim->velocities.drift_y + first, group->mobile, group->drift_y);
}

FRAY_LANEWISE void run(fray_sim *sim) {
  const fray_crowd *crowd = &sim->crowd;
  // Any more would carry a pair further than its overlap in one tick.
  float gain = (float)fmin(crowd->settings.strength * crowd->settings.iterations, FRAY_TICKS_PER_SECOND);
  bool any_walls = !fray_shape_set_is_empty(&sim->walls.set);
  for (size_t first = 0; first < crowd->plan.slots; first += FRAY_GROUP) {
    if (!fray_group_mask(sim->velocities.component->members, first)) continue;
    movers group;
    group.first = first;
    group.mobile = fray_group_mask(crowd->plan.mobile, first) & fray_group_past_gate(sim, first); // combat has run
    fetch_pressures(crowd, &group, crowd->settings.use_avx2);
    prefetch_pressures(crowd, first + FRAY_GROUP);
    choose_steps(sim, &group, gain);
    if (any_walls)
      FRAY_EACH_IN_MASK (i, 0, group.mobile & leaving_clearings(sim, &group)) meet_walls(sim, &group, i);
    take_steps(sim, &group);
  }
}

FRAY_COMPILE_TWICE(run, fray_sim *)

void fray_crowd_move(fray_sim *sim) {
  fray_crowd *crowd = &sim->crowd;
  if (crowd->plan.slots == 0) return;
  if (crowd->clearings.walls_version != sim->walls.set.version)
    memset(crowd->clearings.radius, 0, crowd->scratch_slots * sizeof *crowd->clearings.radius);
  crowd->clearings.walls_version = sim->walls.set.version;
  run_with(crowd->settings.use_avx2, sim);
  fray_nearby_forget(&sim->nearby);
}
