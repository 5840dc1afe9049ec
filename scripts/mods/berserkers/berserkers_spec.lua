local fray = require "fray"

describe("the berserkers mod", function()
  local world, player, enemy

  before_each(function()
    world = fray.world()
    world:load "scripts/mods/berserkers"
    player = world:spawn { health = { current = 50 }, tags = { "player" } }
    enemy = world:spawn { health = {}, movement = { speed = 60 }, tags = { "enemy" } }
  end)

  it("speeds up a wounded enemy, once", function()
    for _ = 1, 2 do
      world:damage(enemy, 60)
      world:step()
      world:heal(enemy, 60)
      world:step()
    end
    assert.equal(100, world:get(enemy, "movement.speed"))
  end)

  it("heals a player who kills", function()
    world:damage(enemy, 100, { source = player })
    assert.equal(52, world:get(player, "health.current"))
  end)
end)
