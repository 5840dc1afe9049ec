-- The tileset: eight tiles to a row, one subject to a row. The ground is dark and calm, so that figures stand out.
local Canvas = require "lib.canvas"
local noise = require "lib.noise"

local tiles = {}

---Adds a tile.
---@param colour_at fun(x: integer, y: integer): string?
---@param detail? string a drawing to put in its middle
local function tile(colour_at, detail)
  local canvas = Canvas.paint(16, 16, colour_at)
  tiles[#tiles + 1] = detail and canvas:draw(Canvas.parse(detail):centred(16), 0, 0) or canvas
end

---@param seed integer
---@param size integer of a flagstone
---@return fun(x: integer, y: integer): string
local function flagstones(seed, size)
  return function(x, y)
    if x % size == size - 1 or y % size == size - 1 then return "1" end
    local grain = noise(seed, x // 2, y)
    return y % size == 0 and grain < 0.5 and "3" or grain > 0.975 and "1" or grain < 0.02 and "3" or "2"
  end
end

---@param x integer
---@param y integer
---@return string
local function wall_top(x, y)
  local along = (x + y // 8 * 8) % 16
  if along == 15 or y % 8 == 7 then return "5" end
  return y % 8 == 0 and along < 12 and "7" or noise(7, x // 2, y) < 0.06 and "5" or "6"
end

---@param x integer
---@param y integer
---@return string
local function wall_face(x, y)
  if y < 4 then return y == 3 and "7" or wall_top(x, y) end
  if y == 15 then return "#" end
  if y % 4 == 0 or (x + y // 4 * 4) % 8 == 7 then return y > 8 and "0" or "3" end
  return y % 4 == 1 and y < 12 and "5" or "4"
end

---@param seed integer
---@return fun(x: integer, y: integer): string
local function mud(seed)
  return function(x, y)
    local function lump(row) return noise(seed, (x + row // 2 * 3) % 16 // 4, row % 16 // 2) < 0.2 end
    return lump(y) and "e" or lump(y - 1) and x % 8 < 2 and "t" or "u"
  end
end

---@param seed integer
---@return fun(x: integer, y: integer): string
local function ice(seed)
  return function(x, y)
    local streak = (x + y) % 16
    if streak == 3 + seed * 5 and noise(seed, x // 4) < 0.5 then return "j" end
    return (streak < 6 or streak == 8) and "I" or "i"
  end
end

local function clear() return nil end

-- Floors
for seed = 1, 4 do tile(flagstones(seed, 16)) end
tile(flagstones(5, 8))
tile(flagstones(6, 16), "0....... .0...... .10..... ..300... ..0.310. .0....30 .1......")
tile(flagstones(7, 16), "..xx...... .xxxx..x.. xxfxxx.... .xxxx...xx ..x....xxx ......xxfx .x.....xx.")
tile(flagstones(8, 16), "33333333 30303031 30303031 30303031 30303031 30303031 31111111")

-- Walls
tile(wall_top)
tile(wall_top, "5..... .5.... .45... ...45. ...5.4 ..5...")
tile(wall_face)
tile(wall_face, "...... ...... ...... ...... ...... ..0... ..00.. .0.f0. .0fg.0 ffgff. .fff.f")
tile(wall_face, "........ ........ TyyyyyyT .rRRRRr. .rRyyRr. .ryRRyr. .rRyyRr. .rRRRRr. .rrRRrr. .rr..rr. .d....d.")
tile(wall_face, ".... .O.. .OO. OyyO OYwO 7777 .tt. .tu. .56.")
tile(wall_face, "..O. ..O. .OyO OYyO OwYO 7777 .tt. .tu. .56.")
tile(function(_, y) return y < 4 and "_" or nil end)

-- Water: four frames of open water, then the same under a bank
for _, bank in ipairs { false, true } do
  for frame = 0, 3 do
    tile(function(x, y)
      if bank and y < 5 then return y == 0 and "4" or y < 3 and "0" or y == 3 + (x // 4 + frame) % 2 and "a" or "q" end
      local wave = math.sin((x + y // 8 * 7) * math.pi / 8 + frame * math.pi / 2)
      local row = (y + math.floor(wave * 1.2 + 0.5)) % 8
      return row == 3 and wave > 0.45 and "a" or (row == 4 or row == 5 and wave > 0) and "q" or "Q"
    end)
  end
end

-- Mud, ice, spikes (down, up), a rune and the void
tile(mud(1))
tile(mud(2))
tile(ice(0))
tile(ice(1))
for _, spike in ipairs { "..... ..... ..... ..... .###. .d5d.", "..w.. ..8.. .786. .786. #675# .ddd." } do
  tile(function(x, y) return (x == 15 or y == 15) and "0" or (x == 0 or y == 0) and "d" or "e" end)
  for i = 0, 3 do tiles[#tiles]:draw(Canvas.parse(spike), 2 + i % 2 * 6, 1 + i // 2 * 7) end
end
tile(flagstones(9, 16), "...nnn... .nn...nn. .n..a..n. n..a.a..n n.a.n.a.n n..a.a..n .n..a..n. .nn...nn. ...nnn...")
tile(function() return "#" end)

-- Decoration, to lay over the floor
tile(clear, "5.......5. .55...55.. ...555.... .55...55.. 5.......5.")
tile(clear, ".5665. 566665 606605 566665 .5454. .____.")
tile(clear, "..54...... .5443..... .____..54. .......__. 54........ __..543... ....___...")
tile(clear, "..f....... f.f.f..... .fxf....f. .xxx..f.f. ......xfx.")
tile(clear, ".aja..... ajaaa.... ..5...aa. ..4..ajaa .___..5.. ......__.")
tile(clear, "...ee.... .eedee..e eedddee.. .eeddee.. ..eee..e. e........")
tile(clear, ".44.44.... 4..4..44.. .44.44..4. ......44.4 ........4.")
tile(clear, [[
  ..77777777.. .7888888887. .7877777787. .6777777776. ..44444444.. ..56766554.. ..56766554.. ..56766554..
  ..56766554.. ..56766554.. ..56766554.. ..56766554.. .6777777665. .5666665554. _4444444444_ .__________.
]])

-- Frayed edges of mud and of ice, to lay on the floor beside them: on the tile's top, right, bottom and left
for _, ground in ipairs { mud(1), ice(0) } do
  for side = 1, 4 do
    tile(function(x, y)
      local depth, along = ({ y, 15 - x, 15 - y, x })[side], side % 2 == 1 and x or y
      return depth < 2 + math.sin(along * math.pi / 8) + noise(side, along // 2) * 2 - 1 and ground(x, y) or nil
    end)
  end
end

return { dungeon = Canvas.sheet(tiles, 8) }
