local fray = require "fray"
local refusal = require "tests.support.refusal"

describe("entities", function()
  local world

  local function all(...)
    local ids = {}
    for id in world:each(...) do
      ids[#ids + 1] = id
    end
    return ids
  end

  before_each(function()
    world = fray.world { standard = false }
    world:component("mana", { current = 0, max = 100, school = "fire", channeling = false, donor = fray.ENTITY })
  end)

  it("start with their components' defaults", function()
    local id = world:spawn { mana = true }
    assert.same({ current = 0, max = 100, school = "fire", channeling = false }, world:get(id, "mana"))
    assert.same({ 0, 0 }, { world:position(id) })
    assert.is_nil(world:get(id, "health.current"))
    assert.is_nil(world:get(id, "health"))
    assert.same({ "position", "mana" }, world:components(id))
  end)

  it("keep a script's numbers as doubles", function()
    local id = world:spawn { mana = { current = 0.1 } }
    assert.equal(0.1, world:get(id, "mana.current"))
    world:set(id, "mana.max", 2 ^ 53 - 1)
    assert.equal(2 ^ 53 - 1, world:get(id, "mana.max"))
  end)

  it("merge overrides by field, through a chain of prefabs", function()
    world:prefab("caster", { mana = { max = 50, school = "ice" }, health = true, tags = { "enemy" } })
    world:prefab("ghost", { extends = "caster", mana = { current = 5 }, health = false, tags = { "undead" } })
    local id = world:spawn("ghost", { mana = { max = 60 }, position = { y = 7 }, tags = { "boss" } })
    assert.same({ current = 5, max = 60, school = "ice", channeling = false }, world:get(id, "mana"))
    assert.same({ "boss", "enemy", "undead" }, world:tags(id))
    assert.same({ 0, 7 }, { world:position(id) })
    assert.is_false(world:has(id, "health"))
    assert.equal(50, world:get(world:spawn "caster", "mana.max"))
  end)

  it("gain and lose components, with what those bring", function()
    local id = world:spawn { position = { x = 3 } }
    world:add(id, "movement", { speed = 5 })
    world:add(id, "movement", { sprinting = true })
    assert.same({ 5, true }, { world:get(id, "movement.speed"), world:get(id, "movement.sprinting") })
    assert.same({ 0, 3 }, { world:get(id, "velocity.x"), world:get(id, "spawn.x") })
    assert.equal("remove: facing comes with movement, so remove that first", refusal(world.remove, world, id, "facing"))
    world:block_movement(id, "rooted")
    world:remove(id, "movement")
    assert.is_nil(world:get(id, "velocity.x"))
    assert.is_nil(world:get(id, "restrictions"))
    world:add(id, "movement")
    assert.equal(100, world:get(id, "movement.speed"))
    assert.is_true(world:can_move(id))
  end)

  it("read an entity field as nil once it is unset or stale", function()
    local donor = world:spawn {}
    local id = world:spawn { mana = { donor = donor } }
    assert.equal(donor, world:get(id, "mana.donor"))
    world:set(id, "mana.donor", nil)
    assert.is_nil(world:get(id, "mana.donor"))
    world:set(id, "mana.donor", donor)
    world:despawn(donor)
    world:spawn {}
    assert.is_nil(world:get(id, "mana.donor"))
  end)

  it("never reuse an id, and leave nothing to the heir of their slot", function()
    local seen = {}
    for _ = 1, 300 do
      local id = world:spawn { mana = true }
      assert.is_nil(seen[id])
      assert.same({ 0, {} }, { world:get(id, "mana.current"), world:tags(id) })
      seen[id] = true
      world:set(id, "mana.current", 9)
      world:add_tag(id, "used")
      world:despawn(id)
      world:despawn(id)
      assert.is_false(world:exists(id))
      assert.matches("does not exist", refusal(world.get, world, id, "mana.current"))
    end
  end)

  it("stay readable, and ignore changes, until the event queue is empty", function()
    local id, seen = world:spawn { mana = { current = 4 }, tags = { "loot" } }, nil
    world:on("entity_despawned", function(event)
      world:set(event.entity_id, "mana.current", 99)
      world:remove_tag(event.entity_id, "loot")
      world:publish "later"
    end)
    world:on("later", function()
      seen = { world:exists(id), world:get(id, "mana.current"), world:has_tag(id, "loot"), world:count "mana" }
    end)
    world:despawn(id)
    assert.same({ false, 4, true, 0 }, seen)
  end)

  it("are visited in one order, and not when spawned or despawned in the loop", function()
    local ids, visited = {}, {}
    for index = 1, 200 do
      ids[index] = world:spawn { mana = true, position = { x = -index } }
    end
    assert.same(ids, all("mana", "position"))
    for id in world:each "mana" do
      visited[#visited + 1] = id
      world:despawn(ids[#visited * 2])
      world:spawn { mana = true }
    end
    assert.equal(100, #visited)
    assert.same({ ids[1], ids[3] }, { visited[1], visited[2] })
    assert.equal(200, world:count "mana")
  end)

  it("are found by tag", function()
    local a, b = world:spawn { tags = { "enemy" } }, world:spawn {}
    world:add_tag(b, "enemy")
    assert.same({ a, b }, world:tagged "enemy")
    world:remove_tag(a, "enemy")
    assert.same({ b }, world:tagged "enemy")
    assert.same({}, world:tagged "unheard of")
  end)

  it("keep health within its limits, whatever the order of the fields", function()
    local id = world:spawn { health = { max = 30 } }
    assert.equal(30, world:get(id, "health.current"))
    world:set(id, "health", { current = 150, max = 200 })
    assert.equal(0.75, world:get(id, "health.percent"))
    world:set(id, "health.max", 50)
    assert.equal(50, world:get(id, "health.current"))
  end)

  describe("refuse", function()
    local cases = {
      { 'no component "helth" (did you mean "health"?)', { helth = {} } },
      { 'no field "mana.curent" (did you mean "mana.current"?)', { mana = { curent = 1 } } },
      { "mana.current must be a number, got a string", { mana = { current = "3" } } },
      { "mana.channeling must be true or false, got a number", { mana = { channeling = 1 } } },
      { "mana.donor must be an entity, got 1.5", { mana = { donor = 1.5 } } },
      { "position.x is NaN", { position = { x = 0 / 0 } } },
      { "position.x is infinite", { position = { x = math.huge } } },
      { "position.x must be from -10000000 to 10000000, got 1e+30", { position = { x = 1e30 } } },
      { "position takes its fields by name, not as a list", { position = { 1, 2 } } },
      { "health.percent is read-only", { health = { percent = 1 } } },
      { "velocity is the runtime's to add, not a script's", { velocity = {} } },
      { 'tags must be a list of strings, such as { "enemy" }, got a string', { tags = "enemy" } },
      { "mana.school is a function, which is not plain data", { mana = { school = print } } },
    }
    for _, case in ipairs(cases) do
      it(case[1], function()
        local before = world:hash()
        assert.equal("spawn: " .. case[1], refusal(world.spawn, world, case[2]))
        assert.equal(before, world:hash())
      end)
    end

    it("a write that is partly wrong, whole", function()
      local id = world:spawn { mana = true }
      refusal(world.set, world, id, "mana", { current = 5, school = 3 })
      assert.equal(0, world:get(id, "mana.current"))
      local expected = ('set: entity %d has no component "health"'):format(id)
      assert.equal(expected, refusal(world.set, world, id, "health.max", 1))
    end)

    it("a call with a dot, and a misspelt method", function()
      assert.equal("exists: call it with a colon: world:exists(...)", refusal(world.exists, 3))
      assert.equal('the world has no method "spwan" (did you mean "spawn"?)', refusal(function() world:spwan {} end))
    end)

    it("a field with no plain default, and a component that is built in", function()
      assert.equal(
        'component "bag": the default of "items" must be a number, a string, a boolean or fray.ENTITY, got a table',
        refusal(world.component, world, "bag", { items = {} })
      )
      assert.equal('component "health": "health" is built in', refusal(world.component, world, "health", {}))
      world:component("bag", { items = 0 })
    end)

    it("to despawn the game or make it a character", function()
      assert.equal("despawn: the game and the camera cannot be despawned", refusal(world.despawn, world, world:game()))
      assert.equal("add: the game and the camera cannot be characters", refusal(world.add, world, world:game(), "body"))
    end)
  end)
end)
