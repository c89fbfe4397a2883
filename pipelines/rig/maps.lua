-- Gives a rig's images the maps that lie beside their files, or beside the sheets that they came from.
local companions = require "pipelines.art.companions"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local sheet_maps = require "pipelines.art.sheet_maps"

local function folder_of(file)
  return file.path:match "^.*/" or ""
end

---@return table<string, art.Companion>
local function find(file, pictures)
  local folders, is_art = { folder_of(file) }, {}
  local is_listed = lists.set(folders)
  for _, picture in ipairs(pictures) do
    local folder = picture.file and folder_of(picture.file)
    if folder then
      is_art[picture.file.path] = true
    end
    if folder and not is_listed[folder] then
      is_listed[folder] = true
      table.insert(folders, folder)
    end
  end
  return companions.beside(folders, is_art), is_art
end

local function piece_of(picture)
  return rm.get(rm.image.trim(picture.picture))
end

---@param loose rig.Picture[] those that have no file
---@param companion art.Companion
local function add_from_sheet(loose, companion)
  local cut = sheet_maps.cut(companion.twin, companion.files, lists.map(loose, piece_of))
  for index, sources in ipairs(rm.get(cut)) do
    loose[index].maps = loose[index].maps or sources or nil
  end
end

---In a plan: sets each picture's `maps`.
---@param file rigmill.File the rig's
---@param pictures rig.Picture[]
return function(file, pictures)
  local found, is_art = find(file, pictures)
  local loose = {}
  for _, picture in ipairs(pictures) do
    if not picture.file then
      table.insert(loose, picture)
    elseif found[picture.file.path] then
      picture.maps = companions.whole_files(found[picture.file.path])
    end
  end
  for path, companion in pairs(#loose > 0 and found or {}) do
    if not is_art[path] then
      add_from_sheet(loose, companion)
    end
  end
end
