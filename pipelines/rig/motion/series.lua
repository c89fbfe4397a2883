-- Lists of numbers that were sampled at even times. Widths are in samples.
local matrix = require "pipelines.pack.matrix"

local series = {}

local TAILS = 3 -- widths of a bell curve, past which it counts for nothing

---@generic T
---@param count integer
---@param value_at fun(index: integer): T
---@return T[]
function series.make(count, value_at)
  local values = {}
  for index = 1, count do
    values[index] = value_at(index)
  end
  return values
end

---@param count integer
---@param value number
---@return number[]
function series.constant(count, value)
  return series.make(count, function()
    return value
  end)
end

---@param values number[]
---@param others number[]
---@param factor? number of the others; by default 1
---@return number[]
function series.add(values, others, factor)
  return series.make(#values, function(index)
    return values[index] + (factor or 1) * others[index]
  end)
end

---@param values number[]
---@param first? integer by default, all of them count
---@param last? integer
---@return number
function series.mean(values, first, last)
  local sum = 0
  first, last = first or 1, last or #values
  for index = first, last do
    sum = sum + values[index]
  end
  return sum / (last - first + 1)
end

---@param values number[]
---@param width number the standard deviation of the bell curve
---@return number[]
function series.blur(values, width)
  local reach, weights, total = math.ceil(TAILS * width), {}, 0
  for offset = -reach, reach do
    weights[offset] = math.exp(-(offset / width) ^ 2 / 2)
    total = total + weights[offset]
  end
  return series.make(#values, function(index)
    local sum = 0
    for offset = -reach, reach do
      sum = sum + weights[offset] * values[math.max(1, math.min(index + offset, #values))]
    end
    return sum / total
  end)
end

---Replaces each value by the least or the greatest of those around it.
---@param values number[]
---@param width number
---@param choose fun(one: number, other: number): number
---@return number[]
function series.spread(values, width, choose)
  local reach = math.ceil(width)
  return series.make(#values, function(index)
    local chosen = values[index]
    for near = math.max(index - reach, 1), math.min(index + reach, #values) do
      chosen = choose(chosen, values[near])
    end
    return chosen
  end)
end

---A smooth curve that is nowhere much below the values.
---@param values number[]
---@param width number
---@return number[]
function series.envelope(values, width)
  return series.blur(series.spread(values, width, math.max), width)
end

---Angles without the jumps of a whole turn. One that is not trusted repeats the last that was.
---@param angles number[]
---@param is_trusted? fun(index: integer): boolean
---@return number[]
function series.unwrap(angles, is_trusted)
  local last = angles[1]
  for index = #angles, 1, -1 do
    last = is_trusted and is_trusted(index) and angles[index] or last
  end
  return series.make(#angles, function(index)
    if not is_trusted or is_trusted(index) then
      last = last + matrix.shortest(angles[index] - last)
    end
    return last
  end)
end

---@class motion.Wish
---@field value number what a sample should be
---@field weight number how much that counts; above 0
---@field step number by how much it should exceed the one before
---@field stiffness number how much that counts

---The values that meet the wishes best, by least squares. The system has three diagonals.
---@param wishes motion.Wish[]
---@return number[]
function series.settle(wishes)
  local NONE = { step = 0, stiffness = 0 }
  local ratios, values = { [0] = 0 }, { [0] = 0 }
  for index, wish in ipairs(wishes) do
    local before, after = index > 1 and wish or NONE, wishes[index + 1] or NONE
    local pull = wish.weight * wish.value
      + before.stiffness * before.step
      - after.stiffness * after.step
    local pivot = wish.weight + before.stiffness * (1 - ratios[index - 1]) + after.stiffness
    ratios[index] = after.stiffness / pivot
    values[index] = (pull + before.stiffness * values[index - 1]) / pivot
  end
  for index = #wishes - 1, 1, -1 do
    values[index] = values[index] + ratios[index] * values[index + 1]
  end
  values[0] = nil
  return values
end

return series
