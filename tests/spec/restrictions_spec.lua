local fray = require "fray"
local refusal = require "tests.support.refusal"

describe("restrictions set by scripts", function()
  local world, id

  before_each(function()
    world = fray.world()
    id = world:spawn { movement = true, health = true }
  end)

  for noun, verb in pairs { movement = "move", rotation = "rotate", sprint = "sprint", action = "act" } do
    it("block " .. noun .. " until every source has let go, and nothing else", function()
      world["block_" .. noun](world, id, "attack")
      world["block_" .. noun](world, id, "attack")
      world["block_" .. noun](world, id, "carrying")
      local expected = { speed_multiplier = 1 }
      for _, other in ipairs { "movement", "rotation", "sprint", "action" } do
        expected[other .. "_blocked_by"] = other == noun and 129 or 0
      end
      assert.same(expected, world:get(id, "restrictions"))
      world["allow_" .. noun](world, id, "attack")
      world["allow_" .. noun](world, id, "rooted")
      assert.is_false(world["can_" .. verb](world, id))
      assert.is_false(world["is_" .. noun .. "_blocked_by"](world, id, "attack"))
      assert.is_true(world["is_" .. noun .. "_blocked_by"](world, id, "carrying"))
      world["allow_" .. noun](world, id, "carrying")
      assert.is_true(world["can_" .. verb](world, id))
    end)
  end

  it("multiply to the same bits whatever the order of the calls", function()
    local other = world:spawn { movement = true }
    local factors = { { "attack", 0.1 }, { "terrain", 7.7 }, { "rooted", 1 / 3 }, { "carrying", 1.1 } }
    for index, factor in ipairs(factors) do
      world:set_speed_multiplier(id, factor[1], factor[2])
      world:set_speed_multiplier(other, table.unpack(factors[#factors + 1 - index]))
    end
    assert.equal(0.1 * (1 / 3) * 7.7 * 1.1, world:speed_multiplier(id))
    assert.equal(world:speed_multiplier(id), world:speed_multiplier(other))
  end)

  it("floor the product and not its factors", function()
    world:set_speed_multiplier(id, "attack", 0.05)
    assert.equal(0.1, world:speed_multiplier(id))
    world:set_speed_multiplier(id, "terrain", 4)
    assert.equal(0.2, world:speed_multiplier(id))
    world:clear_speed_multiplier(id, "attack")
    assert.equal(4, world:speed_multiplier(id))
  end)

  it("take 24 more sources, and no more", function()
    for index = 1, 24 do
      world:source("mine" .. index)
    end
    world:source "mine1"
    world:block_movement(id, "mine24")
    assert.equal(1 << 31, world:get(id, "restrictions.movement_blocked_by"))
    local expected = 'source "extra": more than 32 sources, the 8 standard ones included'
    assert.equal(expected, refusal(world.source, world, "extra"))
  end)

  it("follow a source by name into a world that registered it later", function()
    local other = fray.world()
    other:source "first"
    other:source "web"
    world:source "web"
    world:block_movement(id, "web")
    other:restore(world:snapshot())
    assert.equal(1 << 9, other:get(id, "restrictions.movement_blocked_by"))
  end)

  it("end at death", function()
    world:block_rotation(id, "stunned")
    world:set_speed_multiplier(id, "attack", 0.5)
    world:set(id, "health.current", 0)
    assert.same({ true, 1 }, { world:can_rotate(id), world:speed_multiplier(id) })
  end)

  it("say what is wrong", function()
    assert.equal(
      'block_movement: no source "root" (did you mean "rooted"?)',
      refusal(world.block_movement, world, id, "root")
    )
    assert.equal(
      "set_speed_multiplier: the multiplier must be from 0 to 1000000, got -1",
      refusal(world.set_speed_multiplier, world, id, "attack", -1)
    )
    local rock = world:spawn {}
    assert.equal(
      ("can_move: entity %d is not a character: give it movement, body or health"):format(rock),
      refusal(world.can_move, world, rock)
    )
  end)
end)
