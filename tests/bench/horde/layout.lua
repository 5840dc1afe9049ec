-- The horde scene as plain data. Circles of four masses cover 35% of a walled square that holds 14 x 14 boxes, and seek
-- a target that circles the centre for 600 ticks and then stands. Runs on LuaJIT too.
local layout = {}

local RADIUS, SPEED, COVER, PLOTS, BORDER = 6, 60, 0.35, 14, 32
local MASSES = { 0.4, 0.6, 1, 2 }
local TARGET_SPEED, TARGET_TICKS = 20, 600

--- A function that gives numbers from `low` up to `high`, the same ones in every Lua.
function layout.random(seed)
  return function(low, high)
    seed = seed * 48271 % 2147483647
    return low + (high - low) * seed / 2147483647
  end
end

--- How far a point is from the nearest wall; not positive inside one. Only its own plot's box can be near.
function layout.clearance(scene, x, y)
  local to_border = math.min(x, y, scene.side - x, scene.side - y)
  if to_border <= 0 then return to_border end
  local plot = scene.side / PLOTS
  local box = scene.obstacles[math.floor(y / plot) * PLOTS + math.floor(x / plot) + 1]
  local across = math.max(math.abs(x - box.x - box.width / 2) - box.width / 2, 0)
  local down = math.max(math.abs(y - box.y - box.height / 2) - box.height / 2, 0)
  return math.min(to_border, math.sqrt(across ^ 2 + down ^ 2))
end

local function add_walls(scene, random)
  local side, plot = scene.side, scene.side / PLOTS
  for index = 0, PLOTS * PLOTS - 1 do
    local box = { width = plot * random(0.12, 0.28), height = plot * random(0.12, 0.28) }
    box.x = plot * (index % PLOTS + random(0.35, 0.65)) - box.width / 2
    box.y = plot * (math.floor(index / PLOTS) + random(0.35, 0.65)) - box.height / 2
    scene.obstacles[index + 1], scene.walls[index + 1] = box, box
  end
  table.insert(scene.walls, { x = -BORDER, y = -BORDER, width = side + 2 * BORDER, height = BORDER })
  table.insert(scene.walls, { x = -BORDER, y = side, width = side + 2 * BORDER, height = BORDER })
  table.insert(scene.walls, { x = -BORDER, y = 0, width = BORDER, height = side })
  table.insert(scene.walls, { x = side, y = 0, width = BORDER, height = side })
end

-- One free place in each square of a lattice, in random order, so that spawn order says nothing about position.
local function free_places(scene, lines, random)
  local places, pitch = {}, scene.side / lines
  for row = 0, lines - 1 do
    for column = 0, lines - 1 do
      local x, y = column * pitch + random(RADIUS, pitch - RADIUS), row * pitch + random(RADIUS, pitch - RADIUS)
      if layout.clearance(scene, x, y) >= RADIUS then
        local at = math.floor(random(1, #places + 2))
        places[#places + 1] = places[at]
        places[at] = { x = x, y = y, radius = RADIUS, mass = MASSES[math.floor(random(1, #MASSES + 1))] }
      end
    end
  end
  return places
end

--- { side, radius, speed, walls, obstacles, actors } for at least 1,000 actors. The obstacles are the inner walls.
function layout.new(count)
  local random = layout.random(20260101)
  local side = math.ceil(RADIUS * math.sqrt(math.pi * count / COVER))
  local scene = { side = side, radius = RADIUS, speed = SPEED, walls = {}, obstacles = {}, actors = {} }
  add_walls(scene, random)
  local lines, places = math.floor(math.sqrt(count)), {}
  while #places < count do
    lines = lines + 1
    places = free_places(scene, lines, random)
  end
  for index = 1, count do
    scene.actors[index] = places[index]
  end
  return scene
end

function layout.target(scene, tick)
  local orbit = scene.side / 10
  local angle = TARGET_SPEED * math.min(tick, TARGET_TICKS) / 60 / orbit
  return scene.side / 2 + orbit * math.cos(angle), scene.side / 2 + orbit * math.sin(angle)
end

return layout
