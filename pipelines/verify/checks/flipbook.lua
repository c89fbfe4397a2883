-- Drawn frames squash, smear and hold on purpose, so most of what the pixel pass sees is no fault.
local changes = require "pipelines.verify.changes"
local figure = require "pipelines.verify.figure"
local pixels = require "pipelines.verify.pixels"

---@type verify.Check
return function(subject, film)
  local clip = film.take.rig.clips[1]
  if not clip or clip.frames == 0 then
    return
  end
  pixels.empty(subject, "warning")
  figure(subject)
  if subject.settings.every then
    pixels.coverage(subject, "note")
    changes.pop(subject, "note")
  end
  changes.stall(subject, "note", not subject.settings.every)
end
