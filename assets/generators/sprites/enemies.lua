-- The horde. Each kind has its own outline and colour, faces right, and has four moving frames and a corpse.
local Canvas = require "lib.canvas"
local parse = Canvas.parse

---@param size integer of a frame
---@param poses { [1]: art.Canvas, [2]: art.Canvas, [3]: integer }[] a body, what is under it, and how far it sinks
---@param corpse art.Canvas
---@return art.Canvas
local function sheet(size, poses, corpse)
  local frames, ground = {}, size - 3
  for i, pose in ipairs(poses) do
    local body, legs, bob = pose[1], pose[2], pose[3]
    local frame = Canvas.new(size, size):draw(legs, (size - legs.width) // 2, ground + 1 - legs.height)
    frame:draw(body, (size - body.width) // 2, ground + 1 - legs.height - body.height + bob)
    frames[i] = frame:outlined():shadowed(ground + 1, size * 0.3)
  end
  local remains = Canvas.new(size, size):draw(corpse, (size - corpse.width) // 2, ground + 1 - corpse.height)
  frames[#frames + 1] = remains:outlined()
  return Canvas.sheet(frames)
end

---@param size integer
---@param body art.Canvas
---@param legs string[] one foot forward, passing, the other forward
---@param corpse string
---@return art.Canvas
local function walker(size, body, legs, corpse)
  local passing = { body, parse(legs[2]), 0 }
  return sheet(size, { { body, parse(legs[1]), 1 }, passing, { body, parse(legs[3]), 1 }, passing }, parse(corpse))
end

local AIR = parse ". . ."

local WINGS_UP = parse([[
  P......
  PP..P..
  pPP.PPP
  ppPpPYP
  .pppPPP
  ..p.pwp
  .....pp
]]):symmetric()
local WINGS_LEVEL = parse([[
  .......
  ....P..
  ....PPP
  PPPpPYP
  ppppPPP
  p.p.pwp
  .....pp
]]):symmetric()
local WINGS_DOWN = parse([[
  ....P..
  ....PPP
  ..PpPYP
  .PppPPP
  Ppp.pwp
  Pp...pp
  p......
]]):symmetric()

local GOBLIN = parse [[
  ....GGGG....
  G..GGGGGG..G
  gGgGGGGGGGGg
  .ggGG#YG#Yg.
  ..ggGGGGGG..
  ...gg#w#wg..
  ...fggggg...
  ..gtTTTTtG..
  ..guttttug..
]]

local OGRE = parse [[
  ....H.........H.....
  ....Hh..RRRR.hH.....
  .....HhRRRRRRH......
  ..RRRdrRRRRRRRdRR...
  .RRRRdrR#YRR#YdRRR..
  RRRRrdrRRRRRRRdrRRR.
  RRRrrdrH#####HdrrRR.
  RRrrddrHrrrrrHddrRR.
  rRrdrrdddddddrrdrRr.
  rRrdrRRRRRRRRRrdrRr.
  676drRRRROORRRrd676.
  RRRdrrRROOOORrrdRRR.
  RRr.drrRROORrrd.RRr.
  rrd.utttyyttttu.rrd.
  ....uutTTTTttuu.....
]]

local ARCHER = parse [[
  ...HHHHH..T..
  ..HHHHHHH.hT.
  ..HH##H##.h.T
  ..hH#RH#R.h.T
  ..hHHH#HH.h.T
  ...hH#H#hHHHT
  ....hhhh..h.T
  ..HhHHHHh.h.T
  ..H.h#h#..hT.
  ....HHHh..T..
]]

local SPARK = parse [[
  ...yYYy...
  .yyYYYYyy.
  .yYwwwwYy.
  yYwwbbwwYy
  yYwwb#bwYy
  OyYwbbwYyO
  OOyYYYYyOO
  .oOOOOOOo.
]]
local LEFT = parse ".Y..c..Y.. c..Y....c. .Y..c..Y.. ....Y....."
local RIGHT = parse "..c..Y..c. .Y....c..Y ..c..Y..c. .....c...."

return {
  bat = sheet(16, { { WINGS_UP, AIR, 0 }, { WINGS_LEVEL, AIR, -1 }, { WINGS_DOWN, AIR, -1 }, { WINGS_LEVEL, AIR, 0 } },
    parse "...p.p.... .vpppppv.. vvvpvpvvvv"),
  goblin = walker(16, GOBLIN, { ".g....f. gg....ff", "..g..f.. ..gg.ff.", "...fg... ..f.gg.." },
    "......g.gg.g ..uttfggggg. ffuutfg#g#f."),
  ogre = walker(24, OGRE, {
    ".rrd....rrd.. .rrd....uuuu. uuuu.........",
    "..rrd..rrd... ..rrd..rrd... ..uuuu.uuuu..",
    ".rrd....rrd.. uuuu....rrd.. ........uuuu.",
  }, ".....rrrrr....h... ...urrrrrrrd.rrh.. .ddurrrrrrrdrrrrr. uddudrrrrrddr#r#r. uuduuddddddddddddh"),
  archer = walker(16, ARCHER, { ".H...h... HH...hh..", "..H.h.... ..HHhh...", "..hH..... .h.HH...." },
    "......hHHh. h..h..H#H#. .hh.hhhHHh."),
  spark = sheet(16, { { SPARK, LEFT, 0 }, { SPARK, RIGHT, -1 }, { SPARK, LEFT, -1 }, { SPARK, RIGHT, 0 } },
    parse "...oOOo... .ooO##Ooo. o.oooooo.o"),
}
