-- The JSON that TexturePacker, Aseprite, Phaser and PixiJS write beside a sheet.
local atlas_data = require "pipelines.art.atlas_data"
local atlases = require "pipelines.art.atlases"
local cels = require "pipelines.art.cels"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local sheet_files = require "pipelines.art.sheet_files"
local timelines = require "pipelines.art.timelines"

local bounded, numbers, refuse = atlas_data.bounded, atlas_data.numbers, atlas_data.refuse
local table_in, text_of = atlas_data.table_in, atlas_data.text_of

local MILLISECONDS = 1000
local SCALE_LIMIT = 64

---JSON keeps one value for a key, but Aseprite writes every frame although their names repeat. So
---each repeat gets a mark, which is taken off again once the text is parsed.
local REPEAT_MARK, MARKED = "\\u0001", "\1%d+$"

local function decode(file)
  local seen, repeats = {}, 0
  local text = rm.read(file):gsub('("[^"]*)("%s*:%s*{%s*"frame"%s*:%s*{)', function(key, rest)
    if seen[key] then
      repeats = repeats + 1
      return key .. REPEAT_MARK .. repeats .. rest
    end
    seen[key] = true
  end)
  return rm.json.decode(repeats > 0 and text or file, { ordered = true })
end

local function read_rectangle(holder, key, what)
  return numbers(table_in(holder, key), { "x", "y", "w", "h" }, what)
end

local function read_pivot(entry, region)
  local pivot = table_in(entry, entry.pivot and "pivot" or "anchor")
  local x, y = bounded(pivot.x), bounded(pivot.y)
  if not (x and y) or atlas_data.is_unset_pivot(x, y) then
    return nil
  end
  local left, top, width, height = unpack(region.place)
  if region.keeps_position then
    return { left + x * width, top + y * height }
  end
  return { x * width, y * height }
end

local function flattened(rows)
  local flat = {}
  for index in ipairs(rows) do
    lists.append(flat, table_in(rows, index))
  end
  return flat
end

local function read_triangles(entry, what)
  local corners = flattened(table_in(entry, "triangles"))
  return corners[1]
    and atlas_data.triangles(flattened(table_in(entry, "verticesUV")), corners, what)
end

---@return art.Region
local function read_region(label, entry)
  local what = ('frame "%s"'):format(label)
  local x, y, width, height = unpack(read_rectangle(entry, "frame", what))
  local offset = numbers(table_in(entry, "spriteSourceSize"), { "x", "y" }, what, { 0, 0 })
  local size = numbers(table_in(entry, "sourceSize"), { "w", "h" }, what, { width, height })
  local is_turned, is_moved = entry.rotated == true, offset[1] > 0 or offset[2] > 0
  local region = {
    label = label,
    stored = is_turned and { x, y, height, width } or { x, y, width, height },
    turn = is_turned and atlas_data.UNDO_CLOCKWISE or nil,
    place = atlas_data.place_of(offset[1], offset[2], size, { width, height }),
    keeps_position = is_moved and size[1] == width and size[2] == height,
    duration = atlas_data.seconds(entry.duration, MILLISECONDS),
    triangles = read_triangles(entry, what),
    is_mirrored = entry.mirror == true, -- as rigmill exports it
  }
  region.pivot = read_pivot(entry, region)
  return region
end

---Frames that share a name play in the file's order.
local function number_namesakes(regions)
  local counts, seen = {}, {}
  for _, region in ipairs(regions) do
    counts[region.label] = (counts[region.label] or 0) + 1
  end
  for _, region in ipairs(regions) do
    local label = region.label
    if counts[label] > 1 and not label:gsub("%.%a+$", ""):find "%d$" then
      seen[label] = (seen[label] or -1) + 1
      region.keys, region.is_named = { label }, false
      region.label = ("%s %d"):format(label:gsub("%.%a+$", ""), seen[label])
    end
  end
end

