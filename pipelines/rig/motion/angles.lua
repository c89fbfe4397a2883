-- Keeps angles within bounds, without the corners and jumps that would show as jolts. All are degrees.
local matrix = require "pipelines.pack.matrix"

local angles = {}

local HALF_TURN = 180
local FREE = 0.7 -- of a limit, up to which an angle is left as it is
local SURE = 120 -- the widest angle that is sure to lie on one side, and not on the other

---An angle that comes ever more slowly to a limit, on either side of 0.
---@param angle number
---@param most number
---@return number
function angles.limited(angle, most)
  local free = FREE * most
  local beyond = math.max(math.abs(angle) - free, 0)
  local size = math.abs(angle) - beyond + (most - free) * math.tanh(beyond / (most - free))
  return angle < 0 and -size or size
end

---The short way round, but falling to 0 at half a turn, where that way changes sides.
---@param angle number
---@param sure? number the angle at which it begins to fall
---@return number
function angles.eased(angle, sure)
  sure, angle = sure or SURE, matrix.shortest(angle)
  local most = sure * (HALF_TURN - math.abs(angle)) / (HALF_TURN - sure)
  return math.max(-most, math.min(angle, most))
end

---1 for a trunk that stands, falling to 0 for one that lies or is upside down.
---@param lean number
---@return number
function angles.uprightness(lean)
  return math.max(math.cos(math.rad(lean)), 0)
end

return angles
