---@type fray.World
local world = ...

world:input("move", { type = "stick", controls = { "key:wasd", "key:arrows", "pad:left_stick" } })

world:system("controls", {
  update = function()
    for _, player in ipairs(world:tagged("player")) do world:move(player, world:stick("move")) end
  end,
})
