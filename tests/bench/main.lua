-- ./dev bench: runs each scene in tests/bench/scenes, or those named.
--
-- A scene is a file that returns { title = "...", run = function(bench) end }, where bench offers:
--   bench.quick                              whether to leave out whatever is slow and does not affect the times
--   bench.time(runs, work, prepare)          { ms, p99_ms } of work(); prepare() is optional and untimed
--   bench.row(name, result)                  prints such a result, and crowd quality if it has any
--   bench.at_least(what, value, target)      prints a figure beside its target; also bench.at_most
--   bench.plain_horde()                      the result of Fray's 10,000 horde in this run, for ratios
local argparse = require "argparse"
local lfs = require "lfs"
local layout = require "tests.bench.horde.layout"
local measure = require "tests.bench.horde.measure"
local timing = require "tests.bench.timing"

local function scene_names()
  local names = {}
  for file in lfs.dir "tests/bench/scenes" do
    names[#names + 1] = file:match "^(.+)%.lua$"
  end
  table.sort(names)
  return names
end

local parser = argparse("./dev bench", "Times Fray beside its peers. Compare figures only within one run.")
parser:argument("scene", "Scenes to run; all by default."):args("*"):choices(scene_names())
parser:flag("--quick", "Leave out jitter and flow.")
parser:flag("--strict", "Exit with 1 if a target is missed.")
local arguments = parser:parse()

local bench = { quick = arguments.quick, time = timing.of }
local missed, plain_horde = 0, nil

function bench.row(name, result)
  local line = ("  %-34s %8.3f ms  p99 %8.3f"):format(name, result.ms, result.p99_ms)
  if result.mean then
    line = line .. ("  penetration %.3f / %.3f  in walls %d"):format(result.mean, result.p99, result.in_walls)
  end
  if result.flow then line = line .. ("  jitter %.3f  flow %.1f"):format(result.jitter, result.flow) end
  print(line)
end

local function report(what, value, relation, target, met)
  print(("  %-50s %9.4g  %s %-6g %s"):format(what, value, relation, target, met and "ok" or "MISSED"))
  if not met then missed = missed + 1 end
end

function bench.at_least(what, value, target) report(what, value, ">=", target, value >= target) end
function bench.at_most(what, value, target) report(what, value, "<=", target, value <= target) end

function bench.plain_horde()
  if not plain_horde then
    local scene, play = layout.new(10000), require "tests.bench.horde.player"
    plain_horde = timing.best_of_three(function() return measure.play(scene, play(scene), bench) end)
  end
  return plain_horde
end

io.stdout:setvbuf "line"
for _, name in ipairs(#arguments.scene > 0 and arguments.scene or scene_names()) do
  local scene = require("tests.bench.scenes." .. name)
  print(("%s: %s"):format(name, scene.title))
  scene.run(bench)
  print()
  collectgarbage()
end
if missed > 0 then print(("%d target(s) missed"):format(missed)) end
os.exit(missed == 0 or not arguments.strict)
