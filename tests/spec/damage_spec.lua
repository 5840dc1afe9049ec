local fray = require "fray"
local refusal = require "tests.support.refusal"
local testing = require "fray.testing"

describe("damage", function()
  local world, hero, events

  local function actor(x, faction, extra)
    local components = { position = { x = x }, body = {}, movement = {}, health = {}, faction = { name = faction } }
    for name, fields in pairs(extra or {}) do
      components[name] = fields
    end
    return world:spawn(components)
  end

  local function health(id) return world:get(id, "health.current") end

  before_each(function()
    world = fray.world()
    hero = actor(0, "hero")
    events = testing.record(world, "entity_damaged", "entity_healed", "entity_died")
  end)

  describe("with a status_when_hurt", function()
    before_each(function()
      world:status("grace", { duration = 0.5, invincible = true })
      world:status("poison", { duration = 1, period = 0.5, damage = 1 })
      world:set(hero, "health.status_when_hurt", "grace")
    end)

    it("takes one of the hits of a tick, with all that comes with it", function()
      for _, x in ipairs { -8, 8 } do
        actor(x, "horde", { contact_damage = { status = "slow" } })
      end
      world:step()
      assert.equal(90, health(hero))
      assert.has_status(world, hero, "slow")
      assert.movement_blocked(world, hero, "knockback")
    end)

    it("does not get it from a pulse, a harmless hit or a killing blow", function()
      world:apply_status(hero, "poison")
      world:run(0.5)
      world:damage(hero, 0)
      assert.equal(99, world:damage(hero, 99))
      assert.same({}, world:statuses(hero))
    end)

    it("refuses one that is not defined", function()
      assert.error_matches(function() world:set(hero, "health.status_when_hurt", "grase") end, 'did you mean "grace"')
    end)
  end)

  it("kills once, and tells of the blow before the death", function()
    local orc = actor(50, "horde")
    world:despawn(orc)
    assert.equal(130, world:damage(hero, 130, { source = orc, kind = "fire" }))
    assert.equal(0, world:damage(hero, 1))
    assert.equal(0, world:heal(hero, 1))
    assert.same({ "entity_damaged", "entity_died" }, events:names())
    assert.same({ entity_id = hero, source_id = orc, amount = 130, kind = "fire" }, events.events[1].payload)
    assert.same({ entity_id = hero, source_id = orc }, events.events[2].payload)
    world:revive(hero)
    assert.same({ 100, false }, { health(hero), world:get(hero, "health.is_dead") })
  end)

  it("heals up to the maximum, and revives only the dead", function()
    world:damage(hero, 30)
    world:revive(hero)
    assert.same({ 20, 10, 0 }, { world:heal(hero, 20), world:heal(hero, 20), world:heal(hero, 20) })
    assert.published(events, "entity_healed", 2)
  end)

  it("multiplies by what is dealt, what is taken and the resistance to the kind", function()
    world:damage_kind("fire", { resistance = 0.25 })
    local orc = actor(50, "horde", { combat = { damage_dealt = 4 } })
    world:set(hero, "health.damage_taken", 0.5)
    assert.equal(15, world:damage(hero, 10, { source = orc, kind = "fire" }))
    assert.equal(20, world:damage(hero, 10, { source = orc, kind = "ice" }))
    world:set(hero, "resistance.fire", 1)
    assert.equal(0, world:damage(hero, 10, { kind = "fire", status = "slow" }))
    assert.published(events, "entity_damaged", 2)
    assert.has_status(world, hero, "slow")
  end)

  it("spares the invincible and the spawn-frozen all of a hit", function()
    local ghost = actor(50, "hero", { health = { invincible = true } })
    world:set(hero, "spawn.frozen", true)
    world:step()
    for _, id in ipairs { hero, ghost } do
      world:damage(id, 10, { knockback = 100, angle = 0, status = "stun" })
      assert.same({ 100, true }, { health(id), world:can_move(id) })
    end
  end)

  it("knocks back away from the source, or along an angle", function()
    local orc = actor(50, "horde")
    world:damage(hero, 1, { source = orc, knockback = 100 })
    world:damage(orc, 1, { angle = math.pi / 2, knockback = 100, knockback_duration = 1 })
    world:run(1)
    assert.near(-10, world:get(hero, "position.x"), 0.01)
    assert.near(50, world:get(orc, "position.y"), 0.01)
  end)

  it("despawns the dead after their time, and a dead wall in the same tick", function()
    local wall = world:wall { x = 50, y = 0, width = 4, height = 4, health = {} }
    world:set(hero, "health.despawn_after", 0.5)
    world:damage(hero, 100)
    world:damage(wall, 100)
    world:step()
    assert.is_false(world:exists(wall))
    world:step(28)
    assert.is_true(world:exists(hero))
    world:step()
    assert.is_false(world:exists(hero))
  end)

  it("refuses bad arguments and changes nothing", function()
    assert.matches("^damage: amount must be", refusal(world.damage, world, hero, -1))
    assert.equal('damage: no key "sorce" (did you mean "source"?)',
      refusal(world.damage, world, hero, 1, { sorce = 1 }))
    assert.equal('damage: no status "stn" (did you mean "stun"?)',
      refusal(world.damage, world, hero, 1, { status = "stn" }))
    assert.equal("damage: knockback needs a source or an angle",
      refusal(world.damage, world, hero, 1, { knockback = 1 }))
    assert.equal(100, health(hero))
  end)

  describe("filters", function()
    it("see only the hits that they concern", function()
      local seen = {}
      world:component("armour", {})
      local function note(name, filter)
        filter.apply = function() table.insert(seen, name) end
        world:damage_filter(name, filter)
      end
      note("armoured", { target = { component = "armour" } })
      note("by_boss", { source = { tag = "boss" } })
      note("fire", { kind = "fire", priority = 1 })
      note("slowed", { target = { status = "slow" } })
      world:damage(hero, 1)
      assert.same({}, seen)
      world:add(hero, "armour")
      world:apply_status(hero, "slow")
      world:damage(hero, 1, { kind = "fire", source = world:spawn { tags = { "boss" } } })
      assert.same({ "fire", "armoured", "by_boss", "slowed" }, seen)
    end)

    it("change a contact's hit within its tick, while spawning freely", function()
      local given
      world:damage_filter("odd", { apply = function(hit)
        given = { hit.cause, hit.amount, hit.knockback }
        for _ = 1, 200 do
          world:spawn { health = {} }
        end
        hit.amount, hit.knockback, hit.status, hit.label = 3, 0, "slow", "weak"
      end })
      actor(11, "horde", { contact_damage = {} })
      world:step()
      assert.same({ "contact", 10, 200 }, given)
      assert.same({ 97, true, 2 }, { health(hero), world:can_move(hero), world:statuses(hero)[1].remaining })
      assert.published(events, "entity_damaged", { amount = 3, label = "weak" })
    end)

    it("see a status to the end of its last tick, for a contact and for a pulse", function()
      world:status("shield", { duration = 1 / 60 })
      world:status("burn", { duration = 1 / 60, period = 1 / 60, damage = 7 })
      world:damage_filter("shield", { target = { status = "shield" }, apply = function(hit) hit.amount = 1 end })
      world:apply_status(hero, "shield")
      world:apply_status(hero, "burn")
      actor(11, "horde", { contact_damage = {} })
      world:step()
      assert.same({ 98, {} }, { health(hero), world:statuses(hero) })
    end)

    it("land a hit in the phase that met it", function()
      world:damage_filter("idle", { apply = function() end })
      world:action("roll", { phases = { { duration = 1 / 60 }, { duration = 1, invincible = true } } })
      world:start_action(hero, "roll")
      actor(11, "horde", { contact_damage = {} })
      world:step()
      assert.equal(90, health(hero))
    end)

    for _, cause in ipairs { "contact", "status" } do
      it("start an action that counts from the next tick, on a hit by " .. cause, function()
        world:status("burn", { duration = 1 / 60, period = 1 / 60, damage = 7 })
        world:action("riposte", { phases = { { duration = 1 / 60, hit = { range = 30, damage = 25 } } } })
        world:damage_filter("parry", { target = { tag = "fencer" }, apply = function(hit)
          world:start_action(hit.entity_id, "riposte")
          return false
        end })
        world:add_tag(hero, "fencer")
        local orc = actor(11, "horde", { contact_damage = cause == "contact" })
        if cause == "status" then world:apply_status(hero, "burn") end
        world:step(2)
        assert.same({ 100, 75 }, { health(hero), health(orc) })
        assert.is_nil(world:current_action(hero))
      end)
    end

    it("stop the whole hit by returning false, or by despawning its victim", function()
      world:damage_filter("parry", { kind = "blade", apply = function() return false end })
      world:damage_filter("banish", { kind = "holy", apply = function(hit) world:despawn(hit.entity_id) end })
      assert.equal(0, world:damage(hero, 5, { kind = "blade", status = "stun" }))
      assert.has_no_status(world, hero, "stun")
      assert.equal(0, world:damage(hero, 5, { kind = "holy" }))
      assert.same({}, events:names())
    end)

    it("leave the hit as it was when they fail", function()
      world:damage_filter("raises", { kind = "a", apply = function() error("oops", 0) end })
      world:damage_filter("misspelt", { kind = "b", apply = function(hit) hit.amount, hit.amont = 1, 1 end })
      assert.error_matches(function() world:damage(hero, 10, { kind = "a" }) end, "^oops$")
      assert.error_matches(function() world:damage(hero, 10, { kind = "b" }) end,
        'damage_spec.lua:%d+: damage_filter "misspelt": no key "amont" %(did you mean "amount"%?%)')
      assert.equal(80, health(hero))
    end)

    it("that reflect hits for ever are cut off", function()
      local orc = actor(50, "horde")
      world:damage_filter("thorns", { apply = function(hit)
        world:damage(hit.source_id, 0.5, { source = hit.entity_id })
      end })
      assert.error_matches(function() world:damage(hero, 1, { source = orc }) end, "cascade of events was cut")
    end)
  end)

  it("spares a character in the tick in which a timer respawns it", function()
    world:prefab("arrow", { projectile = { speed = 60 } })
    world:action("slam", { phases = { { duration = 1, hit = { range = 30, damage = 25 } } } })
    world:damage(hero, 100)
    world:zone { x = 0, y = 0, radius = 20, damage_zone = {} }
    local orc = actor(20, "horde")
    world:start_action(orc, "slam")
    world:shoot(orc, "arrow", 0, { position = { x = 0 } })
    world:after(1 / 60, "entity_respawn_requested", { entity_id = hero })
    world:step(10)
    assert.equal(100, health(hero))
  end)

  describe("by contact", function()
    local function toucher(x, fields)
      fields.knockback = fields.knockback or 0
      return actor(x, "horde", { body = { solid = false }, contact_damage = fields })
    end

    it("hits on touching and then exactly once a cooldown, for each pair", function()
      toucher(5, { cooldown = 0.5 })
      world:step(10)
      toucher(-5, { cooldown = 0.25 })
      world:step(31)
      local ticks = {}
      for index, event in ipairs(events.events) do
        ticks[index] = event.tick
      end
      assert.same({ 0, 10, 25, 30, 40 }, ticks)
    end)

    it("stuns for the whole duration, counted from the next tick", function()
      world:status("jolt", { duration = 2 / 60, blocks = { "movement" } })
      toucher(5, { status = "jolt" })
      world:step()
      world:move(hero, 1, 0)
      world:step(2)
      assert.same({ 0, true }, { world:get(hero, "position.x"), world:can_move(hero) })
    end)

    it("falls off while the contact lasts, and starts over after a break", function()
      local orc = toucher(5, { amount = 16, falloff = 0.5, falloff_floor = 0.25 })
      world:run(2)
      assert.equal(100 - 16 - 8 - 4 - 4, health(hero))
      world:set(orc, "position.x", 50)
      world:step()
      world:set(orc, "position.x", 5)
      world:step()
      assert.equal(68 - 16, health(hero))
    end)

    it("comes from neither the dead nor the paused, whose cooldowns wait", function()
      world:damage(toucher(-5, {}), 100)
      toucher(5, {})
      world:step(10)
      world:dispatch("gameplay/set_paused", { paused = true })
      world:run(2)
      world:dispatch("gameplay/set_paused", { paused = false })
      world:step(20)
      assert.equal(90, health(hero))
      world:step()
      assert.equal(80, health(hero))
    end)
  end)
end)
