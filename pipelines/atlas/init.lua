-- Pictures onto texture pages. Each page is a step of its own, and `pipelines.atlas.layout` sees to
-- it that redrawing one picture mostly redoes one page.
local lay_out = require "pipelines.atlas.layout"
local limits = require "pipelines.base.limits"
local maps = require "pipelines.atlas.maps"
local pack = require "pipelines.pack"
local palettes = require "pipelines.atlas.palettes"
local rm = require "rigmill"

local atlas = {}

---What shows of a canvas, and where.
---@class atlas.Piece
---@field image? rigmill.Image none if the canvas is blank
---@field left integer
---@field top integer

---@class atlas.Entry
---@field name string
---@field group? string entries of one group, such as a clip, are kept together
---@field width integer of the canvas
---@field height integer
---@field picture rigmill.Image|atlas.Piece|rigmill.Future a piece is taken to be trimmed already
---@field maps? atlas.Maps|rigmill.Future

---@class atlas.Atlas
---@field images pack.Image[] in the order of the entries
---@field pictures (rigmill.Image|false)[] what is stored of each; false if it is blank
---@field maps table<integer, atlas.Maps> those of each picture, of its size
---@field pages pack.Page[] their PNGs are futures

---@class atlas.LooseImage: pack.Image
---@field maps? atlas.Maps

---An image to store, and the rows of every entry that shows it.
---@class atlas.Sprite
---@field entry atlas.Entry the first of them
---@field image rigmill.Image
---@field maps? atlas.Maps
---@field rows pack.Image[]

local DEFAULT_SIZE = 2048

local function pixels(default, summary)
  return { type = "integer", min = 0, max = 64, default = default, summary = summary }
end

local function switch(default, summary)
  return { type = "boolean", default = default, summary = summary }
end

---@type rigmill.Option
atlas.OPTION = {
  summary = "How texture pages are packed.",
  fields = {
    size = {
      type = "integer",
      min = 16,
      max = 8192,
      summary = "The longest side of a page; by default 2048, or more for an image that needs it.",
    },
    padding = pixels(2, "The gap between images."),
    border = pixels(1, "The gap along the edges of a page."),
    extrude = pixels(0, "How often each image's edge is repeated around it."),
    bleed = pixels(nil, "How far colour is spread under zero alpha: 1, or 0 for pixel art."),
    trim = switch(true, "Whether transparent margins are left out."),
    rotate = switch(false, "Must stay false: several engines cannot show a turned image."),
    power_of_two = switch(false, "Whether the sides of a page are rounded up to powers of two."),
    palette = switch(true, "Whether a page of at most 256 colours is stored with a palette."),
    compression = {
      type = "integer",
      min = 1,
      max = 12,
      summary = "From 1, quick, to 12, small; by default, higher for smaller pages.",
    },
    format = {
      type = "string",
      choices = { "png", "webp" },
      default = "png",
      summary = "Of exported pages. A pack's are always PNG.",
    },
    quality = {
      type = "number",
      min = 1,
      max = 100,
      summary = "Of WebP pages, from 1, small, to 100; by default nothing is lost.",
    },
    resolutions = {
      type = "list",
      of = "number",
      min = 0.125,
      max = 8,
      summary = "More sizes to export, each scaled from the art: 2 writes NAME@2x.",
    },
    copy_mirrored = switch(false, "Whether exports store mirrored frames as pixels of their own."),
  },
}

---A pipeline's own options, with those that say what goes on its pages added.
---@param schema rigmill.Schema
---@return rigmill.Schema
function atlas.with_options(schema)
  schema.atlas, schema.maps, schema.palettes = atlas.OPTION, maps.OPTION, palettes.OPTION
  schema.mirror = require("pipelines.pack.mirror").OPTION
  return schema
end

---@param options table as atlas.OPTION describes
---@param pixel_art? boolean
---@return table settings with every default filled in
function atlas.settle(options, pixel_art)
  local settings = { size = DEFAULT_SIZE, bleed = pixel_art and 0 or 1 }
  for name, field in pairs(atlas.OPTION.fields) do
    if options[name] ~= nil then
      settings[name] = options[name]
    elseif field.default ~= nil then
      settings[name] = field.default
    end
  end
  while settings.power_of_two and bit.band(settings.size, settings.size - 1) ~= 0 do
    settings.size = bit.band(settings.size, settings.size - 1) -- round down: size is a limit
  end
  return settings
end

---@return atlas.Piece[]
local function pieces_of(entries, trim)
  local pieces = {}
  for index, entry in ipairs(entries) do
    local picture = rm.get(entry.picture)
    if rm.type(picture) == "image" then
      picture = trim and rm.image.trim(picture) or { image = picture }
    elseif picture.image and not trim then
      local left, top = picture.left, picture.top
      picture = { image = rm.image.crop(picture.image, -left, -top, entry.width, entry.height) }
    end
    pieces[index] = picture
  end
  return rm.get(pieces)
end

local function indices_by_name(entries)
  local indices = {}
  for index in ipairs(entries) do
    indices[index] = index
  end
  table.sort(indices, function(first, second)
    local left, right = entries[first], entries[second]
    if left.group ~= right.group then
      return rm.natural_less(tostring(left.group), tostring(right.group))
    elseif left.name ~= right.name then
      return rm.natural_less(left.name, right.name)
    end
    return first < second
  end)
  return indices
end

