-- Files that a release wrote must open in every later one. tests/fixtures/write.lua made these.
local fray = require "fray"
local shell = require "tests.support.shell"

local function open_game(folder)
  local world = fray.world()
  world:load(folder or "tests/fixtures/game")
  return world
end

describe("a snapshot of version 1", function()
  local world, hero, near, far, statue
  before_each(function()
    world = open_game()
    world:restore(shell.read "tests/fixtures/version_1.snapshot")
    hero, statue, near, far = world:tagged("player")[1], world:tagged("statue")[1], table.unpack(world:tagged "enemy")
  end)

  it("keeps the tick, the store, fields and tags", function()
    assert.equal(12, world:tick())
    assert.same({ gold = 9, items = { "key" } }, world:state "bag")
    assert.same({ points = 10, school = "ice", awake = true, donor = statue }, world:get(hero, "mana"))
    assert.equal(5, world:get_base(hero, "mana.points"))
    assert.same({ 0, 200 }, { world:position(statue) })
    assert.same({ 490, 496 }, { world:get(near, "health.current"), world:get(far, "health.current") })
  end)

  it("keeps statuses, actions and restrictions", function()
    assert.same({ { name = "poison", stacks = 2, caster = hero, remaining = 9.8 } }, world:statuses(far))
    assert.is_true(world:has_status(hero, "inspired"))
    assert.same({ "sword", "strike", 0.2 }, { world:current_action(hero) })
    assert.near(4.8, world:cooldown_left(far, "blink"), 0.05)
    assert.is_true(world:is_movement_blocked_by(statue, "webbed"))
    assert.equal(0.5, world:speed_multiplier(statue))
  end)

  it("keeps walls, zones, the map and input", function()
    assert.same({ world:tagged("door")[1], 60, -15 }, { table.unpack({ world:raycast(50, -15, 90, -15) }, 1, 3) })
    assert.equal("road", world:terrain_at(0, 0))
    assert.is_true(world:is_in_zone(hero, world:tagged("camp")[1]))
    assert.equal("ration", world:map().objects[1].name)
    assert.same({ true, 0, 1 }, { world:is_down "attack", world:stick "move" })
  end)

  it("keeps timers, and what rules have done", function()
    assert.is_false(world:is_rule_active "tax")
    world:publish("cheered", { entity_id = hero, by = "crowd" })
    assert.equal(5, world:get_base(hero, "mana.points"))
    world:step()
    assert.equal("proud", world:get(hero, "quality.mood"))
    world:run(1)
    assert.same({ gold = 109, items = { "key", "purse" } }, world:state "bag")
  end)

  it("shows its map's tiles after the game has moved", function()
    local moved = shell.folder(finally) .. "/jeu déplacé"
    shell.output("cp", "-r", "tests/fixtures/game", moved)
    world = open_game(moved)
    world:restore(shell.read "tests/fixtures/version_1.snapshot")
    local images = {}
    for _, item in ipairs(world:frame()) do
      if item.layer == -30 then images[item.image] = true end
    end
    assert.same({ [moved .. "/sheet.png"] = true }, images)
  end)
end)

describe("a recording of version 1", function()
  it("plays to its end", function()
    local world = open_game()
    world:replay "tests/fixtures/version_1.replay"
    assert.equal(70, world:tick())
    assert.same({ gold = 109, items = { "key", "purse" } }, world:state "bag")
  end)
end)
