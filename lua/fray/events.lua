-- The name of every event that the core and the standard library use. Each key is its own value, and reading one that
-- does not exist is an error, so a misspelt name is caught where it is written.
--
--   local events = require "fray.events"
--   world:on(events.entity_died, function(event) end)
local native = require "fray.core.native"
local tables = require "fray.core.tables"

local STANDARD = {
  "checkpoint_activation_requested",
  "checkpoint_zone_entered",
  "corpse_removal_requested",
  "entity_death_requested",
  "entity_respawn_requested",
  "player_zone_entered",
  "player_zone_exited",
  "respawn_freeze_ended",
  "status_apply_requested",
  "status_remove_requested",
  "victory_execution_requested",
  "victory_triggered",
}

---@type table<string, string>
local events = tables.copy(native.core_events)
for _, name in ipairs(STANDARD) do
  events[name] = name
end

return setmetatable(events, {
  __index = function(_, name)
    error(('no standard event "%s"%s'):format(name, native.suggest(tostring(name), tables.keys(events))), 2)
  end,
})
