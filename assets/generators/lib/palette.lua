-- The colours of all the art, by the character that stands for each in a drawing. Each ramp runs from dark to light.
-- The floor keeps to the dull blues and each enemy owns one bright ramp, so that a crowd reads at a glance.
---@type table<string, integer>
return {
  ["#"] = 0x100d1cff, -- outlines
  ["_"] = 0x08061260, -- shadows
  ["0"] = 0x1b1a2bff, ["1"] = 0x222236ff, ["2"] = 0x27283dff, ["3"] = 0x2e3047ff, -- floor
  ["4"] = 0x3f4360ff, ["5"] = 0x575d7eff, ["6"] = 0x7780a1ff, ["7"] = 0xa7b1c9ff, -- stone and steel
  ["8"] = 0xd9e1edff, w = 0xffffffff,
  d = 0x6b1d38ff, r = 0xb92f3fff, R = 0xf25a4eff, -- red
  o = 0xb85a24ff, O = 0xf2913aff, y = 0xf7c844ff, Y = 0xfff3a3ff, -- fire and gold
  f = 0x25513fff, g = 0x43914aff, G = 0x86d05aff, -- green
  n = 0x1d3a73ff, b = 0x2f6fd0ff, B = 0x55b4f5ff, c = 0xaef2ffff, -- blue
  v = 0x3d2266ff, p = 0x7a3fb8ff, P = 0xb877f0ff, m = 0xff6bc4ff, -- purple
  e = 0x35262bff, u = 0x47322fff, t = 0x75492fff, T = 0xa8733fff, s = 0xf2bf94ff, -- earth, wood and skin
  h = 0xa99d88ff, H = 0xe9e0c6ff, -- bone
  q = 0x172f52ff, Q = 0x1d4068ff, a = 0x2f6490ff, -- water
  i = 0x486a8cff, I = 0x557c9eff, j = 0x7fa9c4ff, -- ice
  x = 0x263c3dff, -- moss
}
