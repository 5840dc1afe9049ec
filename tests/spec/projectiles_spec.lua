local fray = require "fray"

describe("a projectile", function()
  local world, archer, hits

  local function grunt(x, extra)
    local id = world:spawn("grunt", extra)
    world:set_position(id, x, 0)
    return id
  end

  local function health(id) return world:get(id, "health.current") end
  local function shoot(fields) return world:shoot(archer, "arrow", nil, { projectile = fields }) end

  before_each(function()
    world, hits = fray.world(), {}
    world:prefab("arrow", { projectile = { speed = 600 } })
    world:prefab("grunt", { body = true, health = true, faction = { name = "horde" } })
    world:on("projectile_hit", function(event) hits[#hits + 1] = event end)
    archer = world:spawn { movement = true, body = true, health = true, faction = { name = "hero" } }
  end)

  it("flies along the shooter's facing for exactly its lifetime", function()
    local ended
    world:on("projectile_expired", function(event) ended = { event.source_id, world:position(event.entity_id) } end)
    world:face(archer, math.pi / 2)
    local arrow = shoot { lifetime = 0.5 }
    world:step(29)
    assert.is_true(world:exists(arrow))
    world:step()
    assert.is_false(world:exists(arrow))
    assert.equal(archer, ended[1])
    assert.near(300, ended[3], 0.01)
  end)

  it("hits the nearest body at any speed, whatever the order of spawning", function()
    local far, near = grunt(9000), grunt(5000)
    local arrow = shoot { speed = 1e6 }
    world:step()
    assert.same({ 90, 100 }, { health(near), health(far) })
    assert.same({ 1, arrow, near, archer }, { #hits, hits[1].entity_id, hits[1].other_id, hits[1].source_id })
    assert.near(4992, hits[1].x, 0.01)
  end)

  it("stops at a thin wall at any speed, and damages one that has health", function()
    local wall = world:wall { x = 100, y = -50, width = 0.1, height = 100, health = true }
    local behind = grunt(107)
    shoot { speed = 1e6, pierce = 9 }
    world:step()
    assert.same({ 90, 100, wall }, { health(wall), health(behind), hits[1].other_id })
    shoot { through_walls = true }
    world:run(1)
    assert.same({ 90, 90 }, { health(wall), health(behind) })
  end)

  it("pierces as many as it may, each once, through a snapshot too", function()
    local row = { grunt(30), grunt(60), grunt(90), grunt(120) }
    shoot { speed = 60, pierce = 2, lifetime = 5 }
    world:run(0.5)
    world:restore(world:snapshot())
    world:run(3)
    assert.same({ 90, 90, 90, 100 }, { health(row[1]), health(row[2]), health(row[3]), health(row[4]) })
  end)

  it("passes its own faction, the dead and the invincible", function()
    local friend = grunt(30, { faction = { name = "hero" } })
    grunt(60, { health = { current = 0 } })
    grunt(90, { health = { invincible = true } })
    local enemy = grunt(120)
    shoot {}
    world:run(1)
    assert.same({ 100, 100, 90, 1 }, { health(archer), health(friend), health(enemy), #hits })
  end)

  it("knocks back along its flight, applies its status, and credits a shooter who is gone", function()
    local enemy, damage = grunt(50), nil
    world:on("entity_damaged", function(event) damage = event end)
    shoot { knockback = 200, status = "root", kind = "frost" }
    world:despawn(archer)
    world:run(0.5)
    assert.same({ archer, "frost", true }, { damage.source_id, damage.kind, world:has_status(enemy, "root") })
    assert.near(65, (world:position(enemy)), 0.01)
  end)

  it("hits a character that a rule has frozen, as a sword does", function()
    world:rule("ice", {
      when = { { "tags", "has", "iced" } },
      effects = { { set_quality = "is_gameplay_active", value = false } },
    })
    local enemy = grunt(50, { tags = { "iced" } })
    shoot {}
    world:run(0.5)
    assert.equal(90, health(enemy))
  end)

  it("hangs in the air during a pause", function()
    local arrow = shoot {}
    world:step()
    world:dispatch("gameplay/set_paused", { paused = true })
    world:run(5)
    assert.same({ arrow }, world:within(10, 0, 0.1))
  end)
end)

describe("a pickup", function()
  local world, collected

  local function collector(x, range)
    return world:spawn { position = { x = x }, body = true, health = true, collector = { magnet_range = range } }
  end

  before_each(function()
    world, collected = fray.world(), {}
    world:on("pickup_collected", function(event) collected[#collected + 1] = event end)
  end)

  it("is taken once, by the nearest that touches it", function()
    local gem = world:spawn { pickup = { kind = "gem", amount = 3 } }
    collector(-9, 0)
    local near = collector(8, 0)
    world:spawn { position = { y = 30 }, pickup = true }
    world:run(1)
    assert.same({ { entity_id = near, pickup_id = gem, kind = "gem", amount = 3 } }, collected)
  end)

  for _, bystanders in ipairs { 0, 40 } do
    it(("flies in from within both ranges together, among %d other collectors"):format(bystanders), function()
      for index = 1, bystanders do
        collector(1000 + 20 * index, 5)
      end
      local hero = collector(0, 40)
      local inside = world:spawn { position = { x = 59 }, pickup = { magnet_range = 20 } }
      local outside = world:spawn { position = { x = 61 }, pickup = { magnet_range = 20 } }
      world:step()
      assert.same({ 55, 61 }, { world:position(inside), (world:position(outside)) })
      world:set_position(hero, -100, 0)
      world:run(1)
      assert.same({ 1, inside }, { #collected, collected[1].pickup_id })
    end)
  end

  it("is not for the dead", function()
    world:damage(collector(0, 50), 1000)
    world:spawn { pickup = true }
    world:run(1)
    assert.same({}, collected)
  end)
end)
