-- Means and medians over lists.
local mean = {}

---The mean of what a function gives for each item, leaving out nil.
---@generic T
---@param list T[]
---@param value_of fun(item: T, index: integer): number?
---@return number?
function mean.of(list, value_of)
  local sum, count = 0, 0
  for index, item in ipairs(list) do
    local value = value_of(item, index)
    if value then
      sum, count = sum + value, count + 1
    end
  end
  return count > 0 and sum / count or nil
end

---The mean of a field that every item of a list has. The list is not empty.
---@param list table[]
---@param field string
---@return number
function mean.of_field(list, field)
  return mean.of(list, function(item)
    return item[field]
  end) --[[@as number]]
end

---A field that every item of a list has.
---@param list table[]
---@param field string
---@return any[]
function mean.pluck(list, field)
  local values = {}
  for index, item in ipairs(list) do
    values[index] = item[field]
  end
  return values
end

---@param numbers number[] not empty; it is sorted in place
---@return number
function mean.median(numbers)
  table.sort(numbers)
  local middle = (#numbers + 1) / 2
  return (numbers[math.floor(middle)] + numbers[math.ceil(middle)]) / 2
end

return mean