---A row for each entry, and a sprite for the first entry, by name, with each distinct image and maps.
---@return pack.Image[] rows
---@return atlas.Sprite[] sprites in that order
local function find_sprites(entries, order, pieces, all_maps)
  local rows, sprites, by_hash = {}, {}, {}
  for _, index in ipairs(order) do
    local entry, piece = entries[index], pieces[index]
    local row = { name = entry.name, full_width = entry.width, full_height = entry.height }
    if piece.image then
      row.left, row.top = piece.left or 0, piece.top or 0
      row.width, row.height = piece.image.width, piece.image.height
      local hash = rm.hash(all_maps[index] and { piece.image, all_maps[index] } or piece.image)
      if not by_hash[hash] then
        by_hash[hash] = { entry = entry, image = piece.image, maps = all_maps[index], rows = {} }
        table.insert(sprites, by_hash[hash])
      end
      table.insert(by_hash[hash].rows, row)
    end
    rows[index] = row
  end
  return rows, sprites
end

---@param used integer pixels along one side of a page
---@param settings table
---@return integer
function atlas.page_side(used, settings)
  local side = settings.power_of_two and 1 or used
  while side < used do
    side = side * 2
  end
  return side
end

---Only an image that has a page to itself can make one too large.
local function refuse_if_too_large(width, height, name)
  local excess = limits.excess(width, height)
  if excess then
    local MESSAGE = 'image "%s" needs a page of %dx%d, %s; scale the art down'
    rm.fail(MESSAGE:format(name, width, height, excess))
  end
end

---Draws a page's colours, or one of its maps.
---@param page { width: integer, height: integer, places: table[] }
---@param settings table
---@param kind? atlas.MapKind
---@return rigmill.Blob png a future, in a plan
function atlas.draw(page, settings, kind)
  return rm.atlas.page(page, {
    extrude = settings.extrude,
    bleed = settings.bleed,
    backdrop = maps.BACKDROPS[kind],
    palette = settings.palette,
    level = settings.compression,
  })
end

local function draw(page, layout, sprites, settings, kind)
  local places = {}
  for index, place in ipairs(layout.places) do
    local sprite = sprites[place.index]
    places[index] = { image = kind and sprite.maps[kind] or sprite.image, x = place.x, y = place.y }
  end
  return atlas.draw({ width = page.width, height = page.height, places = places }, settings, kind)
end

---Tells each sprite's rows where it is, and starts the page's steps.
local function make_page(layout, sprites, number, settings)
  local width, height =
    atlas.page_side(layout.width, settings), atlas.page_side(layout.height, settings)
  refuse_if_too_large(width, height, sprites[layout.places[1].index].entry.name)
  for _, place in ipairs(layout.places) do
    for _, row in ipairs(sprites[place.index].rows) do
      row.page, row.x, row.y = number, place.x, place.y
    end
  end
  local page = { width = width, height = height, maps = sprites[1].maps and {} }
  page.png = draw(page, layout, sprites, settings)
  for kind in pairs(sprites[1].maps or {}) do
    page.maps[kind] = draw(page, layout, sprites, settings, kind)
  end
  return page
end

local function warn_if_oversize(page, name, size)
  if size and math.max(page.width, page.height) > size then
    local MESSAGE = 'image "%s" needs a page of %dx%d, past atlas.size of %d; raise that, or scale '
      .. "the art down"
    local message = MESSAGE:format(name, page.width, page.height, size)
    rm.finding { severity = "warning", code = "oversize", message = message }
  end
end

---@param options table as atlas.OPTION describes
function atlas.check(options)
  if options.rotate then
    local MESSAGE = "atlas.rotate cannot be true: Phaser 3, Godot's AtlasTexture and the runtime "
      .. "cannot show an image that is turned on its page; leave it out"
    rm.fail { code = "option", message = MESSAGE }
  elseif options.quality and options.format ~= "webp" then
    local message = "atlas.quality is only for WebP; set atlas.format=webp too, or leave it out"
    rm.fail { code = "option", message = message }
  end
end

---Waits for the pictures, but not for the pages. Nothing is rotated, and equal images are stored
---once.
---@param entries atlas.Entry[]
---@param options? table as atlas.OPTION describes
---@param pixel_art? boolean it is not filtered, so it needs no bleeding and is smaller without
---@return atlas.Atlas
function atlas.build(entries, options, pixel_art)
  options = options or {}
  atlas.check(options)
  local settings, order = atlas.settle(options, pixel_art), indices_by_name(entries)
  local pieces, pictures, pages = pieces_of(entries, settings.trim), {}, {}
  local all_maps = maps.for_pieces(entries, pieces)
  local rows, sprites = find_sprites(entries, order, pieces, all_maps)
  for index, piece in ipairs(pieces) do
    pictures[index] = piece.image or false
  end
  for index, layout in ipairs(lay_out(sprites, settings)) do
    pages[index] = make_page(layout, sprites, index - 1, settings)
    warn_if_oversize(pages[index], sprites[layout.places[1].index].entry.name, options.size)
  end
  return { images = rows, pictures = pictures, maps = all_maps, pages = pages }
end

---Makes a rig loose, as pack.loosen does, and gives each image its `maps` too.
---@param rig pack.Rig changed in place
---@param built atlas.Atlas whose images it has
function atlas.loosen(rig, built)
  pack.loosen(rig, built.pictures)
  for index, own in pairs(built.maps) do
    local image = rig.images[index] --[[@as atlas.LooseImage]]
    image.maps = own
  end
end

return atlas
