-- The hero. Its weapons' numbers are fields, which actions read and upgrades raise.
local world = ... ---@type fray.World

world:component("sword", { damage = 14, range = 32, arc = 2 * math.pi / 3 })
world:component("bow", { damage = 14, arrows = 1, pierce = 2 })
world:component("dash", { damage = 0 })
world:component("firestorm", { damage = 6, range = 60 })
world:component("storm", { bolts = 0 })
world:component("critical", { chance = 0.05 })
world:component("pack", { potions = 2, barricades = 2 })
world:component("experience", { points = 0, needed = 10, level = 1 })

world:prefab("hero", {
  tags = { "player" },
  faction = { name = "hero" },
  body = { radius = 5, mass = 1 },
  movement = { speed = 90 },
  facing = { follows_movement = false },
  health = { max = 100, status_when_hurt = "grace" },
  collector = { magnet_range = 44 },
  aura = { status = "chilled", affects = "enemies", radius = 0 },
  sword = true, bow = true, dash = true, firestorm = true, storm = true, critical = true,
  pack = true, experience = true,
  sprite = { sheet = "hero", layer = 11 }, -- never lost behind the crowd or its sparks
  health_bar = { width = 18 },
  damage_numbers = { color = "#ff6b6b" },
})
