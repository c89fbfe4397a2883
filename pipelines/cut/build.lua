-- Measures a figure's build from its cut, for the clips: where its soles are.
local seams = require "pipelines.cut.seams"

local build = {}

local RAISED = 0.22 -- of a leg, by which a foot is above the lowest when it is off the ground
local SOLE = 0.04 -- of a leg: how far above the lowest pixel the sole still is
local SAMPLES = 100 -- along a leg
local ANKLE, ANKLE_STEP = 36, 4 -- degrees by which a sole may be out of square to its shin
local SLANTED = 0.45 -- the sine of a shin's slant, from which its foot may be on tiptoe
local CLEARLY = 1.6 -- times as long as the side that is down, which a slanted sole must be
local LEAST_SOLE = 0.2 -- of a leg

local function length_of(x, y)
  return math.sqrt(x * x + y * y)
end

---The solid points of a leg that are past the middle of its shin, from the ankle.
---@param piece cut.Piece
local function foot_points(piece, knee, ankle, step)
  local points, image = {}, assert(piece.image)
  for y = image.height - 1, 0, -step do
    for x = 0, image.width - 1, step do
      local across, down = piece.x + x + 0.5, piece.y + y + 1
      local to_knee = length_of(across - knee[1], down - knee[2])
      if
        to_knee > length_of(across - ankle[1], down - ankle[2]) and seams.is_solid(image, x, y)
      then
        table.insert(points, { across - ankle[1], down - ankle[2] })
      end
    end
  end
  return points
end

---The two ends of what a foot would stand on, were `down` straight down.
---@return number[][] left and right, on the drawing
local function sole_of(foot, down)
  local lowest, left, right = -math.huge, math.huge, -math.huge
  for _, point in ipairs(foot.points) do
    lowest = math.max(lowest, point[1] * down[1] + point[2] * down[2])
  end
  for _, point in ipairs(foot.points) do
    if point[1] * down[1] + point[2] * down[2] >= lowest - math.max(SOLE * foot.length, 0.5) then
      local along = point[1] * down[2] - point[2] * down[1]
      left, right = math.min(left, along - 0.5), math.max(right, along + 0.5)
    end
  end
  local function on_drawing(along)
    local x, y = along * down[2] + lowest * down[1], lowest * down[2] - along * down[1]
    return { math.floor(foot.ankle[1] + x + 0.5), math.floor(foot.ankle[2] + y + 0.5) }
  end
  return { on_drawing(left), on_drawing(right) }
end

local function foot_of(member, piece, body)
  local joints = member.limb.joints
  local last = math.min(#joints, 3)
  local knee, ankle = body.named[joints[last - 1]].at, body.named[joints[last]].at
  local foot = { limb = member.limb, ankle = ankle, length = member.length }
  foot.points = foot_points(piece, knee, ankle, math.max(math.floor(member.length / SAMPLES), 1))
  local shin = math.max(length_of(ankle[1] - knee[1], ankle[2] - knee[2]), 1e-6)
  foot.down = { (ankle[1] - knee[1]) / shin, (ankle[2] - knee[2]) / shin }
  return foot
end

local function sole_length(foot, down)
  local left, right = unpack(sole_of(foot, down))
  return length_of(right[1] - left[1], right[2] - left[2])
end

---A foot on tiptoe or in the air has a long, straight side that is about square to its shin.
---@param usual number[] the way down if it has none
---@return number[] down
local function way_of_sole(foot, usual)
  local shin, best = math.atan2(foot.down[1], foot.down[2]), usual
  local longest = math.max(CLEARLY * sole_length(foot, usual), LEAST_SOLE * foot.length)
  for degrees = -ANKLE, ANKLE, ANKLE_STEP do
    local down = { math.sin(shin + math.rad(degrees)), math.cos(shin + math.rad(degrees)) }
    local length = sole_length(foot, down)
    if length > longest then
      best, longest = down, length
    end
  end
  return best
end

---@class cut.Build
---@field soles table<cut.Limb, number[][]>
---@field ground? number the y of the lowest sole

---Unless its sole is plain to see, a foot on the ground stands as it was drawn, and one in the air
---is taken to be square to its shin.
---@param members cut.Member[]
---@param body cut.Body
---@param trial cut.Outcome with a part for each member
---@return cut.Build
function build.measure(members, body, trial)
  local found, feet = { soles = {} }, {}
  for index, member in ipairs(members) do
    local piece = trial.parts[index]
    local foot = piece.image and member.kind == "leg" and foot_of(member, piece, body)
    if foot and foot.points[1] then
      found.soles[member.limb] = sole_of(foot, { 0, 1 })
      found.ground = math.max(found.ground or -math.huge, found.soles[member.limb][1][2])
      table.insert(feet, foot)
    end
  end
  for _, foot in ipairs(feet) do
    local is_raised = found.ground - found.soles[foot.limb][1][2] > RAISED * foot.length
    if is_raised or math.abs(foot.down[1]) > SLANTED then
      found.soles[foot.limb] = sole_of(foot, way_of_sole(foot, is_raised and foot.down or { 0, 1 }))
    end
  end
  return found
end

return build
