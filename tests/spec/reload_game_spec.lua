local fray = require "fray"

describe("reloading a full game", function()
  it("changes neither its hash, its picture, its music nor its future", function()
    local worlds = { fray.world(), fray.world() }
    for _, world in ipairs(worlds) do
      world:load "scripts/arena"
      world:load "scripts/mods/autoplay"
    end
    local steady, reloaded = table.unpack(worlds)
    for _ = 1, 6 do
      steady:step(317)
      reloaded:step(317)
      assert.same(steady:frame(), reloaded:frame())
      assert.is_true(reloaded:reload())
      assert.equal(steady:hash(), reloaded:hash())
      assert.same(steady:frame(), reloaded:frame())
      assert.equal(steady:current_music(), reloaded:current_music())
    end
    assert.is_string(reloaded:current_music())
  end)
end)
