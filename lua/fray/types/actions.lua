---@meta
-- Actions: attacks, spells, dashes and anything else that takes time.

--- A number, or the path of one: a field of the attacker, or `state.SLICE.key`. An absent one reads as 0.
---@alias fray.Amount number|{ ref: string }

--- What a phase hits: an arc, a line if it has a `width`, or a circle if it has neither.
---@class fray.ActionHit
---@field range fray.Amount The radius, or the length of the line.
---@field arc? fray.Amount The full angle, about the facing.
---@field width? fray.Amount Of a line along the facing.
---@field offset? fray.Amount How far ahead of the attacker the shape starts.
---@field affects? "enemies"|"allies"|"all" By faction, and never the attacker. The default is "enemies".
---@field damage? fray.Amount
---@field kind? string The kind of damage.
---@field knockback? fray.Amount A speed: outwards, or along a line.
---@field knockback_duration? fray.Amount The default is 0.2.
---@field status? string Applied to each victim.
---@field charge_bonus? fray.Amount The damage and the knockback are multiplied by 1 + this × the charge.

--- What an action's events and callbacks get. It also has the keys that were given to `start_action`.
---@class fray.ActionEvent
---@field entity_id fray.Entity
---@field action string
---@field phase? string For `action_phase`, `on_start` and `on_pulse`.
---@field charge? number From 0 to 1: how far the last releasable phase had got when it ended.
---@field reason? "cancelled"|"interrupted"|"damaged"|"cleared"|"died"|"despawned" For `action_cancelled` and `on_cancel`.
---@field [string] any

---@class fray.Phase
---@field name? string
---@field duration? number Required, unless it lasts until released.
---@field releasable? boolean `release_action` ends it early.
---@field until_released? boolean Only `release_action` ends it, and `duration` is the time to full charge.
---@field blocks? fray.Block[]
---@field speed? number A multiplier.
---@field invincible? boolean
---@field solid? boolean False passes through bodies.
---@field dash? number A speed along the facing, in place of the intent. Below 0 goes backwards.
---@field hit? fray.ActionHit
---@field period? number Seconds between pulses. After each, the hit may land again.
---@field on_start? fun(id: fray.Entity, event: fray.ActionEvent)
---@field on_pulse? fun(id: fray.Entity, event: fray.ActionEvent)

---@class fray.ActionDefinition
---@field phases fray.Phase[]
---@field source? string Of its restrictions. The default is "attack".
---@field cooldown? number Seconds from its end until it can start again.
---@field buffer? number For how many seconds a refused start is kept, to happen as soon as it can.
---@field interruptible? boolean Whether a new block on `action` cancels it. The default is true.
---@field cancel_on_damage? boolean
---@field on_complete? fun(id: fray.Entity, event: fray.ActionEvent)
---@field on_cancel? fun(id: fray.Entity, event: fray.ActionEvent)

---@class fray.World
local World = {}

--- Defines an action.
---@param name string
---@param definition fray.ActionDefinition
function World:action(name, definition) end

--- Starts a character's action.
---@param id fray.Entity
---@param name string
---@param payload? table Plain data, whose keys are passed on to the action's events and callbacks.
---@return true? started
---@return ("dead"|"blocked"|"busy"|"cooldown")? refusal
function World:start_action(id, name, payload) end

--- Ends the action without completing it, even if it is not interruptible, and forgets a buffered one.
---@param id fray.Entity
---@return boolean cancelled Whether one was running.
function World:cancel_action(id) end

--- Ends the action's releasable phase: now, or as soon as it begins.
---@param id fray.Entity
---@return boolean released Whether an action was running.
function World:release_action(id) end

--- The action that the entity is running, or nil.
---@param id fray.Entity
---@return string? action
---@return string? phase
---@return number? progress Of the phase, from 0 to 1.
function World:current_action(id) end

--- Seconds until the entity's cooldown of an action is over. It is 0 while the action runs.
---@param id fray.Entity
---@param name string
---@return number
function World:cooldown_left(id, name) end
