-- The scripts of a scene. Each that both need is written for Godot 3, and reworded for Godot 4.
local rm = require "rigmill"

local scripts = {}

local NEW_WORDS = {
  { "\nexport ", "\n@export " },
  { "PoolVector2Array", "PackedVector2Array" },
  { 'connect%("frame_pre_draw", self, "([%w_]+)"%)', 'connect("frame_pre_draw", %1)' },
  { "VisualServer", "RenderingServer" },
  { "extents %* 2 != size", "size != size" },
  { "extents = size / 2", "size = size" },
  { "Geometry%.intersect_polygons_2d", "Geometry2D.intersect_polygons" },
}

---Adds a script to the export's files, the first time that it is asked for.
---@param export godot.Export
---@param name string that of a .gd file beside this one
---@return godot.Literal reference
function scripts.use(export, name)
  local file = export.stem .. (name == "rig" and "" or "." .. name) .. ".gd"
  if not export.files[file] then
    local source = rm.read(("rigmill:pipelines/export/godot/%s.gd"):format(name))
    for _, words in ipairs(export.scene:either({}, NEW_WORDS)) do
      source = source:gsub(words[1], words[2])
    end
    export.files[file] = source
  end
  return export.scene:external("Script", file)
end

return scripts
