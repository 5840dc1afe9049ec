local fray = require "fray"

describe("zones", function()
  local world, log

  local function character(x, y)
    return world:spawn { position = { x = x, y = y }, body = true, movement = { speed = 60 }, health = true }
  end

  local function square(x, terrain) return world:zone { x = x, y = -10, width = 20, height = 20, terrain = terrain } end

  before_each(function()
    world, log = fray.world(), {}
    world:on("zone_entered", function(event) log[#log + 1] = { "in", event.entity_id, event.zone_id } end)
    world:on("zone_exited", function(event) log[#log + 1] = { "out", event.entity_id, event.zone_id } end)
  end)

  it("hold a character while they hold its centre", function()
    local zone, id = square(10), character(0.5, 0)
    world:move(id, 1, 0)
    world:step(10)
    assert.same({}, log)
    world:step()
    assert.same({ { "in", id, zone } }, log)
    assert.is_true(world:is_in_zone(id, zone))
    assert.same({ zone }, world:zones_of(id))
    assert.same({ id }, world:in_zone(zone))
    world:step(60)
    assert.same({ { "in", id, zone }, { "out", id, zone } }, log)
    assert.same({}, world:in_zone(zone))
  end)

  it("publish once for many shapes, and never for what is no character", function()
    local zone = world:zone { shapes = { { x = 0, y = 0, radius = 20 }, { x = 10, y = -5, width = 90, height = 10 } } }
    local id = character(0, 0)
    world:spawn {}
    world:move(id, 1, 0)
    world:run(1)
    assert.same({ { "in", id, zone } }, log)
  end)

  it("leave out the hollow of a concave shape", function()
    local zone = world:zone { points = { { 0, 0 }, { 90, 0 }, { 90, 90 }, { 45, 20 }, { 0, 90 } } }
    local inside = character(45, 10)
    character(45, 60)
    world:step()
    assert.same({ inside }, world:in_zone(zone))
  end)

  for cause, act in pairs {
    death = function(id) world:set(id, "health.current", 0) end,
    despawning = function(id) world:despawn(id) end,
    teleporting = function(id) world:set(id, "position.y", 5000) end,
    ["despawning the zone"] = function(_, zone) world:despawn(zone) end,
    ["moving the zone"] = function(_, zone) world:set(zone, "position.x", 5000) end,
    ["despawning both"] = function(id, zone) return world:despawn(zone), world:despawn(id) end,
    ["ceasing to be a character"] = function(id)
      for _, component in ipairs { "body", "movement", "health" } do
        world:remove(id, component)
      end
    end,
  } do
    it("publish exactly one exit on " .. cause, function()
      local zone, id = square(-10, "mud"), character(0, 0)
      world:step()
      act(id, zone)
      world:step()
      assert.same({ { "in", id, zone }, { "out", id, zone } }, log)
      assert.equal(1, world:exists(id) and world:get(id, "restrictions.speed_multiplier") or 1)
      world:step(5)
      assert.equal(2, #log)
    end)
  end

  it("can still be read by whoever hears that they have gone", function()
    local zone, terrain = square(-10, "ice"), nil
    character(0, 0)
    world:on("zone_exited", function(event) terrain = world:get(event.zone_id, "zone.terrain") end)
    world:step()
    world:despawn(zone)
    assert.equal("ice", terrain)
  end)

  it("move by themselves when they have movement", function()
    local cloud, id = world:zone { x = 0, y = 0, radius = 10, movement = { speed = 60 } }, character(50, 0)
    world:move(cloud, 1, 0)
    world:run(2)
    assert.same({ { "in", id, cloud }, { "out", id, cloud } }, log)
  end)

  it("agree with their shapes and pair their events, whatever happens", function()
    local zones, ids, inside = {}, {}, {}
    for step = 1, 600 do
      local pick, x = world:random(8), world:random(0, 200)
      if pick % 2 == 0 then
        if zones[pick] then world:despawn(zones[pick]) end
        zones[pick] = square(x, pick > 4 and "mud" or nil)
      else
        if ids[step % 7] then world:despawn(ids[step % 7]) end
        ids[step % 7] = world:spawn { position = { x = x }, health = true }
      end
      world:step()
      for i, entry in ipairs(log) do
        local pair = entry[2] .. " in " .. entry[3]
        assert.equal(entry[1] == "out", inside[pair] == true)
        inside[pair], log[i] = entry[1] == "in" or nil, nil
      end
      local expected = {}
      for _, zone in pairs(zones) do
        for _, id in pairs(ids) do
          local along = world:position(id) - world:shapes(zone)[1].x
          expected[id .. " in " .. zone] = along >= 0 and along < 20 or nil
        end
      end
      assert.same(expected, inside)
    end
  end)

  it("keep their members and their order in a snapshot, and go in a restart", function()
    local mud, ice, id = square(-10, "mud"), square(-5, "ice"), character(0, 0)
    world:set(ice, "position.y", 3)
    world:step()
    local saved = world:snapshot()
    world:restart()
    world:step()
    assert.is_nil(world:terrain_at(0, 0))
    log = {}
    world:restore(saved)
    assert.equal(1.2, world:speed_multiplier(id))
    assert.same({ { x = -5, y = -7, width = 20, height = 20 } }, world:shapes(ice))
    world:step()
    world:despawn(ice)
    assert.same({ { "out", id, ice } }, log)
    assert.same({ id }, world:in_zone(mud))
  end)

  it("refuse a line and an unknown terrain", function()
    assert.error_matches(
      function() world:zone { line = { { 0, 0 }, { 1, 1 } } } end,
      "a line has no inside, so it cannot be a zone: give points$"
    )
    assert.error_matches(function() square(0, "mudd") end, 'no terrain "mudd" %(did you mean "mud"%?%)$')
    assert.equal(0, world:count "zone")
  end)

  describe("with terrain", function()
    it("have the standard speeds", function()
      for terrain, speed in pairs { water = 0.7, mud = 0.5, ice = 1.2 } do
        local zone, id = square(-10, terrain), character(0, 0)
        world:step()
        assert.equal(speed, world:speed_multiplier(id))
        world:despawn(zone)
        world:despawn(id)
      end
    end)

    it("count the one made last, even in a reused slot", function()
      local spare = world:spawn {}
      square(-10, "mud")
      world:despawn(spare)
      local ice, id = square(-5, "ice"), character(0, 0)
      square(-10)
      world:step()
      assert.equal(1.2, world:speed_multiplier(id))
      assert.equal("ice", world:terrain_at(0, 0))
      assert.equal("mud", world:terrain_at(-7, 0))
      assert.is_nil(world:terrain_at(15, 0))
      world:despawn(ice)
      world:step()
      assert.equal(0.5, world:speed_multiplier(id))
    end)

    it("are a holder apart from scripts", function()
      local id = character(0, 0)
      square(-10, "mud")
      world:set_speed_multiplier(id, "terrain", 0.5)
      world:step()
      assert.equal(0.25, world:speed_multiplier(id))
      world:clear_restrictions(id)
      assert.equal(0.5, world:speed_multiplier(id))
    end)

    it("follow a change of terrain without anyone leaving", function()
      world:terrain("road", { speed = 2 })
      local zone, id = square(-10), character(0, 0)
      for _, case in ipairs { { 2, "road" }, { 0.5, "mud" }, { 1 } } do
        world:set(zone, "zone.terrain", case[2])
        world:step()
        assert.equal(case[1], world:speed_multiplier(id))
      end
      assert.same({ { "in", id, zone } }, log)
    end)

    it("can be redefined, and checked", function()
      local id = character(0, 0)
      square(-10, "mud")
      world:step()
      world:terrain("mud", { speed = 0.25 })
      assert.equal(0.25, world:speed_multiplier(id))
      assert.error_matches(function() world:terrain("tar", { sped = 1 }) end, 'did you mean "speed"')
    end)
  end)
end)
