-- Writes GIFs and APNGs for tests. A frame is { x, y, width, height, disposal?, delay?, ... }.
local little = require("tests.support.aseprite").little
local png = require "tests.support.png"

local animations = {}

local CLEAR, STOP = "\128", "\129"

-- With a palette of 128 colours and a clear code before each index, every code is one byte.
local function gif_pixels(indices)
  local blocks = {}
  for index, colour in ipairs(indices) do
    blocks[index] = "\2" .. CLEAR .. string.char(colour)
  end
  return "\7" .. table.concat(blocks) .. "\1" .. STOP .. "\0"
end

-- Frames have `indices` and perhaps `interlaced`. Index N is the grey N, and 0 is transparent.
function animations.gif(gif)
  local parts = { "GIF89a", little(2, gif.width, gif.height), "\134\0\0" }
  for index = 0, 127 do
    parts[#parts + 1] = string.char(index):rep(3)
  end
  parts[#parts + 1] = gif.loops and "!\255\11NETSCAPE2.0\3\1" .. little(2, gif.loops) .. "\0"
  for _, frame in ipairs(gif) do
    local control = little(1, (frame.disposal or 0) * 4 + 1) .. little(2, frame.delay or 10)
    local place = little(2, unpack(frame, 1, 4)) .. (frame.interlaced and "\64" or "\0")
    parts[#parts + 1] = "!\249\4" .. control .. "\0\0," .. place .. gif_pixels(frame.indices)
  end
  return table.concat(parts) .. ";"
end

local function filled(width, height, colour)
  return png.deflate(("\0" .. colour:rep(width)):rep(height))
end

-- Frames have a `colour` of four bytes and perhaps `over`. `still` is a colour that is no frame.
function animations.apng(apng)
  local header = png.u32(apng.width) .. png.u32(apng.height) .. "\8\6\0\0\0"
  local counts = png.u32(apng.count or #apng) .. png.u32(apng.loops or 0)
  local parts, sequence = { png.SIGNATURE, png.chunk("IHDR", header), png.chunk("acTL", counts) }, 0
  local function add_numbered(tag, content)
    parts[#parts + 1], sequence = png.chunk(tag, png.u32(sequence) .. content), sequence + 1
  end
  parts[4] = apng.still and png.chunk("IDAT", filled(apng.width, apng.height, apng.still))
  for index, frame in ipairs(apng) do
    local x, y, width, height = unpack(frame)
    local play = string.char(0, frame.delay or 10, 0, 0, frame.disposal or 0, frame.over and 1 or 0)
    add_numbered("fcTL", png.u32(width) .. png.u32(height) .. png.u32(x) .. png.u32(y) .. play)
    if index == 1 and not apng.still then
      parts[#parts + 1] = png.chunk("IDAT", filled(width, height, frame.colour))
    else
      add_numbered("fdAT", filled(width, height, frame.colour))
    end
  end
  return table.concat(parts) .. png.chunk("IEND", "")
end

return animations
