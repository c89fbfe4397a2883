-- Gives each frame the maps that lie beside its file.
local whole_files = require("pipelines.art.companions").whole_files
local lists = require "pipelines.base.lists"
local readers = require "pipelines.art.readers"
local rm = require "rigmill"
local sheet_maps = require "pipelines.art.sheet_maps"

---On a grid, a picture is expected in its cell, which tells equal ones apart.
---@param reel sheets.Reel
---@return art.Sought
local function sought_of(reel, picture)
  local sought = { image = picture.image, left = picture.left, top = picture.top }
  local grid, column, row = reel.grid, picture.column, picture.row
  if picture.image and grid and grid.lefts then
    if reel.is_column then
      column, row = row, column
    end
    sought.x, sought.y = grid.lefts[column] + picture.left, grid.tops[row] + picture.top
  end
  return sought
end

local function add_from_sheet(found, reel, companion)
  local sought = lists.map(reel.frames, function(picture)
    return sought_of(reel, picture)
  end)
  for place, cut in ipairs(rm.get(sheet_maps.cut(companion.twin, companion.files, sought))) do
    found[place] = found[place] or cut or nil
  end
end

---Of an animation or a layered file, a map is another such file, with a frame for each.
local function add_from_reel(found, container, kind, file, options)
  local reel = container.reel
  local other = rm.get(readers.open(file, options, readers.is_image(file) and "apng" or nil).reel)
  if #other.frames ~= #reel.frames or other.width ~= reel.width or other.height ~= reel.height then
    local MESSAGE = "it has not the frames and the size of %s, so it is left out; save both alike"
    return rm.finding { code = "map", file = file, message = MESSAGE:format(container.file.name) }
  end
  for place, picture in ipairs(other.frames) do
    found[place] = found[place] or {}
    local piece = { image = picture.image, left = picture.left or 0, top = picture.top or 0 }
    found[place][kind] = { piece = piece }
  end
end

---A picture that was resized, or put together from layers, is on no sheet as it is.
local function warn_of_lost(container, found)
  for place, picture in ipairs(container.reel.frames) do
    if picture.image and not found[place] then
      local message = "some of its frames were changed as they were read, so its maps cannot be "
        .. "cut for them; set steady=false, or pack every sheet at one scale and with layers merged"
      return rm.finding { code = "map", file = container.file, message = message }
    end
  end
end

---@param container art.Container
---@return table<integer, atlas.MapSources> by place in its reel
local function maps_of(container, companions, options)
  local found, reel, cut_count = {}, container.reel, 0
  local paths = reel.sheets or { container.file.path }
  for _, path in ipairs(paths) do
    local companion = companions[path]
    local is_sheet = container.kind ~= "animation"
      and companion
      and readers.is_image(companion.twin)
    if is_sheet then
      add_from_sheet(found, reel, companion)
      cut_count = cut_count + 1
    end
    for kind, file in pairs(companion and not is_sheet and companion.files or {}) do
      if file.extension == container.file.extension then
        add_from_reel(found, container, kind, file, options)
      end
    end
  end
  if cut_count > 0 and cut_count == #paths then
    warn_of_lost(container, found)
  end
  return found
end

---Two pictures of one file may share a label, but then not their pixels too.
local function key_of(label, image)
  return label .. "\0" .. rm.hash(image)
end

---@return table<string, atlas.MapSources> by key_of
local function keyed_maps(container, companions, options)
  local keyed = {}
  for place, sources in pairs(maps_of(container, companions, options)) do
    local picture = container.reel.frames[place]
    if picture.image then
      keyed[key_of(tostring(picture.label or place - 1):match "[^#]*$", picture.image)] = sources
    end
  end
  return keyed
end

---In a plan: sets each frame's `maps`.
---@param runs art.Run[]
---@param companions table<string, art.Companion> by the path of the art
---@param options table
return function(runs, companions, options)
  local keyed = {}
  for _, run in ipairs(next(companions) and runs or {}) do
    local container = run.container
    if container and not keyed[container] then
      keyed[container] = keyed_maps(container, companions, options)
    end
    for _, frame in ipairs(run.frames) do
      if frame.source then
        frame.maps = companions[frame.file] and whole_files(companions[frame.file])
      elseif container and frame.piece.image and next(keyed[container]) then
        frame.maps = keyed[container][key_of(frame.name:match "[^#]*$", frame.piece.image)]
      end
    end
  end
end
