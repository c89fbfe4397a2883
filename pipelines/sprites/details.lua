-- What was measured, as `rigmill feet --json` prints it and the report page draws it.
local align = require "pipelines.sprites.align"
local boxes_of = require("pipelines.sprites.clips").boxes
local rm = require "rigmill"

---Lengths are pixels of the source canvas, unless they say otherwise.
---@class sprites.Details
---@field reference string
---@field order string[] the clips' names
---@field pixel_art boolean
---@field ground number[] where a drop shadow goes, in the pack's pixels from the origin
---@field animations table<string, sprites.ClipDetails>

---A point p of a canvas is drawn at (p - anchor) * scale.
---@class sprites.ClipDetails
---@field key string its name in the option `clips`
---@field files string[] under the source folder, in play order
---@field canvas integer[] the first frame's width and height
---@field feet_y? number
---@field height? number
---@field scale number
---@field factor number its scale over the character's
---@field anchor number[]
---@field offset_y number in the pack's pixels
---@field evidence string[]
---@field confidence number
---@field mirrored? boolean
---@field uncorrected { scale: number, anchor: number[] } under one scale and offset for all clips
---@field frames sprites.FrameDetails[]

---@class sprites.FrameDetails
---@field canvas integer[]
---@field anchor number[] the clip's, unless its frames were cropped one by one or carry pivots
---@field box? integer[] the loose box; a blank frame has none
---@field feet_y? integer
---@field head_y? integer
---@field boxes? { name: string, x: number, y: number, width: number, height: number }[]

local function under(source, path)
  local prefix = source:gsub("^%./+", ""):gsub("/+$", "") .. "/"
  path = path:gsub("^%./+", ""):gsub("//+", "/")
  if path .. "/" == prefix then
    return rm.file(path).name
  end
  return path:sub(1, #prefix) == prefix and path:sub(#prefix + 1) or path
end

local function describe_frames(measured, place)
  local frames = {}
  for index, scan in ipairs(measured.frames) do
    frames[index] = {
      canvas = { scan.width, scan.height },
      anchor = align.anchor_of(place, index),
      box = scan.box,
      feet_y = scan.feet_y,
      head_y = scan.head_y,
    }
  end
  return frames
end

local function describe_clip(source, clip, measured, place)
  local files, frames = {}, describe_frames(measured, place)
  for index, boxes in ipairs(boxes_of(clip)) do
    files[index] = under(source, clip.frames[index].file)
    if #boxes > 0 then
      frames[index].boxes = boxes
    end
  end
  return {
    key = clip.key,
    files = files,
    frames = frames,
    canvas = frames[1].canvas,
    feet_y = measured.feet_y,
    height = measured.height,
    scale = place.scale,
    factor = place.factor,
    anchor = place.anchor,
    offset_y = place.offset_y,
    evidence = place.evidence,
    confidence = place.confidence,
    mirrored = place.mirrored,
  }
end

---Without alignment a game centres every canvas, and shifts it by what suits the reference.
local function uncorrected(clip, reference)
  local anchor = {}
  for axis = 1, 2 do
    anchor[axis] = reference.anchor[axis] + (clip.canvas[axis] - reference.canvas[axis]) / 2
  end
  return { scale = reference.scale, anchor = anchor }
end

---@param source string
---@param clips sprites.Clip[]
---@param measured sprites.Measured[]
---@param alignment sprites.Alignment
---@return sprites.Details
return function(source, clips, measured, alignment)
  local animations, order = {}, {}
  for index, clip in ipairs(clips) do
    animations[clip.name] = describe_clip(source, clip, measured[index], alignment.clips[clip.name])
    order[index] = clip.name
  end
  for _, clip in pairs(animations) do
    clip.uncorrected = uncorrected(clip, animations[alignment.reference])
  end
  return {
    reference = alignment.reference,
    order = order,
    pixel_art = alignment.pixel_size ~= nil,
    ground = alignment.ground,
    animations = animations,
  }
end
