-- A layered file is a rig by itself when it is the only art in its folder.
local PLUGINS = require("pipelines.layers.document").PLUGINS
local readers = require "pipelines.art.readers"
local rm = require "rigmill"

---Its own export, such as hero.png beside hero.psd, does not count as other art.
---@param folder string as a pattern: empty, or ending in a slash
---@return rigmill.File?
return function(folder)
  local layered, stems, stem_count = {}, {}, 0
  for _, file in ipairs(rm.glob(folder .. "**/*")) do
    local kind = readers.kind_of(file)
    if kind and kind ~= "atlas" and not stems[file.stem] then
      stems[file.stem], stem_count = true, stem_count + 1
    end
    layered[#layered + 1] = PLUGINS[file.extension] and file or nil
  end
  return #layered == 1 and stem_count == 1 and layered[1] or nil
end
