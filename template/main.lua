-- Fight off the chasers for as long as you can. Each file gets the world, and only defines things.
---@type fray.World
local world = ...

-- The title also names the folder of the player's saves and preferences.
world:settings("window", { title = "@NAME@", background = "#1d2330" })

world:load "prefabs.lua"
world:load "controls.lua"
world:load "rules.lua"
world:load "handlers.lua"
world:load "hud.lua"
