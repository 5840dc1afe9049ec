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

---Keeps asking. The action refuses while the boss is busy, or until its own cooldown ends.
---@param action string
---@param phase integer the first in which it is used
---@param range number
local function attack(action, phase, range)
  world:rule("boss_" .. action, {
    when = { { "boss.phase", ">=", phase }, { "seek.distance", "<", range }, { "health.is_dead", "is_false" } },
    salient = false,
    cooldown = 0.25,
    effects = { { publish = "action_requested", payload = { action = action } } },
  })
end

attack("slam", 1, 64)
attack("ring_of_shots", 2, 300)
attack("summon", 3, 300)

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
