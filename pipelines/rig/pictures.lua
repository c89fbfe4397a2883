-- Takes a rig's images from their source to the entries of an atlas, each in a step of its own.
local meshes = require "pipelines.pack.meshes"
local rm = require "rigmill"

---@class rig.Picture
---@field name string
---@field width integer untrimmed
---@field height integer
---@field file? rigmill.File
---@field picture? rigmill.Image|table in place of a file: an image, or a piece `{ image?, left, top }`
---@field group? string for the atlas

local pictures = {}

local SLACK = 1e-6 -- of a pixel

---Runs a user's steps on the whole canvas.
local function edit(picture, entry, steps)
  if #steps == 0 then
    return picture
  elseif rm.type(picture) ~= "image" then
    local canvas = rm.image.new(entry.width, entry.height)
    if picture.image then
      canvas:paste(picture.image, picture.left, picture.top, "replace")
    end
    picture = canvas
  end
  for _, step in ipairs(steps) do
    picture = step(picture, entry.name)
    local is_image = rm.type(picture) == "image"
    if not (is_image and picture.width == entry.width and picture.height == entry.height) then
      local MESSAGE = 'step "%s" must return an image of the size that it got, %dx%d for "%s"'
      local message = MESSAGE:format(step.name, entry.width, entry.height, entry.name)
      rm.fail { file = step.source, line = step.line, message = message }
    end
  end
  return picture
end

local function entry_of(source, scale)
  local function scaled(size)
    return math.max(1, math.ceil(size * scale - SLACK))
  end
  local width, height = scaled(source.width), scaled(source.height)
  return { name = source.name, group = source.group, width = width, height = height }
end

---A trimmed piece, with blank pixels put back until it holds a box of its canvas.
---@param box pack.Box as it was before scaling
local function covering(piece, box, entry, scale)
  local image = piece.image
  local left = math.max(math.min(piece.left, math.floor(box.left * scale)), 0)
  local top = math.max(math.min(piece.top, math.floor(box.top * scale)), 0)
  local right =
    math.max(piece.left + image.width, math.min(math.ceil(box.right * scale), entry.width))
  local bottom =
    math.max(piece.top + image.height, math.min(math.ceil(box.bottom * scale), entry.height))
  image = image:crop(left - piece.left, top - piece.top, right - left, bottom - top)
  return { image = image, left = left, top = top }
end

local prepare = rm.step("rig.picture", function(picture, size, settings, shown)
  picture = rm.type(picture) == "file" and rm.image.decode(picture) or picture
  picture = rm.image.trim(edit(picture, size, settings.before_scale))
  if settings.scale ~= 1 then
    picture = rm.image.scale(picture, settings.scale, { filter = settings.filter })
  end
  local entry = entry_of(size, settings.scale)
  picture = rm.image.trim(edit(picture, entry, settings.after_scale))
  return shown and picture.image and covering(picture, shown, entry, settings.scale) or picture
end, "Reads, scales and trims one image of a rig.")

---In a plan: the entries for `atlas.build`.
---@param sources rig.Picture[]
---@param options { scale: number, before_scale: rigmill.Step[], after_scale: rigmill.Step[] }
---@param rig pack.Rig
---@return table[]
function pictures.entries(sources, options, rig)
  local shown = meshes.shown_boxes(rig)
  local settings = { scale = options.scale, filter = rig.pixel_art and "nearest" or "area" }
  settings.before_scale, settings.after_scale = options.before_scale, options.after_scale
  local entries = {}
  for index, source in ipairs(sources) do
    local size = { name = source.name, width = source.width, height = source.height }
    entries[index] = entry_of(source, options.scale)
    entries[index].group = source.group or "parts"
    entries[index].picture =
      prepare(source.file or source.picture, size, settings, shown[source.name])
  end
  return entries
end

return pictures
