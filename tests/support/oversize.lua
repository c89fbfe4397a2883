-- Small files that are large in one way. Each maker takes the size, so that a test can stand on
-- either side of a limit.
local animations = require "tests.support.animations"
local aseprite = require "tests.support.aseprite"
local json = require "dkjson"
local layered = require "tests.support.layered"
local png = require "tests.support.png"
local runner = require "samples.strafe.runner"

local oversize = {}

local little, DOT = aseprite.little, "\1\2\3\255"

-- A list of what `make(index)` gives, or of `make` itself.
local function times(count, make)
  local list = {}
  for index = 1, count do
    list[index] = type(make) == "function" and make(index) or make
  end
  return list
end

local function joined(count, format, separator)
  return table.concat(
    times(count, function(index)
      return format:format(count - index, count - index)
    end),
    separator
  )
end
oversize.joined = joined

function oversize.nested(depth, opening, inner, closing)
  return opening:rep(depth) .. inner .. closing:rep(depth)
end

-- It states a size, and holds no pixels.
function oversize.png(width, height)
  local header = png.chunk("IHDR", png.u32(width) .. png.u32(height) .. "\8\6\0\0\0")
  return png.SIGNATURE .. header .. png.chunk("IDAT", png.deflate "\0") .. png.chunk("IEND", "")
end

-- Separate dots, so many across and as many down.
function oversize.dots(across)
  return png
    .picture(2 * across, 2 * across, function(x, y)
      return 1, 2, 3, (x % 2 + y % 2 == 0) and 255 or 0
    end)
    :encode()
end

function oversize.jpeg(jpeg, scans)
  local scan = jpeg:match "\255\218.*\255\217":sub(1, -3)
  return jpeg:sub(1, -3) .. scan:rep(scans - 1) .. "\255\217"
end

-- Frames of one pixel, on a square canvas. A frame may claim to be `patch` pixels a side.
function oversize.gif(side, frames, patch)
  local gif = times(frames, { 0, 0, patch or 1, patch or 1, indices = { 1 } })
  gif.width, gif.height = side, side
  return animations.gif(gif)
end

function oversize.apng(side, frames)
  local apng = times(frames, { 0, 0, 1, 1, colour = DOT })
  apng.width, apng.height = side, side
  return animations.apng(apng)
end

-- The first frame has these chunks, and the rest are blank.
function oversize.aseprite(side, frames, chunks)
  local sprite = times(frames, {})
  sprite[1] = chunks or { aseprite.layer {}, aseprite.cel { pixels = DOT } }
  sprite.width, sprite.height = side, side
  return aseprite.file(sprite)
end

function oversize.aseprite_layers(count, nested)
  return oversize.aseprite(
    1,
    1,
    times(count, function(index)
      return aseprite.layer { group = true, level = nested and index - 1 or 0 }
    end)
  )
end

function oversize.aseprite_tilesets(count)
  local tileset = aseprite.tileset(1, 1, 1, DOT)
  return oversize.aseprite(
    1,
    1,
    times(count, function(index)
      return tileset:sub(1, 6) .. little(4, index - 1) .. tileset:sub(11)
    end)
  )
end

-- Each frame has a dot in two opposite corners, so that trimming saves nothing.
function oversize.aseprite_corners(side, frames)
  local near = aseprite.cel { pixels = DOT }
  local far = aseprite.cel { pixels = DOT, layer = 1, x = side - 1, y = side - 1 }
  local sprite = times(frames, { near, far })
  sprite[1] = { aseprite.layer {}, aseprite.layer {}, near, far }
  sprite.width, sprite.height = side, side
  return aseprite.file(sprite)
end

oversize.LAYER = { name = "a", box = { 0, 0, 1, 1 }, colour = { 1, 2, 3 } }

function oversize.groups(depth)
  return { depth == 0 and oversize.LAYER or { name = "g", layers = oversize.groups(depth - 1) } }
end

function oversize.psd(side, layers)
  local psd = layered.psd(1, 1, times(layers, oversize.LAYER))
  return psd:sub(1, 14) .. png.u32(side) .. png.u32(side) .. psd:sub(23)
end

function oversize.ora(stack)
  local xml = ('<image w="1" h="1"><stack>%s</stack></image>'):format(stack)
  return layered.zip { { "mimetype", "image/openraster" }, { "stack.xml", xml } }
end

-- Its XML claims to unpack to this size.
function oversize.zip_entry(size)
  local ora = oversize.ora ""
  local entry = ora:match ".*()PK\1\2"
  local header = ora:match ".*()PK\3\4"
  local function claim(zip, at)
    return zip:sub(1, at - 1) .. little(4, size) .. zip:sub(at + 4)
  end
  return claim(claim(ora, entry + 24), header + 22)
end

function oversize.atlas(frames, side)
  local FRAME = '"a%%d":{"frame":{"x":0,"y":0,"w":1,"h":1},"trimmed":true,"spriteSourceSize":'
    .. '{"x":0,"y":0,"w":1,"h":1},"sourceSize":{"w":%d,"h":%d}}'
  local list = joined(frames, FRAME:format(side, side), ",")
  return ('{"frames":{%s},"meta":{"image":"dot.png"}}'):format(list)
end

-- Its keys claim to inflate to this size.
function oversize.pack(size)
  local STORED = 4e6
  local chunk = "KEYS" .. little(4, 1, STORED, size, 0) .. ("\0"):rep(STORED)
  return "\137RIG\r\n\26\n" .. little(4, 1) .. chunk
end

-- A run whose three frames last so long, below a chain of so many more joints.
function oversize.bvh(seconds, chain)
  local bvh = runner.bvh { heading = 0, speed = 4, frames = 3 }
  local links = ("JOINT link\n{\nOFFSET 0 0 0\n"):rep(chain or 0)
  bvh = bvh:gsub("JOINT", links .. "JOINT", 1):gsub("MOTION", ("}\n"):rep(chain or 0) .. "MOTION")
  return (bvh:gsub("Frame Time: %S+", "Frame Time: " .. seconds / 2))
end

-- Tracks whose accessors have no buffer, and so stand for any number of zeros.
function oversize.gltf(nodes, tracks, keys)
  local channel = { sampler = 0, target = { node = 0, path = "translation" } }
  return json.encode {
    asset = { version = "2.0" },
    nodes = times(nodes, { name = "n" }),
    accessors = {
      { componentType = 5126, type = "SCALAR", count = keys },
      { componentType = 5126, type = "VEC3", count = keys },
    },
    animations = { { samplers = { { input = 0, output = 1 } }, channels = times(tracks, channel) } },
  }
end

return oversize
