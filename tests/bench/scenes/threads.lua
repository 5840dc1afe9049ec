local layout = require "tests.bench.horde.layout"
local play = require "tests.bench.horde.player"
local timing = require "tests.bench.timing"

local function run(scene, threads)
  local player = play(scene, { world = { separation = { threads = threads } } })
  local function aim() player:aim(layout.target(scene, player.world:tick() + 1)) end
  local function step() player:step() end
  timing.of(300, step, aim)
  return timing.of(300, step, aim, require("fray_peers").wall_clock), player.world:hash()
end

return {
  title = "large hordes on one thread and on two, by the wall clock",
  run = function(bench)
    for _, thousands in ipairs { 50, 100 } do
      local scene = layout.new(1000 * thousands)
      local one, hash = run(scene, 1)
      local two, shared_hash = run(scene, 2)
      assert(hash == shared_hash, "the number of threads changed the result")
      bench.row(thousands .. ",000, one thread", one)
      bench.row(thousands .. ",000, two threads", two)
      bench.at_least(thousands .. ",000, times faster on two", one.ms / two.ms, 1.1)
    end
  end,
}
