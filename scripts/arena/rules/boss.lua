-- The Bone King's phases and attacks. It slams; then it also shoots; then it rages and summons.
local world = ... ---@type fray.World

world:rule("boss_arrives", {
  when = { { "boss.phase", "==", 1 } },
  effects = { { publish = "boss_arrived" }, { publish = "ground_shaken", payload = { trauma = 0.8 } } },
})

world:rule("boss_phase_two", {
  when = { { "boss.phase", "==", 1 }, { "health.percent", "<", 0.7 }, { "health.is_dead", "is_false" } },
  effects = {
    { set_field = "boss.phase", value = 2 },
    { publish = "boss_roared" },
    { publish = "banner_requested", payload = { title = "The King calls on dark fire" } },
  },
})

world:rule("boss_phase_three", {
  when = { { "boss.phase", "==", 2 }, { "health.percent", "<", 0.35 }, { "health.is_dead", "is_false" } },
  effects = {
    { set_field = "boss.phase", value = 3 },
    { set_field = "sprite.animation", value = "enraged_walk" },
    { publish = "status_apply_requested", payload = { status = "enraged" } },
    { publish = "boss_roared" },
    { publish = "banner_requested", payload = { title = "The King is enraged" } },
  },
})

---@param action string
---@param phase integer the first in which it is used
---@param range number
---@param cooldown number
local function attack(action, phase, range, cooldown)
  world:rule("boss_" .. action, {
    when = { { "boss.phase", ">=", phase }, { "seek.distance", "<", range }, { "health.is_dead", "is_false" } },
    salient = false,
    cooldown = cooldown,
    effects = { { publish = "action_requested", payload = { action = action } } },
  })
end

attack("slam", 1, 64, 4)
attack("ring_of_shots", 2, 300, 3.3)
attack("summon", 3, 300, 7)

world:rule("boss_falls", {
  trigger = "event",
  event = "entity_died",
  when = { { "boss.phase", ">=", 1 } },
  effects = {
    { dispatch = "run/slay_boss" },
    { publish = "boss_slain" },
    { publish = "ground_shaken", payload = { trauma = 1 } },
    { publish = "banner_requested", payload = { title = "The portal is open", detail = "Go north, and be free" } },
  },
})
