local layout = require "tests.bench.horde.layout"
local measure = require "tests.bench.horde.measure"
local play = require "tests.bench.horde.player"
local timing = require "tests.bench.timing"

-- Stretched so that the larger bodies cover as much of it as before.
local function mixed_layout()
  local scene, random = layout.new(19300), layout.random(8)
  scene.actors = table.move(scene.actors, 1, 10000, 1, {})
  for index, actor in ipairs(scene.actors) do
    actor.radius = random(4, 12)
    if index <= 5 then
      actor.radius, actor.mass = 40, 50
    end
  end
  return scene
end

return {
  title = "10,000 of radius 4 to 12 and five bosses of 40 navigate to a player",
  run = function(bench)
    local scene = mixed_layout()
    local target = { body = true, health = { max = 1e12 }, faction = { name = "hero" }, tags = { "player" } }
    local result = timing.best_of_three(function()
      return measure.play(scene, play(scene, { target = target, navigate = true }), { quick = true })
    end)
    bench.row("plain", bench.plain_horde())
    bench.row("mixed", result)
    bench.at_most("mixed against plain", result.ms / bench.plain_horde().ms, 2)
    bench.at_most("99th percentile against median", result.p99_ms / result.ms, 3)
  end,
}
