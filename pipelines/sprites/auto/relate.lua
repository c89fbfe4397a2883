-- The steps that place one clip, on its own or against another that is already placed.
local ground = require "pipelines.sprites.auto.ground"
local measure = require "pipelines.sprites.measure"
local names = require "pipelines.sprites.names"
local placement = require "pipelines.sprites.placement"
local poses = require "pipelines.sprites.auto.poses"
local rm = require "rigmill"
local size = require "pipelines.sprites.auto.size"

local relate = {}

local MOST_SAMPLES = 5

-- A match's likeness runs from 0 to 1.
local SAME_POSE, NEAR_POSE, SOME_LIKENESS = 0.85, 0.75, 0.3
local MIRROR_MARGIN = 0.08
local END_BONUS = 0.08

local STEP = 0.15 -- feet that travel this share of the height have taken a step
local LEAP = 0.2 -- head and feet that both travel this share of the height have left the ground

---A clip that has been placed, and the pose of it that others are compared with.
---@class sprites.Fixed
---@field place sprites.Placement
---@field list sprites.Pose[]
---@field pose sprites.Pose
---@field height number
---@field is_upright boolean

---Where a match puts the origin, by each of three parts of the body.
---@class sprites.Match
---@field pose sprites.Pose
---@field x number
---@field hips_x number
---@field feet_x number
---@field y number
---@field whole number the share of the fixed figure that was found
---@field likeness number the same, with hips and feet counting as much again

local function mean_of(list, field)
  return measure.mean(list, function(item)
    return item[field]
  end)
end

local function median_of_three(a, b, c)
  return math.max(math.min(a, b), math.min(math.max(a, b), c))
end

local function is_cycle(clip)
  return names.says(clip.name, "looping") and not names.says(clip.name, "bent")
end

---Pixel art moves by whole pixels of the artist's.
local function snap(place, pose, pixel_size)
  local function on_grid(value, line)
    return line + math.floor((value - line) / pixel_size + 0.5) * pixel_size
  end
  if pixel_size then
    place.x = on_grid(place.x, pose.figure.left + pose.dx)
    place.y = on_grid(place.y, pose.figure.top + pose.dy)
  end
  return place
end

---@param fixed sprites.Fixed
---@param sample sprites.Pose[]
---@param settings { size: number, mirrored: boolean, precise: boolean }
---@return sprites.Match[]
local function match_all(fixed, sample, settings)
  local across = settings.mirrored and -settings.size or settings.size
  local x, y = fixed.place.x - fixed.pose.dx, fixed.place.y - fixed.pose.dy
  local matches = rm.align.register(fixed.pose.figure, poses.figures(sample), settings)
  for index, match in ipairs(matches) do
    local pose = sample[index]
    match.pose, match.likeness = pose, (match.whole + match.hips + match.feet) / 3
    match.x, match.hips_x = match.x + x * across + pose.dx, match.hips_x + x * across + pose.dx
    match.y = match.y + y * settings.size + pose.dy
    match.feet_x = pose.feet_x + (fixed.place.x - fixed.pose.feet_x) * across
  end
  return matches
end

