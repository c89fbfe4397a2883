-- The steps that place one clip, on its own or against another that is already placed.
local compare = require "pipelines.sprites.auto.compare"
local ground = require "pipelines.sprites.auto.ground"
local mean = require "pipelines.sprites.mean"
local names = require "pipelines.sprites.names"
local parts = require "pipelines.sprites.auto.parts"
local placement = require "pipelines.sprites.placement"
local poses = require "pipelines.sprites.auto.poses"
local rm = require "rigmill"
local size = require "pipelines.sprites.auto.size"

local relate = {}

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
---@param found sprites.Comparison
---@return sprites.Placement
local function by_pose(fixed, found)
  local best, ratio = found.best, found.sizing.size
  return {
    x = best.x,
    y = best.pose.sole + (fixed.place.y - fixed.pose.sole) * ratio,
    factor = fixed.place.factor / ratio,
    evidence = { ("frame %d is a pose of %s"):format(best.pose.index - 1, fixed.name) },
    confidence = math.min(best.likeness, fixed.place.confidence),
  }
end

---@return sprites.Fixed? nil if the clip shows nothing solid
local function fix(clip, place)
  local list = poses.of(clip, nil, place.shifts)
  if #list == 0 then
    return nil
  end
  return {
    name = clip.name,
    place = place,
    list = list,
    pose = list[1],
    height = size.mean_height(list),
    is_upright = names.is_upright(clip.name),
  }
end

local function alone(clip, pixel_size)
  local list, shifts = poses.of(clip)
  if #list == 0 then
    return placement.by_means(clip, clip)
  end
  local is_cycle, shadow = names.is_cycle(clip.name), ground.shadow(list)
  local x = shadow and shadow.x or is_cycle and mean.of_field(list, "feet_x") or list[1].feet_x
  local y, evidence = ground.by_contact(list, size.mean_height(list), is_cycle)
  local place = { x = x, y = y, factor = 1, shifts = shifts, confidence = 1 }
  place.evidence = { "reference", evidence }
  return snap(place, list[1], pixel_size)
end

local function to_reference(clip, fixed, pixel_size)
  local list, shifts = poses.of(clip, fixed and fixed.pose.figure)
  if not fixed or #list == 0 then
    local place = alone(clip, pixel_size)
    place.evidence, place.confidence = { "nothing solid to compare" }, 0
    return place
  end
  local found = compare.clip(clip, list, fixed, pixel_size)
  -- A walk passes through poses near the idle's, at any point of its sway.
  local is_same_pose = found.best.likeness >= compare.SAME_POSE and not names.is_upright(clip.name)
  local place = is_same_pose and by_pose(fixed, found)
    or parts.place(clip, list, fixed, found, pixel_size)
  place.shifts, place.mirrored = shifts, found.mirrored or nil
  place.evidence[#place.evidence + 1] = found.sizing.evidence
  place.evidence[#place.evidence + 1] = found.mirrored and "mirrored" or nil
  return snap(place, list[1], pixel_size)
end

local function by_shared_pose(clip, donor, donor_place, pixel_size)
  local ours = poses.end_figures(clip)
  for which, theirs in ipairs(poses.end_figures(donor)) do
    if compare.might_be_same(theirs, ours) then
      local fixed = fix(donor, donor_place) --[[@as sprites.Fixed]]
      local list, shifts = poses.of(clip, fixed.pose.figure)
      fixed.pose, fixed.is_upright = poses.sample(fixed.list, 2)[which], false
      local found = compare.clip(clip, poses.sample(list, 2), fixed, pixel_size)
      if found.best.likeness >= compare.SAME_POSE then
        local place = by_pose(fixed, found)
        place.shifts = shifts
        place.mirrored = found.mirrored ~= (donor_place.mirrored or false) or nil
        return snap(place, list[1], pixel_size)
      end
    end
  end
end

---(clip, pixel_size): a sprites.Placement.
relate.alone = rm.step("sprites.stand", alone, "Finds where the reference stands.")

---(clip, its placement): a sprites.Fixed.
relate.fix = rm.step("sprites.fix", fix, "Prepares a placed clip for others to be compared with.")

---(clip, the fixed reference, pixel_size): a sprites.Placement.
relate.to_reference = rm.step("sprites.register", to_reference, "Places a clip by the reference.")

---(clip, a placed clip, its placement, pixel_size): the same, if they share a first or last pose.
relate.by_shared_pose = rm.step("sprites.chain", by_shared_pose, "Places a clip by another's pose.")

return relate
