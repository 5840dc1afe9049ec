local fray = require "fray"

describe("walls", function()
  local world

  local function walker(x, y, dx, dy, speed)
    local id = world:spawn { position = { x = x, y = y }, body = true, movement = { speed = speed or 60 } }
    world:move(id, dx, dy)
    return id
  end

  local function assert_at(x, y, id)
    local actual_x, actual_y = world:position(id)
    assert.near(x, actual_x, 0.1)
    assert.near(y, actual_y, 0.1)
  end

  before_each(function() world = fray.world() end)

  it("are entities at the centre of their shapes, with components and tags", function()
    local wall = world:wall { x = 10, y = 20, width = 4, height = 100, health = { max = 30 }, tags = { "door" } }
    assert.same({ 12, 70 }, { world:position(wall) })
    assert.equal(30, world:get(wall, "health.current"))
    assert.same({ wall }, world:tagged "door")
    assert.equal(1, world:count "wall")
  end)

  for name, shape in pairs {
    rectangle = { x = 50, y = -20, width = 0.01, height = 40 },
    circle = { x = 60, y = 0, radius = 10 },
    ["concave polygon"] = { points = { { 0, -30 }, { 60, -30 }, { 60, 30 }, { 0, 30 }, { 50, 10 }, { 50, -10 } } },
    line = { line = { { x = 50, y = -20 }, { x = 50, y = 20 } } },
    list = { shapes = { { x = 0, y = 99, radius = 1 }, { x = 50, y = -20, width = 5, height = 40 } } },
  } do
    it("stop a body of any speed as a " .. name, function()
      world:wall(shape)
      for _, speed in ipairs { 60, 900, 100000 } do
        local id = walker(0, 0, 1, 0, speed)
        world:run(1)
        assert_at(44, 0, id)
        world:despawn(id)
      end
    end)
  end

  it("let a body slide over their seams at full speed", function()
    for i = -1, 20 do
      world:wall { x = i * 16, y = 6, width = 16, height = 16 }
    end
    local id = walker(0, 0, 0.6, 0.8, 100)
    world:run(4)
    assert_at(240, 0, id)
  end)

  it("push out a body that they are built over", function()
    local id = walker(5, 0, 0, 0)
    world:step()
    world:wall { x = 0, y = -50, width = 40, height = 100 }
    world:step()
    assert_at(-6, 0, id)
    world:run(1)
    assert_at(-6, 0, id)
  end)

  it("move with their position, and go when despawned", function()
    local wall = world:wall { x = 20, y = -10, width = 10, height = 20 }
    world:set(wall, "position.x", 45)
    assert.same({ { x = 40, y = -10, width = 10, height = 20 } }, world:shapes(wall))
    local id = walker(0, 0, 1, 0)
    world:run(1)
    assert_at(34, 0, id)
    world:despawn(wall)
    world:run(1)
    assert_at(94, 0, id)
  end)

  it("give their shapes back as they were written", function()
    local shapes = {
      { x = 0.1, y = 0, width = 4, height = 2 },
      { x = 5, y = 6, radius = 7 },
      { points = { { 0, 0 }, { 9, 0 }, { 0, 9 } } },
      { line = { { 1, 2 }, { 3, 4 } } },
    }
    local read = world:shapes(world:wall { shapes = shapes })
    assert.near(4, read[1].width, 1e-12)
    read[1].width = 4
    assert.same(shapes, read)
    assert.same({}, world:shapes(world:spawn {}))
  end)

  it("say where a body would fit", function()
    world:wall { x = 0, y = 0, width = 10, height = 10 }
    assert.is_false(world:is_clear(5, 5))
    assert.is_false(world:is_clear(15, 5, 6))
    assert.is_true(world:is_clear(16, 5, 6))
    assert.is_true(world:is_clear(15, 15, 6))
  end)

  it("refuse a bad shape and change nothing", function()
    local bow = { { 0, 0 }, { 9, 9 }, { 9, 0 }, { 0, 9 } }
    for message, options in pairs {
      ["no shape: give x, y, width and height, or x, y and radius, or points"] = { x = 1, y = 1 },
      ["height must be a number, got nil"] = { x = 0, y = 0, width = 1 },
      ["x must be a number, got a string"] = { x = "0", y = 0, radius = 1 },
      ["width must be at least 0.001, got -4"] = { x = 0, y = 0, width = -4, height = 1 },
      ["radius is NaN"] = { x = 0, y = 0, radius = 0 / 0 },
      ["width does not go with radius"] = { x = 0, y = 0, width = 1, radius = 1 },
      ['(did you mean "height"?)'] = { x = 0, y = 0, width = 1, heigth = 1 },
      ["the polygon crosses itself: the edges from point 1 and from point 3 meet"] = { points = bow },
      ["point 1 must be two numbers, such as { 10, 20 }"] = { points = { 0, 0, 9, 0, 0, 9 } },
      ['shape 2: no key "radios" (did you mean "radius"?)'] = { shapes = { { line = bow }, { radios = 1 } } },
      ["there must be at least one shape"] = { shapes = {} },
      ["position cannot be given: it is the centre of the shape"] = { line = bow, position = { x = 1 } },
      ["a wall cannot have a body: its shape is what blocks"] = { line = bow, body = true },
    } do
      local entities = world:count "position"
      local _, problem = pcall(function() world:wall(options) end)
      assert.matches("^[^:]*walls_spec.lua:%d+: ", problem)
      assert.equal(message, problem:sub(-#message))
      assert.equal(entities, world:count "position")
    end
  end)

  describe("rays", function()
    local wall, enemy

    before_each(function()
      wall = world:wall { x = 100, y = -50, width = 10, height = 100 }
      enemy = world:spawn { position = { x = 50, y = 0 }, body = true, health = true, tags = { "enemy" } }
      world:zone { x = 10, y = -50, width = 10, height = 100 }
    end)

    it("find the first wall or body, with the point and the normal", function()
      assert.same({ wall, 100, 30, -1, 0 }, { world:raycast(0, 30, 300, 30) })
      assert.same({ wall, 110, 0, 1, 0 }, { world:raycast(300, 0, 0, 0) })
      local id, x, y, normal_x = world:raycast(0, 0, 300, 0)
      assert.same({ enemy, 0 }, { id, y })
      assert.near(44, x, 1e-9)
      assert.near(-1, normal_x, 1e-9)
      assert.is_nil(world:raycast(0, 0, 43, 0))
      assert.is_nil(world:raycast(0, 0, 0, 0))
    end)

    it("pass through the body that they start in, the dead, and what the filter leaves out", function()
      assert.equal(wall, (world:raycast(50, 0, 300, 0)))
      assert.equal(wall, (world:raycast(0, 0, 300, 0, { except = enemy })))
      assert.equal(enemy, (world:raycast(300, 0, 0, 0, { tag = "enemy" })))
      world:set(enemy, "health.current", 0)
      assert.equal(wall, (world:raycast(0, 0, 300, 0)))
    end)

    it("hit at once from inside a wall, but not when leaving its surface", function()
      assert.same({ wall, 105, 0 }, { table.unpack({ world:raycast(105, 0, 300, 0) }, 1, 3) })
      assert.is_nil(world:raycast(110, 0, 300, 0))
    end)

    it("give a line of sight that only walls break", function()
      assert.is_true(world:line_of_sight(0, 0, 90, 0))
      assert.is_false(world:line_of_sight(0, 0, 300, 0))
      assert.is_true(world:line_of_sight(0, 55, 300, 55, 5))
      assert.is_false(world:line_of_sight(0, 55, 300, 55, 6))
    end)
  end)
end)
