-- The animations of a SpriteFrames resource.
local atlas_data = require "pipelines.art.atlas_data"
local tags = require "pipelines.art.tags"
local views = require "pipelines.art.godot.views"

local table_in = atlas_data.table_in

local sprite_frames = {}

---@class godot.Clip
---@field layer? string the path of a sprite that plays along with it
---@field name string
---@field views godot.View[]
---@field durations number[]
---@field loop? boolean
---@field is_partial? boolean some of its images are not at hand

local USUAL_SPEED = 5 -- frames a second

local function is_on(flag)
  return flag ~= nil and flag ~= false and flag ~= 0
end

---Godot 3 lists textures, and holds one by repeating it. Godot 4 gives each a length in ticks.
---@return godot.Clip
local function read_clip(scene, given)
  local clip = { name = atlas_data.text_of(given.name) or "", views = {}, durations = {} }
  local speed, last = atlas_data.bounded(given.speed) or USUAL_SPEED, nil
  for index in ipairs(table_in(given, "frames")) do
    local frame = table_in(given.frames, index)
    local reference = frame.call and frame or frame.texture
    local texture = scene:get(reference)
    local view = views.of_texture(texture)
    local duration = atlas_data.seconds((atlas_data.bounded(frame.duration) or 1) / speed)
    if view and view.rectangle and frame.call and texture == last and duration then
      clip.durations[#clip.views] = clip.durations[#clip.views] + duration
    elseif view then
      table.insert(clip.views, view)
      clip.durations[#clip.views], last = duration, texture
    elseif reference then
      clip.is_partial = true
    end
  end
  clip.loop = is_on(given.loop)
  return clip
end

---@param resource godot.Object
---@return godot.Clip[]
function sprite_frames.clips(resource)
  local listed, clips, has_chosen = table_in(resource.fields, "animations"), {}, false
  for index in ipairs(listed) do
    clips[index] = read_clip(resource.scene, table_in(listed, index))
    has_chosen = has_chosen or not clips[index].loop
  end
  for _, clip in ipairs(has_chosen and {} or clips) do
    clip.loop = tags.loop_of(true, clip.name)
  end
  return clips
end

return sprite_frames
