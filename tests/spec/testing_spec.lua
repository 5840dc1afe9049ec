local fray = require "fray"
local testing = require "fray.testing"

describe("fray.testing", function()
  local world, id

  local function failure(assertion, ...)
    local succeeded, problem = pcall(assertion, ...)
    assert.is_false(succeeded)
    return tostring(type(problem) == "table" and problem.message or problem):match "Expected.*"
  end

  before_each(function()
    world = fray.world()
    id = world:spawn { movement = {} }
  end)

  it("says what holds a character when an assertion about it fails", function()
    assert.equal(("Expected the movement of entity %d to be blocked.\n"):format(id)
      .. "movement is not blocked\nIt has no status and no action.",
      failure(function() assert.movement_blocked(world, id) end))
    world:apply_status(id, "root")
    local found = ".\nIt has:\n  status root x1, 1.00 s left"
    local explained = ".\n" .. world:why(id, "movement") .. found:sub(2)
    assert.matches("movement is blocked by root", explained)
    assert.equal(("Expected the movement of entity %d not to be blocked"):format(id) .. explained,
      failure(function() assert.is_not.movement_blocked(world, id) end))
    assert.equal(('Expected the movement of entity %d to be blocked by "stunned"'):format(id) .. explained,
      failure(function() assert.movement_blocked(world, id, "stunned") end))
    assert.equal(('Expected entity %d to have the status "root" x2'):format(id) .. found,
      failure(function() assert.has_status(world, id, "root", 2) end))
    assert.equal(('Expected entity %d not to have the status "root"'):format(id) .. found,
      failure(function() assert.has_no_status(world, id, "root") end))
    assert.is_not.rotation_blocked(world, id)
  end)

  it("records events until stopped, and matches them by key and by count", function()
    local events = testing.record(world, "ping")
    world:publish("ping", { n = 1, at = { x = 1, y = 2 } })
    events:stop()
    world:publish("ping", { n = 2 })
    assert.published(events, "ping", { at = { x = 1 } }, 1)
    assert.equal('Expected "ping" to be published with { n = 2 }.\nIt was published 1 time(s):\n'
      .. "  { at = { x = 1, y = 2 }, n = 1 }", failure(function() assert.published(events, "ping", { n = 2 }) end))
    assert.matches("to be published 2 time", failure(function() assert.published(events, "ping", 2) end))
    events:clear()
    assert.is_not.published(events, "ping")
  end)

  it("never passes on an event that it does not record", function()
    local events = testing.record(world)
    assert.error_matches(function() assert.is_not.published(events, "entity_did") end,
      'the event "entity_did" is not being recorded %(did you mean "entity_died"%?%)')
  end)

  it("plays input, holding what one step shares with the next", function()
    world:input("fire", {})
    world:input("turn", { type = "axis" })
    local seen = {}
    world:system("watch", { update = function()
      table.insert(seen, { world:was_pressed "fire", world:is_down "fire", world:axis "turn" })
    end })
    testing.play(world, { { 1 / 60, fire = true }, { 1 / 60, fire = true, turn = -1 }, { 1 / 60, turn = 1 } })
    world:step()
    assert.same({ { true, true, 0 }, { false, true, -1 }, { false, false, 1 }, { false, false, 0 } }, seen)
  end)

  it("runs until a condition holds, but not for ever", function()
    world:apply_status(id, "stun")
    assert.equal(1, testing.run_until(world, function() return world:can_move(id) end))
    assert.error_matches(function() testing.run_until(world, function() end, 2) end, "did not hold within 2 s")
    assert.equal(180, world:tick())
  end)
end)
