-- Takes a rig's images from their source to the entries of an atlas, each in a step of its own.
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local meshes = require "pipelines.pack.meshes"
local rm = require "rigmill"

---@class rig.Picture
---@field name string
---@field width integer untrimmed
---@field height integer
---@field file? rigmill.File
---@field picture? rigmill.Image|table in place of a file: an image, or a piece `{ image?, left, top }`
---@field group? string for the atlas
---@field maps? atlas.MapSources
---@field palette? atlas.Palette to recolour it with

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

---@return atlas.Piece
local function load(picture, size, settings)
  picture = rm.type(picture) == "file" and rm.image.decode(picture) or picture
  return rm.image.trim(edit(picture, size, settings.before_scale))
end

local prepare = rm.step("rig.picture", function(picture, size, settings, shown, colours)
  picture = load(picture, size, settings)
  if colours then
    picture =
      require("pipelines.atlas.palettes").apply(picture, colours.palette, colours.mask, size)
  end
  if settings.scale ~= 1 then
    picture = rm.image.scale(picture, settings.scale, { filter = settings.filter })
  end
  local entry = entry_of(size, settings.scale)
  picture = rm.image.trim(edit(picture, entry, settings.after_scale))
  return shown and picture.image and covering(picture, shown, entry, settings.scale) or picture
end, "Reads, scales and trims one image of a rig.")

local follow = rm.step("rig.maps", function(picture, size, settings, sources, final, option)
  local maps = require "pipelines.atlas.maps"
  return maps.follow(sources, {
    canvas = size,
    before = load(picture, size, settings),
    scale = settings.scale,
    filter = settings.filter,
    after = rm.image.trim(final),
    is_green_down = maps.is_green_down(option),
  })
end, "Trims and scales the maps of one image of a rig.")

---@param source rig.Picture
---@param shown? pack.Box
local function prepared(source, settings, shown, options)
  local size = { name = source.name, width = source.width, height = source.height }
  local entry, picture = entry_of(source, options.scale), source.file or source.picture
  local colours = source.palette and { palette = source.palette }
  if colours and source.palette.team then
    colours.mask = (source.maps or {}).mask
  end
  entry.group = source.group or "parts"
  entry.picture = prepare(picture, size, settings, shown, colours)
  if source.maps and not colours then
    entry.maps = follow(picture, size, settings, source.maps, entry.picture, options.maps)
  end
  return entry
end

---In a plan: the entries for `atlas.build`. The rig gains a skin for each palette.
---@param sources rig.Picture[]
---@param options table the pipeline's
---@param rig pack.Rig changed in place
---@return atlas.Entry[]
function pictures.entries(sources, options, rig)
  local palettes = require "pipelines.atlas.palettes"
  local shown, all_palettes =
    meshes.shown_boxes(rig), palettes.read(options.palettes, rig.pixel_art)
  local settings = { scale = options.scale, filter = rig.pixel_art and "nearest" or "area" }
  settings.before_scale, settings.after_scale = options.before_scale, options.after_scale
  local plain = lists.map(sources, function(source)
    return prepared(source, settings, shown[source.name], options)
  end)
  local entries = lists.append({}, plain)
  for _, palette in ipairs(all_palettes) do
    local changed = {}
    for index, source in ipairs(sources) do
      source = copy(source)
      source.palette = palette
      local entry = prepared(source, settings, shown[source.name], options)
      entry.name, entry.maps = palettes.image_name(entry.name, palette), plain[index].maps
      changed[index], entry.group = entry, palettes.image_name(entry.group, palette)
    end
    palettes.warn_if_unused(palette, plain, changed)
    lists.append(entries, changed)
  end
  palettes.add_skins(rig, all_palettes)
  return entries
end

return pictures
