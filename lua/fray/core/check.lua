-- Argument checks for the parts of Fray that are written in Lua. Each raises at the line of the calling script.
local native = require "fray.core.native"
local tables = require "fray.core.tables"

local check = {}

---@param value any
---@return boolean
local function is_finite(value) return type(value) == "number" and math.abs(value) < math.huge end

--- Kinds beyond Lua's own types: how to call each, and how to tell it.
---@type table<string, { [1]: string, [2]: fun(value: any): any }>
local KINDS = {
  number = { "a number", is_finite },
  amount = { "a number, zero or more", function(value) return is_finite(value) and value >= 0 end },
  count = {
    "a whole number, zero or more",
    function(value) return is_finite(value) and value >= 0 and math.tointeger(value) end,
  },
  string = {
    "a string that is not empty",
    function(value) return type(value) == "string" and value:find "^[^\0]+$" end,
  },
  list = { "a list", function(value) return type(value) == "table" and #tables.keys(value) == #value end },
}

---@param where string
---@param message string
function check.refuse(where, message)
  local origin = native.origin()
  error(("%s%s: %s"):format(origin ~= "" and origin .. ": " or "", where, message), 0)
end

---@param where string
---@param condition any
---@param message string
function check.that(where, condition, message)
  if not condition then check.refuse(where, message) end
end

---@param where string
---@param what string
---@param value any
---@param kind string a Lua type, "amount", "count" or "list", with "?" after it if nil will do
function check.value(where, what, value, kind)
  local name, optional = kind:match "^(%a+)(%??)$"
  local known, actual = KINDS[name], type(value)
  if value == nil and optional == "?" or known and known[2](value) or not known and actual == name then return end
  local shown = actual == "string" and ("%q"):format(value:sub(1, 60))
    or (actual == "number" or actual == "boolean" or actual == "nil") and tostring(value)
    or "a " .. actual
  check.refuse(where, ("%s must be %s, got %s"):format(what, known and known[1] or "a " .. name, shown))
end

--- Checks a table against a kind for each key, and refuses other keys.
---@param where string
---@param value any
---@param kinds table<string, string>
function check.fields(where, value, kinds)
  check.value(where, "it", value, "table")
  for _, key in ipairs(tables.keys(value)) do
    if not kinds[key] then
      check.refuse(where, ('no key "%s"%s'):format(tostring(key), native.suggest(tostring(key), tables.keys(kinds))))
    end
  end
  for key, kind in tables.pairs(kinds) do
    check.value(where, key, value[key], kind)
  end
end

return check
