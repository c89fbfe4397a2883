-- The JSON that TexturePacker, Aseprite, Phaser and PixiJS write beside a sheet.
local atlas_data = require "pipelines.art.atlas_data"
local atlases = require "pipelines.art.atlases"
local names = require "pipelines.art.names"
local rm = require "rigmill"

local bounded, numbers = atlas_data.bounded, atlas_data.numbers
local place_of, refuse = atlas_data.place_of, atlas_data.refuse

local MILLISECONDS = 1000
local DURATION_LIMIT = 3600 * MILLISECONDS

local function text_of(value)
  return (type(value) == "string" or type(value) == "number") and tostring(value) or nil
end

local function table_in(holder, key)
  return type(holder) == "table" and type(holder[key]) == "table" and holder[key] or {}
end

local function read_rectangle(holder, key, what)
  return numbers(table_in(holder, key), { "x", "y", "w", "h" }, what)
end

---The centre and the top left are what packers write when nobody has set a pivot.
local function read_pivot(entry, width, height)
  local pivot = table_in(entry, entry.pivot and "pivot" or "anchor")
  local x, y = bounded(pivot.x), bounded(pivot.y)
  if x and y and not (x == y and (x == 0 or x == 0.5)) then
    return { x * width, y * height }
  end
end

---@return art.Region
local function read_region(label, entry)
  local what = ('frame "%s"'):format(label)
  local x, y, width, height = unpack(read_rectangle(entry, "frame", what))
  local offset = numbers(table_in(entry, "spriteSourceSize"), { "x", "y" }, what, { 0, 0 })
  local size = numbers(table_in(entry, "sourceSize"), { "w", "h" }, what, { width, height })
  local place = place_of(offset[1], offset[2], size, { width, height })
  local milliseconds = bounded(entry.duration, DURATION_LIMIT) or 0
  return {
    label = label,
    stored = entry.rotated == true and { x, y, height, width } or { x, y, width, height },
    rotated = entry.rotated == true,
    place = place,
    pivot = read_pivot(entry, place[3], place[4]),
    duration = milliseconds > 0 and milliseconds / MILLISECONDS or nil,
  }
end

---An object's list part is its keys, so a hash and an array are walked alike.
local function read_page(image, frames)
  local regions = {}
  for index, item in ipairs(frames) do
    local key = type(item) == "string" and item or nil
    local entry = table_in(frames, key or index)
    regions[index] = read_region(key or text_of(entry.filename) or tostring(index - 1), entry)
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

local function read_tags(meta)
  local tags, listed = {}, table_in(meta, "frameTags")
  for index in ipairs(listed) do
    local tag = table_in(listed, index)
    local from, to, passes = unpack(numbers(tag, { "from", "to", "repeat" }, "a tag", { [3] = 0 }))
    local name, direction = text_of(tag.name) or "", text_of(tag.direction) or "forward"
    tags[index] = { name = name, from = from, to = to, passes = passes, direction = direction }
  end
  return tags
end

local function read_slice_key(key)
  local WHAT = "a slice"
  local x, y, width, height = unpack(read_rectangle(key, "bounds", WHAT))
  local frame = numbers(key, { "frame" }, WHAT, { 0 })[1]
  local pivot = key.pivot and numbers(table_in(key, "pivot"), { "x", "y" }, WHAT)
  return { frame = frame, x = x, y = y, width = width, height = height, pivot = pivot }
end

local function read_slices(meta)
  local slices, listed = {}, table_in(meta, "slices")
  for index in ipairs(listed) do
    local slice, keys = table_in(listed, index), {}
    for place in ipairs(table_in(slice, "keys")) do
      keys[place] = read_slice_key(table_in(slice.keys, place))
    end
    slices[index] = { name = text_of(slice.name) or "", keys = keys }
  end
  return slices
end

local function read_animations(listed)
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

local function parse(file)
  local data = rm.json.decode(file, { ordered = true })
  local meta, textures, pages = table_in(data, "meta"), table_in(data, "textures"), {}
  for _, page in ipairs(#textures > 0 and textures or { data }) do
    if has_regions(table_in(page, "frames")) then
      pages[#pages + 1] = read_page(page.image or meta.image, page.frames)
    end
  end
  if #pages == 0 then
    return nil
  elseif meta.frameTags and #pages == 1 then
    restore_order(pages[1].regions)
  end
  return {
    pages = pages,
    tags = read_tags(meta),
    slices = read_slices(meta),
    animations = read_animations(table_in(data, "animations")),
  }
end

local function recognises(file)
  return atlases.may_describe_sheet(file, { '"frame"%s*:%s*{', '^[^"]*"frames"' })
end

local function read(file)
  return atlases.cut(file, parse(file))
end

---@type art.Format
return {
  title = "TexturePacker and Aseprite JSON",
  extensions = { "json" },
  kind = "atlas",
  recognises = recognises,
  read = read,
}
