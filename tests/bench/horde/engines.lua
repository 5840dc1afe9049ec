-- Fray and its peers, each playing the horde scene at any size. No size is played twice in one run.
local layout = require "tests.bench.horde.layout"
local measure = require "tests.bench.horde.measure"
local timing = require "tests.bench.timing"

local function in_fray(count, quick)
  local scene = layout.new(count)
  return measure.play(scene, require "tests.bench.horde.player"(scene), { quick = quick })
end

local function in_luajit(count, quick)
  local process = assert(io.popen(("luajit tests/bench/peers/luajit.lua %d %s"):format(count, quick and "quick" or "")))
  local output = process:read "a"
  assert(process:close())
  return assert(load(output))()
end

local function rigid_bodies(name)
  return function(count, quick)
    local scene = layout.new(count)
    return measure.play(scene, require("fray_peers")[name](scene), { quick = quick })
  end
end

local function engine(name, play, is_fast)
  local results = {}
  local self = { name = name, most = is_fast and 100000 or 10000 }
  --- Jitter and flow are measured only at 10,000. Short runs are disturbed most, so the fast engines repeat theirs.
  function self.play(bench, count)
    local function run() return play(count, bench.quick or count ~= 10000) end
    results[count] = results[count] or is_fast and timing.best_of_three(run) or run()
    return results[count]
  end
  return self
end

return {
  fray = engine("Fray", in_fray, true),
  luajit = engine("LuaJIT", in_luajit, true),
  box2d = engine("Box2D 2.4", rigid_bodies "box2d"),
  chipmunk = engine("Chipmunk", rigid_bodies "chipmunk"),
}
