-- Warns about gameplay state that is kept in Lua variables, where snapshots, replays and reloads cannot see it.
local bytecode = require "fray.tools.check.bytecode"
local tables = require "fray.core.tables"

-- What is only drawn may keep whatever it likes.
local LOOKS_ONLY = { drawing = true }

local ADVICE = "which saves, replays and reloads do not keep; use a component or the store"

--- Gathers the game's own functions that the value holds, or that those can reach through their upvalues.
---@param game fray.check.Game
---@param value any
---@param seen table<any, boolean>
---@param functions function[]
local function reach(game, value, seen, functions)
  if seen[value] or type(value) ~= "table" and type(value) ~= "function" then return end
  seen[value] = true
  if type(value) == "table" then
    for _, key in ipairs(tables.keys(value)) do
      reach(game, rawget(value, key), seen, functions)
    end
  elseif game.sources[debug.getinfo(value, "S").source:sub(2)] then
    functions[#functions + 1] = value
    for index = 1, debug.getinfo(value, "u").nups do
      reach(game, select(2, debug.getupvalue(value, index)), seen, functions)
    end
  end
end

---@param game fray.check.Game
return function(game)
  local seen, functions = {}, {}
  for _, definition in ipairs(game.definitions.list) do
    if not LOOKS_ONLY[definition.kind] then reach(game, definition.value, seen, functions) end
  end
  local changes, looked_up = {}, {}
  for _, callback in ipairs(functions) do
    for _, use in ipairs(bytecode.uses(callback)) do
      local variable = debug.upvalueid(callback, use.upvalue)
      if use.what == "looks up" then
        looked_up[variable] = true
      else
        changes[#changes + 1] = { use = use, callback = callback, variable = variable }
      end
    end
  end
  local warned = {}
  for _, change in ipairs(changes) do
    -- A table that is only ever filled in is an argument that is being reused.
    if not warned[change.variable] and (change.use.what == "assigns" or looked_up[change.variable]) then
      warned[change.variable] = true
      local file = debug.getinfo(change.callback, "S").source:sub(2)
      local name = debug.getupvalue(change.callback, change.use.upvalue)
      game:report("warning", ('%s:%d: a callback changes the variable "%s", %s'):format(file, change.use.line, name, ADVICE))
    end
  end
end
