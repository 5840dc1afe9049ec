local fray = require "fray"

describe("the game", function()
  local world, player

  before_each(function()
    world = fray.world()
    world:load "."
    world:step()
    player = world:tagged("player")[1]
  end)

  it("moves the player with the stick", function()
    world:hold_input("move", 0, 1)
    world:run(0.5)
    assert.near(55, world:get(player, "position.y"), 0.01)
  end)

  it("sends a chaser every second", function()
    world:run(2)
    assert.equal(2, #world:tagged("enemy"))
  end)

  it("speeds up a badly hurt player", function()
    world:damage(player, 60)
    world:step()
    assert.is_true(world:has_status(player, "adrenaline"))
    assert.equal(1.5, world:speed_multiplier(player))
  end)

  it("starts again when the player dies", function()
    world:run(1)
    assert.equal(1, world:state("score.seconds"))
    world:damage(player, 100)
    world:step(2)
    assert.equal(0, world:state("score.seconds"))
  end)
end)
