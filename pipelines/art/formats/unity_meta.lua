-- The .meta that Unity keeps beside an image: the rectangles of its sprites, and their pivots.
local atlas_data = require "pipelines.art.atlas_data"
local atlases = require "pipelines.art.atlases"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local sheet_files = require "pipelines.art.sheet_files"
local unity_text = require "pipelines.art.unity_text"

local table_in, text_of = atlas_data.table_in, atlas_data.text_of

local MULTIPLE = 2 -- of spriteMode
local BOTTOM, CUSTOM = 7, 9 -- of alignment; the others are the centre, and corners and sides
local FIRST_SPRITE_ID, SPRITE_ID_STEP = 21300000, 2
local STRIP_ASPECT = 2
local SPRITE_CLASS = "213"

local function image_of(file)
  local image = sheet_files.named_in(file, file.stem)
  return image and sheet_files.is_image(image) and image or nil
end

---Unity counts a pivot in fractions, from the bottom left. Only these two can be meant for the feet.
local function read_pivot(alignment, given, width, height)
  local x, y = atlas_data.bounded(given.x), atlas_data.bounded(given.y)
  if alignment == BOTTOM then
    return { width / 2, height }
  elseif alignment == CUSTOM and x and y and not atlas_data.is_unset_pivot(x, y) and y < 1 then
    return { x * width, (1 - y) * height }
  end
end

---By name, the ids that each version of Unity has kept for the sprites.
local function read_ids(importer)
  local ids = {}
  local function add(name, id)
    ids[tostring(name)] = lists.append(ids[tostring(name)] or {}, { id })
  end
  for id, name in pairs(table_in(importer, "fileIDToRecycleName")) do
    add(name, id)
  end
  for index in ipairs(table_in(importer, "internalIDToNameTable")) do
    local entry = table_in(importer.internalIDToNameTable, index)
    add(entry.second, table_in(entry, "first")[SPRITE_CLASS])
  end
  return ids
end

---@return art.Region[]
local function read_sprites(data, size)
  local sprites = table_in(table_in(data.TextureImporter, "spriteSheet"), "sprites")
  local regions, ids = {}, read_ids(data.TextureImporter)
  for index in ipairs(sprites) do
    local sprite = table_in(sprites, index)
    local name = text_of(sprite.name) or ""
    local what, FIELDS = ('sprite "%s"'):format(name), { "x", "y", "width", "height" }
    local x, y, width, height = unpack(atlas_data.numbers(table_in(sprite, "rect"), FIELDS, what))
    local own_ids = lists.append({ sprite.internalID }, ids[name] or {})
    own_ids[1] = own_ids[1] or FIRST_SPRITE_ID + SPRITE_ID_STEP * (index - 1)
    regions[index] = {
      label = name,
      stored = { x, size.height - y - height, width, height },
      place = { 0, 0, width, height },
      pivot = read_pivot(sprite.alignment, table_in(sprite, "pivot"), width, height),
      keys = lists.map(own_ids, function(id)
        return unity_text.key(data.guid, id)
      end),
    }
  end
  return regions
end

local function all(regions, is_so)
  return #lists.filter(regions, is_so) == #regions
end

---Unity calls the sprites of "Run.png" "Run_0" and so on, and keeps those names when the image is
---renamed. They then say nothing but the order.
local function are_unnamed(regions)
  local prefix = regions[1].label:match "^(.*_)%d+$"
  return all(regions, function(region)
    return prefix and region.label:match "^(.*_)%d+$" == prefix
  end)
end

local function are_even(regions)
  return all(regions, function(region)
    return region.stored[3] == regions[1].stored[3] and region.stored[4] == regions[1].stored[4]
  end)
end

---Unity has found one outline. That is one figure, unless it is long, as a strip is whose frames touch.
---@return art.Fact
local function fact_of(region)
  local x, y, width, height = unpack(region.stored)
  return {
    pivot = region.pivot and { x + region.pivot[1], y + region.pivot[2] },
    is_one_figure = width < STRIP_ASPECT * height and height < STRIP_ASPECT * width,
  }
end

local function read_sheet(file, image, regions)
  local is_unnamed = are_unnamed(regions)
  local has_pivots = all(regions, function(region)
    return region.pivot
  end)
  for _, region in ipairs(has_pivots and {} or regions) do
    region.pivot = nil
  end
  local reel = atlases.cut(file, { pages = { { file = image, regions = regions } } })
  ---@cast reel art.Reel
  reel.stands_for, reel.fact = image.path, #regions == 1 and fact_of(regions[1]) or nil
  reel.is_centred = true
  if is_unnamed and #regions > 1 then
    require "pipelines.art.described_grids"(reel, regions)
  end
  -- Unity slices by outline unasked, and then cuts a sword's trail from the figure that swings it.
  reel.is_tentative = #regions == 1 or is_unnamed and not has_pivots and not are_even(regions)
  return reel
end

---An image that is one sprite is read as any other, unless an animation uses it.
local function read_single(file, image, data, size)
  local importer = data.TextureImporter
  local given = table_in(importer, "spritePivot")
  local whole = { label = image.stem, keys = { unity_text.key(data.guid, FIRST_SPRITE_ID) } }
  whole.pivot = read_pivot(importer.alignment, given, size.width, size.height)
  local reel = atlases.cut(file, { pages = { { file = image, whole = whole } } })
  ---@cast reel art.Reel
  reel.is_tentative, reel.stands_for, reel.fact = true, image.path, { pivot = whole.pivot }
  return reel
end

local function recognises(file)
  return image_of(file) and rm.read(file):find "TextureImporter:"
end

local function read(file)
  local data, image = unity_text.decode(file), image_of(file) --[[@as rigmill.File]]
  local importer, size = table_in(data, "TextureImporter"), rm.image.size(image)
  if importer.spriteMode ~= MULTIPLE then
    return importer.spriteMode and read_single(file, image, data, size) or nil
  end
  local regions = read_sprites(data, size)
  local fit = all(regions, function(region)
    local x, y, width, height = unpack(region.stored)
    return math.min(x, y) >= 0 and x + width <= size.width and y + height <= size.height
  end)
  if not fit then
    local MESSAGE =
      "its sprites do not fit %s, which is %dx%d, so they are not used; slice it again"
    rm.finding { code = "sheet", message = MESSAGE:format(image.name, size.width, size.height) }
  end
  return fit and #regions > 0 and read_sheet(file, image, regions) or nil
end

---@type art.Format
return {
  title = "Unity sprites",
  extensions = { "meta" },
  kind = "atlas",
  recognises = recognises,
  read = read,
  overruled_by = { "cell", "rows", "ranges" },
}
