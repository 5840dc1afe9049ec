-- How the horde grows tougher, shoots and dies.
local world = ... ---@type fray.World

local is_enemy = { "tags", "has", "enemy" }

world:rule("toughen", {
  trigger = "event",
  event = "entity_spawned",
  when = { is_enemy },
  effects = {
    { set_field = "health.max", add = { ref = "state.run.toughness" } },
    { set_field = "health.current", value = { ref = "health.max" } },
    { set_field = "combat.damage_dealt", value = { ref = "state.run.ferocity" } },
  },
})

world:rule("archers_shoot", {
  when = { { "tags", "has", "archer" }, { "seek.distance", "<", 160 }, { "health.is_dead", "is_false" } },
  salient = false,
  cooldown = 3.5,
  cooldown_key = { "entity_id" },
  effects = { { publish = "action_requested", payload = { action = "shoot" } } },
})

world:rule("count_kills", {
  trigger = "event",
  event = "entity_died",
  when = { is_enemy },
  effects = { { dispatch = "run/count_kill" }, { publish = "enemy_slain" } },
})