---An object's list part is its keys, so a hash and an array are walked alike.
---@return art.Page
local function read_page(holder, meta)
  local regions, size = {}, table_in(holder.size and holder or meta, "size")
  for index, item in ipairs(holder.frames) do
    local key = type(item) == "string" and item or nil
    local entry = table_in(holder.frames, key or index)
    local name = key and key:gsub(MARKED, "") or text_of(entry.filename)
    regions[index] = read_region(name or tostring(index - 1), entry)
    regions[index].is_named = name ~= nil
  end
  number_namesakes(regions)
  return {
    image = text_of(holder.image or meta.image),
    size = bounded(size.w) and bounded(size.h) and numbers(size, { "w", "h" }, "its size") or nil,
    regions = regions,
  }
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

---@return string[] names
---@return art.Note[] notes
local function read_layers(meta)
  local names, notes, listed = {}, {}, table_in(meta, "layers")
  for index in ipairs(listed) do
    local layer = table_in(listed, index)
    names[index] = text_of(layer.name) or ""
    for place in ipairs(table_in(layer, "cels")) do
      local cel = table_in(layer.cels, place)
      if type(cel.data) == "string" and bounded(cel.frame) then
        table.insert(notes, { frame = bounded(cel.frame), text = cel.data })
      end
    end
  end
  return names, notes
end

---PixiJS lists the names of frames. rigmill's export for it has `clips` too, with times and loops.
---@return art.Animation[]
local function read_animations(data)
  local listed, animations = table_in(data, data.clips and "clips" or "animations"), {}
  for _, name in ipairs(listed) do
    local given = table_in(listed, name)
    local animation = { name = tostring(name), keys = {}, durations = {}, is_strict = true }
    for index, frame in ipairs(data.clips and table_in(given, "frames") or given) do
      local timed = type(frame) == "table" and frame or { key = frame }
      animation.keys[index] = text_of(timed.key)
        or refuse('animation "%s" lists what is no name', animation.name)
      animation.durations[index] = atlas_data.seconds(timed.time, MILLISECONDS)
    end
    if type(given.loop) == "boolean" then
      animation.loop = given.loop
    end
    table.insert(animations, animation)
  end
  return animations
end

local function has_regions(frames)
  local first = type(frames[1]) == "string" and frames[frames[1]] or frames[1]
  return type(first) == "table" and type(first.frame) == "table"
end

local function read_related(file, meta)
  local related = {}
  for _, name in ipairs(table_in(meta, "related_multi_packs")) do
    local other = sheet_files.named_in(file, tostring(name))
      or rm.fail(('its other page "%s" is missing; put it beside this file'):format(name))
    table.insert(related, other)
  end
  return related
end

local function recognises(file)
  return atlases.may_describe_sheet(file, { '"frame"%s*:%s*{', '^[^"]*"frames"' })
end

local function read(file, options)
  local data = decode(file)
  local meta, textures, pages = table_in(data, "meta"), table_in(data, "textures"), {}
  for _, holder in ipairs(#textures > 0 and textures or { data }) do
    if has_regions(table_in(holder, "frames")) then
      table.insert(pages, read_page(holder, meta))
    end
  end
  if #pages == 0 then
    return nil
  end
  local tags, layer_names, notes = read_tags(meta), read_layers(meta)
  local clips
  if #pages == 1 and (meta.frameTags or tostring(meta.app):find "aseprite") then
    pages[1].regions = timelines.join_layers(pages[1].regions, layer_names)
    clips = #tags > 0 and timelines.play(pages[1].regions, tags, file) or nil
  end
  local reel = atlases.cut(file, { pages = pages, animations = read_animations(data) }, options)
  ---@cast reel art.Reel
  reel.lists, reel.is_listed, reel.tags = clips, clips and true, not clips and tags or nil
  reel.slices, reel.related = read_slices(meta), read_related(file, meta)
  local scale = bounded(table_in(textures, 1).scale or meta.scale, SCALE_LIMIT)
  reel.scale = scale and scale >= 1 / SCALE_LIMIT and scale or nil
  cels.add_events(reel.frames, notes)
  local is_only_frames = not meta.frameTags and #reel.animations == 0
  return is_only_frames and atlases.split_strips(reel, file) or reel
end

---@type art.Format
return {
  title = "TexturePacker and Aseprite JSON",
  extensions = { "json" },
  kind = "atlas",
  recognises = recognises,
  read = read,
}
