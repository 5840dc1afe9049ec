local harness = require "tests.e2e.harness"
local shell = require "tests.support.shell"

-- A mod that prints what the game shows, and brings the first level within a few seconds of the start.
local REPORTER = [[
local world = ...
world:patch("prefab", "hero", function(hero)
  hero.experience, hero.collector = { needed = 1 }, { magnet_range = 400 }
  hero.sword = { range = 200, arc = 2 * math.pi }
end)

local last
world:drawing("report", { draw = function()
  local hero, menus = world:tagged("player")[1], world:state "menus"
  if not hero then return end
  local top = menus.stack[#menus.stack]
  local guarded = world:tick() < world:state "menu_guard.ends_at"
  local screen = top and top.name .. " " .. top.selected or "playing"
  local line = ("%s%s, %s, %s upgrade;"):format(screen, guarded and "?" or "",
    world:position(hero) > 790 and "east" or "home", next(world:state "upgrades.ranks") and "an" or "no")
  if line ~= last then print(line) io.stdout:flush() end
  last = line
end })
]]

describe("the arena in a real window", function()
  local folder, game
  before_each(function()
    folder = shell.output("mktemp", "-d")
    shell.write(folder .. "/main.lua", REPORTER)
  end)
  after_each(function()
    harness.stop_all()
    shell.output("rm", "-rf", folder)
  end)

  local function start(flags, ...)
    local arguments = { "run", "scripts/arena", "--mod", folder, table.unpack(flags) }
    game = harness.start(arguments, { "XDG_DATA_HOME=" .. folder .. "/data", ... })
  end

  local function wait_for(state)
    game:wait_for_output(state .. "[^\n]*\n$")
  end

  -- `set(control, down)` works a device. It ends by quitting from the title.
  local function play_through(set, controls)
    local function hold_until(control, state)
      set(controls[control], true)
      wait_for(state)
      set(controls[control], false)
    end
    local function tap(control, state)
      set(controls[control], true)
      set(controls[control], false)
      wait_for(state)
    end

    wait_for "title 1, home"
    tap("accept", "playing, home")
    hold_until("right", "playing, east")
    tap("pause", "pause 1, east")
    tap("pause", "playing, east")
    hold_until("sword", "upgrade 1, east, no upgrade")
    game:wait_for_color "#f7c844" -- the rim of the chosen row
    tap("down", "upgrade 2, east")
    tap("accept", "playing, east, an upgrade")
    tap("pause", "pause 1, east")
    tap("up", "pause 5, east")
    tap("accept", "title 1, home, no upgrade")
    tap("up", "title 4, home")
    set(controls.accept, true)
    assert.equal(0, game:wait_for_exit(), game:output())
  end

  it("goes from the title through play, a pause and an upgrade by keys, and its recording has the same hash", function()
    local recording = folder .. "/game.replay"
    start { "--record", recording, "--hash" }
    play_through(function(key, down)
      if down then game:hold(key) else game:release(key) end
    end, { accept = "Return", right = "d", pause = "Escape", sword = "j", up = "Up", down = "Down" })

    local replayed = shell.output(shell.program, "replay", recording, "--headless", "--hash")
    assert.equal(assert(game:output():match "\n(%x+)\n$"), replayed:match "(%x+)%s*$")
  end)

  it("does the same by gamepad", function()
    local pad <close> = assert(io.open(folder .. "/pad", "w"))
    assert(pad:write "connect\n"):flush()
    start({}, "FRAY_VIRTUAL_GAMEPAD=" .. folder .. "/pad")
    play_through(function(control, down)
      assert(pad:write(("pad:%s %d\n"):format(control, down and 1 or 0))):flush()
    end, { accept = "a", right = "left_stick_right", pause = "start", sword = "right_trigger", up = "dpad_up",
      down = "dpad_down" })
  end)
end)
