local shell = require "tests.support.shell"

local GAME = [[
local world = ...
world:on("game_started", function()
  world:publish("odd", { list = { 1, 2.5 }, [7] = true, text = "a\"\n\0", bytes = "\255", empty = {} })
end)
world:rule("once", { scope = "game", effects = { { publish = "ping" } } })
]]

describe("--trace", function()
  it("writes events and firings as JSON, and the same again in a replay", function()
    local folder = shell.folder(finally, { ["main.lua"] = GAME })
    local trace, recording = folder .. "/trace.jsonl", folder .. "/game.replay"
    assert.equal(0, (shell.fray("run", folder, "--headless", "--ticks", 1, "--trace", trace, "--record", recording)))
    local text = shell.read(trace)
    assert.matches('{"tick":1,"event":"odd","payload":'
      .. '{"7":true,"bytes":"ÿ","empty":{},"list":[1,2.5],"text":"a\\"\\n\\u0000"}}\n', text, 1, true)
    assert.matches('{"tick":1,"rule":"once","entity_id":1,"on":"tick","origin":"[^"]*main.lua:5"}\n', text)
    assert.equal(0, (shell.fray("replay", recording, "--headless", "--trace", trace .. "2")))
    assert.equal(text, shell.read(trace .. "2"))
  end)

  it("leaves the hash of a full game alone", function()
    local trace = shell.folder(finally, {}) .. "/trace.jsonl"
    local function hash(...)
      local code, output = shell.fray("run", "scripts/arena", "--mod", "scripts/mods/autoplay",
        "--headless", "--ticks", 900, "--hash", ...)
      assert.equal(0, code, output)
      return output
    end
    assert.equal(hash(), hash("--trace", trace))
    assert.matches('"event":"entity_spawned"', shell.read(trace))
  end)

  it("fails when the file cannot be written", function()
    local folder = shell.folder(finally, { ["main.lua"] = GAME })
    local code, output = shell.fray("run", folder, "--headless", "--ticks", 1, "--trace", folder .. "/no/trace")
    assert.equal(1, code)
    assert.matches("cannot write the trace", output)
  end)
end)
