-- Reads the frames of a flipbook from a pack, by docs/pack-format.md and with none of the product's code.
local png = require "tests.support.png"

local flipbook = {}

local FIRST_CHUNK, CHUNK_HEADER, ZLIB = 13, 20, 1
local RAW_FLOAT = 7
local LOOK_CHANNEL = 11

-- The leading columns of the tables that a flipbook needs.
local COLUMNS = {
  LOOK = { "name", "parts" },
  PART = { "skin", "image", "a", "b", "c", "d", "x", "y" },
  IMAG = { "name", "page", "x", "y", "width", "height", "left", "top" },
  CLIP = { "name", "duration", "loop", "tracks", "events", "frames" },
  TRAK = { "channel", "subject", "keys" },
  KEYS = { "time", "value" },
}

local function read_u32(bytes, at)
  local a, b, c, d = bytes:byte(at, at + 3)
  return ((d * 256 + c) * 256 + b) * 256 + a
end

local function float_from_bits(bits)
  local sign = bits >= 2 ^ 31 and -1 or 1
  local exponent, fraction = math.floor(bits / 2 ^ 23) % 256, bits % 2 ^ 23
  return sign * (1 + fraction / 2 ^ 23) * 2 ^ (exponent - 127)
end

local function cell_value(cell)
  local places, rest = cell % 8, math.floor(cell / 8)
  if places == RAW_FLOAT then
    return float_from_bits(rest)
  end
  local whole = rest % 2 == 0 and rest / 2 or -(rest + 1) / 2
  return whole / 10 ^ places
end

local function read_table(bytes, columns)
  local at = 1
  local function varint()
    local value, weight = 0, 1
    repeat
      local byte = bytes:byte(at)
      value, weight, at = value + byte % 128 * weight, weight * 128, at + 1
    until byte < 128
    return value
  end
  local rows, row_count, column_count = {}, varint(), varint()
  assert(column_count >= #columns, "a table of the pack lacks columns")
  for _, column in ipairs(columns) do
    for index = 1, row_count do
      rows[index] = rows[index] or {}
      rows[index][column] = cell_value(varint())
    end
  end
  return rows
end

local function read_chunks(bytes)
  local pack, at = { names = {}, pages = {} }, FIRST_CHUNK
  for tag in pairs(COLUMNS) do
    pack[tag] = {}
  end
  while at < #bytes do
    local tag, stored = bytes:sub(at, at + 3), read_u32(bytes, at + 8)
    local content = bytes:sub(at + CHUNK_HEADER, at + CHUNK_HEADER + stored - 1)
    if read_u32(bytes, at + 4) == ZLIB then
      content = png.inflate(content, read_u32(bytes, at + 12))
    end
    if COLUMNS[tag] then
      pack[tag] = read_table(content, COLUMNS[tag])
    elseif tag == "PNG " then
      table.insert(pack.pages, content)
    elseif tag == "NAME" then
      for name in content:gmatch "(%Z*)%z" do
        table.insert(pack.names, name)
      end
    end
    at = at + CHUNK_HEADER + stored
  end
  return pack
end

-- Gives each row the place, as `first`, at which its span of another table begins.
local function resolve_spans(rows, span)
  local first = 1
  for _, row in ipairs(rows) do
    row.first, first = first, first + row[span]
  end
end

local function frame_of(pack, look)
  local part = look and look.parts > 0 and pack.PART[look.first]
  local image = part and pack.IMAG[part.image + 1]
  if not image or image.page < 0 then
    return { picture = png.picture(0, 0), x = 0, y = 0 }
  end
  local index = image.page + 1
  if type(pack.pages[index]) == "string" then
    pack.pages[index] = png.decode(pack.pages[index])
  end
  -- A mirrored frame is given as it is drawn.
  local page, mirrored = pack.pages[index], part.a < 0
  local picture = png.picture(image.width, image.height, function(x, y)
    return page:get(image.x + (mirrored and image.width - 1 - x or x), image.y + y)
  end)
  return {
    picture = picture,
    x = part.x + part.a * (image.left + (mirrored and image.width or 0)),
    y = part.y + part.d * image.top,
  }
end

-- Gives a list of { name, loop, frames }; a clip of a cut-out rig has no frames. Each frame is what
-- `measure(picture, x, y)` gives, where x and y put the picture's corner against the origin.
function flipbook.clips(bytes, measure)
  local pack, clips = read_chunks(bytes), {}
  resolve_spans(pack.LOOK, "parts")
  resolve_spans(pack.CLIP, "tracks")
  resolve_spans(pack.TRAK, "keys")
  for index, clip in ipairs(pack.CLIP) do
    local frames, track = {}, pack.TRAK[clip.first]
    for key = 1, track and track.channel == LOOK_CHANNEL and clip.frames or 0 do
      local frame = frame_of(pack, pack.LOOK[pack.KEYS[track.first + key - 1].value + 1])
      frames[key] = measure(frame.picture, frame.x, frame.y)
    end
    clips[index] = { name = pack.names[clip.name + 1], loop = clip.loop ~= 0, frames = frames }
  end
  return clips
end

return flipbook
