-- SpriteFrames. Margins put every frame on one even-sized canvas with the feet at its centre, so a
-- centred sprite stands on its node's origin, flipped or not.
local lists = require "pipelines.base.lists"
local player = require "pipelines.export.godot.player"
local text = require "pipelines.export.godot.text"
local textures = require "pipelines.export.godot.textures"

local sprite_frames = {}

-- Godot 3 has no duration for a frame, so a frame is repeated for each tick that it lasts.
local FINEST_DIVISION = 12
local MOST_TICKS = 10000
local TOLERANCE = 0.0005 -- seconds

local function round(number)
  return math.floor(number + 0.5)
end

local function shortest_frame(clip)
  local shortest = clip.duration
  for _, frame in ipairs(clip.frames) do
    shortest = frame.duration > 0 and math.min(shortest, frame.duration) or shortest
  end
  return shortest > 0 and shortest or 1
end

local function begins_on_ticks(clip, count)
  local tick = clip.duration / count
  for _, frame in ipairs(clip.frames) do
    if math.abs(round(frame.time / tick) * tick - frame.time) > TOLERANCE then
      return false
    end
  end
  return true
end

---The fewest ticks on which every frame begins, or else so many that it is hard to tell.
local function count_ticks(clip)
  local shortest, most, count = shortest_frame(clip), math.max(MOST_TICKS, #clip.frames), 0
  for division = 1, FINEST_DIVISION do
    count = math.min(round(clip.duration / shortest * division), most)
    if count == 0 or begins_on_ticks(clip, count) then
      break
    end
  end
  return count
end

---@return number speed, number[] lengths of each frame, in ticks
local function timing_of(document, clip)
  local lengths, ticks = {}, document:either(count_ticks(clip), 0)
  local speed, elapsed = ticks > 0 and ticks / clip.duration or 1 / shortest_frame(clip), 0
  for index, frame in ipairs(clip.frames) do
    local whole = math.max(round((frame.time + frame.duration) * speed) - elapsed, 1)
    lengths[index], elapsed = document:either(whole, frame.duration * speed), elapsed + whole
  end
  return speed, lengths
end

---@param texture_of fun(frame: export.Frame): godot.Literal
local function animation_of(document, clip, texture_of)
  local entries, speed, lengths = {}, timing_of(document, clip)
  for index, frame in ipairs(clip.frames) do
    local texture = texture_of(frame)
    local timed = { texture = texture, duration = text.float(lengths[index]) }
    for _ = 1, document:either(lengths[index], 1) do
      table.insert(entries, document:either(texture, timed))
    end
  end
  return {
    name = document:symbol(clip.plain_name),
    loop = clip.loop,
    speed = text.float(speed),
    frames = entries,
  }
end

---@param export godot.Export
---@param document godot.Document an empty one
---@param book export.Frames
---@return string tres
function sprite_frames.resource(export, document, book)
  local pages, animations = textures.of_pages(document, book.pages), {}
  local function texture_of(frame)
    return textures.of_frame(export, document, book, frame, pages[frame.page + 1].texture)
  end
  for index, clip in ipairs(book.clips) do
    animations[index] = animation_of(document, clip, texture_of)
  end
  return document:resource("SpriteFrames", { { "animations", animations } })
end

---How many of Godot's frames each of a clip's is.
---@param document godot.Document
---@param clip export.Clip
---@return integer[]
function sprite_frames.counts(document, clip)
  return lists.map(select(2, timing_of(document, clip)), function(length)
    return document:either(length, 1)
  end)
end

---Adds a player that turns the frames of the scene's root, for events, walking and blending.
---@param document godot.Document
---@param book export.Frames
---@param is_blended boolean
function sprite_frames.add_player(document, book, is_blended)
  local animations, symbols = {}, {}
  for index, clip in ipairs(book.clips) do
    local points, number, counts = {}, 0, sprite_frames.counts(document, clip)
    for place, frame in ipairs(clip.frames) do
      points[place] = { time = frame.time, value = number, curve = "step" }
      number = number + counts[place]
    end
    symbols[index] = document:symbol(clip.name)
    animations[index] =
      { name = clip.name, duration = clip.duration, loop = clip.loop, events = clip.events }
    animations[index].tracks = {
      player.setting(".:animation", symbols[1], symbols[index]),
      { path = ".:frame", kind = "discrete", rest = 0, points = points },
    }
  end
  player.add(document, "AnimationPlayer", animations, is_blended)
end

return sprite_frames
