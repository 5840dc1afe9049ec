-- The hero: the only figure in white and blue, with a red plume. Poses are built from a head, a body, legs and a sword.
local Canvas = require "lib.canvas"
local parse = Canvas.parse

local HEAD = parse [[
  ..RRRr.....
  .Rrr8ww8...
  Rr.78www8..
  r.678888w8.
  ..678####8.
  ..678#c#c8.
  ...6778887.
]]
local BODY = parse [[
  ..rRyBByB..
  .rr78bBBb7.
  rrd67bbyb6.
  rdd.nttyt..
]]
local LEGS = {
  stand = parse "..76.76.. ..65.65.. ..776776.",
  stride = parse ".76...76. 765...657 .......76",
  pass = parse "...776... ..7665... ....776..",
  reach = parse ".65...65. 654...546 .......65",
}
local SWORD = {
  rest = parse ".w. .w. .8. .8. .8. .7. yyy .s. .t.",
  raised = parse "w...... 8w..... .8w.... ..88... ...87.y ....7y. ....yst",
  thrust = parse "..y...... tsy88wwww ..y77788.",
  low = parse "s.y.... .y7.... y.78... ...88.. ....8w. .....ww",
}

---@param legs string
---@param bob integer how far the upper body sinks
---@param lean integer how far it leans forward
---@param sword? { [1]: string, [2]: integer, [3]: integer } a pose and its place
---@return art.Canvas
local function pose(legs, bob, lean, sword)
  sword = sword or { "rest", 16, 6 }
  local frame = Canvas.new(24, 24):draw(LEGS[legs], 8, 16)
  frame:draw(BODY, 6 + lean, 12 + bob):draw(HEAD, 6 + lean, 5 + bob)
  return frame:draw(SWORD[sword[1]], sword[2], sword[3] + bob):outlined():shadowed(19, 6.5)
end

local kneeling = Canvas.new(24, 24):draw(BODY, 6, 15):draw(HEAD:recoloured("c", "5"), 8, 9)
local fallen = Canvas.new(24, 24):draw(parse [[
  ..............7.
  .............y8y
  ..............8.
  .....rRRr.788.8.
  ...rrrrRr78w887.
  76drrrrrd78##87.
  65ddbbndd6777.7.
]], 4, 12)

return {
  hero = Canvas.sheet {
    pose("stand", 0, 0), pose("stand", 1, 0),
    pose("stride", 1, 0), pose("pass", 0, 0), pose("reach", 1, 0), pose("pass", 0, 0),
    pose("stand", 1, -1, { "raised", 1, 3 }), pose("stride", 1, 1, { "thrust", 14, 12 }),
    pose("stride", 1, 1, { "low", 16, 12 }),
    kneeling:outlined():shadowed(19, 6.5), fallen:outlined():shadowed(19, 9),
  },
}
