-- Programs, files and paths on a POSIX system, for the tools.
local system = {}

---@param word string|number
---@return string
function system.quote(word)
  return "'" .. tostring(word):gsub("'", "'\\''") .. "'"
end

---Runs a program.
---@param ... string|number
---@return integer code
---@return string output stdout and stderr together
function system.run(...)
  local words = {}
  for i, word in ipairs { ... } do words[i] = system.quote(word) end
  local pipe = assert(io.popen(table.concat(words, " ") .. " 2>&1 </dev/null"))
  local output = pipe:read("a")
  local _, how, code = pipe:close()
  return (how == "signal" and 128 or 0) + (code or 1), output
end

---Runs a program that must succeed.
---@param ... string|number
---@return string output without its last newline
function system.output(...)
  local code, output = system.run(...)
  output = output:gsub("\n$", "")
  if code ~= 0 then error(("%s failed:\n%s"):format(..., output), 0) end
  return output
end

---@param path string
---@return string
function system.read(path)
  local file <close>, message = io.open(path, "rb")
  if not file then error("cannot read " .. message, 0) end
  return file:read("a")
end

---Makes the file's folder too.
---@param path string
---@param text string
function system.write(path, text)
  system.output("mkdir", "-p", "--", system.parent(path))
  local file <close>, message = io.open(path, "wb")
  if not file then error("cannot write " .. message, 0) end
  assert(file:write(text))
  assert(file:flush())
end

---Follows links, keeps permissions and makes the folder of `to`.
---@param from string
---@param to string
function system.copy(from, to)
  system.output("mkdir", "-p", "--", system.parent(to))
  system.output("cp", "-L", "--", from, to)
end

---@param path string
---@return "file"|"folder"|nil
function system.kind(path)
  local folder <close> = io.open(path .. "/.")
  if folder then return "folder" end
  local file <close> = io.open(path)
  return file and "file"
end

---The files under a folder, sorted, leaving out whatever is hidden.
---@param folder string
---@return string[]
function system.files(folder)
  local files = {}
  local found =
    system.output("find", "-L", folder, "-mindepth", 1, "-name", ".*", "-prune", "-o", "-type", "f", "-print0")
  for file in found:gmatch("[^\0]+") do files[#files + 1] = file end
  table.sort(files)
  return files
end

---@param path string
---@return string
function system.parent(path)
  return path:match("^(.+)/") or path:match("^/") or "."
end

---@param path string
---@return string
function system.name(path)
  return path:match("[^/]*$")
end

---An absolute path with no "." or "..", worked out from the text alone as the engine does.
---@param folder string absolute
---@param path string
---@return string
function system.resolve(folder, path)
  local parts = {}
  for part in (path:find("^/") and path or folder .. "/" .. path):gmatch("[^/\\]+") do
    if part == ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return "/" .. table.concat(parts, "/")
end

---Whether `path` is `folder` or lies under it. Both are resolved.
---@param folder string
---@param path string
---@return boolean
function system.contains(folder, path)
  return folder == "/" or (path .. "/"):sub(1, #folder + 1) == folder .. "/"
end

return system
