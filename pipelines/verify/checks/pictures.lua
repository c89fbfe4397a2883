-- What the frames of a rig's clip show.
local changes = require "pipelines.verify.changes"
local effects = require "pipelines.verify.effects"
local keys = require "pipelines.verify.keys"
local parts = require "pipelines.verify.parts"
local pixels = require "pipelines.verify.pixels"

---@type verify.Check
return function(subject, film, measured)
  local rig, clip = film.take.rig, film.take.rig.clips[1]
  if clip and clip.frames == 0 then
    pixels.empty(subject, "warning")
    local meant = keys.steps(clip, film.poses.times)
    local steady = parts.steady_coverage(subject, rig.slots, measured.parts)
    pixels.coverage(subject, "warning", { steady = steady, meant = meant })
    changes.pop(
      subject,
      "warning",
      { meant = meant, effects = effects.pixels(rig.slots, measured.parts) }
    )
    parts.missing(subject, rig.slots, measured.parts)
  end
end
