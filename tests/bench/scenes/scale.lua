local layout = require "tests.bench.horde.layout"
local measure = require "tests.bench.horde.measure"
local play = require "tests.bench.horde.player"

local function run(count, options)
  local scene = layout.new(count)
  return measure.play(scene, play(scene, options), { quick = true })
end

return {
  title = "the horde at other sizes, and by other kernels",
  run = function(bench)
    local plain = bench.plain_horde()
    bench.row("1,000", run(1000))
    bench.row("10,000", plain)
    bench.row("10,000, portable kernel", run(10000, { world = { separation = { kernel = "portable" } } }))
    bench.row("10,000, all through Chipmunk", run(10000, { world = { separation = { kernel = "chipmunk" } } }))
    bench.row("50,000", run(50000))
    local largest = run(100000)
    bench.row("100,000", largest)
    bench.at_most("100,000 against 10,000", largest.ms / plain.ms, 12)
  end,
}
