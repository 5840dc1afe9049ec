---Repeatable noise: the same arguments give the same number, from 0 up to 1, on every machine.
---@param ... integer
---@return number
return function(...)
  local state = 0
  for _, value in ipairs { ... } do
    state = state + value + 0x9e3779b97f4a7c15
    state = (state ~ state >> 30) * 0xbf58476d1ce4e5b9
    state = (state ~ state >> 27) * 0x94d049bb133111eb
    state = state ~ state >> 31
  end
  return (state >> 11) / 2 ^ 53
end
