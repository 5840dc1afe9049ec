-- The waves. Each is a steady trickle and then a rush, and together they last nine minutes up to the boss.

---@class arena.Wave
---@field name string
---@field toughness number Health added to each enemy that spawns.
---@field trickle table<string, integer>
---@field rush table<string, integer>

---@type arena.Wave[]
return {
  { name = "Something stirs", toughness = 0, trickle = { goblin = 45 }, rush = { goblin = 30 } },
  { name = "Wings in the dark", toughness = 0, trickle = { goblin = 60, bat = 25 }, rush = { bat = 70 } },
  { name = "Bones with bows", toughness = 2,
    trickle = { goblin = 110, bat = 30, archer = 8 }, rush = { goblin = 130, ogre = 2 } },
  { name = "Mind the sparks: they stun", toughness = 5,
    trickle = { goblin = 140, bat = 60, spark = 14, archer = 6 }, rush = { bat = 200, goblin = 80, spark = 8 } },
  { name = "Heavy footsteps", toughness = 9,
    trickle = { goblin = 220, bat = 80, ogre = 14, archer = 10 }, rush = { goblin = 420, ogre = 14 } },
  { name = "The swarm", toughness = 13,
    trickle = { goblin = 260, bat = 200, spark = 20, archer = 12 }, rush = { bat = 800, spark = 20 } },
  { name = "The green tide", toughness = 18,
    trickle = { goblin = 420, bat = 140, ogre = 20, archer = 14 }, rush = { goblin = 1200, ogre = 24, spark = 20 } },
  { name = "No room to breathe", toughness = 24,
    trickle = { goblin = 500, bat = 250, ogre = 26, spark = 26, archer = 16 },
    rush = { goblin = 1100, bat = 700, ogre = 36 } },
  { name = "All of them", toughness = 30,
    trickle = { goblin = 600, bat = 300, ogre = 30, spark = 30, archer = 18 },
    rush = { goblin = 1900, bat = 900, ogre = 60, spark = 40 } },
  { name = "The Bone King", toughness = 30, trickle = { boss = 1, goblin = 300, bat = 150 }, rush = { goblin = 600 } },
}
