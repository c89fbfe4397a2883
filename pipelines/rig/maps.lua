-- Gives a rig's images the maps that lie beside their files, or beside the drawings and sheets that
-- they came from.
local lists = require "pipelines.base.lists"
local maps = require "pipelines.atlas.maps"
local rm = require "rigmill"
local sheet_maps = require "pipelines.art.sheet_maps"
local vocabulary = require "pipelines.base.vocabulary"

-- A part that has less than this in common with a drawing did not come from it.
local LEAST_SHARE = 0.05

local function folder_of(file)
  return file.path:match "^.*/" or ""
end

---A part with no file may have come from any image under the rig's folder.
---@return rigmill.File[]
local function files_near(file, pictures)
  local patterns, files, seen = {}, {}, {}
  for _, picture in ipairs(pictures) do
    for _, tail in ipairs(picture.file and { "*", "*/*" } or { "**/*" }) do
      patterns[rm.escape(folder_of(picture.file or file)) .. tail] = true
    end
  end
  for pattern in pairs(patterns) do
    for _, found in ipairs(rm.glob(pattern)) do
      if not seen[found.path] then
        seen[found.path] = true
        table.insert(files, found)
      end
    end
  end
  return files
end

local function may_be_map(file)
  return vocabulary.says(file.path, "map")
end

---What a rig file names is no map: "head_e.png" may face east, and "hero_mask.png" cut the drawing.
---@return table<string, true> paths
local function named_in(file, suspects)
  local text, named = file.extension == "lua" and rm.read(file) or "", {}
  for _, suspect in ipairs(suspects) do
    named[suspect.path] = text:find(suspect.path:sub(#folder_of(file) + 1), 1, true) and true
  end
  return named
end

---For each part and kind, what a drawing's map has for it; or false.
local in_drawing = rm.step("rig.drawing_maps", function(companion, parts)
  local drawing, found = rm.image.decode(companion.twin), {}
  local whole = { image = drawing, left = 0, top = 0 }
  for kind, file in pairs(companion.files) do
    local map = maps.fit(kind, { file = file }, whole, drawing)
    for index, part in ipairs(parts) do
      local taken = rm.maps.where_alike(map, drawing, part)
      found[index] = found[index] or {}
      found[index][kind] = taken.share >= LEAST_SHARE and taken or nil
    end
  end
  return found
end, "Takes the maps of a drawing for the parts that were cut from it.")

---What a part hides of another comes from a second drawing. The one that has most of it wins.
local merged = rm.step("rig.merge_maps", function(layers, left, top)
  local image = rm.image.new(layers[1].image.width, layers[1].image.height)
  for _, layer in ipairs(layers) do
    image:paste(layer.image, 0, 0, "over")
  end
  return { piece = { image = image, left = left, top = top } }
end, "Lays the maps that several drawings have for one part over each other.")

local function add_by_share(layers, layer)
  local place = #layers + 1
  while place > 1 and layers[place - 1].share > layer.share do
    place = place - 1
  end
  table.insert(layers, place, layer)
  return layers
end

---@param parts { picture: rig.SuppliedPart, piece: atlas.Piece }[] with a place on the drawing
---@param drawings art.Companion[]
local function add_from_drawings(parts, drawings)
  local placed = lists.map(parts, function(part)
    local piece, at, pivot = part.piece, assert(part.picture.at), part.picture.pivot or { 0, 0 }
    local left, top = math.floor(at[1] - pivot[1]), math.floor(at[2] - pivot[2])
    return { image = piece.image, left = left + piece.left, top = top + piece.top }
  end)
  local found = rm.get(lists.map(#parts > 0 and drawings or {}, function(companion)
    return in_drawing(companion, placed)
  end))
  for index, part in ipairs(parts) do
    local layers = {}
    for _, of_drawing in ipairs(found) do
      for kind, layer in pairs(of_drawing[index]) do
        layers[kind] = add_by_share(layers[kind] or {}, layer)
      end
    end
    for kind, list in pairs(layers) do
      part.picture.maps = part.picture.maps or {}
      part.picture.maps[kind] = merged(list, part.piece.left, part.piece.top)
    end
  end
end

local function add_from_sheets(parts, sheets)
  for _, companion in ipairs(#parts > 0 and sheets or {}) do
    local cut = sheet_maps.cut(companion.twin, companion.files, lists.pluck(parts, "piece"))
    for index, sources in ipairs(rm.get(cut)) do
      parts[index].picture.maps = parts[index].picture.maps or sources or nil
    end
  end
end

---@param pictures rig.Picture[]
---@param sheets art.Companion[]
local function add_to_fileless(pictures, sheets)
  local parts = {}
  for _, picture in ipairs(pictures) do
    local piece = not picture.file and rm.get(rm.image.trim(picture.picture))
    if piece and piece.image then
      table.insert(parts, { picture = picture, piece = piece })
    end
  end
  local function is_placed(part)
    return part.picture.at
  end
  local function lacks_maps(part)
    return not part.picture.maps
  end
  add_from_drawings(lists.filter(parts, is_placed), sheets)
  add_from_sheets(lists.filter(parts, lacks_maps), sheets)
end

---In a plan: sets each picture's `maps`.
---@param file rigmill.File the rig's
---@param pictures rig.Picture[]
return function(file, pictures)
  local files, is_own = files_near(file, pictures), {}
  local suspects = lists.filter(files, may_be_map)
  if #suspects == 0 then
    return -- most rigs need not pay for loading the readers of art
  end
  local companions, is_art = require "pipelines.art.companions", named_in(file, suspects)
  for _, own in ipairs(lists.pluck(pictures, "file")) do
    if own then
      is_own[own.path], is_art[own.path] = true, true
    end
  end
  local found, sheets = companions.among(files, is_art), {}
  for _, picture in ipairs(pictures) do
    local companion = picture.file and found[picture.file.path]
    picture.maps = companion and companions.whole_files(companion)
  end
  for path, companion in pairs(found) do
    if not is_own[path] then
      table.insert(sheets, companion)
    end
  end
  if #sheets > 0 then
    add_to_fileless(pictures, sheets)
  end
end
