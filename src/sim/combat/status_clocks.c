// The passing of time for statuses.
#include "sim/combat/status_instances.h"
#include "sim/sim.h"

// The damage comes last, because a death frees the instance.
static void pulse(fray_sim *sim, fray_slot slot, const fray_status_instance *instance) {
  double damage = fray_instance_damage(instance), heal = fray_instance_heal(instance);
  fray_instance_call(sim, slot, instance, &instance->status->on_pulse, NULL);
  if (heal > 0) fray_heal(sim, slot, heal, instance->caster);
  if (damage > 0) {
    fray_hit_deal(sim, slot, &(fray_hit){FRAY_CAUSE_STATUS, instance->caster, {damage, instance->status->kind}});
  }
}

// Every instance has its pulse before any expires, so that all of them govern the whole tick.
static void count_instances(fray_sim *sim, fray_slot slot) {
  bool any_ending = false;
  FRAY_EACH_RECORD (fray_status_instance, instance, &sim->combat.statuses.instances, slot) {
    if (instance->ticks_left != FRAY_FOREVER && --instance->ticks_left == 0) any_ending = instance->ending = true;
    if (instance->ticks_to_pulse == 0 || --instance->ticks_to_pulse > 0) continue;
    instance->ticks_to_pulse = instance->status->period;
    if (!instance->outranked) pulse(sim, slot, instance);
    if (fray_is_dead(sim, slot)) return;
  }
  if (any_ending) fray_instances_end(sim, slot, "expired");
}

static void count_histories(fray_sim *sim, fray_slot slot) {
  FRAY_EACH_RECORD (fray_status_history, history, &sim->combat.statuses.histories, slot) {
    if (!fray_has_status(sim, slot, history->name) && history->ticks_to_reset-- <= 1) {
      fray_records_remove(&sim->combat.statuses.histories, slot, history);
    }
  }
}

void fray_statuses_count_clocks(fray_sim *sim) {
  FRAY_EACH_OWNER (slot, sim->world, &sim->combat.statuses.histories) {
    if (fray_is_active(sim->world, slot)) count_histories(sim, slot);
  }
  FRAY_EACH_OWNER (slot, sim->world, &sim->combat.statuses.instances) {
    if (sim->world->qualities.is_gameplay_active[slot]) count_instances(sim, slot);
  }
}
