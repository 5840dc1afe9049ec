local fray = require "fray"

describe("collision events", function()
  local world, sensor, names, heard

  local function named(name, id)
    names[id] = name
    return id
  end

  local function tick()
    heard = {}
    world:step()
    return table.concat(heard, ", ")
  end

  before_each(function()
    world, names, heard = fray.world(), {}, {}
    sensor = named("sensor", world:spawn { body = { solid = false, report_contacts = true }, health = true })
    for _, kind in ipairs { "enter", "stay", "exit" } do
      world:on("collision_" .. kind, function(event)
        table.insert(heard, ("%s %s %s"):format(names[event.entity_id], kind, names[event.other_id]))
      end)
    end
  end)

  it("enter, stay and exit, for the reporting body only", function()
    local rock = named("rock", world:spawn { position = { x = 11 }, body = true })
    assert.equal("sensor enter rock", tick())
    assert.equal("sensor stay rock", tick())
    world:set(rock, "position.x", 12.5)
    named("boss", world:spawn { position = { x = -100 }, body = { radius = 95 } })
    assert.equal("sensor exit rock, sensor enter boss", tick())
  end)

  it("go to both bodies when both report", function()
    named("twin", world:spawn { body = { report_contacts = true } })
    assert.equal("sensor enter twin, twin enter sensor", tick())
  end)

  it("include a wall that the body rests on", function()
    local wall = named("wall", world:wall { x = 6, y = -10, width = 5, height = 20 })
    assert.equal("sensor enter wall", tick())
    assert.equal("sensor stay wall", tick())
    world:despawn(wall)
    assert.equal("sensor exit wall", tick())
  end)

  for name, finish in pairs {
    ["the other despawns"] = function(other) world:despawn(other) end,
    ["the other dies"] = function(other) world:set(other, "health.current", 0) end,
    ["the other loses its body"] = function(other) world:remove(other, "body") end,
    ["the reporter despawns"] = function() world:despawn(sensor) end,
    ["the reporter dies"] = function() world:set(sensor, "health.current", 0) end,
    ["the reporter loses its body"] = function() world:remove(sensor, "body") end,
    ["reporting is switched off"] = function() world:set(sensor, "body.report_contacts", false) end,
  } do
    it("exit once when " .. name, function()
      local other = named("other", world:spawn { body = true, health = true })
      tick()
      heard = {}
      finish(other)
      world:step(3)
      assert.same({ "sensor exit other" }, heard)
    end)
  end

  it("wait through a pause and survive a snapshot", function()
    named("rock", world:spawn { body = true })
    tick()
    world:dispatch("gameplay/set_paused", { paused = true })
    assert.equal("", tick())
    world:restore(world:snapshot())
    world:dispatch("gameplay/set_paused", { paused = false })
    assert.equal("sensor stay rock", tick())
  end)
end)
