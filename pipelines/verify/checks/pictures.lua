-- What the frames of a rig's clip show.
local changes = require "pipelines.verify.changes"
local keys = require "pipelines.verify.keys"
local parts = require "pipelines.verify.parts"
local pixels = require "pipelines.verify.pixels"

---@type verify.Check
return function(subject, film, measured)
  local rig, clip = film.take.rig, film.take.rig.clips[1]
  if clip and clip.frames == 0 then
    pixels.empty(subject, "warning")
    pixels.coverage(subject, "warning", parts.steady_coverage(subject, measured.parts))
    changes.pop(subject, "warning", keys.steps(clip, film.poses.times))
    parts.missing(subject, rig.slots, measured.parts)
  end
end
