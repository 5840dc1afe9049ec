-- What a level may offer. Each rank adds to fields of the hero.

---@class arena.Upgrade
---@field label string
---@field detail string
---@field icon integer A frame of the sheet "icons".
---@field ranks integer How many times it can be taken.
---@field adds table<string, number>

---@type table<string, arena.Upgrade>
return {
  edge = { label = "Keen edge", detail = "The sword does 8 more damage", icon = 1, ranks = 6,
    adds = { ["sword.damage"] = 8 } },
  reach = { label = "Long blade", detail = "The sword reaches further", icon = 1, ranks = 4,
    adds = { ["sword.range"] = 7 } },
  whirl = { label = "Whirlwind", detail = "The sword sweeps another third of a turn", icon = 16, ranks = 2,
    adds = { ["sword.arc"] = 2 * math.pi / 3 } },
  volley = { label = "Volley", detail = "The bow looses two more arrows", icon = 10, ranks = 4,
    adds = { ["bow.arrows"] = 2 } },
  bodkin = { label = "Bodkin points", detail = "Arrows hit harder and pierce 3 more", icon = 2, ranks = 4,
    adds = { ["bow.damage"] = 8, ["bow.pierce"] = 3 } },
  inferno = { label = "Inferno", detail = "The firestorm is wider and hotter", icon = 13, ranks = 4,
    adds = { ["firestorm.range"] = 12, ["firestorm.damage"] = 4 } },
  storm = { label = "Thunderhead", detail = "One more bolt of lightning every 2 seconds", icon = 14, ranks = 5,
    adds = { ["storm.bolts"] = 1 } },
  frost = { label = "Winter's breath", detail = "Slows enemies in a wider ring round you", icon = 11, ranks = 3,
    adds = { ["aura.radius"] = 32 } },
  ram = { label = "Battering ram", detail = "Dashing does 30 more damage", icon = 3, ranks = 2,
    adds = { ["dash.damage"] = 30 } },
  luck = { label = "Killer's eye", detail = "15% more blows do double damage", icon = 12, ranks = 3,
    adds = { ["critical.chance"] = 0.15 } },
  heart = { label = "Stout heart", detail = "25 more health", icon = 4, ranks = 5,
    adds = { ["health.max"] = 25 } },
  plate = { label = "Plate armour", detail = "Take 12% less damage", icon = 7, ranks = 4,
    adds = { ["health.damage_taken"] = -0.12 } },
  boots = { label = "Swift boots", detail = "Walk 10% faster", icon = 5, ranks = 3,
    adds = { ["movement.speed"] = 9 } },
  magnet = { label = "Lodestone", detail = "Draw gems in from further away", icon = 6, ranks = 3,
    adds = { ["collector.magnet_range"] = 30 } },
  supplies = { label = "Supplies", detail = "A potion and two barricades", icon = 8, ranks = 99,
    adds = { ["pack.potions"] = 1, ["pack.barricades"] = 2 } },
}
