local fray = require "fray"
local definitions = require "tools.definitions"

local function items()
  local all = {}
  for _, topic in ipairs(definitions.topics()) do table.move(topic.items, 1, #topic.items, #all + 1, all) end
  return all
end

local function defined_members(class)
  local members = {}
  for _, item in ipairs(items()) do
    if item.class == class then members[item.member] = true end
    if item.kind == "class" and item.name == class then
      for _, field in ipairs(item.fields) do members[field.name] = true end
    end
  end
  return members
end

local function lacking(from, names)
  local missing = {}
  for name in pairs(names) do
    if rawget(from, name) == nil then table.insert(missing, name) end
  end
  table.sort(missing)
  return missing
end

local function what_drawings_get()
  local world, given = fray.world(), nil
  world:drawing("look", { draw = function(draw) given = draw end })
  world:frame()
  return given
end

describe("the LuaLS definitions", function()
  for class, bound in pairs { fray = fray, ["fray.World"] = fray.world(), ["fray.Draw"] = what_drawings_get() } do
    it("cover everything bound in " .. class, function()
      assert.is_not_nil(next(bound))
      assert.same({}, lacking(defined_members(class), bound))
    end)

    it("name nothing that " .. class .. " lacks", function()
      assert.same({}, lacking(bound, defined_members(class)))
    end)
  end

  it("describe each function, and define it once", function()
    local seen, undescribed, repeated = {}, {}, {}
    for _, item in ipairs(items()) do
      if item.kind == "function" then
        if item.text == "" then table.insert(undescribed, item.name) end
        if seen[item.name] then table.insert(repeated, item.name) end
        seen[item.name] = true
      end
    end
    assert.same({ undescribed = {}, repeated = {} }, { undescribed = undescribed, repeated = repeated })
  end)
end)

describe("the reader of definitions", function()
  local topic = definitions.parse("doors", [[
---@meta
-- Doors and keys.

---A door.
---@class fray.Door: fray.Shape
---@field on_open? fun(id: integer, by: integer): boolean Called once.
---@field state "half open" | "shut" # How it starts.

---@class fray.World
local World = {}

---Opens it.
---@param keys table<string, integer> How many of each.
---@return true? opened
---@return string? # Why not.
function World:open(keys) end
]])

  it("reads classes, whose types may hold spaces", function()
    local door = topic.items[1]
    assert.same({ "Doors and keys.", "fray.Door", "fray.Shape", "A door." },
      { topic.title, door.name, door.type, door.text })
    assert.same({
      { name = "on_open?", type = "fun(id: integer, by: integer): boolean", text = "Called once." },
      { name = "state", type = '"half open" | "shut"', text = "How it starts." },
    }, door.fields)
  end)

  it("reads methods", function()
    local open = topic.items[3]
    assert.same({ "world:open", "fray.World", "Opens it." }, { open.name, open.class, open.text })
    assert.same({ { name = "keys", type = "table<string, integer>", text = "How many of each." } }, open.params)
    assert.same({ { name = "opened", type = "true?", text = "" }, { type = "string?", text = "Why not." } },
      open.returns)
  end)
end)
