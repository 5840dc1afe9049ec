local fray = require "fray"
local refusal = require "tests.support.refusal"

local function new_world()
  local world = fray.world { standard = false }
  world:input("move", { type = "stick", controls = { "key:wasd", "pad:left_stick" }, up = { "key:up" } })
  world:input("zoom", { type = "axis", controls = { "mouse:wheel", "pad:triggers" }, positive = { "key:equals" } })
  world:input("attack", { controls = { "key:space", "mouse:left", "pad:right_trigger" } })
  return world
end

describe("input", function()
  local world, heard
  before_each(function()
    world, heard = new_world(), {}
    world:on("input_pressed", function(event) heard[#heard + 1] = "+" .. event.input end)
    world:on("input_released", function(event) heard[#heard + 1] = "-" .. event.input end)
  end)

  -- Sets each control in turn to the value after it, and runs a tick.
  local function work(...)
    local changes = { ... }
    for i = 1, #changes, 2 do world:set_control(changes[i], changes[i + 1]) end
    world:step()
  end

  local function attack()
    return { world:is_down("attack"), world:was_pressed("attack"), world:was_released("attack") }
  end

  local function assert_move(x, y)
    local found_x, found_y = world:stick("move")
    assert.near(x, found_x, 1e-4)
    assert.near(y, found_y, 1e-4)
  end

  local function refuses(message, method, ...)
    local hash = world:hash()
    assert.equal(message, refusal(world[method], world, ...):match("^" .. method .. ":? (.*)"))
    assert.equal(hash, world:hash())
  end

  describe("a button", function()
    it("has one tick for each edge", function()
      work("key:space", 1)
      assert.same({ true, true, false }, attack())
      work()
      assert.same({ true, false, false }, attack())
      work("key:space", 0)
      assert.same({ false, false, true }, attack())
      work()
      assert.same({ false, false, false }, attack())
      assert.same({ "+attack", "-attack" }, heard)
    end)

    it("keeps taps and gaps that are shorter than a tick", function()
      work("key:space", 1, "key:space", 0)
      assert.same({ true, true, false }, attack())
      work("key:space", 1)
      assert.same({ true, true, true }, attack())
      work("key:space", 0, "key:space", 1)
      assert.same({ "+attack", "-attack", "+attack", "-attack", "+attack" }, heard)
    end)

    it("is one press however many of its controls are held", function()
      work("key:space", 1)
      work("mouse:left", 1)
      work("key:space", 0)
      assert.same({ "+attack" }, heard)
    end)

    it("does not chatter on a trembling trigger", function()
      for _, value in ipairs { 0.45, 0.51, 0.49, 0.51, 0.41, 0.55 } do work("pad:right_trigger", value) end
      assert.same({ true, false, false }, attack())
      assert.same({ "+zoom", "+attack" }, heard)
      work("pad:right_trigger", 0.39)
      assert.same({ false, false, true }, attack())
    end)

    it("is not pressed again by a restart or a restore", function()
      local before = world:snapshot()
      work("key:space", 1)
      world:restart()
      world:step(2)
      world:restore(before)
      world:step()
      assert.same({ true, false, false }, attack())
      assert.same({ "+attack" }, heard)
    end)

    it("reaches rules, while paused too", function()
      world = fray.world()
      world:input("resume", { controls = { "key:p" } })
      world:rule("resume", { scope = "game", trigger = "event", event = "input_pressed",
        when = { { "event.input", "==", "resume" } },
        effects = { { dispatch = "gameplay/set_paused", payload = { paused = false } } } })
      world:dispatch("gameplay/set_paused", { paused = true })
      world:step(2)
      work("key:p", 1)
      assert.is_false(world:state("gameplay.paused"))
    end)
  end)

  describe("a stick", function()
    it("is no faster on a diagonal, and opposite keys cancel", function()
      work("key:d", 1, "key:up", 1)
      assert_move(0.7071, -0.7071)
      work("key:a", 1)
      assert_move(0, -1)
    end)

    it("has a round dead zone and uses the whole range beyond it", function()
      work("pad:left_stick_right", 0.14, "pad:left_stick_down", 0.14)
      assert.is_false(world:is_down("move"))
      work("pad:left_stick_right", 0.36, "pad:left_stick_down", 0.48)
      assert_move(0.3, 0.4)
      work("pad:left_stick_right", 1, "pad:left_stick_down", 1)
      assert_move(0.7071, 0.7071)
      assert.same({ "+move" }, heard)
    end)

    it("is not bent by a worn gamepad while a key is down", function()
      work("pad:left_stick_right", 0.3, "key:w", 1)
      assert_move(0, -1)
    end)
  end)

  it("reads an axis from a pair of controls or a notch of the wheel", function()
    work("pad:left_trigger", 0.6)
    assert.near(-0.5, world:axis("zoom"), 1e-6)
    work("pad:left_trigger", 0, "mouse:wheel_down", 1, "mouse:wheel_down", 0)
    assert.equal(1, world:axis("zoom"))
    work()
    assert.equal(0, world:axis("zoom"))
  end)

  describe("the pointer", function()
    it("follows the camera through the world while the mouse lies still", function()
      world:move_mouse(330, 160)
      world:step()
      assert.same({ 330, 160, true }, { world:screen_pointer() })
      assert.same({ 10, -20 }, { world:pointer() })
      world:set(world:camera(), "position.x", 100)
      world:step()
      assert.same({ 330, 160, false }, { world:screen_pointer() })
      assert.same({ 110, -20 }, { world:pointer() })
    end)

    it("aims unless a gamepad was used since", function()
      local hero = world:spawn { position = { x = 10, y = 0 } }
      assert.is_nil(world:aim(hero, "move"))
      world:move_mouse(330, 200)
      work()
      assert.near(math.pi / 2, world:aim(hero, "move"), 1e-9)
      work("pad:left_stick_left", 1)
      assert.near(math.pi, world:aim(hero, "move"), 1e-9)
      assert.equal("gamepad", world:input_device())
      work("pad:left_stick_left", 0)
      assert.is_nil(world:aim(hero, "move"))
      work("mouse:left", 1)
      assert.near(math.pi / 2, world:aim(hero), 1e-9)
      assert.equal("keyboard", world:input_device())
    end)

    it("stays where a script puts it until the mouse moves", function()
      world:move_pointer(-20, 30)
      world:step(2)
      assert.same({ 300, 210, false }, { world:screen_pointer() })
      world:move_mouse(320, 180)
      world:step(2)
      assert.same({ 0, 0 }, { world:pointer() })
    end)
  end)

  describe("rebinding", function()
    it("changes one direction and can be undone", function()
      world:rebind("move.up", { "key:i" })
      work("key:w", 1)
      assert_move(0, 0)
      work("key:i", 1)
      assert_move(0, -1)
      world:rebind("move.up")
      assert.same({ "key:w", "pad:left_stick_up", "key:up" }, world:controls("move.up"))
    end)

    it("captures one deliberate press, which does nothing else", function()
      world:on("control_captured", function(event) world:rebind("attack", { event.control }) end)
      world:capture_control()
      work("pad:left_stick_up", 0.4)
      work("pad:left_stick_up", 0, "mouse:left", 1)
      work("key:q", 1)
      assert.same({ "mouse:left" }, world:controls("attack"))
      assert.same({}, heard)
      world:capture_control()
      world:cancel_capture()
      work("key:d", 1)
      assert.same({ "+move" }, heard)
    end)

    it("outlasts restarts, restores and new definitions, as does a held key", function()
      local before, hash = world:snapshot(), world:hash()
      world:rebind("attack", { "key:q" })
      assert.equal(hash, world:hash())
      work("key:q", 1)
      world:restart()
      world:restore(before)
      world:patch("input", "move", function(definition) definition.up = { "key:i" } end)
      world:step()
      assert.is_true(world:is_down("attack"))
      assert.same({ controls = { attack = { "key:q" } }, volumes = {} }, world:preferences())
    end)

    it("takes what it can from another version's preferences", function()
      world:rebind("move.up", { "key:i" })
      world:set_preferences { controls = { attack = {}, gone = { "key:g" }, ["move.left"] = { "key:hyper" } } }
      assert.same({ attack = {} }, world:preferences().controls)
    end)
  end)

  describe("from a script", function()
    it("holds from the next tick, over the player, until released", function()
      world:hold_input("move", 3, 4)
      assert_move(0, 0)
      work("key:a", 1)
      world:hold_input("move", 3, 4)
      world:step(5)
      assert_move(0.6, 0.8)
      world:release_input("move")
      work()
      assert_move(-1, 0)
      assert.same({ "+move" }, heard)
    end)

    it("taps", function()
      world:tap_input("attack")
      world:step()
      world:hold_input("attack")
      world:release_input("attack")
      world:step(3)
      assert.same({ "+attack", "-attack", "+attack", "-attack" }, heard)
    end)

    it("is in snapshots", function()
      world:hold_input("zoom", -0.25)
      local other = new_world()
      other:restore(world:snapshot())
      other:step()
      assert.equal(-0.25, other:axis("zoom"))
    end)
  end)

  describe("frames", function()
    it("give the same hash at every tick with other bindings, other keys down and no script", function()
      local other, dice = new_world(), fray.world { seed = 7 }
      other:rebind("attack", { "key:q" })
      other:set_control("key:q", 1)
      local controls = { "key:w", "key:d", "key:space", "pad:left_stick_left", "pad:right_trigger", "mouse:left" }
      local deeds = {
        function() world:set_control(controls[dice:random(#controls)], dice:random(0, 3) / 3) end,
        function() world:move_mouse(dice:random(640), dice:random(360)) end,
        function() world:move_pointer(dice:random(-99, 99), 5) end,
        function() world:hold_input("move", dice:random(-1, 1), dice:random()) end,
        function() world:release_input("move") end,
        function() world:tap_input("attack") end,
      }
      for _ = 1, 1000 do
        for _ = 1, dice:random(0, 3) do deeds[math.max(1, dice:random(-4, #deeds))]() end
        world:step()
        other:replay_input(world:input_frame())
        other:step()
        assert.equal(world:hash(), other:hash())
      end
      assert.is_true(#heard > 200)
    end)

    it("keep their format", function()
      work()
      assert.equal("\0\0", world:input_frame())
      work("key:space", 1)
      assert.equal("\0\0\6\0\0\0attack\5", world:input_frame())
    end)

    it("are refused when damaged", function()
      for _, frame in ipairs { "", "\1\0abc", "\0\0\6\0\0\0atta", "\0\0" .. string.pack("<s4Bdd", "move", 0, 0 / 0, 0),
        "\0\0" .. string.pack("<s4Bdd", "move", 0, 2, 0) } do
        refuses("this is not a whole frame of input", "replay_input", frame)
      end
    end)
  end)

  it("names what is wrong", function()
    refuses('no input "atack" (did you mean "attack"?)', "is_down", "atack")
    refuses('"attack" is a button, not a stick', "stick", "attack")
    refuses("a button takes no value", "hold_input", "attack", false)
    refuses('"move" is a stick, so name one direction, such as "move.left"', "rebind", "move", { "key:i" })
    refuses('no control "key:spcae" (did you mean "key:space"?)', "rebind", "attack", { "key:q", "key:spcae" })
    refuses('no control "space" (did you mean "key:space"?)', "set_control", "space", 1)
    refuses("at most 8 controls can be bound to one button or direction", "rebind", "attack",
      { "key:1", "key:2", "key:3", "key:4", "key:5", "key:6", "key:7", "key:8", "key:9" })
    refuses('"run": controls: no group of four controls "key:wsad" (did you mean "key:wasd"?)', "input", "run",
      { type = "stick", controls = { "key:wsad" } })
    refuses('"run": a button has no direction "up"', "input", "run", { up = { "key:w" } })
    refuses('"a.b": the name of an input cannot hold a dot', "input", "a.b", {})
    assert.equal("key:space", world:controls("attack")[1])
  end)
end)
