-- Fills a world with every feature that runs in C, and no Lua callback. The allocation tests load this too.
local battle = {}

local function define(world)
  world:status("poison", { period = 0.25, damage = 0.01, speed = 0.9 })
  world:status("dazed", { duration = 0.2, blocks = { "sprint" }, modifiers = { ["movement.speed"] = { add = -5 } } })
  world:status("inspired", { speed = 1.25 })
  world:prefab("grunt", {
    body = true,
    movement = { speed = 60 },
    health = { max = 1e9 },
    faction = { name = "horde" },
    contact_damage = { status = "dazed", knockback = 20 },
    sprite = true,
    tags = { "enemy" },
  })
  world:prefab("arrow", {
    projectile = { damage = 1, pierce = 1000, speed = 30, lifetime = 8, status = "dazed", through_walls = true },
    faction = { name = "hero" },
    sprite = true,
  })
  world:component("temper", { heat = 0 })
  world:rule("heats_up", {
    when = { { "tags", "has", "enemy" }, { "temper.heat", "<", 1 } },
    effects = { { set_field = "temper.heat", value = 1 }, { publish = "heated" } },
  })
  world:rule("cools_down", {
    trigger = "event",
    event = "entity_damaged",
    when = { { "temper.heat", ">", 0 } },
    effects = { { set_field = "temper.heat", value = 0 } },
  })
end

--- Builds the field, and returns the hero whom the grunts seek.
function battle.build(world)
  define(world)
  for index = 0, 15 do
    world:wall { x = index % 4 * 100 - 170, y = index // 4 * 100 - 170, width = 30, height = 30 }
  end
  world:zone { x = -100, y = 20, width = 80, height = 80, terrain = "mud" }
  world:add(world:zone { x = 30, y = 0, radius = 40 }, "aura", { status = "inspired" })
  return world:spawn { body = { mass = 1000 }, health = { max = 1e12 }, faction = { name = "hero" }, sprite = true }
end

--- Adds a poisoned grunt, on a ring round the hero.
function battle.enlist(world, hero, angle, distance)
  local position = { x = distance * math.cos(angle), y = distance * math.sin(angle) }
  local id = world:spawn("grunt", { position = position, seek = { target = hero, navigate = true }, temper = true })
  world:apply_status(id, "poison")
  return id
end

--- Returns a function that replaces `count` entities and steps. Half of the grunts die first, and leave corpses.
function battle.churn(world, hero, count)
  local grunts = {}
  return function()
    for index = 1, count do
      local old = grunts[index]
      if old and index % 2 == 0 then world:damage(old, 1e9) end
      if old then world:despawn(old) end
      grunts[index] = battle.enlist(world, hero, index, 10 + 12 * math.sqrt(index))
    end
    world:spawn("arrow", { projectile = { lifetime = 0.5, speed = 300 }, facing = { angle = world:tick() % 60 / 10 } })
    world:step()
  end
end

return battle
