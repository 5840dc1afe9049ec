---@type fray.World
local world = ...

local SPRITES, SOUNDS = "../../assets/sprites/", "../../assets/sounds/"

world:sheet("hero", { image = SPRITES .. "hero.png", width = 24, animations = {
  idle = { from = 1, to = 2, fps = 2 },
  walk = { from = 3, to = 6 },
  swing = { from = 7, to = 9, fps = 12 },
  dead = { from = 10, to = 11, loop = false },
} })
for _, name in ipairs { "goblin", "archer" } do
  world:sheet(name, { image = SPRITES .. name .. ".png", width = 16, animations = {
    walk = { from = 1, to = 4 },
    dead = { frames = { 5 } },
  } })
end
world:sheet("arrow", { image = SPRITES .. "arrow.png", width = 16, facing = "rotate" })
world:sheet("potion", { image = SPRITES .. "potion.png", width = 16 })
world:sheet("gems", { image = SPRITES .. "gems.png", width = 16, animations = { idle = { from = 5, to = 6 } } })

-- What has no art is drawn from rectangles: each is x, y, width, height and a colour.
local PICTURES = {
  key = { { -5, -2, 5, 5, "gold" }, { -4, -1, 3, 3, "black" }, { 0, 0, 6, 1, "gold" }, { 3, 1, 2, 2, "gold" } },
  chest = { { -7, -5, 14, 11, "#8f563b" }, { -7, -2, 14, 1, "#45283c" }, { -1, -2, 2, 3, "gold" } },
  door = { { -1, -3, 3, 3, "black" }, { 0, 0, 1, 4, "black" } },
  stairs = { { -8, -4, 16, 1, "black" }, { -8, 0, 16, 2, "black" }, { -8, 4, 16, 3, "black" } },
}

world:drawing("furniture", {
  space = "world",
  layer = -5,
  draw = function(draw)
    for tag, parts in pairs(PICTURES) do
      for _, id in ipairs(world:tagged(tag)) do
        local x, y = draw:position(id)
        for _, part in ipairs(parts) do draw:rectangle(x + part[1], y + part[2], part[3], part[4], part[5]) end
      end
    end
  end,
})

for _, name in ipairs { "sword", "hurt", "pickup", "crumble", "portal" } do
  world:sound(name, { file = SOUNDS .. name .. ".ogg" })
end

world:on("entity_damaged", function() world:play_sound "hurt" end, { tag = "player" })
world:handler("sounds", {
  pickup_collected = function() world:play_sound "pickup" end,
  door_opened = function() world:play_sound "crumble" end,
  stairs_reached = function() world:play_sound "portal" end,
})
