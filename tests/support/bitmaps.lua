-- Writes BMP, TGA and WebP files for tests, and gives a JPEG an orientation.
local bit = require "bit"
local little = require("tests.support.aseprite").little

local bitmaps = {}

-- `pixels` is as stored. `header` is the size of the second header; `extra` goes at its end, `after`
-- follows it.
function bitmaps.bmp(bmp)
  local size = bmp.header or 40
  local header = little(4, size) .. little(size == 12 and 2 or 4, bmp.width, bmp.height)
  header = header .. little(2, 1, bmp.bits)
  if size > 12 then
    header = header .. little(4, bmp.compression or 0, 0, 0, 0, 0, 0) .. (bmp.extra or "")
  end
  header = header .. ("\0"):rep(size - #header) .. (bmp.after or "")
  return "BM" .. little(4, 14 + #header + #bmp.pixels, 0, 14 + #header) .. header .. bmp.pixels
end

function bitmaps.tga(tga)
  local palette = tga.palette or ""
  return little(1, 0, tga.palette and 1 or 0, tga.kind)
    .. little(2, 0, #palette / 3)
    .. little(1, tga.palette and 24 or 0)
    .. little(2, 0, 0, tga.width, tga.height)
    .. little(1, tga.bits, tga.descriptor or 0)
    .. palette
    .. tga.pixels
end

local function chunk(tag, content)
  return tag .. little(4, #content) .. content .. ("\0"):rep(#content % 2)
end

-- Each field is { number, count of bits }, lowest bit first.
local function packed(fields)
  local bytes, at = {}, 0
  for _, field in ipairs(fields) do
    for place = 0, field[2] - 1 do
      local index = math.floor(at / 8) + 1
      bytes[index] = (bytes[index] or 0) + bit.band(bit.rshift(field[1], place), 1) * 2 ^ (at % 8)
      at = at + 1
    end
  end
  return string.char(unpack(bytes))
end

-- A lossless picture of one opaque red. Each of its five codes has one symbol, so pixels take no bits.
local function flat(width, height, red)
  local fields =
    { { 0x2f, 8 }, { width - 1, 14 }, { height - 1, 14 }, { 1, 1 }, { 0, 3 }, { 0, 3 } }
  for _, symbol in ipairs { 0, red, 0, 255, 0 } do
    table.insert(fields, { 5, 3 })
    table.insert(fields, { symbol, 8 })
  end
  return chunk("VP8L", packed(fields))
end

function bitmaps.webp(width, height, red)
  return chunk("RIFF", "WEBP" .. flat(width, height, red))
end

-- Each frame is { x, y, width, height, red =, milliseconds = }, at even places.
function bitmaps.animated_webp(webp)
  local parts = {
    chunk("VP8X", little(4, 0x12) .. little(3, webp.width - 1, webp.height - 1)),
    chunk("ANIM", little(4, 0) .. little(2, webp.loops or 0)),
  }
  for _, frame in ipairs(webp) do
    local x, y, width, height = unpack(frame)
    local header = little(3, x / 2, y / 2, width - 1, height - 1, frame.milliseconds) .. "\0"
    table.insert(parts, chunk("ANMF", header .. flat(width, height, frame.red)))
  end
  return chunk("RIFF", "WEBP" .. table.concat(parts))
end

function bitmaps.with_orientation(jpeg, orientation)
  local entry = little(2, 0x0112, 3) .. little(4, 1, orientation)
  local exif = "Exif\0\0II*\0" .. little(4, 8) .. little(2, 1) .. entry .. little(4, 0)
  return jpeg:sub(1, 2) .. "\255\225\0" .. string.char(#exif + 2) .. exif .. jpeg:sub(3)
end

local GREYS = "\0\0\0\0\1\1\1\0\2\2\2\0\3\3\3\0\4\4\4\0"

local function bgr(...)
  return little(1, ...):gsub(".", "\0\0%0")
end

local function bmp(bits, pixels, more)
  more = more or {}
  more.width, more.height, more.bits, more.pixels = 2, more.height or 2, bits, pixels
  return bitmaps.bmp(more)
end

local function tga(kind, bits, pixels, more)
  more = more or {}
  more.width, more.height, more.kind, more.bits, more.pixels = 2, 2, kind, bits, pixels
  return bitmaps.tga(more)
end

local PADDED = bgr(3, 4) .. "\0\0" .. bgr(1, 2) .. "\0\0"
local ALPHA_FIRST = little(4, 0xff000000, 0xff0000, 0xff00, 0xff)

-- Every one shows the reds 1 2 / 3 4.
bitmaps.FORMS = {
  ["plain.bmp"] = bmp(24, PADDED),
  ["top_down.bmp"] = bmp(24, bgr(1, 2) .. "\0\0" .. bgr(3, 4) .. "\0\0", { height = -2 }),
  ["gap.bmp"] = bmp(24, PADDED, { header = 124, after = "profile." }),
  ["no_alpha.bmp"] = bmp(32, "\0\0\3\0\0\0\4\0\0\0\1\0\0\0\2\0"),
  ["masks.bmp"] = bmp(
    32,
    "\255\0\0\3\255\0\0\4\255\0\0\1\255\0\0\2",
    { header = 56, compression = 3, extra = ALPHA_FIRST }
  ),
  ["palette.bmp"] = bmp(8, "\3\4\0\0\1\2\0\0", { after = GREYS }),
  ["core.bmp"] = bmp(4, "\52\0\0\0\18\0\0\0", { header = 12, after = bgr(0, 1, 2, 3, 4) }),
  ["runs.bmp"] = bmp(8, "\0\3\3\4\0\0\0\0\1\1\1\2\0\1", { compression = 1, after = GREYS }),
  ["nibble_runs.bmp"] = bmp(4, "\2\52\0\0\2\18\0\1", { compression = 2, after = GREYS }),
  ["plain.tga"] = tga(2, 24, (bgr(3, 4, 1, 2))),
  ["turned.tga"] = tga(2, 24, bgr(2, 1, 4, 3), { descriptor = 0x30 }),
  ["no_alpha.tga"] = tga(2, 32, "\0\0\3\0\0\0\4\0\0\0\1\0\0\0\2\0"),
  ["runs.tga"] = tga(11, 8, "\128\3\2\4\1\2"),
  ["palette.tga"] = tga(1, 8, "\3\4\1\2", { palette = bgr(0, 1, 2, 3, 4) }),
}

return bitmaps
