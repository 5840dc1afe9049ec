local layout = require "tests.bench.horde.layout"
local play = require "tests.bench.horde.player"

local function horde(count)
  local player = play(layout.new(count))
  player.world:step(10)
  return player.world, player.ids
end

local function time_saving(bench, name, world)
  local hash = bench.time(20, function() world:hash() end)
  bench.row("hash, " .. name, hash)
  bench.row("snapshot, " .. name, bench.time(10, function() world:snapshot() end))
  return hash
end

local function time_deaths(bench, count)
  local world, ids = horde(count)
  world:status("doom", { period = 1 / 60, damage = 1e6 })
  for _, id in ipairs(ids) do
    world:apply_status(id, "doom")
  end
  local doomed = world:snapshot()
  local result = bench.time(9, function() world:step() end, function() world:restore(doomed) end)
  assert(#world:tagged "corpse" == count)
  return result
end

return {
  title = "hashing and saving a horde, and its death all at once",
  run = function(bench)
    local world, ids = horde(10000)
    local hash = time_saving(bench, "10,000", world)
    world:status("poison", { period = 1, damage = 0.01 })
    for _, id in ipairs(ids) do
      world:apply_status(id, "poison")
    end
    time_saving(bench, "10,000 with a status", world)
    time_saving(bench, "100,000", (horde(100000)))
    bench.at_most("hash of 10,000 / plain horde's tick", hash.ms / bench.plain_horde().ms, 1)
    local few, many = time_deaths(bench, 1000), time_deaths(bench, 10000)
    bench.row("1,000 deaths in one tick", few)
    bench.row("10,000 deaths in one tick", many)
    bench.at_most("10,000 deaths against 1,000", many.ms / few.ms, 12)
  end,
}
