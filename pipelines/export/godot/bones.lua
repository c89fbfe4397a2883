-- A rig's bones as a Skeleton2D, and the tracks that move them.
local curves = require "pipelines.export.godot.curves"
local matrix = require "pipelines.pack.matrix"
local lists = require "pipelines.base.lists"
local player = require "pipelines.export.godot.player"
local text = require "pipelines.export.godot.text"

local bones = {}

---@class godot.Bone
---@field rest pack.Bone
---@field path string
---@field bound number[] its matrix in the skeleton's bind pose
---@field twins integer how many `add_bound` has made
---@field keys_matrix boolean Godot 3 has no skew, so a bone that is ever sheared has its matrix keyed

---The path of the node.
bones.SKELETON = "Skeleton2D"

local CHANNELS = { "x", "y", "rotation", "scale_x", "scale_y", "shear_x", "shear_y" }

local PLAIN = { x = "position:x", y = "position:y", scale_x = "scale:x", scale_y = "scale:y" }

-- Degrees. A matrix shrinks between two keys that are turned apart: here by 0.06%.
local LARGEST_MATRIX_TURN = 4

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

---Godot inverts a bone's rest, so one that is flat there is given its full size.
local function invertible_rest(bone)
  local own = matrix.of(bone)
  return matrix.invert(own) and own
    or matrix.of { x = bone.x, y = bone.y, rotation = bone.rotation }
end

local function add_bone(document, parent, name, properties, rest, length)
  lists.append(properties, {
    { "rest", text.transform(rest) },
    { "auto_calculate_length_and_angle", document:either(nil, false) },
    { document:either("default_length", "length"), length > 0 and text.float(length) or nil },
  })
  return document:node("Bone2D", parent, name, properties)
end

---Godot 4 turns x by `rotation`, and y by `skew` more. It is never given a matrix, from which it would
---work out other angles and signs than the keys have.
local function place_of(bone, keys_matrix)
  if keys_matrix then
    return { { "transform", text.transform(matrix.of(bone)) } }
  end
  local skew = math.rad(bone.shear_y - bone.shear_x)
  return {
    { "position", text.new("Vector2", { bone.x, bone.y }) },
    { "rotation", text.float(math.rad(bone.rotation + bone.shear_x)) },
    { "scale", text.new("Vector2", { bone.scale_x, bone.scale_y }) },
    { "skew", skew ~= 0 and text.float(skew) or nil },
  }
end

---The bones that a skin lacks, and all below them.
local function absent_in(rig, skin)
  local absent = lists.set(skin.absent)
  for _, bone in ipairs(rig.bones) do
    absent[bone.name] = absent[bone.name] or absent[bone.parent]
  end
  return absent
end

---@param document godot.Document
---@param rig pack.Rig
---@return table<string, godot.Bone> by name
function bones.add(document, rig)
  local skeleton = document:node("Skeleton2D", ".", bones.SKELETON, {})
  local added, absent = {}, absent_in(rig, rig.skins[1])
  local keys_matrix = document:either(find_sheared(rig), {})
  for _, bone in ipairs(rig.bones) do
    local parent = added[bone.parent] or { path = skeleton, bound = matrix.IDENTITY }
    local properties, rest = place_of(bone, keys_matrix[bone.name]), invertible_rest(bone)
    if absent[bone.name] then
      table.insert(properties, { "modulate", text.new("Color", { 1, 1, 1, 0 }) })
    end
    added[bone.name] = {
      rest = bone,
      path = add_bone(
        document,
        parent.path,
        text.node_name(bone.name),
        properties,
        rest,
        bone.length
      ),
      bound = matrix.multiply(parent.bound, rest),
      twins = 0,
      keys_matrix = keys_matrix[bone.name],
    }
  end
  return added
end

---Adds a twin that moves with a bone but was bound elsewhere, since Godot has one bind pose for each.
---@param document godot.Document
---@param bone godot.Bone
---@param bound number[] the twin's matrix in the bind pose
---@return string path
function bones.add_bound(document, bone, bound)
  bone.twins = bone.twins + 1
  local rest = matrix.multiply(matrix.invert(bone.bound) or matrix.IDENTITY, bound)
  return add_bone(document, bone.path, "~bind" .. bone.twins, {}, rest, 0)
end

---@param path string from the scene's root
---@return string path from the skeleton
function bones.within_skeleton(path)
  return path:sub(#bones.SKELETON + 2)
end

---A skin makes the bones that it lacks clear, since `visible` is the variants' to set.
---@param tracks godot.Track[] to add to
---@param all table<string, godot.Bone>
---@param rig pack.Rig
---@param skin pack.Skin
function bones.add_skin_tracks(tracks, all, rig, skin)
  local at_rest, absent = absent_in(rig, rig.skins[1]), absent_in(rig, skin)
  for _, bone in ipairs(rig.bones) do
    local name = bone.name
    if at_rest[name] ~= absent[name] then
      local track = player.setting(all[name].path .. ":modulate:a", 1, absent[name] and 0 or 1)
      track.kind, track.rest = "number", at_rest[name] and 0 or 1
      table.insert(tracks, track)
    end
  end
end

---Keys add to the rest pose, but scales multiply it.
local function posed(bone, channel, keys, duration)
  local rest, is_scale = bone.rest[channel], channel:find "^scale"
  return curves.map(curves.of_keys(keys or {}, is_scale and 1 or 0, duration), function(value)
    return is_scale and rest * value or rest + value
  end)
end

local function add_angle_tracks(tracks, bone, keys, duration)
  local function add(property, kind, rest, points)
    local path = bone.path .. ":" .. property
    points = curves.map(points, math.rad)
    table.insert(tracks, { path = path, kind = kind, rest = math.rad(rest), points = points })
  end
  local function angle(channel)
    return posed(bone, channel, keys[channel], duration)
  end
  local rest = bone.rest
  if keys.rotation or keys.shear_x then
    local points = curves.sum(angle "rotation", angle "shear_x", 1)
    add("rotation", "angle", rest.rotation + rest.shear_x, points)
  end
  if keys.shear_x or keys.shear_y then
    add(
      "skew",
      "number",
      rest.shear_y - rest.shear_x,
      curves.sum(angle "shear_y", angle "shear_x", -1)
    )
  end
end

local function add_plain_tracks(tracks, bone, keys, duration)
  for _, channel in ipairs(CHANNELS) do
    if keys[channel] and PLAIN[channel] then
      local track = { path = bone.path .. ":" .. PLAIN[channel], kind = "number" }
      track.rest, track.points = bone.rest[channel], posed(bone, channel, keys[channel], duration)
      table.insert(tracks, track)
    end
  end
  add_angle_tracks(tracks, bone, keys, duration)
end

local function add_matrix_tracks(tracks, bone, keys, duration)
  local all, first = {}, #tracks
  for index, channel in ipairs(CHANNELS) do
    all[index] = posed(bone, channel, keys[channel], duration)
    if not PLAIN[channel] then
      all[index] = curves.split(all[index], LARGEST_MATRIX_TURN)
    end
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
  local add = bone.keys_matrix and add_matrix_tracks or add_plain_tracks
  add(tracks, bone, keys, duration)
end

return bones
