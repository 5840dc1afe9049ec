---@meta
-- Status effects and auras.

---@alias fray.Block "movement"|"rotation"|"sprint"|"action"

--- One status on one character.
---@class fray.StatusInstance
---@field name string
---@field stacks integer
---@field remaining? number Seconds. Nil if it lasts until it is removed.
---@field caster? fray.Entity It may be stale.
---@field reason? "expired"|"removed"|"cleansed"|"cleared"|"left"|"died"|"despawned" Only for `on_remove`.

--- The field reads as (base + all the `add`s) × all the `multiply`s.
---@class fray.Modifier
---@field add? number
---@field multiply? number

--- Factors for the durations of successive applications, of which the last repeats.
---@class fray.Diminishing
---@field [integer] number
---@field reset? number Seconds after the status last ended at which the list starts over. By default only death resets it.

---@class fray.StatusDefinition
---@field duration? number The default is until it is removed.
---@field tags? string[] For `cleanse` and `immunity`.
---@field stacking? "refresh"|"stack"|"extend"|"independent"|"strongest"|"ignore" What a second application does. The default is "refresh".
---@field max_stacks? integer For "stack". The default is 1,000,000.
---@field per_caster? boolean Each caster's applications stack only with its own.
---@field resistible? boolean The target's `combat.status_resistance` shortens it.
---@field period? number Seconds between pulses.
---@field damage? number For each pulse and stack.
---@field kind? string The kind of that damage.
---@field heal? number For each pulse and stack.
---@field on_apply? fun(id: fray.Entity, instance: fray.StatusInstance) When an instance begins, but not when it is reapplied.
---@field on_pulse? fun(id: fray.Entity, instance: fray.StatusInstance)
---@field on_remove? fun(id: fray.Entity, instance: fray.StatusInstance) When an instance ends, for any reason.
---@field source? string Of its restrictions. The default is "status_effect".
---@field blocks? fray.Block[]
---@field speed? number A multiplier, for each stack.
---@field invincible? boolean
---@field modifiers? table<string, fray.Modifier> By the path of a number field, for each stack.
---@field immunity? string[] Refuses new statuses with these tags.
---@field diminishing? fray.Diminishing

--- The numbers replace the definition's for this instance.
---@class fray.Casting
---@field caster? fray.Entity Gets the credit for pulses.
---@field duration? number
---@field stacks? integer How many to add. The default is 1.
---@field speed? number
---@field damage? number
---@field heal? number

--- Holds a status on the characters in this zone or, on any other entity, within `radius` of it.
---@class fray.Aura
---@field status? string
---@field radius? number From the entity's centre to the edge of a body. The default is 64.
---@field affects? "all"|"allies"|"enemies" By faction. The default is "all".
---@field tag? string Only characters with this tag.
---@field include_self? boolean

---@class fray.Components
---@field aura? fray.Aura|boolean

---@class fray.World
local World = {}

--- Defines a status.
---@param name string
---@param definition fray.StatusDefinition
function World:status(name, definition) end

--- Applies a status to a character, and publishes `status_applied`.
---@param id fray.Entity
---@param name string
---@param casting? fray.Casting
---@return true? applied
---@return ("dead"|"immune"|"diminished"|"active")? refusal
function World:apply_status(id, name, casting) end

--- Ends every instance of a status, or only those of one caster.
---@param id fray.Entity
---@param name string
---@param filter? { caster: fray.Entity? }
---@return boolean removed Whether there were any.
function World:remove_status(id, name, filter) end

--- Ends the statuses that have a tag.
---@param id fray.Entity
---@param tag? string Without one, it ends them all.
---@return integer count How many instances it ended.
function World:cleanse(id, tag) end

--- Whether the entity has an instance of the status.
---@param id fray.Entity
---@param name string
---@return boolean
function World:has_status(id, name) end

--- The entity's instances, oldest first.
---@param id fray.Entity
---@return fray.StatusInstance[]
function World:statuses(id) end
