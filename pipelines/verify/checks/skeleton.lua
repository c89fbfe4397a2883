-- Bones that jolt, or that move nothing. All takes of a clip share them, so only its first is looked at.
local joints = require "pipelines.verify.joints"
local keys = require "pipelines.verify.keys"
local parts = require "pipelines.verify.parts"
local rm = require "rigmill"
local size_of = require "pipelines.verify.size"

-- No jump of a bone or a part is reported below this, whatever the character's size.
local LEAST_SHIFT_PIXELS = 1.5

local function never_changes(subject)
  for _, frame in ipairs(subject.frames) do
    if frame.change > subject.settings.stall then
      return false
    end
  end
  return subject.count > 1 and subject.frames[1].shown
end

---@type verify.Check
return function(subject, film, measured)
  if not measured.paths then
    return
  end
  local rig, times = film.take.rig, film.poses.times
  local size = size_of(film.pack, film.poses) or 0
  local least_shift = math.max(subject.settings.joint_shift * size, LEAST_SHIFT_PIXELS)
  local rest_pose = { skin = film.poses.skin, variant = film.poses.variant, times = { 0 } }
  joints.check(subject, {
    rig = rig,
    paths = measured.paths,
    rest = rm.verify.motion(film.pack, rest_pose),
    counts = measured.parts,
    meant = keys.steps(rig.clips[1], times),
    least_shift = least_shift,
    fps = 1 / (times[2] or 1),
  })
  parts.handovers(subject, film, least_shift)
  if keys.move_bones(rig.clips[1]) and never_changes(subject) then
    local message = "the clip moves bones, yet nothing that shows moves; see which bones it keys"
    local limit = subject.settings.stall
    subject:report(2, { code = "stall", message = message, value = 0, threshold = limit })
  end
end
