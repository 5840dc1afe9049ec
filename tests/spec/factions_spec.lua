local fray = require "fray"

describe("factions", function()
  local ways = {
    contact = function(world, id) world:add(id, "contact_damage") end,
    hit = function(world, id) world:start_action(id, "swing") end,
    shot = function(world, id) world:shoot(id, "arrow") end,
    aura = function(world, id) world:add(id, "aura", { status = "slow", affects = "enemies" }) end,
  }

  local function reaches(way, from, to)
    local world = fray.world()
    world:prefab("arrow", { projectile = true })
    world:action("swing", { phases = { { duration = 0.1, hit = { range = 30, damage = 1 } } } })
    local attacker = world:spawn { body = true, movement = true, faction = from and { name = from } }
    local victim = world:spawn { body = true, health = true, position = { x = 10 }, faction = to and { name = to } }
    way(world, attacker)
    world:step(5)
    return world:get(victim, "health.current") < 100 or world:has_status(victim, "slow")
  end

  for _, case in ipairs {
    { "a", "b", { contact = true, hit = true, shot = true, aura = true } },
    { "a", "a", {} },
    { "a", false, { hit = true, shot = true, aura = true } },
    { false, "b", { hit = true, shot = true, aura = true } },
    { false, false, { shot = true } },
  } do
    it(("decide what reaches from %s to %s"):format(case[1] or "none", case[2] or "none"), function()
      local reached = {}
      for name, way in pairs(ways) do reached[name] = reaches(way, case[1], case[2]) or nil end
      assert.same(case[3], reached)
    end)
  end
end)
