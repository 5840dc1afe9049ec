local engines = require "tests.bench.horde.engines"

local COUNT = 10000
local PEERS = { { engines.luajit, 3 }, { engines.box2d, 20 }, { engines.chipmunk, 30 } }

return {
  title = "a whole tick of the 10,000 horde, in Fray and in what one would use instead",
  run = function(bench)
    local fray = bench.plain_horde()
    bench.row("Fray", fray)
    for _, peer in ipairs(PEERS) do
      bench.row(peer[1].name, peer[1].play(bench, COUNT))
    end
    for _, peer in ipairs(PEERS) do
      bench.at_least("times faster than " .. peer[1].name, peer[1].play(bench, COUNT).ms / fray.ms, peer[2])
    end
  end,
}
