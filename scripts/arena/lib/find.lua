-- Looking things up in the world. Nothing is remembered, so there is nothing for a restore to lose.
local find = {}

local ARMS_LENGTH = 32

---@param world fray.World
---@return fray.Entity?
function find.hero(world)
  return world:tagged("player")[1]
end

---The boss, while it lives.
---@param world fray.World
---@return fray.Entity?
function find.boss(world)
  local boss = world:each "boss"()
  return boss and not world:get(boss, "health.is_dead") and boss or nil
end

---A keg that could be lifted from here.
---@param world fray.World
---@param x number
---@param y number
---@return fray.Entity?
function find.keg(world, x, y)
  return (world:nearest(x, y, ARMS_LENGTH, { tag = "keg" }))
end

---@param world fray.World
---@param from fray.Entity
---@param to fray.Entity
---@return number
function find.angle(world, from, to)
  local from_x, from_y = world:position(from)
  local to_x, to_y = world:position(to)
  return math.atan(to_y - from_y, to_x - from_x)
end

return find
