-- Draws tick time against horde size as an SVG, on logarithmic axes, in colours that read on light and on dark.
local WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 760, 440, 70, 600, 20, 385
local INK, COLORS = "#7d8590", { "#e5602b", "#2f8fdd", "#a371f7", "#2ea05a" }
local SIZES = { { 1e3, "1,000" }, { 3e3, "3,000" }, { 1e4, "10,000" }, { 3e4, "30,000" }, { 1e5, "100,000" } }
local FRAME_MS = 1000 / 60

local function x_of(count) return LEFT + (RIGHT - LEFT) * (math.log(count, 10) - 3) / 2 end
local function y_of(ms) return BOTTOM - (BOTTOM - TOP) * (math.log(ms, 10) + 2) / 4 end

local function text(x, y, anchor, color, words)
  return ('<text x="%.0f" y="%.0f" text-anchor="%s" fill="%s">%s</text>'):format(x, y, anchor, color, words)
end

local function rule(x1, y1, x2, y2, style)
  return ('<path d="M%.0f %.0fL%.0f %.0f" stroke="%s" %s/>'):format(x1, y1, x2, y2, INK, style or 'stroke-opacity=".3"')
end

local function draw_axes(add)
  for _, size in ipairs(SIZES) do
    add(rule(x_of(size[1]), TOP, x_of(size[1]), BOTTOM), text(x_of(size[1]), BOTTOM + 20, "middle", INK, size[2]))
  end
  for power = -2, 2 do
    local y = y_of(10 ^ power)
    add(rule(LEFT, y, RIGHT, y), text(LEFT - 8, y + 5, "end", INK, ("%g ms"):format(10 ^ power)))
  end
  add(rule(LEFT, y_of(FRAME_MS), RIGHT, y_of(FRAME_MS), 'stroke-dasharray="6 4"'))
  add(text(LEFT + 8, y_of(FRAME_MS) - 7, "start", INK, "a frame at 60 Hz"))
  add(text((LEFT + RIGHT) / 2, HEIGHT - 10, "middle", INK, "Median time of a tick on one thread, by number of actors"))
end

local function draw_series(add, series, color, place)
  local points = {}
  for index, point in ipairs(series.points) do
    local x, y = x_of(point.count), y_of(point.ms)
    points[index] = ("%.1f,%.1f"):format(x, y)
    add(('<circle cx="%.1f" cy="%.1f" r="3.5" fill="%s"/>'):format(x, y, color))
  end
  add(('<polyline points="%s" fill="none" stroke="%s" stroke-width="2.5"/>'):format(table.concat(points, " "), color))
  add(('<circle cx="%d" cy="%d" r="5" fill="%s"/>'):format(RIGHT + 24, TOP + 24 * place - 5, color))
  add(text(RIGHT + 36, TOP + 24 * place, "start", color, series.name))
end

--- Each series is { name, points = { { count, ms }, ... } }, and the fastest comes first.
return function(path, all_series)
  local parts = {}
  local function add(...) table.move({ ... }, 1, select("#", ...), #parts + 1, parts) end
  add(('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" %s>'):format(
    WIDTH, HEIGHT, WIDTH, HEIGHT, 'font-family="sans-serif" font-size="14"'))
  draw_axes(add)
  for index, series in ipairs(all_series) do
    draw_series(add, series, COLORS[index], #all_series + 1 - index)
  end
  add "</svg>\n"
  local file <close> = assert(io.open(path, "w"))
  assert(file:write(table.concat(parts, "\n")))
end
