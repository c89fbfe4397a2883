-- Places a clip that shares no whole pose with the reference: side and ground are each found from
-- the parts of the body that say most about them.
local ground = require "pipelines.sprites.auto.ground"
local mean = require "pipelines.sprites.mean"
local names = require "pipelines.sprites.names"

local parts = {}

-- The share of a figure that is found again: if it is near its old pose, if it is seen from the
-- same side, and by chance.
local NEAR_POSE, SAME_SIDE, CHANCE = 0.75, 0.3, 0.15

-- As shares of the height.
local STEP = 0.15 -- feet that travel this far have taken a step
local LEAP = 0.2 -- head and feet that both travel this far have left the ground

-- What the confidence is made of.
local SHARES = { likeness = 0.65, ground = 0.2, size = 0.15 }
local SHADOW_CONFIDENCE = 0.85

local function median_of_three(a, b, c)
  return math.max(math.min(a, b), math.min(math.max(a, b), c))
end

---A cycle swings about its place. Head, hips and feet each have a say, so that a lean or a trailing
---leg is outvoted.
---@param found sprites.Comparison
local function side_of_cycle(list, fixed, found)
  local across, matches = found.sizing.size * (found.mirrored and -1 or 1), found.matches
  local feet_x = mean.of_field(list, "feet_x")
    + (fixed.place.x - mean.of_field(fixed.list, "feet_x")) * across
  if mean.of_field(matches, "whole") < CHANCE then
    return feet_x, "middle of the feet"
  end
  local x = median_of_three(mean.of_field(matches, "x"), mean.of_field(matches, "hips_x"), feet_x)
  return x, "body over the cycle"
end

---An action starts from its place, and unless it is plainly back there, may have stepped away.
---@param found sprites.Comparison
local function side_of_action(found, height)
  local match, first = found.best, found.matches[1]
  if match.whole < NEAR_POSE and math.abs(match.feet_x - first.feet_x) > STEP * height then
    match = first
  end
  if match.whole < CHANCE then
    return match.feet_x, "middle of the feet"
  end
  local x = median_of_three(match.x, match.hips_x, match.feet_x)
  return x, ("body in frame %d"):format(match.pose.index - 1)
end

local function range_of(list, field)
  local least, most = math.huge, -math.huge
  for _, pose in ipairs(list) do
    least, most = math.min(least, pose[field]), math.max(most, pose[field])
  end
  return least, most
end

---A jump that was drawn with its lift is lowest at the ground. One that was drawn in place holds its
---body where the reference has it, with its feet tucked up.
local function ground_of_flight(list, matches, height)
  local highest_sole, lowest_sole = range_of(list, "sole")
  local highest_head, lowest_head = range_of(list, "head")
  local has_lift = math.min(lowest_sole - highest_sole, lowest_head - highest_head) > LEAP * height
  if has_lift or mean.of_field(matches, "whole") < SAME_SIDE then
    return lowest_sole, "lowest frame"
  end
  return math.max(mean.of_field(matches, "y"), mean.of_field(list, "sole")), "body in the air"
end

---A shadow that pixel art stamps under every clip marks both side and ground. Soles that all agree
---know the ground better, for the shadow may have been redrawn.
local function follow_shadow(place, list, fixed, is_unanimous)
  local theirs = ground.shadow(fixed.list)
  local ours = theirs and ground.shadow(list, theirs.width)
  if theirs and ours then
    place.x = ours.x + (fixed.place.x - theirs.x) * (place.mirrored and -1 or 1)
    place.y = is_unanimous and place.y or ours.y + fixed.place.y - theirs.y
    place.evidence = { "shadow", is_unanimous and place.evidence[2] or nil }
    place.confidence = SHADOW_CONFIDENCE
  end
end

---@param clip sprites.Measured
---@param list sprites.Pose[] the clip's
---@param fixed sprites.Fixed
---@param found sprites.Comparison
---@param pixel_size? integer
---@return sprites.Placement
function parts.place(clip, list, fixed, found, pixel_size)
  local place = { evidence = {}, factor = 1 / found.sizing.size, mirrored = found.mirrored }
  local height, is_cycle = fixed.height * found.sizing.size, names.is_cycle(clip.name)
  if is_cycle then
    place.x, place.evidence[1] = side_of_cycle(list, fixed, found)
  else
    place.x, place.evidence[1] = side_of_action(found, height)
  end

  local contacts = #list / 2 -- which is all that confidence asks for
  if names.is_airborne(clip) then
    place.y, place.evidence[2] = ground_of_flight(list, found.matches, height)
  else
    place.y, place.evidence[2], contacts = ground.by_contact(list, height, is_cycle)
  end
  place.confidence = SHARES.likeness * found.best.whole
    + SHARES.ground * math.min(2 * contacts / #list, 1)
    + (found.sizing.is_known and SHARES.size or 0)
  if pixel_size then
    follow_shadow(place, list, fixed, contacts == #list)
  end
  return place
end

return parts
