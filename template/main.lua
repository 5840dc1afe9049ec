---@type fray.World
local world = ...

world:prefab("player", { body = { radius = 8 }, movement = { speed = 120 }, health = true, tags = { "player" } })

world:on("game_started", function() world:spawn("player") end)
