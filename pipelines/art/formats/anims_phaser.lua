-- Phaser's JSON of animations, which are made of the frames of an atlas beside it.
local atlas_data = require "pipelines.art.atlas_data"
local atlases = require "pipelines.art.atlases"
local rm = require "rigmill"

local table_in, text_of = atlas_data.table_in, atlas_data.text_of

local MILLISECONDS = 1000
local FOR_EVER = -1

---A game's animations share one set of keys, so "hero/walk" begins with that of its texture.
local function name_of(given)
  local name, texture = text_of(given.key) or "", text_of(table_in(given.frames, 1).key) or ""
  local prefix = texture .. "/"
  return name:sub(1, #prefix) == prefix and name:sub(#prefix + 1) or name
end

---@return art.Animation
local function read_animation(given)
  local animation = { name = name_of(given), keys = {}, durations = {} }
  local rate = atlas_data.bounded(given.frameRate)
  local usual = rate and rate > 0 and atlas_data.seconds(1 / rate) or nil
  animation.loop = tonumber(given["repeat"]) == FOR_EVER
  for index in ipairs(table_in(given, "frames")) do
    local frame = table_in(given.frames, index)
    animation.keys[index] = text_of(frame.frame) or ""
    animation.durations[index] = atlas_data.seconds(frame.duration, MILLISECONDS) or usual
  end
  if given.yoyo == true then
    atlas_data.add_way_back(animation.keys, animation.durations)
  end
  return animation
end

local function recognises(file)
  return rm.read(file):find '"anims"%s*:%s*%['
end

local function read(file)
  local listed, animations = table_in(rm.json.decode(file), "anims"), {}
  for index in ipairs(listed) do
    animations[index] = read_animation(table_in(listed, index))
  end
  return atlases.cut(file, { pages = {}, animations = animations })
end

---@type art.Format
return {
  title = "Phaser animations",
  extensions = { "json" },
  kind = "atlas",
  recognises = recognises,
  read = read,
}
