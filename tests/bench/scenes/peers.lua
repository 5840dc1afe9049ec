local layout = require "tests.bench.horde.layout"
local measure = require "tests.bench.horde.measure"
local timing = require "tests.bench.timing"

local COUNT = 10000

local function luajit(bench)
  local command = ("luajit tests/bench/peers/luajit.lua %d %s"):format(COUNT, bench.quick and "quick" or "")
  local process = assert(io.popen(command))
  local output = process:read "a"
  assert(process:close())
  return assert(load(output))()
end

local function best_luajit(bench)
  return timing.best_of_three(function() return luajit(bench) end)
end

local function rigid_bodies(engine)
  return function(bench)
    local scene = layout.new(COUNT)
    return measure.play(scene, require("fray_peers")[engine](scene), bench)
  end
end

local PEERS = {
  { name = "the same model in LuaJIT", play = best_luajit, target = 3 },
  { name = "Box2D 2.4", play = rigid_bodies "box2d", target = 20 },
  { name = "stock Chipmunk", play = rigid_bodies "chipmunk", target = 30 },
}

return {
  title = "a whole tick of the 10,000 horde, in Fray and in what one would use instead",
  run = function(bench)
    local fray, times = bench.plain_horde(), {}
    bench.row("Fray", fray)
    for index, peer in ipairs(PEERS) do
      local result = peer.play(bench)
      bench.row(peer.name, result)
      times[index] = result.ms
    end
    for index, peer in ipairs(PEERS) do
      bench.at_least("times faster than " .. peer.name, times[index] / fray.ms, peer.target)
    end
  end,
}
