local Reference = require "tests.support.reference_rules"
local fray = require "fray"

local SEEDS, TICKS, RULES = 16, 30, 12
local WORDS = { "red", "green", "blue" }
local NUMBERS = { "stats.a", "stats.b", "extra.c", "movement.speed", "quality.level" }
local WRITABLE = { "stats.a", "stats.b", "extra.c", "movement.speed" }
local COMPARISONS = { "==", "~=", "<", ">", "<=", ">=" }
local QUALITIES = { ["quality.level"] = 1, ["quality.calm"] = true }

local function pick(list) return list[math.random(#list)] end
local function chance(share) return math.random() < share end
-- 0.1 is no float32, so it tells whether constants are rounded as the field is.
local function number() return pick { 0, 0.1, 1, 2, 3, 4 } end

local function number_path(rule)
  if rule.event and chance(0.3) then return pick { "event.size", "subject.stats.a", "subject.movement.speed" } end
  return (rule.scope == "game" or chance(0.1)) and "state.test.count" or pick(NUMBERS)
end

local function random_condition(rule)
  local prefix = rule.event and (rule.scope == "game" or chance(0.2)) and "subject." or ""
  local kind = rule.scope == "game" and prefix == "" and 6 or math.random(9)
  local word = chance(0.3) and { ref = pick { "stats.word", "faction.name" } } or pick { "red", "green", "unheard of" }
  if kind == 1 then return { prefix .. "tags", pick { "has", "not_has" }, word } end
  if kind == 2 then return { prefix .. pick { "stats.word", "faction.name" }, pick { "==", "~=" }, word } end
  if kind == 3 then return { prefix .. pick { "extra.on", "quality.calm" }, pick { "is_true", "is_false" } } end
  if kind == 4 then return { prefix .. "extra.on", pick { "==", "~=" }, pick { true, false, { ref = "extra.on" } } } end
  return { number_path(rule), pick(COMPARISONS), chance(0.3) and { ref = number_path(rule) } or number() }
end

local function random_effect(rule)
  local kind = rule.scope == "game" and math.random(2) or math.random(6)
  if kind == 1 and rule.event ~= "poke" then return { publish = "poke", payload = { size = number() } } end
  if kind <= 2 then return { dispatch = "test/turn" } end
  if kind == 3 then
    return { set_field = pick(WRITABLE), add = pick { -1, 1, { ref = "extra.c" } }, min = 0, max = 4 }
  end
  if kind == 4 then return { set_field = pick(WRITABLE), value = pick { number(), { ref = number_path(rule) } } } end
  return kind == 5 and { set_quality = "level", value = number() } or { set_quality = "calm", value = false }
end

local function random_rule(name)
  local rule = { scope = chance(0.2) and "game" or "character", trigger = pick { "tick", "tick", "event", "both" } }
  rule.event = rule.trigger ~= "tick" and pick { "poke", "prod" } or nil
  rule.priority, rule.salient, rule.always, rule.active = math.random(-1, 1), chance(0.7), chance(0.2), chance(0.9)
  rule.one_shot = chance(0.2) and pick { true, "entity" }
  rule.cooldown = chance(0.4) and math.random(8) / 60 or nil
  rule.cooldown_key = pick { {}, { "entity_id" }, { "stats.word" }, { "entity_id", number_path(rule) } }
  rule.when = {}
  for index = 1, math.random(0, 3) do
    rule.when[index] = random_condition(rule)
  end
  local seen = { ref = number_path(rule) }
  rule.effects = { random_effect(rule), { publish = "fired", payload = { rule = name, seen = seen } } }
  if rule.trigger ~= "event" and chance(0.4) then
    rule.exit_effects = { { publish = "fired", payload = { left = name } } }
  end
  return rule
end

local function make_world(rules, options, heard)
  local world = fray.world(options)
  world:component("stats", { a = 0, b = 0, word = "" })
  world:component("extra", { c = 0, on = false })
  world:quality("level", { default = 1 })
  world:quality("calm", { default = true })
  world:slice("test", {
    initial = { count = 0, paused = false },
    reducers = {
      turn = function(state) state.count = (state.count + 1) % 5 end,
      pause = function(state) state.paused = not state.paused end,
    },
  })
  local shut = { set_quality = "is_gameplay_active", value = false }
  world:rule("gate", { scope = "game", when = { { "state.test.paused", "is_true" } }, effects = { shut } })
  for index = 1, RULES do
    world:rule("rule" .. index, rules["rule" .. index])
  end
  world:on("fired", function(event) heard[#heard + 1] = event end)
  return world
end

local function spawn(world, reference)
  local tag = pick(WORDS)
  local components = { stats = { a = number(), b = number(), word = pick(WORDS) }, health = {}, tags = { tag } }
  components.extra = chance(0.6) and { c = number(), on = chance(0.5) } or nil
  components.movement = chance(0.6) and { speed = number() } or nil
  components.faction = chance(0.7) and { name = chance(0.7) and pick(WORDS) or nil } or nil
  local entity = { id = world:spawn(components), tags = { [tag] = true }, fields = {} }
  for _, path in ipairs { "stats.word", "faction.name", "extra.on", "quality.calm", table.unpack(NUMBERS) } do
    entity.fields[path] = world:get(entity.id, path)
  end
  local by_id = { [entity.id] = entity }
  for _, other in ipairs(reference.characters) do
    by_id[other.id] = other
  end
  reference.characters = {}
  for id in world:each "health" do
    table.insert(reference.characters, by_id[id])
  end
end

local function disturb(world, reference)
  local entity, kind = pick(reference.characters), math.random(20)
  if kind <= 2 then
    spawn(world, reference)
  elseif kind == 3 and #reference.characters > 1 then
    world:despawn(entity.id)
    table.remove(reference.characters, select(2, reference:find(entity.id)))
  elseif kind == 4 then
    local name, active = "rule" .. math.random(RULES), chance(0.7)
    world:set_rule_active(name, active)
    reference:set_active(name, active)
  elseif kind == 5 and (reference.state.paused or chance(0.3)) then
    world:dispatch "test/pause"
    reference.state.paused = not reference.state.paused
  elseif kind <= 8 then
    local name, event = pick { "poke", "prod" }, { entity_id = chance(0.9) and entity.id or nil, size = number() }
    world:publish(name, event)
    reference:publish(name, event)
  else
    local path, value = pick(WRITABLE), number()
    if entity.fields[path] then world:set(entity.id, path, value) end
    reference:write(entity, path, value)
  end
end

local function same_events(expected, heard)
  for index = 1, math.max(#expected, #heard) do
    local a, b = expected[index] or {}, heard[index] or {}
    for _, key in ipairs { "rule", "left", "seen", "size", "entity_id" } do
      if a[key] ~= b[key] then return false, ("firing %d: %s is %s, not %s"):format(index, key, b[key], a[key]) end
    end
  end
  return true
end

describe("the rule evaluator", function()
  it("fires exactly as the reference does, over random rules, spawns, writes, pauses and restores", function()
    local firings = 0
    for seed = 1, tonumber(os.getenv "FRAY_SEEDS") or SEEDS do
      math.randomseed(seed)
      local rules, heard = {}, {}
      for index = 1, RULES do
        rules["rule" .. index] = random_rule("rule" .. index)
      end
      local options = { standard = false, separation = { kernel = seed % 2 == 0 and "portable" or nil } }
      local world = make_world(rules, options, heard)
      local reference = Reference.new(rules, QUALITIES, { ["movement.speed"] = true })
      for _ = 1, pick { 3, 20, 140 } do
        spawn(world, reference)
      end
      for tick = 1, TICKS do
        for _ = 1, 8 do
          disturb(world, reference)
        end
        if tick % 10 == 0 then
          local snapshot = world:snapshot()
          world = make_world(rules, options, heard)
          world:restore(snapshot)
        end
        world:step()
        reference:step()
      end
      local same, difference = same_events(reference.heard, heard)
      assert(same, ("seed %d: %s"):format(seed, difference))
      firings = firings + #heard
    end
    assert(firings > 3000, ("only %d firings were compared"):format(firings))
  end)
end)
