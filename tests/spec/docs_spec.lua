local examples = require "tests.support.examples"
local shell = require "tests.support.shell"

local pages = {}
for path in shell.output("find", ".", "docs", "-maxdepth", 1, "-name", "*.md"):gmatch("[^\n]+") do
  table.insert(pages, (path:gsub("^%./", "")))
end
table.sort(pages)

for _, path in ipairs(pages) do
  describe(path, function()
    local text = shell.read(path)
    local script = examples.script(text)

    if script then
      -- Outside `it`, so that an example can itself be a spec.
      local ran, problem = examples.run(path, script, _ENV)
      it("has examples that run", function() assert(ran, problem) end)
    end

    it("links only to files that exist", function()
      local broken = {}
      for target in text:gsub("```.-```", ""):gmatch("%]%(([^)#]+)") do
        if not target:find("^%a+:") and not shell.kind(shell.parent(path) .. "/" .. target) then
          table.insert(broken, target)
        end
      end
      assert.same({}, broken)
    end)
  end)
end

describe("the runner of examples", function()
  local function run(...)
    return examples.run("page.md", examples.script(table.concat({ ... }, "\n")), { error = error })
  end

  it("shares locals between examples and gives the page's line", function()
    local ran, problem = run("Text", "```lua", "local a = 'shared'", "```", "", "```lua", "error(a)", "```")
    assert.same({ false, "page.md:7: shared" }, { ran, problem })
  end)

  it("goes on after an example that returns", function()
    assert.same({ false, "page.md:5: on" }, { run("```lua", "return {}", "```", "```lua", "error('on')", "```") })
  end)

  it("leaves out fragments and other languages", function()
    assert.is_nil(examples.script("```lua fragment\nerror()\n```\n```sh\nls\n```"))
  end)
end)
