-- Reads the data file of an atlas: TexturePacker's and Aseprite's JSON, and Starling's XML.
local names = require "pipelines.art.names"
local limits = require "pipelines.base.limits"
local rm = require "rigmill"

local atlas_data = {}

local MILLISECONDS = 1000
local DURATION_LIMIT = 3600 * MILLISECONDS

---A frame as its data file gives it.
---@class art.Region
---@field label string
---@field stored integer[] x, y, width and height in the sheet, as it lies there
---@field rotated boolean
---@field place integer[] left and top on its canvas, and the canvas's width and height
---@field pivot? number[]
---@field duration? number

---@class art.AtlasData
---@field pages { image: string?, regions: art.Region[] }[]
---@field tags? art.Tag[]
---@field slices? art.Slice[]
---@field animations? { name: string, labels: string[] }[] Pixi's lists of frames

---Ends the step that reads a data file.
---@param format string
---@return any never
function atlas_data.refuse(format, ...)
  return rm.fail((format .. "; mend it or export it again"):format(...))
end

local refuse = atlas_data.refuse

local function text_of(value)
  return (type(value) == "string" or type(value) == "number") and tostring(value) or nil
end

local function table_in(holder, key)
  return type(holder) == "table" and type(holder[key]) == "table" and holder[key] or {}
end

local function bounded(value, limit)
  local number = tonumber(value)
  return number and math.abs(number) <= (limit or limits.IMAGE_SIDE) and number or nil
end

---The numbers under some keys, each of which must be there unless it has a fallback.
local function numbers(holder, keys, what, fallbacks)
  local list = {}
  for index, key in ipairs(keys) do
    local value = holder[key] == nil and fallbacks and fallbacks[index] or bounded(holder[key])
    if not value then
      refuse('%s has no usable "%s"', what, key)
    end
    list[index] = math.floor(value + 0.5)
  end
  return list
end

---Some packers write a canvas of no size for a frame that is not trimmed.
local function place_of(left, top, canvas, untrimmed)
  if canvas[1] == 0 or canvas[2] == 0 then
    return { 0, 0, untrimmed[1], untrimmed[2] }
  end
  return { left, top, canvas[1], canvas[2] }
end

-- JSON --------------------------------------------------------------------------------------------

local function json_rectangle(holder, key, what)
  return numbers(table_in(holder, key), { "x", "y", "w", "h" }, what)
end

---The centre and the top left are what packers write when nobody has set a pivot.
local function json_pivot(entry, width, height)
  local pivot = table_in(entry, entry.pivot and "pivot" or "anchor")
  local x, y = bounded(pivot.x), bounded(pivot.y)
  if x and y and not (x == y and (x == 0 or x == 0.5)) then
    return { x * width, y * height }
  end
end

---@return art.Region
local function json_region(label, entry)
  local what = ('frame "%s"'):format(label)
  local x, y, width, height = unpack(json_rectangle(entry, "frame", what))
  local offset = numbers(table_in(entry, "spriteSourceSize"), { "x", "y" }, what, { 0, 0 })
  local size = numbers(table_in(entry, "sourceSize"), { "w", "h" }, what, { width, height })
  local place = place_of(offset[1], offset[2], size, { width, height })
  local milliseconds = bounded(entry.duration, DURATION_LIMIT) or 0
  return {
    label = label,
    stored = entry.rotated == true and { x, y, height, width } or { x, y, width, height },
    rotated = entry.rotated == true,
    place = place,
    pivot = json_pivot(entry, place[3], place[4]),
    duration = milliseconds > 0 and milliseconds / MILLISECONDS or nil,
  }
end

---An object's list part is its keys, so a hash and an array are walked alike.
local function json_page(image, frames)
  local regions = {}
  for index, item in ipairs(frames) do
    local key = type(item) == "string" and item or nil
    local entry = table_in(frames, key or index)
    regions[index] = json_region(key or text_of(entry.filename) or tostring(index - 1), entry)
  end
  return { image = text_of(image), regions = regions }
end

---Tags count frames in order, and a tool that sorts keys puts "hero 10" before "hero 2". Frames
---that differ only in their number can be put back.
local function restore_order(regions)
  local shared, numbers_of = nil, {}
  for _, region in ipairs(regions) do
    local label, number = names.parse((region.label:gsub("%.%a+$", "")))
    if not number or label ~= (shared or label) then
      return
    end
    shared, numbers_of[region] = label, number
  end
  table.sort(regions, function(left, right)
    return numbers_of[left] < numbers_of[right]
  end)
