-- Writes Aseprite files for tests, from the format's specification.
--
--   aseprite.file { width = 4, height = 4, { aseprite.layer {}, aseprite.cel { ... } }, { ... } }
local png = require "tests.support.png"

local aseprite = {}

local function little(size, ...)
  local bytes = {}
  for _, number in ipairs { ... } do
    for place = 0, size - 1 do
      bytes[#bytes + 1] = string.char(math.floor(number / 256 ^ place) % 256)
    end
  end
  return table.concat(bytes)
end
aseprite.little = little

local function zeros(count)
  return ("\0"):rep(count)
end

local function text(name)
  return little(2, #name) .. name
end

local function sized(bytes)
  return little(4, #bytes + 4) .. bytes
end

local function chunk(kind, ...)
  return sized(little(2, kind) .. table.concat { ... })
end

function aseprite.layer(layer)
  local kind = layer.group and 1 or layer.tileset and 2 or 0
  local header = little(2, layer.flags or 1, kind, layer.level or 0, 0, 0, layer.mode or 0)
  local tileset = layer.tileset and little(4, layer.tileset) or ""
  return chunk(0x2004, header, little(4, layer.opacity or 255), text(layer.name or "art"), tileset)
end

-- One of `pixels` (bytes), `link` (a frame) or `tiles` (a list). It is 1x1 unless told otherwise.
function aseprite.cel(cel)
  local kind = cel.link and 1 or cel.tiles and 3 or cel.raw and 0 or 2
  local header = little(2, cel.layer or 0, cel.x or 0, cel.y or 0) .. little(1, cel.opacity or 255)
  local body = little(2, cel.width or 1, cel.height or 1)
  if cel.link then
    body = little(2, cel.link)
  elseif cel.tiles then
    local masks = little(4, 0x1fffffff, 0x80000000, 0x40000000, 0x20000000)
    body = body .. little(2, 32) .. masks .. zeros(10) .. png.deflate(little(4, unpack(cel.tiles)))
  else
    body = body .. (cel.raw and cel.pixels or png.deflate(cel.pixels))
  end
  return chunk(0x2005, header, little(2, kind, cel.z or 0), zeros(5), body)
end

-- User data, for the cel or layer before it.
function aseprite.note(words)
  return chunk(0x2020, little(4, 1), text(words))
end

function aseprite.tileset(count, width, height, pixels)
  local stream = png.deflate(pixels)
  local header = little(4, 0, 6, count) .. little(2, width, height, 1) .. zeros(14) .. text "tiles"
  return chunk(0x2023, header, little(4, #stream), stream)
end

-- Each colour is four bytes.
function aseprite.palette(...)
  local header = little(4, select("#", ...), 0, select("#", ...) - 1, 0, 0)
  return chunk(0x2019, header, zeros(2), table.concat({ ... }, zeros(2)))
end

-- Each tag is { name, from, to, direction?, passes? }.
function aseprite.tags(...)
  local parts = { little(2, select("#", ...)), zeros(8) }
  for _, tag in ipairs { ... } do
    local play = little(2, tag[2], tag[3]) .. little(1, tag[4] or 0) .. little(2, tag[5] or 0)
    parts[#parts + 1] = play .. zeros(10) .. text(tag[1])
  end
  return chunk(0x2018, unpack(parts))
end

-- Each key is { frame, x, y, width, height, pivot x?, pivot y? }.
function aseprite.slice(name, ...)
  local parts = { little(4, select("#", ...), (...)[6] and 2 or 0, 0), text(name) }
  for _, key in ipairs { ... } do
    parts[#parts + 1] = little(4, unpack(key))
  end
  return chunk(0x2022, unpack(parts))
end

-- Its list is of frames, each a list of chunks with perhaps `milliseconds`.
function aseprite.file(sprite)
  local frames = {}
  for index, frame in ipairs(sprite) do
    local header = little(2, 0xf1fa, #frame, frame.milliseconds or 100, 0) .. little(4, #frame)
    frames[index] = sized(header .. table.concat(frame))
  end
  local header = little(2, 0xa5e0, #sprite, sprite.width or 4, sprite.height or 4)
    .. little(2, sprite.depth or 32)
    .. little(4, sprite.flags or 1)
    .. little(2, 100)
    .. little(4, 0, 0, sprite.transparent or 0)
    .. little(2, 0)
    .. little(1, unpack(sprite.pixel or { 0, 0 }))
  return sized(header .. zeros(124 - #header) .. table.concat(frames))
end

return aseprite
