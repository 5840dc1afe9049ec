---@meta
-- Projectiles and pickups.

--- Flies along `facing.angle`, and hits the walls and the bodies of other factions that it meets.
---@class fray.Projectile
---@field speed? number The default is 300.
---@field radius? number The default is 2.
---@field lifetime? number Seconds of flight. The default is 2.
---@field pierce? integer How many bodies it passes through before one stops it. The default is 0.
---@field through_walls? boolean
---@field source? fray.Entity Gets the credit, and is never hit.
---@field damage? number The default is 10.
---@field kind? string The kind of damage.
---@field knockback? number A speed, along its flight. The default is 0.
---@field knockback_duration? number The default is 0.15.
---@field status? string Applied to what it hits.

--- Lies where it is until a collector touches it or draws it in.
---@class fray.Pickup
---@field kind? string Any name, for `pickup_collected`.
---@field amount? number For `pickup_collected`. The default is 1.
---@field radius? number The default is 4.
---@field magnet_range? number Added to the collector's. The default is 0.
---@field magnet_speed? number The default is 240.
---@field target? fray.Entity The collector that it is flying to. Set it to call a pickup from any distance.

--- Collects pickups.
---@class fray.Collector
---@field magnet_range? number Between centres. The default is 0.

---@class fray.Components
---@field projectile? fray.Projectile|boolean
---@field pickup? fray.Pickup|boolean
---@field collector? fray.Collector|boolean

---@class fray.World
local World = {}

--- Spawns a prefab as a projectile, with the shooter as its source and the shooter's position and faction.
---@param shooter fray.Entity
---@param prefab string
---@param angle? number The default is the shooter's facing.
---@param overrides? fray.Components
---@return fray.Entity
function World:shoot(shooter, prefab, angle, overrides) end
