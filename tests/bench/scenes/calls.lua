local fray = require "fray"
local timing = require "tests.bench.timing"

-- So few that the tables stay in the cache, which is their best case.
local ENTITIES, LAPS, RUNS = 100, 100, 21

-- Each case is one statement, run for every entity. The first is what a game without Fray would write.
local cases = {
  { "nested table read", "local _ = entities[id].health.current" },
  { "get", "world:get(id, 'health.current')", target = 2.5 },
  { "can_move", "world:can_move(id)", target = 2.5 },
  { "position", "world:position(id)" },
  { "has", "world:has(id, 'health')" },
  { "has_tag", "world:has_tag(id, 'enemy')" },
  { "set", "world:set(id, 'health.current', 50)" },
  { "move", "world:move(id, 1, 0)" },
  { "spawn and despawn", "world:despawn(world:spawn('grunt'))" },
  { "the same, with a position", "world:despawn(world:spawn('grunt', { position = { x = id, y = 0 } }))" },
  { "damage", "world:damage(id, 0.001)" },
  { "publish to a subscriber", "world:publish('ping', { entity_id = id, amount = 1 })" },
}

local function populate()
  local world, ids, entities = fray.world(), {}, {}
  world:prefab("grunt", { body = true, movement = true, health = true, tags = { "enemy" } })
  world:on("ping", function() end)
  for index = 1, ENTITIES do
    local id = world:spawn("grunt", { position = { x = index % 100 * 20, y = index // 100 * 20 } })
    ids[index] = id
    entities[id] = { position = { x = 0, y = 0 }, movement = { speed = 60 }, health = { current = 100, max = 100 } }
  end
  return world, ids, entities
end

local function compile(statement, ...)
  local source = [[
    local world, ids, entities = ...
    return function()
      local world, ids, entities = world, ids, entities
      for _ = 1, %d do for i = 1, #ids do local id = ids[i] %s end end
    end]]
  return assert(load(source:format(LAPS, statement)))(...)
end

return {
  title = "calls from Lua, on each of 100 entities in turn",
  run = function(bench)
    local world, ids, entities = populate()
    local nanoseconds = {}
    for index, case in ipairs(cases) do
      local loop = compile(case[2], world, ids, entities)
      local result = timing.best_of_three(function() return bench.time(RUNS, loop) end)
      nanoseconds[index] = result.ms * 1e6 / (ENTITIES * LAPS)
      bench.figure(case[1], nanoseconds[index], "ns")
    end
    for index, case in ipairs(cases) do
      local ratio = nanoseconds[index] / nanoseconds[1]
      if case.target then bench.at_most(case[1] .. " / table read", ratio, case.target) end
    end
  end,
}
