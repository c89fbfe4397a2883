---A number, or 0 for NaN and infinities. Added to a clock, one of those would stop it for good.
---@param number number
---@return number
return function(number)
  return math.abs(number) < math.huge and number or 0
end
