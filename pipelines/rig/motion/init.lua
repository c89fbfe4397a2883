-- Gives a rig a clip for each 3D motion file beside it. docs/motion-on-drawings.md is its manual.
local find_files = require "pipelines.rig.motion.files"

---In a plan.
---@param source rig.Source whose rig has its meshes; it is changed in place
---@param rig_file rigmill.File
---@param entries atlas.Entry[] its images
---@param options { motion: table|boolean?, scale: number }
return function(source, rig_file, entries, options)
  local settings = type(options.motion) == "table" and options.motion or {}
  ---@cast settings table
  local files = options.motion ~= false and find_files(rig_file, settings.source) or {}
  if #files > 0 or settings.clips then -- most rigs have none, and the rest is much to load
    local wanted = { files = files, settings = settings, scale = options.scale }
    require "pipelines.rig.motion.adding"(source, rig_file, entries, wanted)
  end
end
