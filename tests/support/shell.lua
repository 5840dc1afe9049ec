-- Runs programs and makes files for specs.
--
--   local folder = shell.folder(finally, { ["main.lua"] = "error 'oops'" })
--   local code, output = shell.fray("run", folder, "--headless")
local shell = {}

function shell.quote(word)
  return "'" .. tostring(word):gsub("'", "'\\''") .. "'"
end

-- Gives the exit code, then stdout and stderr together.
function shell.run(...)
  local words = {}
  for i, word in ipairs { ... } do words[i] = shell.quote(word) end
  local pipe = assert(io.popen(table.concat(words, " ") .. " 2>&1 </dev/null"))
  local output = pipe:read("a")
  local _, how, code = pipe:close()
  return how == "signal" and 128 + code or code, output
end

-- Runs a program that must succeed, and gives its output less the last newline.
function shell.output(...)
  local code, output = shell.run(...)
  if code ~= 0 then error(("%s exited with %d:\n%s"):format(..., code, output), 2) end
  return (output:gsub("\n$", ""))
end

-- The build under test.
shell.build = os.getenv("FRAY_BUILD") or shell.output("pwd") .. "/build"
shell.program = shell.build .. "/fray"

function shell.fray(...)
  return shell.run(shell.program, ...)
end

function shell.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

function shell.write(path, text)
  shell.output("mkdir", "-p", path:match("^(.*)/") or ".")
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
end

-- A new folder holding `files` (path = text). Pass busted's `finally` or `teardown`, which then removes it.
-- busted keeps only the last `finally` of a test.
function shell.folder(when_done, files)
  local folder = shell.output("mktemp", "-d")
  when_done(function() shell.output("rm", "-rf", folder) end)
  for path, text in pairs(files or {}) do shell.write(folder .. "/" .. path, text) end
  return folder
end

return shell
