-- Maps tell a shader about a picture: where it faces, what glows, and what takes a team's colour.
-- On their way to a page they carry their picture's alpha, so both are scaled and drawn alike.
-- docs/textures.md is the manual.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local maps = {}

---@alias atlas.MapKind "normal"|"emission"|"mask"

---A map as it was found: a file that covers its picture's canvas, or a piece of that canvas.
---@class atlas.MapSource
---@field file? rigmill.File
---@field piece? atlas.Piece

---@alias atlas.MapSources table<atlas.MapKind, atlas.MapSource>

---Each has its corner at that of the box around what shows of its picture.
---@alias atlas.Maps table<atlas.MapKind, rigmill.Image>

---@type atlas.MapKind[]
maps.KINDS = { "normal", "emission", "mask" }

---What follows a picture's name in that of its map.
maps.ENDINGS = { normal = "_n", emission = "_e", mask = "_mask" }

---What a page has where no map lies. Pages are opaque, as engines multiply colours by alpha.
maps.BACKDROPS = { normal = { 128, 128, 255 }, emission = { 0, 0, 0 }, mask = { 0, 0, 0 } }

---@type rigmill.Option
maps.OPTION = {
  type = "boolean|table",
  default = true,
  summary = "Whether and how to use the normal, emission and mask maps that lie beside the art.",
  fields = {
    green = {
      type = "string",
      choices = { "up", "down" },
      summary = "Where green points in the art's normal maps: up (OpenGL, the default) or down.",
    },
  },
}

---@param option? boolean|table as maps.OPTION describes
---@return boolean
function maps.is_green_down(option)
  return type(option) == "table" and option.green == "down"
end

---In a step. A map may be drawn larger or smaller than its picture, but in no other shape.
---@param file rigmill.File
---@param size { width: integer, height: integer } the picture's
---@return rigmill.Image? image of that size
function maps.decode(file, size)
  local image = rm.image.decode(file)
  if image.width == size.width and image.height == size.height then
    return image
  end
  local skew = math.abs(image.width * size.height - image.height * size.width)
  if skew < math.max(size.width, size.height) then
    return rm.image.scale(image, nil, { width = size.width, height = size.height })
  end
  local MESSAGE = "it is %dx%d, but the picture that it maps is %dx%d, so it is left out; "
    .. "save both on one canvas"
  local message = MESSAGE:format(image.width, image.height, size.width, size.height)
  rm.finding { code = "map", file = file, message = message }
end

---In a step: a map with the box and the alpha of its picture.
---@param kind atlas.MapKind
---@param source? atlas.MapSource without one, the map is flat or black
---@param piece atlas.Piece not blank
---@param canvas { width: integer, height: integer }
---@return rigmill.Image
function maps.fit(kind, source, piece, canvas)
  local map = source and (source.piece or maps.decode(source.file, canvas))
  return rm.maps.fit(map or { left = 0, top = 0 }, piece, kind == "normal")
end

---How a picture came to its final size.
---@class atlas.Journey
---@field canvas { width: integer, height: integer } as it was drawn
---@field before atlas.Piece of that canvas
---@field scale number
---@field filter "area"|"nearest"
---@field after atlas.Piece trimmed, and placed on the scaled canvas
---@field is_green_down? boolean

---@param journey atlas.Journey
local function follow(kind, source, journey)
  local before, is_normal = journey.before, kind == "normal"
  local map = { left = before.left, top = before.top }
  map.image = maps.fit(kind, source, before, journey.canvas)
  if is_normal and journey.is_green_down then
    map.image = rm.maps.invert(map.image, "y")
  end
  if journey.scale ~= 1 then
    map = rm.image.scale(map, journey.scale, { filter = journey.filter })
  end
  local image = rm.maps.fit(map, journey.after, is_normal)
  local is_mixed = journey.scale ~= 1 and journey.filter == "area"
  return is_normal and is_mixed and rm.maps.normalise(image) or image
end

---In a step: takes a picture's maps the same way.
---@param sources atlas.MapSources
---@param journey atlas.Journey
---@return atlas.Maps
function maps.follow(sources, journey)
  local followed = {}
  for kind, source in pairs(journey.before.image and journey.after.image and sources or {}) do
    followed[kind] = follow(kind, source, journey)
  end
  return followed
end

---@type fun(image: rigmill.Image, own: atlas.Maps, kinds: table<atlas.MapKind, true>): atlas.Maps
local stored_with = rm.step("atlas.maps", function(image, own, kinds)
  local box, stored = image:box() or { 0, 0 }, {}
  for kind in pairs(kinds) do
    local map = { image = own[kind], left = box[1], top = box[2] }
    stored[kind] = rm.maps.fit(map, image, kind == "normal")
  end
  return stored
end, "Fits an image's maps to what is stored of it.") --[[@as function]]

local function note_flat(names)
  if #names > 0 then
    local MESSAGE = "images that have no normal map are lit as flat: %s; save a NAME_n.png for each"
    local message = MESSAGE:format(lists.some_of(names))
    rm.finding { severity = "note", code = "map", message = message }
  end
end

---In a plan. If any entry has a map of a kind, every piece that is not blank gets one.
---@param entries atlas.Entry[]
---@param pieces atlas.Piece[] what is stored of each
---@return table<integer, atlas.Maps> by entry; each of its piece's size
function maps.for_pieces(entries, pieces)
  local own, kinds, stored, flat = {}, {}, {}, {}
  for index, entry in ipairs(entries) do
    own[index] = entry.maps and rm.get(entry.maps) or {}
    for kind in pairs(own[index]) do
      kinds[kind] = true
    end
  end
  for index, piece in ipairs(next(kinds) and pieces or {}) do
    stored[index] = piece.image and stored_with(piece.image, own[index], kinds)
    if piece.image and kinds.normal and not own[index].normal then
      table.insert(flat, entries[index].name)
    end
  end
  note_flat(flat)
  return rm.get(stored)
end

return maps
