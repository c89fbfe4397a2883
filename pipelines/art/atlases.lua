-- Sheets that a data file describes: TexturePacker's and Aseprite's JSON, and Starling's XML.
local names = require "pipelines.art.names"
local rm = require "rigmill"

local atlases = {}

local REGION_LIMIT = 20000
local PIXEL_LIMIT = 2 ^ 28
local CANVAS_LIMIT = 2 ^ 27
local SIDE_LIMIT = 32768
local MILLISECONDS = 1000
local DURATION_LIMIT = 3600 * MILLISECONDS
local UNDO_CLOCKWISE = 270

---A frame as its data file gives it.
---@class atlases.Region
---@field label string
---@field stored integer[] x, y, width and height in the sheet, as it lies there
---@field rotated boolean
---@field place integer[] left and top on its canvas, and the canvas's width and height
---@field pivot? number[]
---@field duration? number

local function refuse(format, ...)
  return rm.fail((format .. "; mend it or export it again"):format(...))
end

local function table_in(holder, key)
  return type(holder) == "table" and type(holder[key]) == "table" and holder[key] or {}
end

local function bounded(value, limit)
  local number = tonumber(value)
  return number and math.abs(number) <= (limit or SIDE_LIMIT) and number or nil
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

-- JSON --------------------------------------------------------------------------------------------

---The centre and the top left are what packers write when nobody has set a pivot.
local function json_pivot(entry, width, height)
  local pivot = table_in(entry, entry.pivot and "pivot" or "anchor")
  local x, y = bounded(pivot.x), bounded(pivot.y)
  if x and y and not (x == y and (x == 0 or x == 0.5)) then
    return { x * width, y * height }
  end
end

---@return atlases.Region
local function json_region(label, entry)
  local what = ('frame "%s"'):format(label)
  local x, y, width, height =
    unpack(numbers(table_in(entry, "frame"), { "x", "y", "w", "h" }, what))
  local offset = numbers(table_in(entry, "spriteSourceSize"), { "x", "y" }, what, { 0, 0 })
  local size = numbers(table_in(entry, "sourceSize"), { "w", "h" }, what, { width, height })
  local milliseconds = bounded(entry.duration, DURATION_LIMIT) or 0
  return {
    label = label,
    stored = entry.rotated == true and { x, y, height, width } or { x, y, width, height },
    rotated = entry.rotated == true,
    place = { offset[1], offset[2], size[1], size[2] },
    pivot = json_pivot(entry, size[1], size[2]),
    duration = milliseconds > 0 and milliseconds / MILLISECONDS or nil,
  }
end

---An object's list part is its keys, so a hash and an array are walked alike.
local function json_page(image, frames)
  local regions = {}
  for index, item in ipairs(frames) do
    local entry = type(item) == "string" and table_in(frames, item) or table_in(frames, index)
    local label = type(item) == "string" and item or entry.filename or index - 1
    regions[index] = json_region(tostring(label), entry)
  end
  return { image = image, regions = regions }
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
    local name, direction = tostring(tag.name or ""), tostring(tag.direction or "forward")
    tags[index] = { name = name, from = from, to = to, passes = passes, direction = direction }
  end
  return tags
end

local function json_slices(meta)
  local slices, listed = {}, table_in(meta, "slices")
  for index in ipairs(listed) do
    local slice, keys = table_in(listed, index), {}
    for place in ipairs(table_in(slice, "keys")) do
      local key = table_in(slice.keys, place)
      local bounds = numbers(table_in(key, "bounds"), { "x", "y", "w", "h" }, "a slice")
      keys[place] = { x = bounds[1], y = bounds[2], width = bounds[3], height = bounds[4] }
      keys[place].frame = numbers(key, { "frame" }, "a slice", { 0 })[1]
      keys[place].pivot = key.pivot and numbers(table_in(key, "pivot"), { "x", "y" }, "a slice")
    end
    slices[index] = { name = tostring(slice.name or ""), keys = keys }
  end
  return slices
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
  if meta.frameTags and #pages == 1 then
    restore_order(pages[1].regions)
  end
  local atlas = { pages = pages, tags = json_tags(meta), slices = json_slices(meta) }
  atlas.animations = table_in(data, "animations")
  return #pages > 0 and atlas or nil
end

-- XML ---------------------------------------------------------------------------------------------

---@return atlases.Region
local function xml_region(element)
  local given = element.attributes
  local what = ("the SubTexture at line %d"):format(element.line)
  local stored = numbers(given, { "x", "y", "width", "height" }, what)
  local rotated = given.rotated == "true"
  local whole = { 0, 0, stored[rotated and 4 or 3], stored[rotated and 3 or 4] }
  local frame = numbers(given, { "frameX", "frameY", "frameWidth", "frameHeight" }, what, whole)
  if frame[3] == 0 or frame[4] == 0 then -- some packers write this for a frame that is not trimmed
    frame = whole
  end
  return {
    label = given.name or "",
    stored = stored,
    rotated = rotated,
    place = { -frame[1], -frame[2], frame[3], frame[4] },
    pivot = given.pivotX and numbers(given, { "pivotX", "pivotY" }, what),
  }