---An action usually begins and ends near the idle, so its ends are favoured.
---@return sprites.Match
local function best_of(matches)
  local best, best_score = matches[1], -1
  for index, match in ipairs(matches) do
    local score = match.likeness + ((index == 1 or index == #matches) and END_BONUS or 0)
    if score > best_score then
      best, best_score = match, score
    end
  end
  return best
end

local function faces_away(fixed, list, guess)
  local ends, wholes = poses.sample(list, 2), {}
  for index, mirrored in ipairs { false, true } do
    local settings = { size = guess, mirrored = mirrored }
    wholes[index] =
      mean_of(rm.align.register(fixed.pose.figure, poses.figures(ends), settings), "whole")
    if wholes[1] >= SAME_POSE then
      return false
    end
  end
  return wholes[2] > wholes[1] + MIRROR_MARGIN
end

---@return sprites.Sizing, sprites.Match[], boolean mirrored
local function compare(clip, list, fixed, pixel_size)
  local guess = pixel_size and 1 or size.guess(fixed.pose, list)
  local mirrored, sizing = faces_away(fixed, list, guess), { size = 1, is_known = true }
  if not pixel_size then
    local is_upright = fixed.is_upright and names.is_upright(clip.name)
    local by_height = is_upright
      and math.min(math.max(size.mean_height(list) / fixed.height, 1 / 8), 8)
    local hints = { guess = guess, mirrored = mirrored, by_height = by_height or nil }
    sizing = size.find(fixed.pose, list, hints)
  end
  local settings = { size = sizing.size, mirrored = mirrored, precise = pixel_size ~= nil }
  return sizing, match_all(fixed, poses.sample(list, MOST_SAMPLES), settings), mirrored
end

---Head, hips and feet each have a say, so a lean or a trailing leg is outvoted. A cycle swings
---about its place; an action starts there, and unless it is plainly back, may have stepped away.
local function find_side(clip, list, fixed, matches, across)
  if is_cycle(clip) then
    local feet_x = mean_of(list, "feet_x")
      + (fixed.place.x - mean_of(fixed.list, "feet_x")) * across
    if mean_of(matches, "whole") < SOME_LIKENESS / 2 then
      return feet_x, "middle of the feet"
    end
    return median_of_three(mean_of(matches, "x"), mean_of(matches, "hips_x"), feet_x),
      "body over the cycle"
  end
  local best, first = best_of(matches), matches[1]
  if
    best.whole < NEAR_POSE
    and math.abs(best.feet_x - first.feet_x) > STEP * fixed.height * math.abs(across)
  then
    best = first
  end
  if best.whole < SOME_LIKENESS / 2 then
    return best.feet_x, "middle of the feet"
  end
  return median_of_three(best.x, best.hips_x, best.feet_x),
    ("body in frame %d"):format(best.pose.index - 1)
end

local function span(list, field)
  local least, most = math.huge, -math.huge
  for _, pose in ipairs(list) do
    least, most = math.min(least, pose[field]), math.max(most, pose[field])
  end
  return most - least, most
end

---A jump that was drawn in place holds its body where the reference has it, with its feet tucked
---up. One that was drawn with its lift is lowest at the ground.
local function find_airborne_ground(list, matches, height)
  local travel, lowest = span(list, "sole")
  local has_lift = math.min(travel, (span(list, "head"))) > LEAP * height
  if has_lift or mean_of(matches, "whole") < SOME_LIKENESS then
    return lowest, "lowest frame"
  end
  return math.max(mean_of(matches, "y"), mean_of(list, "sole")), "body in the air"
end

---A shadow that pixel art stamps under every clip marks both side and ground. Soles that all agree
---know the ground better, for the shadow may have been redrawn.
local function follow_shadow(place, list, fixed, is_unanimous)
  local theirs = ground.shadow(fixed.list)
  local ours = theirs and ground.shadow(list, theirs.width)
  if not (theirs and ours) then
    return
  end
  place.x = ours.x + (fixed.place.x - theirs.x) * (place.mirrored and -1 or 1)
  place.y = is_unanimous and place.y or ours.y + fixed.place.y - theirs.y
  place.evidence, place.confidence =
    { "shadow", is_unanimous and place.evidence[2] or nil }, SAME_POSE
end

---@param fixed sprites.Fixed
---@param best sprites.Match
---@return sprites.Placement
local function by_pose(fixed, best, scale, name)
  return {
    x = best.x,
    y = best.pose.sole + (fixed.place.y - fixed.pose.sole) * scale,
    evidence = { ("frame %d is a pose of %s"):format(best.pose.index - 1, name) },
    confidence = best.likeness,
    factor = fixed.place.factor / scale,
  }
end

---Likeness counts for up to half of the confidence, and knowing ground and size for the rest.
local function by_parts(clip, list, fixed, matches, sizing, mirrored)
  local GROUND_SHARE, SIZE_SHARE = 0.25, 0.15
  local place = { evidence = {}, factor = 1 / sizing.size, mirrored = mirrored }
  local height, contacts = fixed.height * sizing.size, #list / 2
  local across = mirrored and -sizing.size or sizing.size
  place.x, place.evidence[1] = find_side(clip, list, fixed, matches, across)
  if names.is_airborne(clip) then
    place.y, place.evidence[2] = find_airborne_ground(list, matches, height)
  else
    place.y, contacts = ground.by_contact(list, height, is_cycle(clip))
    place.evidence[2] = ("%d of %d frames in contact"):format(contacts, #list)
  end
  place.confidence = best_of(matches).whole * (1 - GROUND_SHARE - SIZE_SHARE)
    + GROUND_SHARE * math.min(2 * contacts / #list, 1)
    + (sizing.is_known and SIZE_SHARE or 0)
  return place, contacts == #list
end

---@return sprites.Fixed?
local function fix(clip, place)
  local list = poses.of(clip, nil, place.shifts)
  return list[1]
    and {
      place = place,
      list = list,
      pose = list[1],
      height = math.max(size.mean_height(list), 1),
      is_upright = names.is_upright(clip.name),
    }
end

local function alone(clip, pixel_size)
  local list, shifts = poses.of(clip)
  if #list == 0 then
    return placement.by_means(clip, clip)
  end
  local y, contacts = ground.by_contact(list, size.mean_height(list), is_cycle(clip))
  local shadow = ground.shadow(list)
  local x = shadow and shadow.x or is_cycle(clip) and mean_of(list, "feet_x") or list[1].feet_x
  local evidence = { "reference", ("%d of %d frames in contact"):format(contacts, #list) }
  local place = { x = x, y = y, factor = 1, shifts = shifts, evidence = evidence, confidence = 1 }
  return snap(place, list[1], pixel_size)
end

---@type fun(clip: sprites.Measured, pixel_size: integer?): sprites.Placement
relate.alone = rm.step("sprites.stand", alone, "Finds where the reference stands.") --[[@as function]]

---@alias sprites.Relation fun(clip: sprites.Measured, other: sprites.Measured,
---  place: sprites.Placement, pixel_size: integer?): any

---@type sprites.Relation
relate.to_reference = rm.step("sprites.register", function(clip, reference, home, pixel_size)
  local fixed = fix(reference, home)
  local list, shifts = poses.of(clip, fixed and fixed.pose.figure)
  if not fixed or #list == 0 then
    local place = alone(clip, pixel_size)
    place.evidence, place.confidence = { "nothing solid to compare" }, 0
    return place
  end
  local sizing, matches, mirrored = compare(clip, list, fixed, pixel_size)
  local best, place, is_unanimous = best_of(matches), nil, nil
  if best.likeness >= SAME_POSE and not names.is_upright(clip.name) then
    place = by_pose(fixed, best, sizing.size, reference.name)
  else
    place, is_unanimous = by_parts(clip, list, fixed, matches, sizing, mirrored)
    if pixel_size then
      follow_shadow(place, list, fixed, is_unanimous)
    end
  end
  place.shifts, place.mirrored = shifts, mirrored or nil
  place.evidence[#place.evidence + 1] = sizing.evidence
  place.evidence[#place.evidence + 1] = mirrored and "mirrored" or nil
  return snap(place, list[1], pixel_size)
end, "Places a clip against the reference.") --[[@as function]]

---Gives nil unless the clip has a pose that the other begins or ends with.
---@type sprites.Relation
relate.by_shared_pose = rm.step("sprites.chain", function(clip, other, its_place, pixel_size)
  local fixed = fix(other, its_place) --[[@as sprites.Fixed]]
  local list, shifts = poses.of(clip, fixed.pose.figure)
  for _, pose in ipairs(poses.sample(fixed.list, 2)) do
    fixed.pose, fixed.is_upright = pose, false
    local sizing, matches, mirrored = compare(clip, poses.sample(list, 2), fixed, pixel_size)
    local best = best_of(matches)
    if best.likeness >= SAME_POSE then
      local place = by_pose(fixed, best, sizing.size, other.name)
      place.confidence = math.min(place.confidence, its_place.confidence)
      place.shifts, place.mirrored = shifts, mirrored ~= (its_place.mirrored or false) or nil
      return snap(place, list[1], pixel_size)
    end
  end
end, "Places a clip by a pose that it shares with another.") --[[@as function]]

return relate