end

local function json_tags(meta)
  local tags, listed = {}, table_in(meta, "frameTags")
  for index in ipairs(listed) do
    local tag = table_in(listed, index)
    local from, to, passes = unpack(numbers(tag, { "from", "to", "repeat" }, "a tag", { [3] = 0 }))
    local name, direction = text_of(tag.name) or "", text_of(tag.direction) or "forward"
    tags[index] = { name = name, from = from, to = to, passes = passes, direction = direction }
  end
  return tags
end

local function json_slice_key(key)
  local WHAT = "a slice"
  local x, y, width, height = unpack(json_rectangle(key, "bounds", WHAT))
  local frame = numbers(key, { "frame" }, WHAT, { 0 })[1]
  local pivot = key.pivot and numbers(table_in(key, "pivot"), { "x", "y" }, WHAT)
  return { frame = frame, x = x, y = y, width = width, height = height, pivot = pivot }
end

local function json_slices(meta)
  local slices, listed = {}, table_in(meta, "slices")
  for index in ipairs(listed) do
    local slice, keys = table_in(listed, index), {}
    for place in ipairs(table_in(slice, "keys")) do
      keys[place] = json_slice_key(table_in(slice.keys, place))
    end
    slices[index] = { name = text_of(slice.name) or "", keys = keys }
  end
  return slices
end

local function json_animations(listed)
  local animations = {}
  for _, name in ipairs(listed) do
    local labels = {}
    for index, label in ipairs(table_in(listed, name)) do
      labels[index] = text_of(label) or refuse('animation "%s" lists what is no name', name)
    end
    if #labels > 0 then
      table.insert(animations, { name = tostring(name), labels = labels })
    end
  end
  return animations
end

local function has_regions(frames)
  local first = type(frames[1]) == "string" and frames[frames[1]] or frames[1]
  return type(first) == "table" and type(first.frame) == "table"
end

local function parse_json(file)
  local data = rm.json.decode(file, { ordered = true })
  local meta, textures, pages = table_in(data, "meta"), table_in(data, "textures"), {}
  for _, page in ipairs(#textures > 0 and textures or { data }) do
    if has_regions(table_in(page, "frames")) then
      pages[#pages + 1] = json_page(page.image or meta.image, page.frames)
    end
  end
  if #pages == 0 then
    return nil
  elseif meta.frameTags and #pages == 1 then
    restore_order(pages[1].regions)
  end
  return {
    pages = pages,
    tags = json_tags(meta),
    slices = json_slices(meta),
    animations = json_animations(table_in(data, "animations")),
  }
end

-- XML ---------------------------------------------------------------------------------------------

---It may lie between pixels, and a coordinate that is left out is 0.
local function xml_pivot(given, what)
  if given.pivotX or given.pivotY then
    local x, y = bounded(given.pivotX or 0), bounded(given.pivotY or 0)
    return x and y and { x, y } or refuse("%s has no usable pivot", what)
  end
end

---@return art.Region
local function xml_region(element)
  local given = element.attributes
  local what = ("the SubTexture at line %d"):format(element.line)
  local stored = numbers(given, { "x", "y", "width", "height" }, what)
  local rotated = given.rotated == "true"
  local upright = rotated and { stored[4], stored[3] } or { stored[3], stored[4] }
  local corner = numbers(given, { "frameX", "frameY" }, what, { 0, 0 })
  local canvas = numbers(given, { "frameWidth", "frameHeight" }, what, upright)
  return {
    label = given.name or "",
    stored = stored,
    rotated = rotated,
    place = place_of(-corner[1], -corner[2], canvas, upright),
    pivot = xml_pivot(given, what),
  }
end

local function parse_xml(file)
  local root, regions = rm.xml.decode(file), {}
  for _, element in ipairs(root.name == "TextureAtlas" and root or {}) do
    regions[#regions + 1] = element.name == "SubTexture" and xml_region(element) or nil
  end
  local page = { image = root.attributes.imagePath, regions = regions }
  return #regions > 0 and { pages = { page } } or nil
end

---In a step.
---@param file rigmill.File
---@return art.AtlasData? data nil if it describes no frames
function atlas_data.read(file)
  return (file.extension == "xml" and parse_xml or parse_json)(file)
end

return atlas_data
