-- Compares a clip with one pose of a clip that is already placed.
local ground = require "pipelines.sprites.auto.ground"
local lists = require "pipelines.base.lists"
local poses = require "pipelines.sprites.auto.poses"
local rm = require "rigmill"
local size = require "pipelines.sprites.auto.size"

local compare = {
  SAME_POSE = 0.85, -- the likeness, from 0 to 1, of one drawing to itself resampled
  SAME_PART = 0.9, -- the share of a part that is found when it is not redrawn
}

local MOST_SAMPLES = 5
local MIRROR_MARGIN = 0.08

---A clip that has been placed, and the pose of it that others are compared with.
---@class sprites.Fixed
---@field name string
---@field place sprites.Placement on the ground
---@field pivot_depth number how far below that a pivot puts the origin
---@field list sprites.Pose[]
---@field pose sprites.Pose
---@field height number
---@field bulk sprites.Bulk
---@field is_upright boolean

---Where one part of the body puts the origin, and the share of that part that was found again.
---@class sprites.Sighting
---@field x number
---@field y number
---@field share number

---The fixed pose, as it is found in one pose of a clip.
---@class sprites.Match
---@field pose sprites.Pose
---@field body sprites.Sighting the whole figure
---@field hips sprites.Sighting
---@field feet sprites.Sighting both at once
---@field left sprites.Sighting the foot on that side of the picture
---@field right sprites.Sighting
---@field footing { x: number } by the middle of all that touches the ground, whatever it shows
---@field middle { x: number } by the middle of the feet, as the scan has them
---@field weight { x: number } by the middle of the whole figure, less smears
---@field balance { x: number } by the middle of its legs
---@field likeness number of the whole, with hips and ankles counting as much again

---@class sprites.Comparison
---@field sizing sprites.Sizing
---@field mirrored boolean
---@field matches sprites.Match[]
---@field same? sprites.Match one that is the fixed pose itself

---In a step.
---@param clip sprites.Measured
---@param place sprites.Placement
---@return sprites.Fixed? nil if the clip shows nothing solid
function compare.fix(clip, place)
  local list = poses.of(clip, nil, place.shifts)
  if #list == 0 then
    return nil
  end
  local height, y = size.mean_height(list), place.y
  if next(clip.pivots) then
    y = ground.by_contact(list, height, clip.manner.is_cycle).at
  end
  return {
    name = clip.name,
    place = { x = place.x, y = y, factor = 1, confidence = 1, evidence = {} },
    pivot_depth = place.y - y,
    list = list,
    pose = list[1],
    height = height,
    bulk = size.bulk(list),
    is_upright = clip.manner.is_upright,
  }
end

---In a step: finds the fixed pose in a few poses of a clip, whose size and facing are known.
---@param fixed { place: sprites.Placement, pose: sprites.Pose }
---@param list sprites.Pose[]
---@param size_ratio number
---@param mirrored boolean
---@param pixel_size? integer
---@return sprites.Match[]
function compare.find_in(fixed, list, size_ratio, mirrored, pixel_size)
  local sample = poses.sample(list, MOST_SAMPLES)
  local settings =
    { size = size_ratio, mirrored = mirrored, precise = pixel_size ~= nil, parts = true }
  local across = mirrored and -size_ratio or size_ratio
  local x, y = fixed.place.x - fixed.pose.dx, fixed.place.y - fixed.pose.dy
  local matches = rm.align.register(fixed.pose.figure, poses.figures(sample), settings)
  for index, match in ipairs(matches) do
    local pose = sample[index]
    for _, part in pairs(match) do
      part.x, part.y = part.x + x * across + pose.dx, part.y + y * size_ratio + pose.dy
    end
    match.pose = pose
    match.middle = { x = pose.feet_x + (fixed.place.x - fixed.pose.feet_x) * across }
    match.likeness = (match.body.share + match.hips.share + match.ankles.share) / 3
  end
  return matches
end

---An action usually begins and ends near the idle, so its ends come first.
---@return sprites.Match?
local function find_same(matches)
  for _, match in ipairs { matches[1], matches[#matches], unpack(matches, 2) } do
    if match.likeness >= compare.SAME_POSE then
      return match
    end
  end
end

---The mean share of a figure that is found again in others.
local function share_found(fixed, others, settings)
  return lists.mean(rm.align.register(fixed, others, settings), function(match)
    return match.body.share
  end)
end

local function faces_away(fixed, list, guess)
  local figure, ends = fixed.pose.figure, poses.figures(poses.sample(list, 2))
  local facing = share_found(figure, ends, { size = guess })
  return facing < compare.SAME_POSE
    and share_found(figure, ends, { size = guess, mirrored = true }) > facing + MIRROR_MARGIN
end

---In a step: finds the clip's facing, then its size, then the fixed pose in a few of its frames.
---@param clip sprites.Measured
---@param list sprites.Pose[] the clip's
---@param fixed sprites.Fixed
---@param pixel_size? integer
---@return sprites.Comparison
function compare.clip(clip, list, fixed, pixel_size)
  local keeps_size = pixel_size or clip.keeps_size
  local guess = keeps_size and 1 or size.guess(fixed.pose, list)
  local mirrored, sizing = faces_away(fixed, list, guess), { size = 1, is_known = true }
  if not keeps_size then
    local is_upright = fixed.is_upright and clip.manner.is_upright
    local hints = { guess = guess, mirrored = mirrored }
    local is_beside_still = #fixed.list == 1 and #list > 1 -- which may be a picture for a menu
    if is_upright and not is_beside_still then
      hints.by_height = size.by_height(size.bulk(list), fixed.bulk)
    end
    sizing = size.find(fixed.pose, list, hints)
  end
  local matches = compare.find_in(fixed, list, sizing.size, mirrored, pixel_size)
  return { sizing = sizing, mirrored = mirrored, matches = matches, same = find_same(matches) }
end

---Where a clip stands if one of its frames is the fixed pose itself.
---@param fixed sprites.Fixed
---@param found sprites.Comparison
---@return sprites.Placement
function compare.place_by_pose(fixed, found)
  local best, ratio = assert(found.same), found.sizing.size
  return {
    x = best.body.x,
    y = best.pose.sole + (fixed.place.y - fixed.pose.sole) * ratio,
    factor = fixed.place.factor / ratio,
    evidence = { ("frame %d is a pose of %s"):format(best.pose.index - 1, fixed.name) },
    confidence = math.min(best.likeness, fixed.place.confidence),
  }
end

return compare
