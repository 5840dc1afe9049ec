local fray = require "fray"
local refusal = require "tests.support.refusal"

describe("world:why", function()
  local world, id

  -- Line numbers move, so every place reads as its file's name.
  local function why(subject, entity)
    return (world:why(entity or id, subject):gsub("%([^()]-([%w_]+)%.lua:%d+%)", "(%1)"))
  end

  before_each(function()
    world = fray.world()
    world:status("chill", { speed = 0.6 })
    id = world:spawn { movement = {}, body = {}, health = {} }
  end)

  it("multiplies out a speed, and gives the line of each holder", function()
    assert.equal("speed 100 = 100", why "speed")
    local line = debug.getinfo(1, "l").currentline + 1
    world:set_speed_multiplier(id, "carrying", 0.5)
    world:apply_status(id, "chill")
    world:set(id, "movement.sprinting", true)
    assert.equal(
      "speed 45 = 100 × sprint 1.5 × carrying 0.5 × chill 0.6\n  carrying 0.5 (why_spec)\n  chill 0.6 (why_spec)",
      why "speed")
    assert.matches("why_spec.lua:" .. line .. ")", world:why(id, "speed"), 1, true)
  end)

  it("shows the floor, and a sprint that is blocked", function()
    world:set_speed_multiplier(id, "carrying", 0.05)
    world:set(id, "movement.sprinting", true)
    world:block_sprint(id, "carrying")
    assert.equal("speed 10 = 100 × carrying 0.05, with the holders' 0.05 raised to the floor of 0.1\n"
      .. '  carrying blocks the sprint as "carrying" (why_spec)\n  carrying 0.05 (why_spec)', why "speed")
  end)

  it("names the holders of each block, and only those", function()
    world:block_rotation(id, "attack")
    world:block_action(id, "stunned")
    assert.equal("movement is not blocked", why "movement")
    assert.equal("sprint is not blocked", why "sprint")
    assert.equal('rotation is blocked by attack\n  attack blocks rotation as "attack" (why_spec)', why "rotation")
    assert.equal('action is blocked by stunned\n  stunned blocks actions as "stunned" (why_spec)', why "action")
  end)

  it("tells of death, the spawn freeze and the gate, with the rule behind it", function()
    world:set(id, "spawn.frozen", true)
    world:step()
    assert.matches("^speed 0, and otherwise 100 = 100\n.*it is spawn%-frozen\n    rule ", why "speed")
    world:set(id, "spawn.frozen", false)
    world:rule("halt", { scope = "game", effects = { { set_quality = "is_gameplay_active", value = false } } })
    world:step()
    assert.matches('its gameplay is not active\n    rule "halt" writes it, and its conditions hold (why_spec)',
      why "movement", 1, true)
    world:set_rule_active("halt", false)
    world:step()
    assert.matches('rule "halt" can write it, but is switched off', why "quality.is_gameplay_active")
    world:damage(id, 1000)
    assert.matches("\n  it is dead", why "speed")
  end)

  it("works out a modified field from its base", function()
    world:status("giant", { modifiers = { ["body.radius"] = { add = 4, multiply = 2 } } })
    world:apply_status(id, "giant")
    assert.equal("body.radius 20 = (6 + 4) × 2\n  giant adds 4 and multiplies by 2 (why_spec)", why "body.radius")
    assert.equal("body.radius is absent from this entity", why("body.radius", world:spawn {}))
  end)

  it("refuses a subject that it does not know", function()
    assert.matches('did you mean "speed"', refusal(function() world:why(id, "sped") end))
    assert.matches("radius", refusal(function() world:why(id, "body.radios") end))
  end)
end)
