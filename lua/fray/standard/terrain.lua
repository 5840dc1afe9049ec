-- The standard terrains. Define one of the same name to replace it.
local world = ... ---@type fray.World

world:terrain("water", { speed = 0.7 })
world:terrain("mud", { speed = 0.5 })
world:terrain("ice", { speed = 1.2 })
