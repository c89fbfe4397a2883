-- Places a clip that shares no whole pose with another: side and ground are each found from the
-- parts of the body that say most about them, and the clip is as sure as the weaker of the two.
local ground = require "pipelines.sprites.auto.ground"
local placement = require "pipelines.sprites.placement"
local shadow = require "pipelines.sprites.auto.shadow"
local side = require "pipelines.sprites.auto.side"

local parts = {}

local CHANCE = 0.15 -- the share of a figure that is found in any other of its colours
local SHADOW_CONFIDENCE = 0.85

---@param matches sprites.Match[]
local function is_recognised(matches)
  for _, match in ipairs(matches) do
    if match.body.share >= CHANCE then
      return true
    end
  end
  return false
end

---@return sprites.Verdict
local function find_side(clip, matches, height)
  if clip.manner.is_airborne or clip.manner.is_tumbling then
    return side.off_the_feet(matches, height)
  end
  return (clip.manner.is_cycle and side.of_cycle or side.of_action)(matches, height)
end

---@return sprites.Ground
local function find_ground(clip, list, matches, height, pixel_size)
  if clip.manner.is_airborne then
    return ground.in_flight(list, matches, height)
  end
  local is_cycle = clip.manner.is_cycle
  local found = ground.on_foot(list, matches, height, is_cycle)
  return is_cycle and not pixel_size and ground.above_toes(found, matches, height) or found
end

---Soles that all agree know the ground better, for the shadow may have been redrawn.
local function follow_shadow(place, list, fixed, is_unanimous)
  local theirs = shadow.of(fixed.list)
  local ours = theirs and shadow.of(list, theirs.width)
  if theirs and ours then
    place.x = ours.x + (fixed.place.x - theirs.x) * (place.mirrored and -1 or 1)
    place.y = is_unanimous and place.y or ours.y + fixed.place.y - theirs.y
    place.evidence = { "shadow", is_unanimous and place.evidence[2] or nil }
    place.confidence, place.is_voted = SHADOW_CONFIDENCE, nil
  end
end

---@param clip sprites.Measured
---@param list sprites.Pose[] the clip's
---@param fixed sprites.Fixed
---@param found sprites.Comparison
---@param pixel_size? integer
---@return sprites.Placement
function parts.place(clip, list, fixed, found, pixel_size)
  local matches, sizing = found.matches, found.sizing
  local height = fixed.height * sizing.size
  local across = find_side(clip, matches, height)
  local down = find_ground(clip, list, matches, height, pixel_size)
  local place = {
    x = across.at,
    y = down.at,
    factor = 1 / sizing.size,
    mirrored = found.mirrored,
    evidence = { across.evidence, down.evidence },
    confidence = math.min(across.confidence, down.confidence),
    is_voted = true,
    is_unsized = not sizing.is_known,
  }
  if not is_recognised(matches) then
    place.confidence = math.min(place.confidence, placement.DOUBTFUL)
  end
  if pixel_size then
    follow_shadow(place, list, fixed, down.contacts == #list)
  end
  return place
end

return parts
