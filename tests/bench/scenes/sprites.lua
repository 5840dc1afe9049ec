-- Both sides draw the same animated, half-mirrored sprites in the same window under one Xvfb, and time building the
-- frame and handing it to OpenGL. Only Fray also sorts them by y.
local shell = require "tests.support.shell"

local PLAY_BOTH = '"$0" run tests/bench/sprites/fray.lua && love tests/bench/sprites/love'

return {
  title = "Building a frame of 10,000 visible sprites",
  run = function(bench)
    local output = shell.output("xvfb-run", "-a", "env", "SDL_AUDIODRIVER=dummy", "sh", "-c", PLAY_BOTH, shell.program)
    local function result(name)
      local times = {}
      for time in output:gmatch(name .. " (%d+%.%d+)") do times[#times + 1] = tonumber(time) end
      table.sort(times)
      return { ms = times[#times // 2], p99_ms = times[math.ceil(#times * 0.99)] }
    end
    local fray, love = result "fray", result "love"
    bench.row("Fray", fray)
    bench.row("LÖVE, SpriteBatch refilled", love)
    bench.at_least("times faster than LÖVE", love.ms / fray.ms, 1)
  end,
}
