-- Frames as a rig: one bone, and one slot whose look changes.
local align = require "pipelines.sprites.align"
local clips = require "pipelines.sprites.clips"

local flipbook = { BONE = "root", SLOT = "sprite" }

---The name of a frame's image and look: "walk/3".
---@param clip { name: string }
---@param index integer from 1
---@return string
function flipbook.image_name(clip, index)
  return ("%s/%d"):format(clip.name, index - 1)
end

local function round(number)
  return math.floor(number + 0.5)
end

local function describe_clip(clip, fps, loop)
  local timing, keys = clips.timing(clip, fps), {}
  for index, start in ipairs(timing.starts) do
    keys[index] = { time = start, value = flipbook.image_name(clip, index) }
  end
  return {
    name = clip.name,
    duration = timing.duration,
    loop = loop,
    frames = #keys,
    fps = timing.fps,
    events = timing.events,
    tracks = { { channel = "look", slot = flipbook.SLOT, keys = keys } },
  }
end

---Where the top left of a frame's final canvas lands. It is on whole pixels, so that a frame drawn
---at its own size is not blurred.
---@param cut sprites.Cut
---@param place sprites.Aligned
---@param index integer from 1
---@return integer x, integer y
function flipbook.corner(cut, place, index)
  local anchor = align.anchor_of(place, index)
  return -round(anchor[1] * cut.scale) - (cut.grown_x or 0),
    -round(anchor[2] * cut.scale) - (cut.grown_y or 0)
end

local function add_frame(rig, look, boxes, cut, left, top)
  local matrix = { 1, 0, 0, 1, left, top }
  local x, y = left + (cut.grown_x or 0), top + (cut.grown_y or 0)
  table.insert(
    rig.skins[1].parts,
    { slot = flipbook.SLOT, look = look, image = look, matrix = matrix }
  )
  for _, box in ipairs(boxes) do
    table.insert(rig.marks, {
      name = box.name,
      bone = flipbook.BONE,
      slot = flipbook.SLOT,
      look = look,
      shape = "box",
      x = x + box.x * cut.scale,
      y = y + box.y * cut.scale,
      width = box.width * cut.scale,
      height = box.height * cut.scale,
    })
  end
end

---The rig's clips. It needs no pixels, so a wrong option can fail before any are read.
---@param list sprites.Clip[]
---@param options { fps: number, loop: boolean|string[]|nil }
---@return pack.Clip[]
function flipbook.clips(list, options)
  local loops, described = clips.loops(list, options.loop), {}
  for index, clip in ipairs(list) do
    described[index] = describe_clip(clip, options.fps, loops[clip.name])
  end
  return described
end

---A rig that still lacks its name, clips, images and pages.
---@param list sprites.Clip[]
---@param cuts sprites.Cut[][] by clip and frame
---@param alignment sprites.Alignment
---@return pack.Rig
function flipbook.rig(list, cuts, alignment)
  local rest = flipbook.image_name({ name = alignment.reference }, 1)
  local rig = {
    ground = alignment.ground,
    height = alignment.height,
    shadow_width = alignment.shadow_width,
    bones = { { name = flipbook.BONE } },
    slots = { { name = flipbook.SLOT, bone = flipbook.BONE, look = rest } },
    skins = { { name = "default", parts = {} } },
    marks = {},
  }
  for number, clip in ipairs(list) do
    for index, boxes in ipairs(clips.boxes(clip)) do
      local cut = cuts[number][index]
      local left, top = flipbook.corner(cut, alignment.clips[clip.name], index)
      add_frame(rig, flipbook.image_name(clip, index), boxes, cut, left, top)
    end
  end
  return rig
end

---What atlas.build takes.
---@param list sprites.Clip[]
---@param cuts sprites.Cut[][]
---@return table[]
function flipbook.entries(list, cuts)
  local entries = {}
  for number, clip in ipairs(list) do
    for index, cut in ipairs(cuts[number]) do
      table.insert(entries, {
        name = flipbook.image_name(clip, index),
        group = clip.name,
        width = cut.width,
        height = cut.height,
        picture = cut.piece,
      })
    end
  end
  return entries
end

return flipbook
