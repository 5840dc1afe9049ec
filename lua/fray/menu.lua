-- Menus that work by keyboard, mouse or gamepad, while the game is paused. Their state is in the slice `menus`.
--
--   menu.define(world, "pause", { title = "Paused", items = { { label = "Resume", close = true } } })
--   world:dispatch("menus/open", { menu = "pause" })
local check = require "fray.core.check"
local look = require "fray.menu.look"
local steer = require "fray.menu.steer"

local menu = {}

---@class fray.MenuItem
---@field label string
---@field value? string Shown at the right.
---@field detail? string A second line.
---@field icon? { sheet: string, frame: integer } Shown at the left.
---@field disabled? boolean It is dimmed, and cannot be selected.
---@field choose? fun() Runs when it is chosen.
---@field close? boolean Choosing it closes the menu first.
---@field open? string Choosing it opens this menu on top.
---@field adjust? fun(step: integer) Runs with -1 or 1 for left or right.
---@field volume? string Makes it a slider for this volume group.
---@field rebind? string Makes it show and change the controls of this button or direction.

---@class fray.MenuDefinition
---@field items fray.MenuItem[]|fun(): fray.MenuItem[] A function runs each tick and frame, and may only read.
---@field title? string
---@field back? false|fun() What going back does, in place of closing the menu; false for nothing.
---@field x? number The middle of the rows; the middle of the screen by default.
---@field y? number The top of the first row; the rows are centred by default.
---@field width? number 220 by default.
---@field row_height? number 20 by default, or 34 if an item has a detail.
---@field layer? integer 50 by default.
---@field colors? table<string, string> Any of `backdrop`, `row`, `selected`, `accent`, `text` and `dim`.
---@field sounds? { move: string?, accept: string?, back: string? } Names of sounds.

local ITEM_KEYS = { label = "string", value = "string?", detail = "string?", icon = "table?", disabled = "boolean?",
  choose = "function?", close = "boolean?", open = "string?", adjust = "function?", volume = "string?",
  rebind = "string?" }

---@param where string
---@param items any
---@return fray.MenuItem[]
local function check_items(where, items)
  check.value(where, "items", items, "list")
  for i, item in ipairs(items) do
    local place = ("%s: item %d"):format(where, i)
    check.fields(place, item, ITEM_KEYS)
    if item.icon then check.fields(place .. ": icon", item.icon, { sheet = "string", frame = "count?" }) end
  end
  return items
end

---@param where string
---@param definition any
local function check_menu(where, definition)
  check.value(where, "the definition", definition, "table")
  local is_fixed = type(definition.items) ~= "function"
  check.fields(where, definition, {
    items = is_fixed and "list" or "function", back = definition.back and "function" or "boolean?", title = "string?",
    x = "number?", y = "number?", width = "amount?", row_height = "amount?", layer = "number?", colors = "table?",
    sounds = "table?",
  })
  check.fields(where .. ": sounds", definition.sounds or {}, { move = "string?", accept = "string?", back = "string?" })
  check.fields(where .. ": colors", definition.colors or {}, {
    backdrop = "string?", row = "string?", selected = "string?", accent = "string?", text = "string?", dim = "string?",
  })
  if is_fixed then check_items(where, definition.items) end
end

---Defines a menu, as a system and a drawing that are both named "menu_NAME".
---@param world fray.World
---@param name string
---@param definition fray.MenuDefinition
function menu.define(world, name, definition)
  check.value("menu.define", "the name", name, "string")
  local where = ('menu "%s"'):format(name)
  check_menu(where, definition)

  ---@return fray.MenuRow[]
  local function rows()
    local items = definition.items
    if type(items) == "function" then items = check_items(where, items()) end
    return look.rows(world, definition, items)
  end

  world:system("menu_" .. name, {
    always = true,
    update = function()
      if world:state("menus.top") == name then steer(world, definition, rows()) end
    end,
  })
  world:patch("slice", "menus", function(slice)
    local open = slice.reducers.open
    slice.reducers.open = function(state, payload, defined)
      open(state, payload, { name, table.unpack(defined or {}) })
    end
  end)
  world:drawing("menu_" .. name, {
    layer = definition.layer or 50,
    draw = function(draw)
      if world:state("menus.top") == name then look.draw(world, draw, definition, rows()) end
    end,
  })
end

return menu
