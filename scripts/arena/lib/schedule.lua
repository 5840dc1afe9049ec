-- The waves. Each is a steady trickle and then a rush, and together they last nine minutes up to the boss.

---@class arena.Wave
---@field name string
---@field toughness number Health added to each enemy that spawns.
---@field ferocity number Multiplies the damage that each deals.
---@field trickle table<string, integer>
---@field rush table<string, integer>

---@type arena.Wave[]
return {
  { name = "Something stirs", toughness = 0, ferocity = 0.25,
    trickle = { goblin = 50 },
    rush = { goblin = 40 } },
  { name = "Wings in the dark", toughness = 0, ferocity = 0.5,
    trickle = { goblin = 90, bat = 40 },
    rush = { bat = 120 } },
  { name = "Bones with bows", toughness = 0, ferocity = 0.7,
    trickle = { goblin = 150, bat = 40, archer = 5 },
    rush = { goblin = 220, ogre = 2 } },
  { name = "Mind the sparks: they stun", toughness = 4, ferocity = 0.9,
    trickle = { goblin = 200, bat = 80, spark = 14, archer = 5 },
    rush = { bat = 260, goblin = 140, spark = 8 } },
  { name = "Heavy footsteps", toughness = 10, ferocity = 1,
    trickle = { goblin = 300, bat = 100, ogre = 14, archer = 7 },
    rush = { goblin = 560, ogre = 14 } },
  { name = "The swarm", toughness = 22, ferocity = 1.1,
    trickle = { goblin = 340, bat = 240, spark = 20, archer = 8 },
    rush = { bat = 950, spark = 20 } },
  { name = "The green tide", toughness = 36, ferocity = 1.2,
    trickle = { goblin = 560, bat = 160, ogre = 20, archer = 10 },
    rush = { goblin = 1400, ogre = 24, spark = 20 } },
  { name = "No room to breathe", toughness = 52, ferocity = 1.3,
    trickle = { goblin = 640, bat = 300, ogre = 26, spark = 26, archer = 12 },
    rush = { goblin = 1300, bat = 800, ogre = 36 } },
  { name = "All of them", toughness = 70, ferocity = 1.4,
    trickle = { goblin = 760, bat = 360, ogre = 30, spark = 30, archer = 14 },
    rush = { goblin = 2000, bat = 900, ogre = 60, spark = 40 } },
  { name = "The Bone King", toughness = 50, ferocity = 1.4,
    trickle = { goblin = 400, bat = 200 },
    rush = { goblin = 900 } },
}
