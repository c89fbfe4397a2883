-- Projects a performance into a drawing's view. A fixed camera would lose a punch that is thrown at the
-- viewer, or a wave that is seen edge on. So it goes a little way round, to where a clip is best seen.
local matrix = require "pipelines.pack.matrix"
local series = require "pipelines.rig.motion.series"
local shapes = require "pipelines.rig.moves.shapes"

local lens = {}

---How far to the right of the picture a vector goes, for each of its own right and ahead.
---@alias motion.Lens { right: number, ahead: number }

-- Degrees round from the figure's front: where a camera is, and how far it may go either way.
local YAWS = {
  front = { usual = 0, least = 0, most = 50 },
  three_quarter = { usual = 55, least = 30, most = 80 },
  side = { usual = 90, least = 45, most = 135 },
}
local YAW_STEP = 5
local SLIGHT = 0.9 -- of a part, squared: one that leans less than this gives the camera less cause
local RELUCTANCE = 4.5e-5 -- the share of the motion that each degree squared of that must gain

local END_ON, PLAIN = 0.3, 0.6 -- of its length that shows, for a part's angle to mean nothing, or all
local SAG = 0.6 -- how strongly a part that is seen end on is drawn towards its usual angle
local DOUBT = 0.05 -- seconds either side of an unsure moment that are unsure too
local TRUST, LEAST_TRUST = 4, 1e-4 -- against the weight of 1 that holds an angle to the one before
local JITTER = 0.015 -- seconds

---@param figure motion.Figure
---@param yaw? number by default that of its view
---@return motion.Lens
function lens.of(figure, yaw)
  yaw = math.rad(yaw or YAWS[figure.view].usual)
  return { right = -math.cos(yaw), ahead = figure.forward * math.sin(yaw) }
end

---@param through motion.Lens
---@param vector number[]
---@return number
function lens.across(through, vector)
  return through.right * vector[1] + through.ahead * vector[3]
end

---The lens that shows the most of some parts, for the whole of a clip.
---@param figure motion.Figure
---@param performance motion.Performance
---@param directions_in fun(moment: motion.Moment): number[][]
---@param bias? number degrees added to the usual yaw, to settle a tie
---@return motion.Lens
function lens.best(figure, performance, directions_in, bias)
  local sideways, ahead, both, all = 0, 0, 0, SLIGHT
  for sample = performance.first, performance.last do
    for _, direction in ipairs(directions_in(performance.moments[sample])) do
      local right, forwards = direction[1], direction[3]
      local weight = (right ^ 2 + forwards ^ 2) ^ 2 -- one kick counts for more than a long stoop
      sideways, ahead = sideways + weight * right ^ 2, ahead + weight * forwards ^ 2
      both, all =
        both + weight * right * forwards, all + weight * (right ^ 2 + forwards ^ 2 + SLIGHT)
    end
  end
  local yaws, best, most = YAWS[figure.view], lens.of(figure), -math.huge
  for yaw = yaws.least, yaws.most, YAW_STEP do
    local own = lens.of(figure, yaw)
    local shown = own.right ^ 2 * sideways
      + own.ahead ^ 2 * ahead
      + 2 * own.right * own.ahead * both
    local score = shown / all - RELUCTANCE * (yaw - yaws.usual - (bias or 0)) ^ 2
    if score > most then
      best, most = own, score
    end
  end
  return best
end

---How far a vector goes towards the viewer.
---@param figure motion.Figure
---@param vector number[]
---@return number
function lens.depth(figure, vector)
  local yaw = math.rad(YAWS[figure.view].usual)
  return math.cos(yaw) * vector[3] + figure.forward * math.sin(yaw) * vector[1]
end

---The angles of a part on the picture. Seen end on, it has no angle to speak of, and would spin: it
---then sags towards a usual one, and goes smoothly from the last sure angle to the next.
---@param performance motion.Performance
---@param through motion.Lens
---@param direction_in fun(moment: motion.Moment): number[]
---@param usual number|number[] one angle, or one for each sample
---@return number[] degrees clockwise from the x axis, which start within half a turn of the usual
function lens.angles(performance, through, direction_in, usual)
  local count, rate, angles, trusts = #performance.moments, performance.rate, {}, {}
  local usuals = type(usual) == "number" and series.constant(count, usual) or usual
  ---@cast usuals number[]
  for sample, moment in ipairs(performance.moments) do
    local direction, towards = direction_in(moment), math.rad(usuals[sample])
    local x, y = lens.across(through, direction), -direction[2]
    local sag = SAG * math.max(1 - x * x - y * y, 0) ^ 2
    x, y = x + sag * math.cos(towards), y + sag * math.sin(towards)
    angles[sample] = usuals[sample] + matrix.shortest(matrix.angle(x, y) - usuals[sample])
    trusts[sample] = shapes.ramp(math.sqrt(x * x + y * y), END_ON, PLAIN)
  end
  trusts = series.spread(trusts, DOUBT * rate, math.min)
  angles = series.unwrap(angles, function(sample)
    return trusts[sample] > 0
  end)
  local settled = series.settle(series.make(count, function(sample)
    local weight = LEAST_TRUST + TRUST * trusts[sample] ^ 4
    return { value = angles[sample], weight = weight, step = 0, stiffness = 1 }
  end))
  return series.blur(settled, JITTER * rate)
end

return lens
