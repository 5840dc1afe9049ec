-- What `require "fray"` returns.
local Host = require "fray.core.host"
local check = require "fray.core.check"
local native = require "fray.core.native"

---@param limits fray.Limits
local function set_limits(limits)
  check.fields("fray.set_limits", limits, { seconds = "amount?", memory = "amount?" })
  local memory = limits.memory or 0
  check.that("fray.set_limits", memory == 0 or memory >= 16, "memory must be at least 16 MiB, or 0 for no limit")
  native.set_limits(limits.seconds, limits.memory)
end

return {
  version = native.version,
  ENTITY = native.entity_default,
  OPTIONAL_NUMBER = native.optional_number_default,
  world = Host.new_world,
  set_limits = set_limits,
}
