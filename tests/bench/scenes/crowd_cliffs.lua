local fray = require "fray"
local layout = require "tests.bench.horde.layout"

local COUNT = 10000

local function in_lattice(index) return { x = index % 100 * 13, y = index // 100 * 13 } end

-- Each returns the components of one actor, which otherwise is a body that seeks the middle of the lattice.
local CASES = {
  { "all on one point", function() return { position = { x = 0, y = 0 } } end },
  { "halves a million pixels apart", function(index)
    return { position = { x = in_lattice(index // 2).x + index % 2 * 1e6, y = in_lattice(index // 2).y } }
  end },
  { "in one row", function(index) return { position = { x = index * 11 } } end },
  { "in one column", function(index) return { position = { y = index * 11 } } end },
  { "1,000 targets", function(index, targets) return { seek = { target = targets[index % 1000 + 1] } } end },
  { "all of radius 40", function(index)
    return { position = { x = index % 100 * 80, y = index // 100 * 80 }, body = { radius = 40 } }
  end },
  { "one in ten of radius 24", function(index)
    local body = { radius = index % 10 == 0 and 24 or 6 }
    return { position = { x = index % 100 * 20, y = index // 100 * 20 }, body = body }
  end },
  { "two armies, mingled", function(index) return { faction = { name = index % 2 == 0 and "red" or "blue" } } end },
}

local function build(describe)
  local world, random, targets = fray.world(), layout.random(3), {}
  for index = 1, 1000 do
    targets[index] = world:spawn { position = { x = random(0, 1300), y = random(0, 1300) } }
  end
  local middle = world:spawn { position = { x = 650, y = 650 } }
  world:prefab("actor", { body = true, movement = { speed = 60 }, health = { max = 1e12 }, faction = { name = "red" },
    contact_damage = { knockback = 0 } })
  for index = 0, COUNT - 1 do
    local actor = describe(index, targets)
    actor.position, actor.seek = actor.position or in_lattice(index), actor.seek or { target = middle }
    world:spawn("actor", actor)
  end
  return world
end

return {
  title = "the first two seconds of 10,000 actors, awkwardly placed",
  run = function(bench)
    local plain = bench.plain_horde()
    bench.row("the plain horde", plain)
    local worst = 0
    for _, case in ipairs(CASES) do
      local world = build(case[2])
      local result = bench.time(120, function() world:step() end)
      bench.row(case[1], result)
      worst = math.max(worst, result.p99_ms)
    end
    bench.at_most("the worst 99th percentile against the plain tick", worst / plain.ms, 20)
  end,
}
