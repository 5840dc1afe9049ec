-- What `require "fray"` returns.
local Host = require "fray.core.host"
local native = require "fray.core.native"

return {
  version = native.version,
  ENTITY = native.entity_default,
  OPTIONAL_NUMBER = native.optional_number_default,
  world = Host.new_world,
}
