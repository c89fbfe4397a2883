-- Photoshop, OpenRaster and Krita files, each of which is one frame. Beside other art they are
-- most often its sources, on canvases of their own, so they are used only where they stand alone.
local readers = require "pipelines.art.readers"
local reels = require "pipelines.art.reels"
local rm = require "rigmill"
local runs = require "pipelines.art.runs"

local paintings = {}

local kind_of = readers.kind_of

---@param files rigmill.File[] of known formats
---@param source art.Source
---@return rigmill.File[] paintings to use
---@return rigmill.File[] others less the exports of those
function paintings.separate(files, source)
  local by_stem, stand_alone = {}, true
  for _, file in ipairs(files) do
    by_stem[file.stem] = kind_of(file) == "painting" and file or by_stem[file.stem]
  end
  for _, file in ipairs(files) do
    stand_alone = stand_alone and (by_stem[file.stem] or kind_of(file) == "atlas")
  end
  local used, others = {}, {}
  for _, file in ipairs(files) do
    local original, is_included = by_stem[file.stem], source.included[file.path]
    local is_export = original and (stand_alone or source.included[original.path])
    if kind_of(file) == "painting" and (stand_alone or is_included) then
      table.insert(used, file)
    elseif kind_of(file) == "painting" then
      source:set_aside(file, "taken to be a source of the other art")
    elseif is_export and not is_included then
      source:set_aside(file, "taken to be an export of " .. original.name)
    else
      table.insert(others, file)
    end
  end
  return used, others
end

---Groups them by their names, as plain images are.
---@param files rigmill.File[]
---@param source art.Source
---@param options table
---@return art.Run[]
function paintings.runs(files, source, options)
  local containers, entries = {}, {}
  for index, file in ipairs(files) do
    containers[index] = readers.open(file, options)
  end
  for index, container in ipairs(rm.get(containers)) do
    local file = container.file
    local frame = reels.frames(container, file.name)[1]
    frame.name = source:relative(file):match "^(.*)%."
    entries[index] = { folder = source:folder_of(file), stem = file.stem, frame = frame }
  end
  return runs.gather(entries)
end

return paintings
