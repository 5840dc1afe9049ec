---@meta
-- Rules, and the components of the standard library.

--- Stands for the value at a path, wherever a condition, an effect or a payload takes a value.
---@class fray.Ref
---@field ref string Such as "xp.needed", "state.score.points", "event.amount" or "subject.health.max".

---@alias fray.Operator "=="|"~="|">"|"<"|">="|"<="|"has"|"not_has"|"is_true"|"is_false"

--- A path, an operator and, except for `is_true` and `is_false`, a value or a `fray.Ref`.
---@alias fray.Condition [string, fray.Operator, any?]

--- Has exactly one of `dispatch`, `publish`, `set_field` and `set_quality`.
---@class fray.Effect
---@field dispatch? string An action of the store, as "SLICE/REDUCER".
---@field publish? string An event.
---@field payload? table For either. It gains the keys that it lacks: a character rule's `entity_id`, then the event's.
---@field set_field? string A field of the rule's entity or, after "subject.", of the event's.
---@field set_quality? string A quality of the rule's scope.
---@field value? any What to set it to.
---@field add? number|fray.Ref Added to the field, in place of `value`.
---@field min? number|fray.Ref The least that `add` leaves.
---@field max? number|fray.Ref The most that `add` leaves.

---@class fray.Rule
---@field scope? "character"|"game"|"camera" Whom it runs for. The default is each character.
---@field trigger? "tick"|"event"|"both" The default is "tick".
---@field event? string The event, for the triggers "event" and "both".
---@field when? fray.Condition[] All must hold.
---@field effects? fray.Effect[] Run in order when it fires.
---@field exit_effects? fray.Effect[] Run on the tick when the conditions stop holding for an entity that it fired for.
---@field priority? number Higher runs first, and equals by name. The default is 0, and the standard rules have 1000.
---@field salient? boolean False fires on every tick on which the conditions hold, and not only on the first.
---@field one_shot? boolean|"entity" True switches it off after one firing, and "entity" allows one for each entity.
---@field active? boolean False starts it switched off.
---@field always? boolean Fires, and counts its cooldown, while the game is paused too.
---@field cooldown? number The least time between firings, in seconds.
---@field cooldown_key? string[] Paths whose values each get a cooldown of their own, such as `{ "entity_id" }`.
---@field cooldown_from? string A path to read the cooldown's length from. If that is absent, `cooldown` is used.

--- The component `checkpoint`, for a zone.
---@class fray.Checkpoint
---@field x? number Where characters respawn. The zone's centre by default.
---@field y? number Likewise.

--- The component `victory`, for a zone.
---@class fray.Victory
---@field requires? string A path in the store that must be true, such as "quests.boss_slain".

--- The component `fov_zone`, for a zone.
---@class fray.FovZone
---@field fov? number The camera's field of view while a player is inside: 1 is normal, and 2 shows twice as far.

--- The component `damage_zone`, for a zone.
---@class fray.DamageZone
---@field amount? number 10 by default.
---@field cooldown? number Seconds between hits on one character. 1 by default.
---@field kind? string The kind of damage.
---@field knockback? number A speed, away from the zone's centre. 0 by default.
---@field knockback_duration? number 0.15 seconds by default.
---@field status? string Applied with each hit.

--- The component `ragdoll`, which a character has while a corpse stands in for it.
---@class fray.Ragdoll
---@field corpse? fray.Entity The corpse.
---@field fallen? boolean Always true, so that a rule can test for the component.
---@field was_hidden? boolean Whether the character's sprite was hidden before it died.

--- The component `respawns`, which a character gains when it first respawns.
---@class fray.Respawns
---@field count? number How many times it has.

---@class fray.Components
---@field checkpoint? fray.Checkpoint|boolean Makes a zone a checkpoint.
---@field victory? fray.Victory|boolean Makes a zone win the game.
---@field fov_zone? fray.FovZone|boolean Makes a zone change the field of view.
---@field damage_zone? fray.DamageZone|boolean Makes a zone hurt the characters in it.

---@class fray.World
local World = {}

--- Defines a rule: when all its conditions hold, its effects run. It is data, and holds no function.
---@param name string
---@param definition fray.Rule
function World:rule(name, definition) end

--- Switches a rule on or off. One that comes back on sees every entity as if for the first time.
---@param name string
---@param active boolean
function World:set_rule_active(name, active) end

--- Whether a rule is on. One with `one_shot = true` is off once it has fired.
---@param name string
---@return boolean
function World:is_rule_active(name) end

--- Explains a rule: each condition with the value that it reads now, and whatever holds the rule back.
---@param name string
---@param id? fray.Entity The character. For a game or camera rule it is optional, and is the event's entity.
---@param event? table A payload to try an event rule with.
---@return string
function World:why_rule(name, id, event) end
