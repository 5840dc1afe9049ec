local events = require "fray.events"
local fray = require "fray"

describe("the standard library", function()
  local world, player

  local function pause(paused) world:dispatch("gameplay/set_paused", { paused = paused }) end
  local function respawn(id) world:publish("entity_respawn_requested", { entity_id = id }) end
  local function health(id) return world:get(id, "health.current") end

  local function zone_at(x, components)
    components.x, components.y, components.radius = x, 0, 10
    return world:zone(components)
  end

  local function visit(id, x)
    world:set_position(id, x, 0)
    world:step()
  end

  before_each(function()
    world = fray.world()
    player = world:spawn { position = { x = -50 }, movement = { speed = 60 }, body = {}, health = {} }
    world:add_tag(player, "player")
  end)

  it("names its events, and refuses a misspelt one", function()
    assert.same({ "entity_died", "victory_triggered" }, { events.entity_died, events.victory_triggered })
    assert.error_matches(function() return events.entity_dyed end, '"entity_dyed" %(did you mean "entity_died"%?%)')
  end)

  describe("pause", function()
    it("stops characters and timers for as long as any reason holds", function()
      local rang = false
      world:on("rang", function() rang = true end)
      world:after(0.1, "rang")
      world:move(player, 1, 0)
      pause(true)
      world:dispatch("navigation/set_shell", { shell = "map" })
      world:step(10)
      pause(false)
      world:step(10)
      assert.same({ -50, false }, { world:position(player), rang })
      world:dispatch("navigation/set_shell", { shell = "gameplay" })
      world:step(10)
      assert.same({ -40, true }, { world:position(player), rang })
    end)

    it("refuses a payload that would leave the state meaningless", function()
      assert.error_matches(function() world:dispatch "gameplay/set_paused" end, "paused must be a boolean, got nil")
    end)
  end)

  describe("death", function()
    it("hides the character behind a corpse that is no character", function()
      world:damage(player, 100)
      local corpse = world:tagged("corpse")[1]
      assert.same({ -50, 0 }, { world:position(corpse) })
      assert.same({ true, false }, { world:get(player, "sprite.hidden"), world:get(corpse, "sprite.hidden") })
      assert.is_nil(world:get(corpse, "quality.is_dead"))
      assert.is_false(world:get(player, "quality.is_dead"))
      world:step()
      assert.is_true(world:get(player, "quality.is_dead"))
    end)

    it("takes the corpse away with its owner", function()
      world:set(player, "health.despawn_after", 0.5)
      world:damage(player, 100)
      world:step(29)
      assert.equal(1, #world:tagged "corpse")
      world:step()
      assert.same({}, world:tagged "corpse")
    end)

    it("leaves no corpse when a handler despawns or revives the dead", function()
      local other = world:spawn { health = {} }
      world:on("entity_died", function(event)
        if event.entity_id == other then world:despawn(other) else world:revive(event.entity_id) end
      end)
      world:damage(other, 100)
      world:damage(player, 100)
      world:step()
      assert.same({ {}, false }, { world:tagged "corpse", world:get(player, "sprite.hidden") })
    end)

    it("copes with a corpse that a script removed, and keeps a hidden character hidden", function()
      world:add(player, "sprite", { hidden = true })
      world:damage(player, 100)
      world:despawn(world:tagged("corpse")[1])
      respawn(player)
      assert.same({ 100, true }, { health(player), world:get(player, "sprite.hidden") })
    end)
  end)

  describe("respawn", function()
    it("returns a character to where it first appeared, clean and frozen for half a second", function()
      visit(player, 200)
      world:damage(player, 30)
      world:apply_status(player, "stun")
      world:apply_status(player, "slow")
      respawn(player)
      assert.same({ -50, 100, {} }, { world:position(player), health(player), world:statuses(player) })
      world:move(player, 1, 0)
      world:step(30)
      world:damage(player, 10)
      assert.same({ -50, 100 }, { world:position(player), health(player) })
      world:step()
      assert.equal(-49, (world:position(player)))
    end)

    it("gives a second respawn its whole freeze", function()
      respawn(player)
      world:step(20)
      respawn(player)
      world:step(29)
      assert.is_true(world:get(player, "spawn.frozen"))
      world:step()
      assert.is_false(world:get(player, "spawn.frozen"))
    end)

    it("uses the last checkpoint that a player entered, or its named point", function()
      zone_at(100, { checkpoint = true })
      zone_at(200, { checkpoint = { x = 0, y = 7 } })
      local last = zone_at(300, { checkpoint = true })
      local function respawn_after(id, x)
        visit(id, x)
        visit(player, -500)
        respawn(player)
        return { world:position(player) }
      end
      assert.same({ -50, 0 }, respawn_after(world:spawn { health = {} }, 100))
      assert.same({ 100, 0 }, respawn_after(player, 105))
      assert.same({ 0, 7 }, respawn_after(player, 200))
      assert.same({ 300, 0 }, respawn_after(player, 300))
      world:despawn(last)
      assert.same({ -50, 0 }, respawn_after(player, 900))
      world:publish("entity_respawn_requested", { entity_id = player, x = 1, y = 2 })
      assert.same({ -50, 0 }, { world:position(player) })
      world:publish("entity_respawn_requested", { entity_id = player, respawn_at = { x = 1, y = 2 } })
      assert.same({ 1, 2 }, { world:position(player) })
    end)
  end)

  it("grants victory only to a player who meets the prerequisite", function()
    world:slice("quest", { initial = { done = false }, reducers = { finish = function(state) state.done = true end } })
    zone_at(100, { victory = { requires = "quest.done" } })
    visit(player, 100)
    visit(player, 0)
    world:dispatch "quest/finish"
    visit(world:spawn { health = {} }, 100)
    assert.is_false(world:state "gameplay.victory")
    visit(player, 100)
    assert.is_true(world:state "gameplay.victory")
  end)

  describe("a damage zone", function()
    it("hurts on entry, and then keeps time for each zone and character", function()
      local lava = zone_at(100, { damage_zone = { amount = 10, cooldown = 0.5, kind = "fire" } })
      zone_at(112, { damage_zone = { amount = 1, cooldown = 9 } })
      local other, first = world:spawn { health = {} }, nil
      world:on("entity_damaged", function(event) first = first or event end)
      visit(player, 105)
      assert.same({ entity_id = player, source_id = lava, amount = 10, kind = "fire" }, first)
      visit(other, 95)
      world:step(28)
      assert.same({ 89, 90 }, { health(player), health(other) })
      world:step()
      assert.same({ 79, 90 }, { health(player), health(other) })
    end)

    it("does not hit again on a quick return, and stops with the gate", function()
      zone_at(100, { damage_zone = { amount = 10, cooldown = 0.5 } })
      for _, x in ipairs { 100, 0, 100 } do
        visit(player, x)
      end
      pause(true)
      world:step(100)
      pause(false)
      world:step(27)
      assert.equal(90, health(player))
      world:step()
      assert.equal(80, health(player))
    end)
  end)

  describe("the camera", function()
    local function camera(field) return world:get(world:camera(), field) end

    it("gains trauma when a player is hurt, up to 1, and loses 1 a second", function()
      world:damage(world:spawn { health = {} }, 1)
      world:damage(player, 1)
      assert.equal(0.3, camera "camera.trauma")
      for _ = 1, 4 do
        world:damage(player, 1)
      end
      world:run(0.5)
      assert.near(0.5, camera "camera.trauma", 1e-9)
    end)

    it("takes the view of the zone entered last, until the player leaves or goes", function()
      zone_at(100, { fov_zone = { fov = 0.6 } })
      zone_at(112, { fov_zone = { fov = 2 } })
      for _, stop in ipairs { { 95, 0.6 }, { 105, 2 }, { 95, 0.6 }, { 0, 1 }, { 120, 2 } } do
        visit(player, stop[1])
        world:run(2)
        assert.equal(stop[2], camera "camera.fov")
      end
      world:despawn(player)
      world:step()
      assert.equal(1, camera "quality.target_fov")
    end)
  end)
end)
