-- The methods of a world that define things, which are written in Lua.
local native = require "fray.core.native"
local tables = require "fray.core.tables"

---@param host fray.core.Host
return function(host)
  local world, core = host.world, host.core --[[@as table]]

  ---@param method string
  ---@param message string
  local function refuse(method, message)
    local origin = core.origin()
    error(("%s%s: %s"):format(origin ~= "" and origin .. ": " or "", method, message), 0)
  end

  ---@param method string
  ---@param what string
  ---@param value any
  ---@param expected string
  local function expect(method, what, value, expected)
    if type(value) ~= expected then
      refuse(method, ("%s must be a %s, got %s"):format(what, expected, value == nil and "nil" or "a " .. type(value)))
    elseif expected == "string" and (value == "" or value:find "\0") then
      refuse(method, what .. " must not be empty or hold a zero byte")
    end
  end

  ---@param name string
  ---@param access string
  ---@param method function
  local function bind(name, access, method)
    world[name] = function(self, ...)
      if self ~= world then refuse(name, ("call it with a colon: world:%s(...)"):format(name)) end
      core.check_access(name, access)
      return method(...)
    end
  end

  local named_kinds = {}
  for kind in pairs(core.kinds) do
    named_kinds[kind] = kind ~= "subscription" and kind ~= "source" or nil
  end
  for kind in pairs(named_kinds) do
    bind(kind, "defines", function(name, definition)
      expect(kind, "the name", name, "string")
      if definition ~= nil then expect(kind, "the definition", definition, "table") end
      host:define(kind, name, definition or {})
    end)
  end

  bind("source", "defines", function(name)
    expect("source", "the name", name, "string")
    host:define("source", name, {})
  end)

  bind("on", "defines", function(event, callback, filter)
    expect("on", "the event", event, "string")
    local subscription = host:define("subscription", event, { callback, filter })
    return function()
      core.check_access("off", "presents")
      subscription.ended = true
      core.unsubscribe(event, subscription.order)
    end
  end)

  bind("patch", "defines", function(kind, name, change)
    expect("patch", "the kind", kind, "string")
    expect("patch", "the name", name, "string")
    expect("patch", "the change", change, "function")
    if not named_kinds[kind] then
      refuse("patch", ('no kind "%s"%s'):format(kind, native.suggest(kind, tables.keys(named_kinds))))
    end
    host:submit { patch = { kind = kind, name = name, change = change, origin = core.origin() } }
  end)

  bind("load", "defines", function(path)
    expect("load", "the path", path, "string")
    local file, missing = host.loader:find(path)
    if not file then refuse("load", ('no file "%s", nor a folder of that name with a main.lua'):format(missing)) end
    return host:submit { file = file }
  end)

  bind("reload", "drives", function() return host:reload() end)

  setmetatable(world, {
    __name = "fray.world",
    -- Only near misses raise, so that code can still test for a method that a later release adds.
    __index = function(_, name)
      local suggestion = type(name) == "string" and native.suggest(name, tables.keys(world)) or ""
      if suggestion ~= "" then error(('the world has no method "%s"%s'):format(name, suggestion), 2) end
    end,
  })
end
