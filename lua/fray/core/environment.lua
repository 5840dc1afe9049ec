-- The globals of loaded scripts: strict, and repeatable from the world's seed.
local native = require "fray.core.native"
local tables = require "fray.core.tables"

---@param library table
---@param replacements table
---@return table
local function amended(library, replacements)
  for name, value in next, library do
    if replacements[name] == nil then replacements[name] = value end
  end
  return replacements
end

---@param thread thread
---@param resumed boolean
---@param ... any
---@return any ...
local function unwrap(thread, resumed, ...)
  if resumed then return ... end
  if coroutine.status(thread) == "dead" then coroutine.close(thread) end
  error((...), 0)
end

--- As `coroutine.wrap`, through the `resume` that lets the time limit follow into the coroutine.
---@param body function
---@return function
local function wrap(body)
  local thread = coroutine.create(body)
  return function(...) return unwrap(thread, native.resume(thread, ...)) end
end

local DECLARATIONS = { world = "local world = ...", fray = 'local fray = require "fray"' }

local strict = {}

function strict.__index(_, name)
  local value = rawget(_G, name)
  if value ~= nil then return value end
  local suggestion = DECLARATIONS[name] and (" (start the file with: %s)"):format(DECLARATIONS[name])
    or native.suggest(tostring(name), tables.keys(_G))
  error(('undeclared global "%s"%s'):format(tostring(name), suggestion), 2)
end

function strict.__newindex(_, name, value)
  if rawget(_G, name) == nil then
    error(('assignment to undeclared global "%s" (declare it with local)'):format(tostring(name)), 2)
  end
  _G[name] = value
end

---@param world fray.World
---@param require_module fun(name: string): any
---@return table
return function(world, require_module)
  return setmetatable({
    require = require_module,
    pairs = tables.pairs,
    coroutine = amended(coroutine, { resume = native.resume, wrap = wrap }),
    table = amended(table, { sort = tables.sort }),
    math = amended(math, {
      random = function(...) return world:random(...) end,
      randomseed = function(seed) return world:set_random_seed(seed) end,
    }),
  }, strict)
end
