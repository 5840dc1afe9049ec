-- Plays the horde scene on any engine and measures it. Runs on LuaJIT too.
-- A player has the methods aim(x, y), which places the target, step() and position(actor number).
local horde_layout = require "tests.bench.horde.layout"
local timing = require "tests.bench.timing"

local measure = {}

local function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

local function circles(layout, player)
  local list = {}
  for index, actor in ipairs(layout.actors) do
    local x, y = player:position(index)
    list[index] = { x = x, y = y, radius = actor.radius }
  end
  return list
end

--- The mean and the 99th percentile, over the touching pairs of a list of { x, y, radius }, of overlap / sum of radii.
function measure.penetration(list)
  table.sort(list, function(a, b) return a.x - a.radius < b.x - b.radius end)
  local depths, total = {}, 0
  for index, circle in ipairs(list) do
    local other = index + 1
    while list[other] and list[other].x - list[other].radius < circle.x + circle.radius do
      local depth = 1 - distance(circle, list[other]) / (circle.radius + list[other].radius)
      if depth > 0 then
        table.insert(depths, depth)
        total = total + depth
      end
      other = other + 1
    end
  end
  table.sort(depths)
  return total / math.max(#depths, 1), timing.percentile(depths, 0.99)
end

local function count_in_walls(layout, list)
  local count = 0
  for _, circle in ipairs(list) do
    if horde_layout.clearance(layout, circle.x, circle.y) < circle.radius - 0.5 then count = count + 1 end
  end
  return count
end

local function advance(player, ticks)
  for _ = 1, ticks do
    player:step()
  end
end

-- The mean over all actors of change(before, after), across some ticks.
local function mean_over(layout, player, ticks, change)
  local before, total = circles(layout, player), 0
  advance(player, ticks)
  for index, after in ipairs(circles(layout, player)) do
    total = total + change(before[index], after)
  end
  return total / #before
end

local function jitter(layout, player)
  advance(player, 540)
  local total = 0
  for _ = 1, 60 do
    total = total + mean_over(layout, player, 1, distance)
  end
  return total / 60
end

local function flow(layout, player)
  local goal = { x = 100 * layout.side, y = layout.side / 2 }
  player:aim(goal.x, goal.y)
  advance(player, 60)
  return mean_over(layout, player, 60, function(from, to) return distance(from, goal) - distance(to, goal) end)
end

--- Returns a table of:
---   ms, p99_ms        the time of ticks 301 to 600
---   mean, p99         penetration after tick 600
---   in_walls          actors more than half a pixel into a wall then
---   jitter            pixels a tick, once the target has stood for 9 s (not with options.quick)
---   flow              pixels a second towards a target that jumped far away 1 to 2 s before (likewise)
function measure.play(layout, player, options)
  for tick = 1, 300 do
    player:aim(horde_layout.target(layout, tick))
    player:step()
  end
  local result = timing.of(300, function() player:step() end, function(tick)
    player:aim(horde_layout.target(layout, 300 + tick))
  end)
  local list = circles(layout, player)
  result.in_walls = count_in_walls(layout, list)
  result.mean, result.p99 = measure.penetration(list)
  if not (options and options.quick) then
    result.jitter = jitter(layout, player)
    result.flow = flow(layout, player)
  end
  return result
end

return measure
