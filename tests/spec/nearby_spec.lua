local fray = require "fray"

describe("within and nearest", function()
  local world

  local function at(x, components)
    components = components or {}
    components.position = { x = x }
    return world:spawn(components)
  end

  before_each(function() world = fray.world() end)

  it("find bodies by their edges and the rest by their positions, in spawn order", function()
    local boss, _, near, edge = at(119, { body = { radius = 40 } }), at(81), at(-10, { health = true }), at(80)
    at(83, { movement = true })
    assert.same({ boss, near, edge }, world:within(0, 0, 80))
    assert.same({ near, 10 }, { world:nearest(0, 0, 80) })
    assert.is_nil(world:nearest(0, 0, 9))
  end)

  it("obey each key of a filter", function()
    local friend = at(1, { faction = { name = "hero" }, health = true })
    local foe = at(2, { faction = { name = "horde" }, tags = { "enemy" } })
    local body = at(3, { health = true })
    world:set(body, "health.current", 0)
    assert.same({ foe }, world:within(0, 0, 9, { tag = "enemy" }))
    assert.same({ friend }, world:within(0, 0, 9, { faction = "hero" }))
    assert.same({ foe }, world:within(0, 0, 9, { component = "faction", not_faction = "hero" }))
    assert.same({ friend }, world:within(0, 0, 9, { component = "health" }))
    assert.same({ body }, world:within(0, 0, 9, { component = "health", include_dead = true, except = friend }))
    assert.same({}, world:within(0, 0, 9, { tag = "never used" }))
    assert.same({}, world:within(0, 0, 9, { faction = "never used" }))
  end)

  it("find a wall or a zone only when asked by tag or component", function()
    local door = world:wall { x = 0, y = 0, width = 4, height = 4, tags = { "door" } }
    world:zone { x = 0, y = 0, radius = 4 }
    assert.same({}, world:within(0, 0, 50))
    assert.same({ door }, world:within(0, 0, 50, { tag = "door" }))
  end)

  it("refuse bad input", function()
    assert.error_matches(function() world:within(0, 0, 5, { tags = "a" }) end, 'did you mean "tag"')
    assert.error_matches(function() world:within(0, 0, 5, { component = "helth" }) end, 'did you mean "health"')
    assert.error_matches(function() world:nearest(0, 0, -1) end, "radius must be")
  end)

  for seed = 1, 4 do
    it("agree with trying every entity while the world changes, seed " .. seed, function()
      math.randomseed(seed)
      local ids = {}
      local function place() return math.random(-300, 300) + (math.random(20) == 1 and 1e6 or 0) end
      local function spawn()
        local body = math.random(4) > 1 and { radius = math.random(30) == 1 and 90 or math.random(3, 12) } or nil
        table.insert(ids, world:spawn { position = { x = place(), y = place() }, body = body })
      end
      local changes = {
        spawn,
        spawn,
        function() world:despawn(table.remove(ids, math.random(#ids))) end,
        function(id) world:set(id, "position.x", place()) end,
        function(id) world:add(id, "body", { radius = math.random(1, 60) }) end,
        function(id) world:remove(id, "body") end,
      }
      for _ = 1, 200 do
        spawn()
      end
      for round = 1, 120 do
        for _ = 1, round % 30 == 0 and 400 or 4 do
          changes[math.random(#changes)](ids[math.random(#ids)])
        end
        if round % 17 == 0 then world:step() end
        local x, y, radius = place(), place(), 2 ^ math.random(0, 22)
        local expected, least = {}, nil
        for id in world:each "position" do
          local other_x, other_y = world:position(id)
          local distance = math.sqrt((other_x - x) ^ 2 + (other_y - y) ^ 2)
          local ordinary = id ~= world:game() and id ~= world:camera()
          if ordinary and distance <= radius + (world:get(id, "body.radius") or 0) then
            table.insert(expected, id)
            least = math.min(least or distance, distance)
          end
        end
        assert.same(expected, world:within(x, y, radius))
        assert.equal(least, (select(2, world:nearest(x, y, radius))))
      end
    end)
  end
end)
