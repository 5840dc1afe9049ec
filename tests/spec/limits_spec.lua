-- Limits of docs/limits.md: each can be met, and one more is refused.
local fray = require "fray"
local refusal = require "tests.support.refusal"

local function list_of(count, make)
  local list = {}
  for index = 1, count do list[index] = make(index) end
  return list
end

local function repeated(count, value) return list_of(count, function() return value end) end

local function circle(count)
  return list_of(count, function(index)
    local angle = index / count * 2 * math.pi
    return { 5000 * math.cos(angle), 5000 * math.sin(angle) }
  end)
end

local function nested(depth) return depth > 0 and { inner = nested(depth - 1) } or 0 end

local function numbered_fields(count)
  local fields = {}
  for index = 1, count do fields["field_" .. index] = 0 end
  return fields
end

local function set(path)
  return function(world, value) world:set(world:spawn { body = true, movement = true, health = true }, path, value) end
end

local limits = {
  { "a duration", 10000000, function(world, n) world:after(n, "later") end,
    "seconds must be from 0 to 10000000, got 10000001" },
  { "a coordinate", 10000000, set "position.x", "position.x must be from -10000000 to 10000000, got 10000001" },
  { "a radius", 100000, set "body.radius", "body.radius must be from 0.001 to 100000, got 100001" },
  { "a speed", 1000000, set "movement.speed", "movement.speed must be from 0 to 1000000, got 1000001" },
  { "an angle", 1000000, function(world, n) world:face(world:spawn { movement = true }, n) end,
    "the angle must be from -1000000 to 1000000, got 1000001" },
  { "nesting", 64, function(world, n) world:publish("deep", nested(n)) end,
    "payload holds itself, or is more than 64 tables deep" },
  { "fields", 1024, function(world, n) world:component("c" .. n, numbered_fields(n)) end, "more than 1024 fields" },
  { "a component's name", 64, function(world, n) world:component(("c"):rep(n)) end,
    "use 1 to 64 characters and no dot" },
  { "components in a query", 16, function(world, n) world:count(table.unpack(repeated(n, "body"))) end,
    "more than 16 components" },
  { "a slot's name", 64, function(world, n) world:load_save(("s"):rep(n)) end,
    "cannot name a slot: use 1 to 64 characters" },
  { "points", 4096, function(world, n) world:wall { line = circle(n) } end, "a line needs 2 to 4096 points, got 4097" },
  { "stacks", 1000000, function(world, n) world:status("s" .. n, { stacking = "stack", max_stacks = n }) end,
    "max_stacks must be from 1 to 1000000, got 1000001" },
  { "an aura", 100000, function(world, n) world:spawn { aura = { status = "slow", radius = n } } end,
    "aura.radius must be from 0 to 100000, got 100001" },
  { "controls", 8, function(world, n)
    world:input("i" .. n, { controls = list_of(n, function(index) return "key:" .. index end) })
  end, "at most 8 controls can be bound to one button or direction" },
  { "voices", 32, function(world, n) world:sound("s" .. n, { file = "s.ogg", voices = n }) end,
    "voices must be from 1 to 32, got 33" },
  { "pitch", 4, function(world, n) world:sound("s" .. n, { file = "s.ogg", pitch = n }) end,
    "pitch must be from 0.25 to 4, got 5" },
  { "a fade", 60, function(world, n) world:stop_music { fade = n } end, "fade must be from 0 to 60, got 61" },
  { "a burst", 1000, function(world, n) world:particles("p" .. n, { count = n }) end,
    "count must be from 0 to 1000, got 1001" },
  { "a burst's colours", 8, function(world, n) world:particles("p" .. n, { colors = repeated(n, "red") }) end,
    "colors must list from 1 to 8, got 9" },
  { "a frame's number", 65535, function(world, n) world:spawn { sprite = { frame = n } } end,
    "sprite.frame must be from 1 to 65535, got 65536" },
  { "a hit-stop", 1, function(world, n) world:hit_stop(n) end, "seconds must be from 0 to 1, got 2" },
}

describe("the limit on", function()
  for _, limit in ipairs(limits) do
    local what, most, try, message = table.unpack(limit)
    it(("%s is %d"):format(what, most), function()
      local world = fray.world { save_folder = "tests/no such folder" }
      try(world, most)
      assert.matches(message, refusal(try, world, most + 1), 1, true)
    end)
  end

  it("nesting holds for a table that is deeper than Lua's stack", function()
    local world, deep = fray.world(), {}
    for _ = 1, 300000 do deep = { deep } end
    local message = refusal(world.slice, world, "deep", { initial = deep })
    assert.equal('slice "deep": initial holds itself, or is more than 64 tables deep', message)
  end)

  -- These count what is built in too, so they are met a little early.
  local function fill(most, add)
    local world = fray.world { standard = false }
    return refusal(function()
      for index = 1, most + 1 do add(world, ("n%05d"):format(index)) end
    end)
  end

  it("components is 1024", function()
    assert.matches("more than 1024 components$", fill(1024, function(world, name) world:component(name) end))
  end)

  it("qualities is 1024", function()
    assert.matches("more than 1024 fields$", fill(1024, function(world, name) world:quality(name) end))
  end)

  it("tags is 65536", function()
    local message = fill(65536, function(world, name) world:add_tag(world:game(), name) end)
    assert.equal("add_tag: more than 65536 different tags", message)
  end)

  it("rules is 20000", function()
    local rule = { effects = { { publish = "fired" } } }
    assert.matches("more than 20000 rules$", fill(20000, function(world, name) world:rule(name, rule) end))
  end)

  it("maps is 1024", function()
    local message = fill(1024, function(world) world:load_map { rows = "#" } end)
    assert.equal("load_map: more than the limit of 1024 maps at once; unload one first", message)
  end)
end)
