-- Which way a clip with a stride carries its figure. A stride has no sign, but a planted foot moves
-- back at the speed of the ground.
local curves = require "pipelines.pack.curves"
local matrix = require "pipelines.pack.matrix"
local pack = require "pipelines.pack"
local rm = require "rigmill"

local IN_STEP = 0.4 -- how far a planted foot's speed may be from the ground's, as a share of it
local LOW = 0.1 -- and its height from the ground, in strides
local LEAST_SHARE = 0.15 -- of the clip, by which one way must lead

---The share of the clip for which the ground under a bone, carried along by it, keeps pace with a
---ground that goes left; less the share for one that goes right.
local function lead_of(poses, index, at_rest, stride)
  local inward, step, lead = matrix.invert(at_rest), stride / (#poses - 1), 0
  if not inward then
    return 0
  end
  local sole_x, sole_y = matrix.apply(inward, at_rest[5], 0)
  for sample = 2, #poses do
    local before = matrix.apply(poses[sample - 1].bones[index].matrix, sole_x, sole_y)
    local x, y = matrix.apply(poses[sample].bones[index].matrix, sole_x, sole_y)
    if math.abs(y) < LOW * stride and math.abs(math.abs(x - before) - step) < IN_STEP * step then
      lead = lead + (x < before and 1 or -1)
    end
  end
  return lead / (#poses - 1)
end

---In a step.
---@param skeleton rig.Frame
---@param clip pack.Clip with a stride, a duration, and tracks of bones alone
---@return integer? way 1 for the right, -1 for the left; none if no foot tells
return function(skeleton, clip)
  local moves = { name = clip.name, duration = clip.duration, tracks = clip.tracks }
  local packed, times =
    pack.for_posing(pack.of_bones(skeleton.bones, moves)), curves.sample_times(clip.duration)
  local poses, best = rm.pack.poses(packed, times, { clip = clip.name }), 0
  for index, bone in ipairs(#times > 1 and skeleton.bones or {}) do
    local lead = lead_of(poses, index, skeleton.world[bone.name], clip.stride)
    if math.abs(lead) > math.abs(best) then
      best = lead
    end
  end
  if math.abs(best) >= LEAST_SHARE then
    return best > 0 and 1 or -1
  end
end
