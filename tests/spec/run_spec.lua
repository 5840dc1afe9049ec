local shell = require "tests.support.shell"

describe("fray run", function()
  local function game(source, files)
    files = files or {}
    files["main.lua"] = "local world = ...\n" .. source
    return shell.folder(finally, files)
  end

  local function play(folder, ...) return shell.fray("run", folder, "--headless", ...) end

  it("plays the current folder for the ticks asked", function()
    local folder = game 'world:system("count", { update = function() io.write(world:tick()) end })'
    assert.same({ 0, "012" }, { shell.run_in(folder, shell.program, "run", "--headless", "--ticks", 3) })
  end)

  it("runs until the game quits", function()
    local folder = game [[
      world:on("game_started", function() world:after(1, "done") end)
      world:on("done", function() print "bye" world:quit() end)]]
    assert.same({ 0, "bye\n" }, { play(folder) })
  end)

  it("prints a hash last, which depends on the seed alone", function()
    local folder = game 'world:on("game_started", function() print "hi" math.random() end)'
    local function hash(...)
      local _, output = play(folder, "--ticks", 2, "--hash", ...)
      return assert(output:match "^hi\n(%x+)\n$")
    end
    assert.equal(hash(), hash("--seed", 1))
    assert.not_equal(hash(), hash("--seed", 2))
  end)

  it("loads mods in order", function()
    local function mod(letter)
      local source = '(...):patch("prefab", "sign", function(it) it.faction.name = it.faction.name .. "%s" end)'
      return source:format(letter)
    end
    local folder = game([[
      world:prefab("sign", { faction = { name = "-" } })
      world:on("game_started", function() print(world:get(world:spawn "sign", "faction.name")) end)]],
      { ["a/main.lua"] = mod "a", ["b/main.lua"] = mod "b" })
    assert.same({ 0, "-ba\n" }, { play(folder, "--ticks", 1, "--mod", folder .. "/b", "--mod", folder .. "/a") })
  end)

  it("stops at a script's error, with its traceback", function()
    local code, output = play(game [[
      local function fall() error "ouch" end
      world:on("game_started", function() fall() end)]])
    assert.equal(1, code)
    assert.matches("main.lua:2: ouch.*main.lua:3:", output)
  end)

  it("names a game that is not there", function()
    local code, output = shell.fray("run", "no/such/game")
    assert.equal(1, code)
    assert.matches("^fray: [^\n]*no/such/game[^\n]*\n$", output)
  end)

  it("says so when there is no display", function()
    assert.same({ 1, "fray: there is no display to open a window on; use --headless to run without one\n" },
      { shell.run("env", "-i", "XDG_RUNTIME_DIR=/nonexistent", shell.program, "run", game "") })
  end)

  it("saves the last frame at the window's size, with no display", function()
    local folder = game 'world:settings("window", { screen_width = 400, screen_height = 300 })'
    assert.same({ 0, "" }, { play(folder, "--ticks", 1, "--screenshot", folder .. "/shot.png") })
    assert.same({ 800, 600, 25 }, { string.unpack(">I4I4", shell.read(folder .. "/shot.png"), 17) })
    local code, output = play(folder, "--ticks", 1, "--screenshot", folder .. "/missing/shot.png")
    assert.equal(1, code)
    assert.matches("cannot write the screenshot", output)
  end)

  it("reports each bad asset once, with the line that named it, and plays on", function()
    local folder = game([[
      world:sheet("ghost", { image = "art/ghost.png", width = 8 })
      world:font("runes", { file = "runes.ttf" })
      world:drawing("hud", { draw = function(draw)
        for i = 1, 2 do draw:sprite("ghost", i, 0) draw:text("a", 0, 0, { font = "runes" }) end
        draw:image("runes.png", 0, 0)
      end })]], { ["runes.ttf"] = "not a font", ["runes.png"] = "not a picture" })
    local code, output = shell.run_in(folder, shell.program, "run", "--headless", "--ticks=1", "--screenshot=shot.png")
    assert.equal(0, code)
    assert.matches('^main.lua:2: image: cannot read art/ghost.png: No such file or directory\n' ..
      'main.lua:3: font: cannot decode "runes.ttf": [^\n]+\n' ..
      'main.lua:6: image: cannot decode "runes.png": [^\n]+\n$', output)
  end)
end)
