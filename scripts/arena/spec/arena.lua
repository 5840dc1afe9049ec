-- What the arena's specs share. They run from the project's root.
local fray = require "fray"
local waves = require "fray.waves"

local arena = {}

---The game at its title screen.
---@param options? fray.WorldOptions
---@return fray.World
function arena.load(options)
  local world = fray.world(options)
  world:load "scripts/arena"
  world:step(2)
  return world
end

---Presses each input in turn, and lets go of it.
---@param world fray.World
---@param ... string
function arena.press(world, ...)
  for _, input in ipairs { ... } do
    world:tap_input(input)
    world:step(2)
  end
end

---A run that has begun, with no enemies and none to come. The hero stands on open floor, and never has a lucky blow.
---@param options? fray.WorldOptions
---@return fray.World world, fray.Entity hero
function arena.quiet(options)
  local world = arena.load(options)
  arena.press(world, "menu_accept")
  waves.stop(world, "arena")
  world:dispatch("run/begin_wave", { wave = 1, toughness = 0, ferocity = 1 })
  for _, enemy in ipairs(world:tagged "enemy") do
    world:despawn(enemy)
  end
  local hero = world:tagged("player")[1]
  world:set(hero, "critical.chance", 0)
  return world, hero
end

---Spawns a prefab at an offset from the hero. An enemy stands still unless it `hunts`.
---@param world fray.World
---@param prefab string
---@param x number
---@param y number
---@param hunts? boolean
---@return fray.Entity
function arena.place(world, prefab, x, y, hunts)
  local hero = world:tagged("player")[1]
  local hero_x, hero_y = world:position(hero)
  local position = { x = hero_x + x, y = hero_y + y }
  return world:spawn(prefab, { position = position, seek = hunts and { target = hero } or nil })
end

---All the text on the screen, a line to each piece.
---@param world fray.World
---@return string
function arena.text(world)
  local lines = {}
  for _, item in ipairs(world:frame()) do
    lines[#lines + 1] = item.text
  end
  return table.concat(lines, "\n")
end

return arena
