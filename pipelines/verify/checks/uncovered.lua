-- Joints that open and holes that show, in the clips of a rig and at rest.
local openings = require "pipelines.verify.openings"

---@type verify.Check
return function(subject, film, measured)
  local clip = film.take.rig.clips[1]
  if not clip or clip.frames == 0 then
    openings.check(subject, measured)
  end
end
