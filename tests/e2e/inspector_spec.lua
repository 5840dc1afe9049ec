local harness = require "tests.e2e.harness"
local shell = require "tests.support.shell"

local MAGENTA, LIME, ACCENT = "#ff00ff", "#00ff00", "#ffd866"
local GAME = [[
local world = ...
world:component("count", { value = 0 })
world:on("game_started", function()
  world:spawn { body = { radius = 20 }, count = {}, sprite = { tint = "#ff00ff" } }
end)
world:rule("count", { scope = "character", salient = false, cooldown = 0.1,
  effects = { { set_field = "count.value", add = 1 }, { publish = "counted" } } })
]]

describe("the inspector", function()
  local folder, remove_folder

  local function enter(line)
    shell.output("timeout", 60, "xdotool", "type", "--delay", 1, "--", line .. "\r")
  end

  local function select_hero(game)
    local x, y = game:wait_for_color(MAGENTA)
    game:press "F1"
    game:wait_for_color(ACCENT)
    game:click(x // 1 | 0, y // 1 | 0)
    game:press "F2"
  end

  before_each(function()
    folder = shell.folder(function(remove) remove_folder = remove end, { ["main.lua"] = GAME })
  end)
  after_each(function()
    harness.stop_all()
    remove_folder()
  end)

  it("looks, freezes and steps without changing the hash", function()
    local game = harness.start { "run", folder }
    select_hero(game)
    game:press "F5"
    enter '"at", id, world:tick(), world:hash()'
    local tick = game:wait_for_output "\nat   3   (%d+)"
    game:press "F6"
    game:press "Up"
    game:press "Return"
    local hash = game:wait_for_output(("\nat   3   %d   (%%x+)\n"):format(tick + 1))
    local _, output = shell.fray("run", folder, "--headless", "--ticks", tick + 1, "--hash")
    assert.equal(hash, output:match "%x+")
  end)

  it("changes the world from the console, in a way that the recording holds", function()
    local game = harness.start { "run", folder, "--record", folder .. "/game.replay" }
    select_hero(game)
    enter "world:nothing("
    game:wait_for_output "error: console:1:"
    enter 'world:set(id, "sprite.tint", "#00ff00") world:set(id, "count.value", -50)'
    game:wait_for_color(LIME)
    enter "world:quit()"
    assert.equal(0, game:wait_for_exit())
    local code, output = shell.fray("replay", folder .. "/game.replay", "--headless")
    assert.equal(0, code, output)
  end)
end)
