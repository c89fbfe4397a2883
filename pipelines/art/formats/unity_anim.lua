-- A Unity animation clip that changes a renderer's sprite. The sprites are in .meta files.
local atlas_data = require "pipelines.art.atlas_data"
local atlases = require "pipelines.art.atlases"
local rm = require "rigmill"
local tags = require "pipelines.art.tags"
local unity_text = require "pipelines.art.unity_text"

local table_in = atlas_data.table_in

local USUAL_RATE = 60
local NO_SPRITE = "0"

---A clip may also change a weapon's sprite. The character's renderer is the one nearest the root.
local function sprite_curve(clip)
  local best, best_depth = {}, math.huge
  for index in ipairs(table_in(clip, "m_PPtrCurves")) do
    local curve = table_in(clip.m_PPtrCurves, index)
    local depth = curve.path and 1 + select(2, tostring(curve.path):gsub("/", "")) or 0
    if curve.attribute == "m_Sprite" and depth < best_depth then
      best, best_depth = table_in(curve, "curve"), depth
    end
  end
  return best
end

local function recognises(file)
  return rm.read(file):find "attribute: m_Sprite"
end

local function read(file)
  local clip = table_in(unity_text.decode(file), "AnimationClip")
  local curve, settings, changes = sprite_curve(clip), table_in(clip, "m_AnimationClipSettings"), {}
  for index in ipairs(curve) do
    local key = table_in(curve, index)
    local sprite = table_in(key, "value")
    if sprite.fileID ~= NO_SPRITE then
      local time = atlas_data.seconds(key.time) or 0
      table.insert(changes, { time = time, key = unity_text.key(sprite.guid, sprite.fileID) })
    end
  end
  if #changes == 0 or file.stem:find "^New Animation" then -- made by a slip of the mouse
    return nil
  end
  local tick = 1 / math.max(atlas_data.bounded(clip.m_SampleRate) or USUAL_RATE, 1)
  local length =
    math.max(atlas_data.seconds(settings.m_StopTime) or 0, changes[#changes].time + tick)
  local animation = atlas_data.animation_of(file.stem, changes, length)
  animation.loop = tags.loop_of(settings.m_LoopTime == 1, file.stem)
  animation.is_titled = true
  local reel = atlases.cut(file, { pages = {}, animations = { animation } })
  if reel then
    reel.is_centred = true
  end
  return reel
end

---@type art.Format
return {
  title = "Unity animation",
  extensions = { "anim" },
  kind = "atlas",
  recognises = recognises,
  read = read,
  overruled_by = { "cell", "rows", "ranges" },
}
