-- Lets the arena's bot play, for watching or recording: fray run scripts/arena --mod scripts/mods/autoplay
local world = ... ---@type fray.World
local bot = world:load "../../arena/bot.lua"

world:system("autoplay", { phase = "late", always = true, update = function() bot.press(world) end })
