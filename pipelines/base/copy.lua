---A new table with the same fields, whose values are shared.
---@generic T: table
---@param source T
---@return T
return function(source)
  local result = {}
  for key, value in pairs(source) do
    result[key] = value
  end
  return result
end
