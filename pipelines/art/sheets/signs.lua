-- Gathers the signs for and against one reading of a sheet, and makes a candidate of them.
local decisions = require "pipelines.art.decisions"

---@class sheets.Signs: { [integer]: art.Sign }
local Signs = {}
Signs.__index = Signs

---@param ... art.Sign[] lists of signs to start from
---@return sheets.Signs
function Signs.new(...)
  local signs = setmetatable({}, Signs)
  for _, list in ipairs { ... } do
    for _, sign in ipairs(list) do
      signs:add(sign.weight, true, sign.reason)
    end
  end
  return signs
end

---0 at `from` and 1 at `to`, and no further either way.
---@param value number
---@param from number
---@param to number
---@return number
function Signs.ramp(value, from, to)
  return math.max(0, math.min(1, (value - from) / (to - from)))
end

---Signs with one reason are one sign.
---@param weight number
---@param strength number|boolean|nil how far the sign shows; 1 or true is in full
---@param reason string
---@return sheets.Signs
function Signs:add(weight, strength, reason)
  if not strength or strength == 0 then
    return self
  end
  weight = weight * (strength == true and 1 or strength)
  for index, sign in ipairs(self) do
    if sign.reason == reason then
      self[index] = { weight = sign.weight + weight, reason = reason }
      return self
    end
  end
  table.insert(self, { weight = weight, reason = reason })
  return self
end

---@param label string
---@param value any
---@param option? string
---@return art.Candidate
function Signs:candidate(label, value, option)
  local score, evidence = decisions.weigh(self)
  return { label = label, value = value, option = option, score = score, evidence = evidence }
end

---The best few, best first; equals keep their order.
---@generic T: { score: number }
---@param candidates T[]
---@param count integer
---@return T[]
function Signs.best(candidates, count)
  local best = {}
  for _, candidate in ipairs(candidates) do
    local place = #best + 1
    while place > 1 and best[place - 1].score < candidate.score do
      place = place - 1
    end
    table.insert(best, place, candidate)
    best[count + 1] = nil
  end
  return best
end

return Signs
