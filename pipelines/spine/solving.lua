-- Has the `solve` plugin obey a skeleton's constraints and inherit modes. The solved setup pose
-- becomes the rest pose, and what they do in each clip becomes ordinary tracks.
--
-- The plugin takes bones and constraints as they are here, but with indices from 1 for the names of
-- bones, and a clip as lists of keys: `bones[index][channel]`, `constraints[index][setting]` and
-- `morphs[name]`.
local copy = require "pipelines.base.copy"
local extents = require "pipelines.spine.extents"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local TOLERANCE = 0.001 -- of the rig's size
local LEAST_TOLERANCE = 0.02
local LEAST_RADIUS = 0.02 -- of the rig's size: a game may hang something on a bone that has nothing

local function numbered_shape(shape, indices, carrier)
  local function numbered(weight)
    return {
      bone = indices[weight.bone or carrier],
      x = weight.x,
      y = weight.y,
      weight = weight.weight,
    }
  end
  shape = copy(shape)
  shape.vertices = lists.map(shape.vertices, function(vertex)
    return { weights = lists.map(vertex.weights, numbered) }
  end)
  return shape
end

local function numbered_constraint(given, indices)
  local constraint = copy(given)
  constraint.node, constraint.slot, constraint.target = nil, nil, indices[given.target]
  constraint.bones = lists.map(given.bones, function(bone)
    return indices[bone]
  end)
  constraint.shapes = lists.map(given.shapes, function(shape)
    return numbered_shape(shape, indices, given.target)
  end)
  if given.slot then
    constraint.settings = copy(given.settings)
    constraint.settings.shape = given.looks[given.slot.look]
  end
  return constraint
end

---@return table model the skeleton as the plugin takes it
local function model_of(skeleton)
  local model, indices = { bones = {} }, {}
  for index, given in ipairs(skeleton.rig.bones) do
    local bone = copy(given)
    bone.parent, bone.inherit = indices[bone.parent] or 0, skeleton.inherits[bone.name]
    model.bones[index], indices[bone.name] = bone, index
  end
  model.constraints = lists.map(skeleton.constraints, function(constraint)
    return numbered_constraint(constraint, indices)
  end)
  return model
end

local function shape_keys(constraint, look_keys)
  return lists.map(look_keys, function(key)
    return { time = key.time, value = constraint.looks[key.value] or 0, curve = "step" }
  end)
end

---@return table motion the clip as the plugin takes it
local function motion_of(clip, skeleton)
  local keyed = { bone = {}, constraint = {}, slot = {} }
  local motion = { name = clip.name, duration = clip.duration, morphs = {} }
  for _, track in ipairs(clip.tracks) do
    for kind, subjects in pairs(keyed) do
      if track[kind] then
        subjects[track[kind]] = subjects[track[kind]] or {}
        subjects[track[kind]][track.channel] = track.keys
      end
    end
    if track.morph then
      motion.morphs[track.morph] = track.keys
    end
  end
  motion.bones = lists.map(skeleton.rig.bones, function(bone)
    return keyed.bone[bone.name] or {}
  end)
  motion.constraints = lists.map(skeleton.constraints, function(constraint)
    local settings = copy(keyed.constraint[constraint.id] or {})
    local slot = constraint.slot and keyed.slot[constraint.slot.name]
    settings.shape = slot and shape_keys(constraint, slot.look or {})
    return settings
  end)
  return motion
end

---@return pack.Bone[]
local function rest_pose(model, given)
  local bones = rm.solve.rest(model)
  for index, bone in ipairs(bones) do
    bone.name, bone.length = given[index].name, given[index].length
    bone.parent = not model.bones[index].lifted and given[index].parent or nil
  end
  return bones
end

---A bone that stays whole while its parent is flattened cannot be that one's child in a pack. It is
---lifted out of the hierarchy, in every clip.
---@return table[] results for each motion
local function solve_all(model, motions, tolerance)
  local results
  repeat
    local is_settled = true
    results = lists.map(motions, function(motion)
      local result = rm.solve.clip(model, motion, tolerance)
      for _, index in ipairs(result.stranded) do
        model.bones[index].lifted, is_settled = true, false
      end
      return result
    end)
  until is_settled
  return results
end

---@param tracks pack.Track[] each replaces the clip's own, or with no keys removes it
local function replace_tracks(clip, tracks)
  local is_replaced = {}
  for _, track in ipairs(tracks) do
    is_replaced[track.bone .. " " .. track.channel] = true
  end
  clip.tracks = lists.filter(clip.tracks, function(track)
    return not (track.bone and is_replaced[track.bone .. " " .. track.channel])
  end)
  lists.append(clip.tracks, tracks)
end

local function warn_of_miss(file, clip, miss)
  local MESSAGE = "its constraints could be followed only to within %.3g units; lower its scales"
  local finding = { severity = "warning", code = "constraints", file = file, clip = clip.name }
  finding.message = MESSAGE:format(miss)
  rm.finding(finding)
end

local function solve(skeleton, file)
  local rig, model = skeleton.rig, model_of(skeleton)
  local size, radii = extents.size(rig, rest_pose(model, rig.bones)), extents.radii(rig)
  local tolerance = math.max(TOLERANCE * size, LEAST_TOLERANCE)
  for _, bone in ipairs(model.bones) do
    bone.radius = radii[bone.name] > 0 and radii[bone.name] or math.max(LEAST_RADIUS * size, 1)
  end
  local motions = lists.map(rig.clips, function(clip)
    return motion_of(clip, skeleton)
  end)
  table.insert(motions, { name = "setup" })
  local results = solve_all(model, motions, tolerance)
  rig.bones = rest_pose(model, rig.bones)
  for index, clip in ipairs(rig.clips) do
    replace_tracks(clip, results[index].tracks)
    if results[index].miss > tolerance then
      warn_of_miss(file, clip, results[index].miss)
    end
  end
end

local function needs_solving(skeleton)
  for _, inherit in pairs(skeleton.inherits) do
    if inherit ~= 0 then
      return true
    end
  end
  for _, clip in ipairs(skeleton.rig.clips) do
    if lists.set(lists.pluck(clip.tracks, "channel")).inherit then
      return true
    end
  end
  return #skeleton.constraints > 0
end

---Leaves only the tracks that a pack can hold.
---@param rig { meshes: pack.Mesh[], clips: table[] }
local function drop_spent_tracks(rig)
  local is_drawn = {}
  for _, mesh in ipairs(rig.meshes) do
    for _, morph in ipairs(mesh.morphs) do
      is_drawn[morph.name] = true
    end
  end
  for _, clip in ipairs(rig.clips) do
    clip.tracks = lists.filter(clip.tracks, function(track)
      local is_spent = track.constraint or track.channel == "inherit" or #track.keys == 0
      return not is_spent and (not track.morph or is_drawn[track.morph])
    end)
  end
end

---@param skeleton spine.Skeleton whose rig is changed
---@param file rigmill.File
return function(skeleton, file)
  if needs_solving(skeleton) then
    solve(skeleton, file)
  end
  drop_spent_tracks(skeleton.rig)
end
