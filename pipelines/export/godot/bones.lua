-- A rig's bones as a Skeleton2D, and the tracks that move them.
local curves = require "pipelines.export.godot.curves"
local matrix = require "pipelines.pack.matrix"
local text = require "pipelines.export.godot.text"

local bones = {}

---@class godot.Bone
---@field rest pack.Bone
---@field path string
---@field sheared boolean whether it ever is. Godot 3 has no skew, so its whole matrix is keyed.

local CHANNELS = { "x", "y", "rotation", "scale_x", "scale_y", "shear_x", "shear_y" }

local PLAIN = {
  x = "position:x",
  y = "position:y",
  rotation = "rotation",
  scale_x = "scale:x",
  scale_y = "scale:y",
}

-- In the order of a matrix.
local CELLS = { "x:x", "y:x", "x:y", "y:y", "origin:x", "origin:y" }

local function find_sheared(rig)
  local sheared = {}
  for _, bone in ipairs(rig.bones) do
    sheared[bone.name] = bone.shear_x ~= 0 or bone.shear_y ~= 0
  end
  for _, clip in ipairs(rig.clips or {}) do
    for _, track in ipairs(clip.tracks) do
      if track.channel:find "^shear" then
        sheared[track.bone] = true
      end
    end
  end
  return sheared
end

local function properties_of(document, bone, sheared)
  local rest = text.transform(matrix.of(bone))
  local properties = sheared and { { "transform", rest } }
    or {
      { "position", text.new("Vector2", { bone.x, bone.y }) },
      { "rotation", text.float(math.rad(bone.rotation)) },
      { "scale", text.new("Vector2", { bone.scale_x, bone.scale_y }) },
    }
  table.insert(properties, { "rest", rest })
  table.insert(properties, { "auto_calculate_length_and_angle", document:either(nil, false) })
  local length = bone.length > 0 and text.float(bone.length) or nil
  table.insert(properties, { document:either("default_length", "length"), length })
  return properties
end

---@param document godot.Document
---@param rig pack.Rig
---@return table<string, godot.Bone> by name
function bones.add(document, rig)
  local skeleton = document:node("Skeleton2D", ".", "Skeleton2D", {})
  local added, sheared = {}, find_sheared(rig)
  for _, bone in ipairs(rig.bones) do
    local parent = bone.parent and added[bone.parent].path or skeleton
    local properties = properties_of(document, bone, sheared[bone.name])
    local path = document:node("Bone2D", parent, text.node_name(bone.name), properties)
    added[bone.name] = { rest = bone, path = path, sheared = sheared[bone.name] }
  end
  return added
end

---Keys add to the rest pose, but scales multiply it.
local function posed(bone, channel, keys, duration)
  local rest, is_scale = bone.rest[channel], channel:find "^scale"
  return curves.map(curves.of_keys(keys or {}, is_scale and 1 or 0, duration), function(value)
    return is_scale and rest * value or rest + value
  end)
end

local function add_plain_tracks(tracks, bone, keys, duration)
  for _, channel in ipairs(CHANNELS) do
    if keys[channel] then
      local track = { path = bone.path .. ":" .. PLAIN[channel], kind = "number" }
      track.rest, track.points = bone.rest[channel], posed(bone, channel, keys[channel], duration)
      if channel == "rotation" then
        track.kind, track.rest = "angle", math.rad(track.rest)
        track.points = curves.map(track.points, math.rad)
      end
      table.insert(tracks, track)
    end
  end
end

local function add_matrix_tracks(tracks, bone, keys, duration)
  local all, first = {}, #tracks
  for index, channel in ipairs(CHANNELS) do
    all[index] = posed(bone, channel, keys[channel], duration)
  end
  for cell, rest in ipairs(matrix.of(bone.rest)) do
    local path = bone.path .. ":transform:" .. CELLS[cell]
    tracks[first + cell] = { path = path, kind = "number", rest = rest, points = {} }
  end
  for _, time in ipairs(curves.sample_times(all)) do
    local pose = {}
    for index, channel in ipairs(CHANNELS) do
      pose[channel] = curves.value_at(all[index], time)
    end
    for cell, value in ipairs(matrix.of(pose)) do
      table.insert(tracks[first + cell].points, { time = time, value = value })
    end
  end
end

---@param tracks godot.Track[] to add to
---@param bone godot.Bone
---@param keys table<string, pack.Key[]> the clip's for this bone, by channel
---@param duration number
function bones.add_tracks(tracks, bone, keys, duration)
  local add = bone.sheared and add_matrix_tracks or add_plain_tracks
  add(tracks, bone, keys, duration)
end

return bones
