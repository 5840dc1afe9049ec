-- `fray check`: loads a game and its mods without playing, and reports every problem in their definitions.
local Game = require "fray.tools.check.game"
local tables = require "fray.core.tables"

local CHECKS = {
  require "fray.tools.check.rules",
  require "fray.tools.check.events",
  require "fray.tools.check.cycles",
  require "fray.tools.check.files",
  (require "fray.tools.check.variables"),
}

---@param text string
---@return string
local function json_string(text)
  if not utf8.len(text) then text = text:gsub("[\128-\255]", "?") end
  return '"' .. text:gsub('[\0-\31"\\]', function(letter) return ("\\u%04x"):format(letter:byte()) end) .. '"'
end

---@param problems fray.check.Problem[]
---@param counts table<string, integer>
---@return string
local function as_json(problems, counts)
  local items = {}
  for index, problem in ipairs(problems) do
    local template = '\n  {"file": %s, "line": %d, "severity": "%s", "message": %s}'
    local message = json_string(problem.message):gsub("\\u0022", '\\"')
    items[index] = template:format(json_string(problem.file), problem.line, problem.severity, message)
  end
  local template = '{"errors": %d, "warnings": %d, "problems": [%s]}\n'
  return template:format(counts.error, counts.warning, table.concat(items, ","))
end

---@param count integer
---@param noun string
---@return string
local function counted(count, noun) return ("%d %s%s"):format(count, noun, count == 1 and "" or "s") end

---@param problems fray.check.Problem[]
---@param counts table<string, integer>
---@return string
local function as_text(problems, counts)
  local lines = {}
  for index, problem in ipairs(problems) do
    local severity = problem.severity == "warning" and "warning: " or ""
    lines[index] = ("%s:%d: %s%s\n"):format(problem.file, problem.line, severity, problem.message)
  end
  return ("%s%s, %s\n"):format(table.concat(lines), counted(counts.error, "error"), counted(counts.warning, "warning"))
end

-- What scripts print as they load must not get into the report.
local function divert_printing()
  io.output(io.stderr)
  rawset(_G, "print", function(...)
    local words = table.pack(...)
    for index = 1, words.n do
      words[index] = tostring(words[index])
    end
    io.stderr:write(table.concat(words, "\t"), "\n")
  end)
end

--- Raises an empty error if the game has errors, which it has printed.
---@param format "text"|"json"
---@param ... string the game, then its mods
return function(format, ...)
  divert_printing()
  local game = Game.load { ... }
  for _, check in ipairs(CHECKS) do
    check(game)
  end
  tables.sort(game.problems, function(a, b) return a.file < b.file or a.file == b.file and a.line < b.line end)
  local counts = { error = 0, warning = 0 }
  for _, problem in ipairs(game.problems) do
    counts[problem.severity] = counts[problem.severity] + 1
  end
  io.stdout:write((format == "json" and as_json or as_text)(game.problems, counts))
  if counts.error > 0 then error("", 0) end
end
