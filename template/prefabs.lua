---@type fray.World
local world = ...

world:prefab("player", {
  tags = { "player" },
  faction = { name = "heroes" },
  body = { radius = 8 },
  movement = { speed = 110 },
  health = { max = 100 },
  sprite = { tint = "cyan" },
  health_bar = true,
})

world:prefab("chaser", {
  tags = { "enemy" },
  faction = { name = "monsters" },
  body = { radius = 6, mass = 0.5 },
  movement = { speed = 55 },
  contact_damage = { amount = 10 },
  sprite = { tint = "red" },
})
