-- Feeds lib/schedule.lua to the standard wave scheduler.
local world = ... ---@type fray.World
local schedule = require "lib.schedule"
local waves = require "fray.waves"

local parts = {}
for _, wave in ipairs(schedule) do
  parts[#parts + 1] = { spawns = wave.trickle, duration = 38 }
  parts[#parts + 1] = { spawns = wave.rush, duration = 6, rest = 16 }
end

waves.define(world, "arena", {
  target = "player",
  distance = { min = 370, max = 470 }, -- just out of sight
  area = { x = 32, y = 112, width = 1472, height = 880 },
  limit = 4000,
  waves = parts,
})

world:handler("waves", {
  wave_started = function(event)
    if event.wave % 2 == 0 then return world:publish "rush_began" end
    local number = (event.wave + 1) // 2
    world:dispatch("run/begin_wave", { wave = number, toughness = schedule[number].toughness })
    world:publish("banner_requested", { title = "Wave " .. number, detail = schedule[number].name })
    world:publish("wave_began", { wave = number })
  end,
})
