-- lua5.4 probe.lua CASE SIZE: prints one figure about resident memory. It has a process to itself, so that what other
-- scenes have freed cannot hide growth.
local battle = require "tests.bench.horde.battle"
local fray = require "fray"
local layout = require "tests.bench.horde.layout"
local play = require "tests.bench.horde.player"

local CHURN = 1000

local function resident_bytes()
  collectgarbage()
  local status <close> = assert(io.open "/proc/self/status")
  return status:read("a"):match "VmRSS:%s*(%d+)" * 1024
end

-- The first quarter is for storage to reach its size.
local function growth(seconds, tick)
  local before
  for count = 1, seconds * 60 do
    tick()
    if count == seconds * 15 then before = resident_bytes() end
  end
  return resident_bytes() / before
end

local cases = {}

function cases.actor(count)
  local scene = layout.new(count)
  local before = resident_bytes()
  local player = play(scene)
  player.world:step(10)
  return (resident_bytes() - before) / #player.ids
end

function cases.churn(seconds)
  local world, ids = fray.world(), {}
  world:prefab("spark", { sprite = true, faction = { name = "hero" }, tags = { "spark" } })
  return growth(seconds, function()
    for index = 1, CHURN do
      if ids[index] then world:despawn(ids[index]) end
      ids[index] = world:spawn "spark"
    end
    world:step()
  end)
end

function cases.battle(seconds)
  local world = fray.world()
  return growth(seconds, battle.churn(world, battle.build(world), CHURN))
end

print(cases[arg[1]](math.tointeger(arg[2])))
