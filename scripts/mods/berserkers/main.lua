-- A mod that is only rules: wounded enemies go berserk, and each kill heals the player. It works with any game whose
-- characters are tagged "player" and "enemy".
local world = ... ---@type fray.World

world:rule("berserkers_enrage", {
  when = { { "tags", "has", "enemy" }, { "health.percent", "<", 0.5 }, { "health.is_dead", "is_false" } },
  one_shot = "entity",
  effects = { { set_field = "movement.speed", add = 40 }, { set_field = "contact_damage.amount", add = 5 } },
})

world:rule("berserkers_report_kill", {
  trigger = "event",
  event = "entity_died",
  when = { { "tags", "has", "enemy" } },
  effects = { { publish = "berserkers_kill", payload = { entity_id = { ref = "event.source_id" } } } },
})

world:rule("berserkers_heal_on_kill", {
  trigger = "event",
  event = "berserkers_kill",
  when = { { "tags", "has", "player" } },
  cooldown = 0.25,
  cooldown_key = { "entity_id" },
  effects = { { set_field = "health.current", add = 2 } },
})
