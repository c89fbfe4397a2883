-- Tells which way a biped faces. Each sign runs from -1, for left, to 1.
local head = require "pipelines.cut.find.head"
local line = require "pipelines.cut.find.line"

local facing = {}

local TURNED, FOR_SPREAD_ARMS, FOR_SYMMETRY = 0.25, 0.55, 0.8 -- what the signs must add up to
local STEP, OTHER_COLOUR = 3, 120

local function sign(value, full)
  return line.clamp(value / full, -1, 1)
end

---A foot sticks out further on one side of its shin.
local function foot_of(shape, leg)
  if leg.is_stub then
    return 0
  end
  local knee, ankle = leg.points[2], leg.points[3]
  local shin = line.between(knee, ankle, 0.55)
  local length = math.max(line.distance(knee, shin), 1)
  local across, down = (shin.y - knee.y) / length, (knee.x - shin.x) / length
  local most, ahead, behind = math.max(4 * leg.radius, 1.5 * length), 0, 0
  for step = math.floor(length / 2), line.distance(shin, leg.points[4]) do
    local point = line.towards(shin, knee, -step)
    if shape:holds(point.x, point.y) then
      ahead = math.max(ahead, math.min(shape:reach(point, across, down), most))
      behind = math.max(behind, math.min(shape:reach(point, -across, -down), most))
    end
  end
  return sign((ahead - behind) / math.max(ahead + behind, 1), 0.4)
end

---A knee bends forwards.
local function knee_of(leg)
  if leg.is_stub then
    return 0
  end
  local hip, knee, ankle = unpack(leg.points)
  local aside = (knee.x - hip.x) * (ankle.y - hip.y) - (knee.y - hip.y) * (ankle.x - hip.x)
  return sign(aside / math.max(line.distance(hip, ankle), 1) ^ 2, 0.25)
end

---Whatever is held out, such as a weapon, is mostly held in front.
local function reach_of(torso, free_arms, branches)
  local most = { [-1] = 0, [1] = 0 }
  local function add(branch)
    local aside = (branch.tip.x - torso.chest.x) / torso.stature
    local side = aside < 0 and -1 or 1
    local is_thin = branch.radius < torso.chest.radius / 2 -- unlike a cape, which trails behind
    if is_thin and branch.free[1].y > torso.neck.y and branch.free[1].y < torso.hips.y then
      most[side] = math.max(most[side], math.abs(aside))
    end
  end
  for _, branch in ipairs(branches) do
    add(branch)
  end
  for side = -1, 1, 2 do
    most[side] = math.max(most[side], torso.chest.radius / torso.stature)
    for _, fit in ipairs(free_arms[side]) do
      add(fit.branch)
    end
  end
  return sign(most[1] - most[-1], 0.4)
end

local function eyes_of(shape, torso)
  local eyes, middle = shape.eyes, torso.head
  local is_in_head = eyes and eyes.y < torso.neck.y and line.distance(eyes, middle) < middle.radius
  if not eyes or not is_in_head then
    return 0
  end
  local left, right = shape:row(eyes)
  local centre = (middle.x + (left + right) / 2) / 2
  return math.min(eyes.clarity, 1) ^ 2 * sign((eyes.x - centre) / middle.radius, 0.35)
end

---The share of the figure that is unlike its mirror image.
local function asymmetry(shape, axis)
  local unlike, all = 0, 1
  for y = 0, shape.ground, STEP do
    for x = 0, shape.width, STEP do
      local red, green, blue, alpha = shape:colour(x, y)
      if alpha > 0 then
        local other_red, other_green, other_blue, other_alpha = shape:colour(2 * axis - x, y)
        local change = math.abs(red - other_red)
          + math.abs(green - other_green)
          + math.abs(blue - other_blue)
        unlike, all = unlike + ((other_alpha == 0 or change > OTHER_COLOUR) and 1 or 0), all + 1
      end
    end
  end
  return unlike / all
end

---@param shape cut.Shape
---@param torso cut.Torso
---@param free_arms table<integer, cut.Fit[]>
---@param branches cut.Branch[] those that are no limbs
---@return integer turn 1 for right, -1 for left, 0 for the front
function facing.turn(shape, torso, free_arms, branches)
  local first, second = unpack(torso.legs)
  local feet = (foot_of(shape, first) + foot_of(shape, second)) / 2
  local knees = (knee_of(first) + knee_of(second)) / 2
  local detail, light = head.gaze(shape, torso.head)
  local lean = (torso.head.x - torso.hips.x) / torso.stature
  local leaning = 0.8 * feet
    + 0.3 * knees
    + 0.35 * sign(detail, 0.25)
    + 0.35 * sign(light, 0.12)
    + 0.7 * eyes_of(shape, torso)
    + 0.25 * sign(lean, 0.2)
    + 0.5 * reach_of(torso, free_arms, branches)
  local unlike = asymmetry(shape, (torso.head.x + torso.hips.x) / 2)
  local needed = TURNED + FOR_SYMMETRY * line.clamp((0.25 - unlike) / 0.15, 0, 1)
  if #free_arms[-1] > 0 and #free_arms[1] > 0 then
    needed = needed + FOR_SPREAD_ARMS * (free_arms[1][1].is_mirrored and 1 or 0.5)
  end
  if math.abs(leaning) < needed then
    return 0
  end
  return leaning < 0 and -1 or 1
end

return facing
