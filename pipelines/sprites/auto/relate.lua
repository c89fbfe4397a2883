-- The steps that place the reference, and then each clip against it.
local compare = require "pipelines.sprites.auto.compare"
local ground = require "pipelines.sprites.auto.ground"
local lists = require "pipelines.base.lists"
local parts = require "pipelines.sprites.auto.parts"
local placement = require "pipelines.sprites.placement"
local poses = require "pipelines.sprites.auto.poses"
local rm = require "rigmill"
local shadow = require "pipelines.sprites.auto.shadow"
local size = require "pipelines.sprites.auto.size"

local relate = {}

local function alone(clip, pixel_size)
  local list, shifts = poses.of(clip)
  if #list == 0 then
    return placement.by_means(clip, clip)
  end
  local is_cycle, stamp = clip.manner.is_cycle, shadow.of(list)
  local x = stamp and stamp.x
    or is_cycle and lists.median(lists.pluck(list, "feet_x"))
    or list[1].feet_x
  local line = ground.by_contact(list, size.mean_height(list), is_cycle)
  local place = { x = x, y = line.at, factor = 1, shifts = shifts, confidence = 1 }
  place.evidence = { "reference", line.evidence }
  return poses.snap(place, list[1], pixel_size)
end

local function to_reference(clip, fixed, pixel_size)
  local list, shifts = poses.of(clip, fixed and fixed.pose.figure)
  if not fixed or #list == 0 then
    local place = alone(clip, pixel_size)
    place.evidence, place.confidence = { "nothing solid to compare" }, 0
    return place
  end
  local found = compare.clip(clip, list, fixed, pixel_size)
  -- A cycle passes through poses near the idle's at any point of its sway, and in the air.
  local is_same_pose = found.same and not clip.manner.is_cycle
  local place = is_same_pose and compare.place_by_pose(fixed, found)
    or parts.place(clip, list, fixed, found, pixel_size)
  place.y = place.y + fixed.pivot_depth / place.factor
  place.shifts, place.mirrored = shifts, found.mirrored or nil
  place.may_be_redrawn = found.sizing.may_be_redrawn
  if found.sizing.evidence then
    table.insert(place.evidence, found.sizing.evidence)
  end
  if found.mirrored then
    table.insert(place.evidence, "mirrored")
  end
  return poses.snap(place, list[1], pixel_size)
end

---(clip, pixel_size): a sprites.Placement.
relate.alone = rm.step("sprites.stand", alone, "Finds where the reference stands.")

---(clip, its placement): a sprites.Fixed.
relate.fix =
  rm.step("sprites.fix", compare.fix, "Prepares a placed clip for others to be compared with.")

---(clip, the fixed reference, pixel_size): a sprites.Placement.
relate.to_reference = rm.step("sprites.register", to_reference, "Places a clip by the reference.")

return relate
