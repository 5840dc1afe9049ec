-- When the game pauses, and how it ends.
local world = ... ---@type fray.World

---@param name string
---@param event string
---@param when table[]
---@param effects table[]
local function game_rule(name, event, when, effects)
  world:rule(name, { scope = "game", trigger = "event", event = event, when = when, effects = effects })
end

local no_menu = { "state.menus.open", "is_false" }
local open_pause_menu = { { dispatch = "menus/open", payload = { menu = "pause" } } }

game_rule("pause_on_request", "input_pressed", { { "event.input", "==", "pause" }, no_menu }, open_pause_menu)
game_rule("resume_on_request", "input_pressed", {
  { "event.input", "==", "pause" }, { "state.menus.top", "==", "pause" }, { "state.menus.fresh", "is_false" },
}, { { dispatch = "menus/close" } })
game_rule("pause_when_unplugged", "gamepad_disconnected", { no_menu }, open_pause_menu)
game_rule("count_seconds", "second_passed", {}, { { dispatch = "run/count_second" } })

game_rule("respawn_while_lives_remain", "mourning_ended", { { "state.run.lives", ">", 0 } }, {
  { publish = "entity_respawn_requested" },
  { publish = "hero_returned" },
})

game_rule("defeat", "mourning_ended", { { "state.run.lives", "<=", 0 } }, {
  { publish = "run_ended", payload = { outcome = "game_over" } },
})

-- The standard library sets this when the hero enters the portal, if the map's `victory.requires` holds.
world:rule("victory", {
  scope = "game",
  when = { { "state.gameplay.victory", "is_true" } },
  effects = { { publish = "run_ended", payload = { outcome = "victory" } } },
})

world:rule("shake_with_the_ground", {
  scope = "camera",
  trigger = "event",
  event = "ground_shaken",
  effects = { { set_field = "camera.trauma", add = { ref = "event.trauma" } } },
})
