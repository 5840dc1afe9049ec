---@type fray.World
local world = ...

local RADIUS = 170

-- State lives in slices and components, not in Lua variables, so that it is saved, reloaded and replayed.
world:slice("score", {
  initial = { seconds = 0 },
  reducers = { count_second = function(state) state.seconds = state.seconds + 1 end },
})

world:handler("round", {
  game_started = function()
    world:spawn("player")
    world:wall { x = -90, y = -40, width = 16, height = 80, sprite = { tint = "gray" } }
    world:wall { x = 74, y = -40, width = 16, height = 80, sprite = { tint = "gray" } }
    world:every(1, "second_passed")
  end,

  second_passed = function()
    world:dispatch("score/count_second")
    local player = world:tagged("player")[1]
    local x, y = world:position(player)
    local angle = math.random() * 2 * math.pi
    world:spawn("chaser", {
      position = { x = x + RADIUS * math.cos(angle), y = y + RADIUS * math.sin(angle) },
      seek = { target = player },
    })
  end,

  entity_died = function(event)
    if world:has_tag(event.entity_id, "player") then world:restart() end
  end,
})
