local world = ...

world:settings("window", { screen_width = 1280, screen_height = 720, pixel_perfect = false, vsync = false })
world:sheet("goblin", { image = "../../../assets/sprites/goblin.png", width = 16, animations = {
  walk = { from = 1, to = 4 },
} })

world:on("game_started", function()
  for i = 1, 10000 do
    local position = { x = i * 37 % 1280 - 640, y = i * 91 % 720 - 360 }
    world:spawn { position = position, facing = { angle = i % 2 * math.pi }, sprite = { sheet = "goblin" } }
  end
end)

local frames = 0
world:drawing("times", { draw = function(draw)
  frames = frames + 1
  if frames > 20 then print(("fray %f"):format(draw:stats().last_frame_ms)) end
end })
world:system("stop", { update = function()
  if frames >= 120 then world:quit() end
end })
