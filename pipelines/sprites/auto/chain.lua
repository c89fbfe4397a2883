-- The step that places a clip against another than the reference, where their ends meet.
local compare = require "pipelines.sprites.auto.compare"
local poses = require "pipelines.sprites.auto.poses"
local rm = require "rigmill"
local size = require "pipelines.sprites.auto.size"

local chain = {}

local MIGHT_BE_SAME = 0.7 -- the share of a figure that a quick look finds in the same drawing

local function fits_roughly(fixed, other)
  local ratio = size.within_reason((other.bottom - other.top) / (fixed.bottom - fixed.top))
  for _, mirrored in ipairs { false, true } do
    local settings = { size = ratio, mirrored = mirrored }
    if rm.align.register(fixed, { other }, settings)[1].body.share >= MIGHT_BE_SAME then
      return true
    end
  end
  return false
end

---A quick look at whether a figure might be among others, at any size and either way round.
---@param fixed sprites.Figure
---@param others sprites.Figure[]
---@return boolean
local function might_be_same(fixed, others)
  for _, other in ipairs(others) do
    if poses.have_one_shape(fixed, other) and fits_roughly(fixed, other) then
      return true
    end
  end
  return false
end

local function by_shared_pose(clip, donor, donor_place, pixel_size)
  local ours = poses.end_figures(clip)
  for which, theirs in ipairs(poses.end_figures(donor)) do
    if might_be_same(theirs, ours) then
      local fixed = compare.fix(donor, donor_place) --[[@as sprites.Fixed]]
      local list, shifts = poses.of(clip, fixed.pose.figure)
      fixed.pose, fixed.is_upright = poses.sample(fixed.list, 2)[which], false
      local found = compare.clip(clip, poses.sample(list, 2), fixed, pixel_size)
      if found.same then
        local place = compare.place_by_pose(fixed, found)
        place.shifts = shifts
        place.mirrored = found.mirrored ~= (donor_place.mirrored or false) or nil
        place.evidence[2] = place.mirrored and "mirrored" or nil
        return poses.snap(place, list[1], pixel_size)
      end
    end
  end
end

---(clip, a placed clip, its placement, pixel_size): a sprites.Placement, if the two share a first or
---last pose.
chain.by_shared_pose = rm.step("sprites.chain", by_shared_pose, "Places a clip by another's pose.")

return chain
