local shell = require "tests.support.shell"

describe("the fray program", function()
  it("prints its version", function()
    assert.matches("^fray %d+%.%d+%.%d+$", shell.output(shell.program, "--version"))
  end)

  it("treats no command as wrong usage, and shows the help", function()
    assert.same({ 2, shell.output(shell.program, "--help") .. "\n" }, { shell.fray() })
  end)

  it("suggests the nearest command and flag", function()
    assert.same({ 2, 'fray: no command "tset" (did you mean "test"?)\nTry "fray --help".\n' }, { shell.fray("tset") })
    assert.same({ 2, 'fray: no flag "--ouput" (did you mean "--output"?)\nTry "fray pack --help".\n' },
      { shell.fray("pack", "--ouput", "x") })
  end)

  for _, path in ipairs { "docs/commands.md", "docs/fray.1" } do
    it("has every command and flag in " .. path, function()
      local page, names = shell.read(path):gsub("\\%-", "-"), {}
      for command in shell.output(shell.program, "--help"):gmatch("\n  (%a+)") do
        table.insert(names, "fray " .. command)
        for flag in shell.output(shell.program, "help", command):gmatch("\n  (%-%-%S+)") do
          table.insert(names, flag)
        end
      end
      assert.is_true(#names > 0)
      for _, name in ipairs(names) do assert(page:find(name, 1, true), name .. " is not in " .. path) end
    end)
  end
end)

describe("fray test", function()
  local folder = shell.folder(teardown, {
    ["spec/world_spec.lua"] = [[
      it("steps a world", function()
        local world = require("fray").world()
        world:step(3)
        assert.equal(3, world:tick())
      end)]],
    ["broken/sum_spec.lua"] = "it('adds', function() assert.equal(3, 1 + 1) end)",
    [".busted"] = "return { _all = { lua = 'no-such-lua' } }",
  })

  local function test(...)
    return shell.run_in(folder, shell.program, "test", "--output=TAP", ...)
  end

  it("runs the spec folder on the engine, whatever Lua .busted names", function()
    assert.same({ 0, "ok 1 - steps a world\n1..1\n" }, { test("--filter", "a world") })
  end)

  it("exits with 1 when a spec fails", function()
    local code, output = test("broken")
    assert.equal(1, code)
    assert.matches("^not ok 1 %- adds", output)
  end)

  it("fails when a filter matches nothing", function()
    assert.same({ 1, "1..0\nfray: no test matches, so nothing was tested\n" }, { test("--filter=absent") })
  end)

  it("lists tests without running them", function()
    assert.same({ 0, "adds\n" }, { test("--list", "broken") })
  end)

  it("says what to install when busted is missing", function()
    local code, output = shell.run("env", "LUA_PATH_5_4=" .. folder .. "/?.lua", shell.program, "test")
    assert.equal(1, code)
    assert.matches("apt install lua-busted", output, 1, true)
  end)
end)
