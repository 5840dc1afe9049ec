local layout = require "tests.bench.horde.layout"
local measure = require "tests.bench.horde.measure"
local new_player = require "tests.bench.horde.player"

local PROJECTILES = 2000

local function afflict(world, ids)
  world:status("poison", { period = 1, damage = 0.01 })
  world:status("burn", { period = 0.5, damage = 0.01 })
  world:status("mending", { period = 0.25, heal = 0.01 })
  -- One in sixty each tick, so that the pulses fall on every tick, as they do in play.
  for first = 1, 60 do
    for index = first, #ids, 60 do
      world:set(ids[index], "health", { max = 1e9, current = 5e8 })
      for _, status in ipairs { "poison", "burn", "mending" } do
        world:apply_status(ids[index], status)
      end
    end
    world:step()
  end
end

return {
  title = "the horde with three pulsing statuses each, under 2,000 piercing projectiles",
  run = function(bench)
    local scene, random = layout.new(10000), layout.random(5)
    local player = new_player(scene)
    local world, aim = player.world, player.aim
    afflict(world, player.ids)
    world:prefab("arrow", { projectile = { damage = 1, pierce = 3 }, faction = { name = "hero" } })
    -- Aiming is not timed, and neither is replacing the spent projectiles.
    function player.aim(...)
      for _ = world:count "projectile" + 1, PROJECTILES do
        local position = { x = random(0, scene.side), y = random(0, scene.side) }
        world:spawn("arrow", { position = position, facing = { angle = random(0, 2 * math.pi) } })
      end
      aim(...)
    end
    local result = measure.play(scene, player, { quick = true })
    bench.row("Fray", result)
    bench.at_most("tick / plain horde's tick", result.ms / bench.plain_horde().ms, 3)
  end,
}
