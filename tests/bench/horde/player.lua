-- Fray as a player of the horde scene, through its public API and with the standard library on.
local fray = require "fray"

local Player = {}
Player.__index = Player

function Player:aim(x, y)
  self.world:set(self.target, "position.x", x)
  self.world:set(self.target, "position.y", y)
end

function Player:step() self.world:step() end

function Player:position(actor) return self.world:position(self.ids[actor]) end

--- Returns a player with the fields `world`, `target` and `ids`.
--- options.world goes to fray.world, options.target is the target's components, and options.navigate goes to `seek`.
--- It runs on one thread unless told otherwise.
return function(layout, options)
  options = options or {}
  local settings = options.world or {}
  settings.separation = settings.separation or {}
  settings.separation.threads = settings.separation.threads or 1
  local world = fray.world(settings)
  for _, wall in ipairs(layout.walls) do
    world:wall(wall)
  end
  local self = setmetatable({ world = world, target = world:spawn(options.target or {}), ids = {} }, Player)
  world:prefab("seeker", { movement = { speed = layout.speed }, health = true, faction = { name = "horde" },
    contact_damage = true })
  for index, actor in ipairs(layout.actors) do
    self.ids[index] = world:spawn("seeker", {
      position = { x = actor.x, y = actor.y },
      body = { radius = actor.radius, mass = actor.mass },
      seek = { target = self.target, navigate = options.navigate },
    })
  end
  return self
end
