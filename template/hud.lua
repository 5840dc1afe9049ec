---@type fray.World
local world = ...

world:drawing("hud", {
  draw = function(draw)
    draw:text(("Alive for %d s"):format(world:state("score.seconds")), 8, 8)
    draw:text("Move with WASD, the arrows or a stick", 8, 22, "gray")
  end,
})
