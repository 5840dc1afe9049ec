-- What happens to the hero, and when.
local world = ... ---@type fray.World

local is_hero = { "tags", "has", "player" }

world:rule("last_stand", {
  when = { is_hero, { "health.percent", "<", 0.3 }, { "health.is_dead", "is_false" } },
  effects = { { publish = "status_apply_requested", payload = { status = "last_stand" } } },
  exit_effects = { { publish = "status_remove_requested", payload = { status = "last_stand" } } },
})

world:rule("level_up", {
  when = { { "experience.points", ">=", { ref = "experience.needed" } }, { "health.is_dead", "is_false" } },
  salient = false,
  effects = { { set_field = "experience.level", add = 1 }, { publish = "level_reached" } },
})

world:rule("call_lightning", {
  when = { { "storm.bolts", ">", 0 }, { "health.is_dead", "is_false" } },
  salient = false,
  cooldown = 2,
  effects = { { publish = "lightning_called" } },
})

world:rule("lose_a_life", {
  trigger = "event",
  event = "entity_died",
  when = { is_hero },
  effects = { { dispatch = "run/lose_life" }, { publish = "hero_fell" } },
})
