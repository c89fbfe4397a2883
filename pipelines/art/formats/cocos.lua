-- The property lists of Cocos2d: a sheet's frames, in formats 0 to 3, and lists of animations.
local atlas_data = require "pipelines.art.atlas_data"
local atlases = require "pipelines.art.atlases"
local rm = require "rigmill"

local refuse, table_in = atlas_data.refuse, atlas_data.table_in

local CONSTANTS = { ["true"] = true, ["false"] = false }

---A dictionary's list part is its keys, in order. All that is not a list or a boolean is text.
local function value_of(element)
  local value = {}
  if element.name == "dict" then
    for index = 1, #element - 1, 2 do
      local key = element[index].text or ""
      if value[key] == nil then
        table.insert(value, key)
        value[key] = value_of(element[index + 1])
      end
    end
  elseif element.name == "array" then
    for index, child in ipairs(element) do
      value[index] = value_of(child)
    end
  elseif CONSTANTS[element.name] == nil then
    return element.text or ""
  else
    return CONSTANTS[element.name]
  end
  return value
end

---The numbers in text such as "{{1,2},{3,4}}".
local function numbers_in(text)
  local numbers = {}
  for word in (type(text) == "string" and text or ""):gmatch "[^{},%s]+" do
    table.insert(numbers, atlas_data.bounded(word) or refuse('"%s" is no usable number', word))
  end
  return numbers
end

local function field(entry, keys, count, what)
  for _, key in ipairs(keys) do
    local numbers = numbers_in(entry[key])
    if #numbers == count then
      return numbers
    elseif entry[key] ~= nil then
      refuse('%s has no usable "%s"', what, key)
    end
  end
end

---Format 0 has a key for each number.
local function joined(entry, ...)
  local words = {}
  for _, key in ipairs { ... } do
    if type(entry[key]) ~= "string" then
      return nil
    end
    table.insert(words, entry[key])
  end
  return table.concat(words, ",")
end

local function round(number)
  return math.floor(number + 0.5)
end

---An offset is from the canvas's centre to the frame's, and y runs upwards.
---@return art.Region
local function region_of(label, entry)
  local what = ('frame "%s"'):format(label)
  entry.frame = entry.frame or joined(entry, "x", "y", "width", "height")
  entry.offset = entry.offset or joined(entry, "offsetX", "offsetY")
  entry.sourceSize = entry.sourceSize or joined(entry, "originalWidth", "originalHeight")
  local rectangle = field(entry, { "textureRect", "frame" }, 4, what)
    or refuse("%s has no rectangle", what)
  local size = field(entry, { "spriteSize" }, 2, what) or { rectangle[3], rectangle[4] }
  local canvas = field(entry, { "spriteSourceSize", "sourceSize" }, 2, what) or size
  local offset = field(entry, { "spriteOffset", "offset" }, 2, what) or { 0, 0 }
  local anchor = field(entry, { "anchor" }, 2, what)
  local x, y, width, height =
    round(rectangle[1]), round(rectangle[2]), round(size[1]), round(size[2])
  canvas = { round(math.abs(canvas[1])), round(math.abs(canvas[2])) }
  local left = round((canvas[1] - width) / 2 + offset[1])
  local top = round((canvas[2] - height) / 2 - offset[2])
  local is_turned = entry.rotated == true or entry.textureRotated == true
  local place = atlas_data.place_of(left, top, canvas, { width, height })
  local has_pivot = anchor and not atlas_data.is_unset_pivot(anchor[1], anchor[2])
  return {
    label = label,
    stored = is_turned and { x, y, height, width } or { x, y, width, height },
    turn = is_turned and atlas_data.UNDO_CLOCKWISE or nil,
    place = place,
    pivot = has_pivot and { anchor[1] * place[3], (1 - anchor[2]) * place[4] } or nil,
    triangles = entry.triangles
      and atlas_data.triangles(numbers_in(entry.verticesUV), numbers_in(entry.triangles), what),
  }
end

---An alias is another frame that came out the same, and was packed only once.
local function read_regions(frames)
  local regions = {}
  for _, label in ipairs(frames) do
    local entry = table_in(frames, label)
    table.insert(regions, region_of(tostring(label), entry))
    for _, alias in ipairs(table_in(entry, "aliases")) do
      if type(alias) == "string" and not frames[alias] then
        table.insert(regions, region_of(alias, entry))
      end
    end
  end
  return regions
end

local function read_page(data)
  local metadata = table_in(data, "metadata")
  local named = metadata.textureFileName or table_in(metadata, "target").textureFileName
  return {
    image = type(named) == "string" and named or nil,
    size = field(metadata, { "size" }, 2, "its metadata"),
    premultiplied = metadata.premultiplyAlpha == true,
    regions = read_regions(data.frames),
  }
end

---The first version lists names and has one delay. The second gives each frame its own.
---@return art.Animation
local function read_animation(name, given)
  local animation = { name = name, keys = {}, durations = {}, is_titled = true }
  local delay = atlas_data.seconds(given.delay or given.delayPerUnit)
  for index, frame in ipairs(table_in(given, "frames")) do
    local timed = type(frame) == "table" and frame or { spriteframe = frame }
    if type(timed.spriteframe) ~= "string" then
      refuse('animation "%s" lists what is no name', name)
    end
    animation.keys[index] = timed.spriteframe
    animation.durations[index] = delay and delay * (atlas_data.seconds(timed.delayUnits) or 1)
  end
  return animation
end

local function recognises(file)
  local text = rm.read(file)
  if text:find "^bplist" and atlases.namesake(file, "png") then
    local MESSAGE = "it is a binary property list; convert it with `plutil -convert xml1`"
    rm.fail { code = "unsupported", message = MESSAGE }
  end
  return atlases.may_describe_sheet(file, { "<key>frames</key>" })
end

local function read(file, options)
  local root = rm.xml.decode(file)[1]
  local data = root and value_of(root)
  local frames, listed = table_in(data, "frames"), table_in(data, "animations")
  local atlas = { pages = {}, animations = {} }
  if type(frames[1]) == "string" and type(frames[frames[1]]) == "table" then
    atlas.pages[1] = read_page(data)
  end
  for _, name in ipairs(listed) do
    table.insert(atlas.animations, read_animation(tostring(name), table_in(listed, name)))
  end
  return atlases.cut(file, atlas, options)
end

---@type art.Format
return {
  title = "Cocos2d property list",
  extensions = { "plist" },
  kind = "atlas",
  recognises = recognises,
  read = read,
  overruled_by = { "cell" },
}
