local fray = require "fray"

describe("the game", function()
  it("starts with one player", function()
    local world = fray.world()
    world:load "."
    world:step()
    assert.equal(1, #world:tagged("player"))
  end)
end)
