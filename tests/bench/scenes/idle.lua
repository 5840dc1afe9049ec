local fray = require "fray"

-- With nobody moving, what is left of a tick is the stages that a plain horde does not use.
local function bystanders(standard)
  local world = fray.world { standard = standard }
  for index = 1, 10000 do
    world:spawn { position = { x = index % 100 * 20, y = index // 100 * 20 }, health = true, sprite = true }
  end
  return function() world:step() end
end

return {
  title = "what 10,000 characters with no body cost while they do nothing",
  run = function(bench)
    local with, without = bench.time(1000, bystanders(true)), bench.time(1000, bystanders(false))
    bench.row("with the standard library", with)
    bench.row("without it", without)
    bench.at_most("idle tick / plain horde's tick", with.ms / bench.plain_horde().ms, 0.1)
  end,
}