end

local function parse_xml(file)
  local root, regions = rm.xml.decode(file), {}
  for _, element in ipairs(root.name == "TextureAtlas" and root or {}) do
    regions[#regions + 1] = element.name == "SubTexture" and xml_region(element) or nil
  end
  return #regions > 0 and { pages = { { image = root.attributes.imagePath, regions = regions } } }
end

-- Cutting -----------------------------------------------------------------------------------------

---A file beside another, in any letter case.
---@param file rigmill.File
---@param name string
---@return rigmill.File?
function atlases.beside(file, name)
  local folder = file.path:match "^.*/" or ""
  local exact = rm.glob(rm.escape(folder .. name))[1]
  for _, candidate in ipairs(exact and {} or rm.glob(rm.escape(folder .. name) .. "*")) do
    exact = exact or candidate.name:lower() == name:match("[^/]*$"):lower() and candidate or nil
  end
  return exact
end

---Files get moved and renamed after export, so the data file's own name is tried too.
local function sheet_of(file, named)
  named = type(named) == "string" and named:gsub("\\", "/"):gsub("%z", "") or file.stem .. ".png"
  return atlases.beside(file, named)
    or atlases.beside(file, named:match "[^/]*$")
    or atlases.beside(file, file.stem .. ".png")
    or rm.fail(('its sheet "%s" is missing; put it beside this file'):format(named))
end

---@param region atlases.Region
local function cut(sheet, region)
  local x, y, width, height = unpack(region.stored)
  local left, top, canvas_width, canvas_height = unpack(region.place)
  if math.min(x, y, width, height) < 0 or x + width > sheet.width or y + height > sheet.height then
    refuse('frame "%s" lies outside its %dx%d sheet', region.label, sheet.width, sheet.height)
  elseif canvas_width * canvas_height > CANVAS_LIMIT then
    refuse('frame "%s" has a canvas past the limit of %d pixels', region.label, CANVAS_LIMIT)
  end
  local frame = {}
  if width > 0 and height > 0 then
    local image =
      sheet:region(x, y, width, height, { rotate = region.rotated and UNDO_CLOCKWISE or 0 })
    frame = rm.image.trim { image = image, left = left, top = top }
  end
  frame.width, frame.height = math.max(canvas_width, 1), math.max(canvas_height, 1)
  frame.label, frame.pivot, frame.duration = region.label, region.pivot, region.duration
  return frame
end

local function check_limits(pages)
  local count, pixels = 0, 0
  for _, page in ipairs(pages) do
    for _, region in ipairs(page.regions) do
      count, pixels = count + 1, pixels + math.abs(region.stored[3] * region.stored[4])
    end
  end
  if count > REGION_LIMIT or pixels > PIXEL_LIMIT then
    local MESSAGE = "it is past the limit of %d frames, or of %d pixels in them; split it"
    rm.fail(MESSAGE:format(REGION_LIMIT, PIXEL_LIMIT))
  end
end

---Pixi's lists of frames by name.
local function listed_clips(animations, frames)
  local places, lists = {}, {}
  for place, frame in ipairs(frames) do
    places[frame.label] = place
  end
  for _, name in ipairs(animations or {}) do
    local list = { name = tostring(name) }
    for index, label in ipairs(table_in(animations, name)) do
      list[index] = places[label]
        or refuse('animation "%s" has no frame "%s"', name, tostring(label))
    end
    lists[#lists + 1] = #list > 0 and list or nil
  end
  return lists
end

---Other programs' data lies among art too, and may not even parse. A file that is cut short
---must still be refused, so it is enough that it has a sheet's name or begins like an atlas.
local function may_be_atlas(file)
  local text = rm.read(file)
  return atlases.beside(file, file.stem .. ".png")
    or text:find '"frame"%s*:%s*{'
    or text:find '^[^"]*"frames"'
    or text:find("<TextureAtlas", 1, true)
end

---In a step: the frames that a data file describes, or nil if it is no atlas.
---@param file rigmill.File
---@return art.Reel?
function atlases.read(file)
  local atlas = may_be_atlas(file) and (file.extension == "xml" and parse_xml or parse_json)(file)
  if not atlas then
    return nil
  end
  check_limits(atlas.pages)
  local reel = { frames = {}, sheets = {}, tags = atlas.tags, slices = atlas.slices }
  for index, page in ipairs(atlas.pages) do
    local sheet_file = sheet_of(file, page.image)
    local sheet = rm.image.decode(sheet_file)
    reel.sheets[index] = sheet_file.path
    for _, region in ipairs(page.regions) do
      table.insert(reel.frames, cut(sheet, region))
    end
  end
  reel.lists = listed_clips(atlas.animations, reel.frames)
  return reel
end

return atlases
