-- The boss: a horned king in iron armour with a furnace in its chest. Each part is drawn as its left half.
local Canvas = require "lib.canvas"
local parse = Canvas.parse

local HEAD = parse([[
  .H...........
  HH...........
  HH......y...y
  HHh.....y..yY
  HHh.....yy.yY
  hHHh....yYyyR
  hHHHhh.oyyyyr
  .hHHHHhoooooo
  ..hhHHhhHHHHH
  ....hhhHHHHHH
  ......hH###HH
  ......hH#mw#H
  ......hH##m#H
  ......hHHHHH#
  .......hhHHH#
  .......#hH#H#
  ........h####
  ........hH#H#
  .........hhhh
]]):symmetric()
local TORSO = parse([[
  ...H................
  ...Hh...H...........
  ....Hh..Hh..........
  ...56777766dddd.....
  ..5677776665drrd....
  .566666666654drrd...
  .566666665544ddrrddd
  .4555555544445dddrrr
  .oyyyyyyyyo456665ddd
  ..ooooooood456776654
  .......dddd4566665vv
  .......drdd456665vpm
  .......drdd45565vpmm
  .......drdd44555vmmw
  .......drrd44555vpmm
  .......drrdd44554vpm
  ......drrrdd444444vv
  ......drrrddoyyyyyYY
  ......drrrddooooooyy
  ......drrdddd4554drr
  .....drrrdddd4554drr
  .....drrddddd.....dr
  .....drd.ddd......dr
  .....dd...d........d
]]):symmetric()
local FIST = parse [[
  ..4554..
  ..4554..
  .456654.
  .oyyyyo.
  45677654
  56777765
  56666665
  45454545
  H.H.H.H.
]]
local LEG = parse ".45554. .45654. .45654. .oyyyo. .45654. 4566654 5677765 4555554"

---@param step integer which foot is lifted: -1, 0 or 1
---@param bob integer how far the body sinks
---@param fists integer how far the fists sink
---@return art.Canvas
local function pose(step, bob, fists)
  local frame = Canvas.new(48, 48):draw(LEG, 15, 35 + math.min(step, 0) * 2):draw(LEG, 26, 35 - math.max(step, 0) * 2)
  frame:draw(TORSO, 4, 14 + bob):draw(HEAD, 11, 2 + bob)
  frame:draw(FIST, 3, 24 + bob + fists + step):draw(FIST, 37, 24 + bob + fists - step)
  return frame:outlined():shadowed(42, 17)
end

local frames = { pose(-1, 0, 0), pose(0, 1, 0), pose(1, 0, 0), pose(0, 1, 0), pose(0, -1, -12), pose(0, 4, 6) }
for i = 1, 6 do
  frames[6 + i] = frames[i]:recoloured("4567vpmdr", "drROoOyvp")
end
local remains = Canvas.new(48, 48):draw(FIST, 4, 34):draw(FIST, 36, 35):draw(HEAD:recoloured("mw", "##"), 11, 24)
frames[13] = remains:outlined():shadowed(42, 17)

return { boss = Canvas.sheet(frames, 7) }
