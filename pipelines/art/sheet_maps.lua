-- Cuts the maps of a sheet where its pictures were cut. Each picture is found again by its pixels, so
-- this serves grids, loose figures and every format of atlas alike.
local lists = require "pipelines.base.lists"
local maps = require "pipelines.atlas.maps"
local rm = require "rigmill"

local sheet_maps = {}

---@class art.Sought: art.Piece
---@field x? integer where on the sheet its image is expected
---@field y? integer

---The ways in which a sheet may hold a picture, the usual first.
local STORAGES = {
  { turn = 0 },
  { turn = 90 },
  { turn = 270 },
  { turn = 180 },
  { turn = 0, is_mirrored = true },
  { turn = 180, is_mirrored = true },
}

local function area_of(image)
  return image.width * image.height
end

---A small picture may match a part of a large one, so the large claim their places first.
local function largest_first(pictures)
  local order = {}
  for index, picture in ipairs(pictures) do
    if picture.image then
      table.insert(order, index)
    end
  end
  table.sort(order, function(one, other)
    local lead = area_of(pictures[one].image) - area_of(pictures[other].image)
    return lead > 0 or lead == 0 and one < other
  end)
  return order
end

---@param picture art.Sought
local function ways_of(picture)
  local ways = lists.map(picture.x and { STORAGES[1] } or STORAGES, function(storage)
    local image = storage.is_mirrored and rm.image.flip(picture.image) or picture.image
    return rm.image.rotate(image, storage.turn)
  end)
  return { ways = ways, x = picture.x, y = picture.y }
end

---@return table<integer, table> places by picture
local function locate(sheet, pictures)
  local places, order = {}, largest_first(pictures)
  local sought = lists.map(order, function(index)
    return ways_of(pictures[index])
  end)
  for at, place in ipairs(rm.maps.locate(sheet, sought)) do
    if place then
      place.image, place.storage = sought[at].ways[place.way], STORAGES[place.way]
      places[order[at]] = place
    end
  end
  return places
end

---Only where equal pictures have unequal maps does it matter which place is whose.
local function note_rivals(file, pictures, places, found)
  local first_maps = {}
  for index, place in pairs(places) do
    local key, own = rm.hash(pictures[index].image), {}
    for kind, source in pairs(found[index]) do
      own[kind] = rm.maps.fit(source.piece.image, pictures[index].image, kind == "normal")
    end
    if first_maps[key] and first_maps[key] ~= rm.hash(own) then
      local message = "it holds equal pictures with unequal maps, which they take in reading order"
      return rm.finding { severity = "note", code = "map", file = file, message = message }
    end
    first_maps[key] = first_maps[key] or place.has_rival and rm.hash(own) or nil
  end
end

local function cut_out(map, kind, place)
  local image = rm.image.crop(map, place.x, place.y, place.image.width, place.image.height)
  image = rm.image.rotate(image, -place.storage.turn)
  if not place.storage.is_mirrored then
    return image
  end
  return rm.image.flip(kind == "normal" and rm.maps.invert(image, "x") or image)
end

---For each picture, its maps; or false if it is blank or not on this sheet.
---@type fun(sheet: rigmill.File, files: table<atlas.MapKind, rigmill.File>, pictures: art.Sought[]): rigmill.Future
sheet_maps.cut = rm.step("art.sheet_maps", function(file, files, pictures)
  local sheet, decoded, found = rm.image.decode(file), {}, {}
  for kind, map in pairs(files) do
    decoded[kind] = maps.decode(map, sheet)
  end
  local places = locate(sheet, pictures)
  for index, picture in ipairs(pictures) do
    found[index] = places[index] and {} or false
    for kind, map in pairs(places[index] and decoded or {}) do
      local image = cut_out(map, kind, places[index])
      found[index][kind] = { piece = { image = image, left = picture.left, top = picture.top } }
    end
  end
  note_rivals(file, pictures, places, found)
  return found
end, "Cuts the maps of a sheet where its pictures lie.") --[[@as function]]

return sheet_maps
