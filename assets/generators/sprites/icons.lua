-- Icons: large ones for upgrades and the HUD, and small ones for statuses, to float above a character.
local Canvas = require "lib.canvas"
local parse = Canvas.parse

local ICONS = {
  parse [[
    .........www ........ww87 .......ww87. ......ww87.. .....ww87... .y..ww87.... .yyww87.....
    ..yy87...... ..tyyO...... .tTt.OO..... yTt......... Oy..........
  ]], -- sword
  parse [[
    ..tTT....... ..8.TTT..... ..8...TT.... ..8....T.... ..8....Tt.w. BBhhhhhyyhww ..8....Tt.7.
    ..8....T.... ..8...Tt.... ..8.TTt..... ..ttt.......
  ]], -- bow
  parse [[
    B....c...... BB...cw..... .BB...cw.... ..BB...cw... ...BB...cww. ...bB...cww. ..bb...Bc...
    .bb...Bc.... bb...Bc..... b....B......
  ]], -- dash
  parse(".RRR.. RwwRR. RwRRRR RRRRRR rRRRRR .rRRRR ..rRRR ...rRR ....rr .....r"):symmetric(), -- heart
  parse [[
    w...sTTTs... ww..tTTTt... 8ww.tTTTt... .8wwtyyyt... ..88tTTTt... ....tTTTt... ....tTTTTTs.
    ....tTTTTTTT ....ttTTTTTt ....uuuuuuuu
  ]], -- boot
  parse("888... www... 777... RRr... RRr... RRr... RRr... RRRr.. rRRRRR .rRRRR ..rrrr"):symmetric(), -- magnet
  parse(".....8 888888 8bbbby 8bBBBy 8yyyyY 7bBBBy 7bbBBy .7bbby .7nbby ..7nny ...777 .....6"):symmetric(), -- shield
  parse("....TT ...8tt ....8. ....8. ..88RR .8RwRR 8RwRRR 8RRRRR 7rRRRR .7rrrr ..7777"):symmetric(), -- potion
  parse(".s...s sTt.sT TTtuTT 677667 558555 TTtuTT TTtuTT 677667 558555 TttuTt ttuett"):symmetric(), -- barricade
  parse(".....w ....w8 w....T w8...T .T...T ..T..T ..T..T ...T.T ...T.T ...B.B ...b.b"):symmetric(), -- volley
  parse("TTTTTT .8.... .8yyyy ..8yyy ...8yy ....8y ....8y ...8.. ..8..y .8.yyy .8yyyy TTTTTT"):symmetric(), -- hourglass
  parse("..HHHH .HHHHH HHHHHH HH##HH H###HH H#R#HH hHHHH# .hhHH# ..hHHH ..H#H# ..hhhh"):symmetric(), -- skull
  parse [[
    .....O...... .....OO..... ....ROO..R.. ...ROOO..R.. .R.ROyOR.... .RROyyOOR... .ROOyYyOOR..
    rROyYYYyOR.. rROyYwYyORr. .rROYwYORr.. ..rROOORr...
  ]], -- flame
  parse [[
    .....YYYy ....YwYy. ...YwYy.. ..YwYy... .YwYYYYYy .yyyYYYy. ....YYy.. ...YYy... ..YYy.... ..Yy..... .y.......
  ]], -- bolt
  parse("...ccc ..cwwc .cwcBB cccBBB BBBBBB .bBBBB ..bBBB ...bBB ....bB .....b"):symmetric(), -- gem
  parse(".....Y .....Y ....YY yYYYYw .yYYww ..yYYY ...YYY ..yYYy ..yYO. .yO..."):symmetric(), -- star
}

local STATUSES = {
  parse("..Y ..Y YYw .yY .Yy y.."):symmetric(), -- stun
  parse("..B ..B ..B bBB .bB ..b"):symmetric(), -- slow
  parse "G..G.. .g.g.G .tgt.g ..ttg. .tTt.. t.t.t.", -- root
  parse("..G ..G .GG GwG gGG .gg"):symmetric(), -- poison
  parse "..O... ..OO.R .ROyO. ROyYOR ROYwOR .rOOr.", -- burn
  parse "c..c.. .w..w. ..w..w ..c..c .B..B. B..B..", -- haste
  parse("888 8BB 8BB 7bB .7b ..7"):symmetric(), -- shield
  parse(".R. RR. ... ... RR. .r."):symmetric(), -- rage
  parse("..7 .7. .77 677 666 555"):symmetric(), -- carrying
  parse("..G ..G GGw GGw ..g ..g"):symmetric(), -- healing
}

---@param drawings art.Canvas[]
---@param size integer
---@return art.Canvas
local function sheet(drawings, size)
  local frames = {}
  for i, drawing in ipairs(drawings) do
    frames[i] = drawing:centred(size):outlined()
  end
  return Canvas.sheet(frames)
end

return { icons = sheet(ICONS, 16), statuses = sheet(STATUSES, 8) }
