local shell = require "tests.support.shell"

local function probe(case, size)
  return assert(tonumber(shell.output("lua5.4", "tests/bench/memory/probe.lua", case, tostring(size))))
end

return {
  title = "resident memory: of an actor, and at the end of a run against a quarter of the way in",
  run = function(bench)
    local seconds = bench.quick and 60 or 600
    bench.at_most("bytes an actor, at 100,000", probe("actor", 100000), 1024)
    bench.at_most(("1,000 spawns and despawns a tick for %d s"):format(seconds), probe("churn", seconds), 1.05)
    bench.at_most("the same with statuses and corpses, for 10 s", probe("battle", 10), 1.05)
  end,
}
