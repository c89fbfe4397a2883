-- A pack has one set of tracks for all its skins, but a skin's constraints or paths may move a bone
-- otherwise. Such a bone gets a version for each way in which it moves, named as "hip@short", and
-- the constraints are dealt out among the versions. After that the solver need know nothing of skins.
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"

local skins = {}

---By skin, and by the name of one of Spine's bones: the version that the skin uses.
---@alias spine.Versions table<string, table<string, string>>

---@class spine.Wearer one skin, while its versions are worked out
---@field name string
---@field constraints table<string, spine.Constraint> those that apply in it, by id, with their shapes
---@field needs table<string, true> its bones, and any others that its constraints touch
---@field groups table<string, integer> by bone; skins in one group move it alike

local NONE = {}

---Calls `visit` with the name of every bone that a constraint reads or moves.
local function each_bone(constraint, visit)
  visit(constraint.target)
  for _, bone in ipairs(constraint.bones) do
    visit(bone)
  end
  for _, shape in ipairs(constraint.shapes or {}) do
    for _, vertex in ipairs(shape.vertices) do
      for _, weight in ipairs(vertex.weights) do
        visit(weight.bone or constraint.target)
      end
    end
  end
end

---@return spine.Constraint? constraint as it is in a skin, if it applies there
local function in_skin(constraint, skeleton, skin)
  local is_listed = not constraint.skins or constraint.skins[skin]
  if not (is_listed and skeleton.skins[skin].bones[constraint.target] and constraint.bones[1]) then
    return nil
  elseif constraint.kind ~= "path" then
    return constraint
  end
  constraint = copy(constraint)
  constraint.shapes, constraint.looks = {}, {}
  for look, attachment in pairs(skeleton:worn(skin, constraint.slot.name)) do
    if attachment.kind == "path" and attachment.shape then
      table.insert(constraint.shapes, attachment.shape)
      constraint.looks[look] = #constraint.shapes
    end
  end
  return #constraint.shapes > 0 and constraint or nil
end

---@return spine.Wearer
local function wearer_of(skeleton, skin, bones)
  local wearer =
    { name = skin, constraints = {}, needs = copy(skeleton.skins[skin].bones), groups = {} }
  local function need(name)
    while name and not wearer.needs[name] do
      wearer.needs[name], name = true, bones[name].parent
    end
  end
  for _, given in ipairs(skeleton.constraints) do
    wearer.constraints[given.id] = in_skin(given, skeleton, skin)
    if wearer.constraints[given.id] then
      each_bone(wearer.constraints[given.id], need)
    end
  end
  return wearer
end

---The same text for two skins only if a constraint does the same in both.
local function signature(constraint, wearer)
  local words = lists.append({ constraint.id }, lists.pluck(constraint.shapes or {}, "name"))
  each_bone(constraint, function(bone)
    table.insert(words, wearer.groups[bone] or 0)
  end)
  return table.concat(words, "\0")
end

---@return table<string, string> by bone, the signatures of the constraints that move it
local function influences(skeleton, wearer)
  local texts = {}
  for _, given in ipairs(skeleton.constraints) do
    local constraint = wearer.constraints[given.id]
    local text = constraint and signature(constraint, wearer)
    for _, bone in ipairs(constraint and constraint.bones or {}) do
      texts[bone] = (texts[bone] or "") .. text .. "\1"
    end
  end
  return texts
end

---Splits the groups in which skins still differ by a bone's parent or by its constraints.
---@return integer count of all bones' groups
local function split_groups(skeleton, wearers)
  local total, influenced =
    0, lists.map(wearers, function(wearer)
      return influences(skeleton, wearer)
    end)
  for _, bone in ipairs(skeleton.rig.bones) do
    local numbers, count = {}, 0
    for index, wearer in ipairs(wearers) do
      if wearer.needs[bone.name] then
        local key = (wearer.groups[bone.parent] or 0) .. " " .. (influenced[index][bone.name] or "")
        if not numbers[key] then
          numbers[key], count = count + 1, count + 1
        end
        wearer.groups[bone.name] = numbers[key]
      end
    end
    total = total + count
  end
  return total
end

---@return spine.Versions versions
---@return table<string, string[]> copies by the name of the original
local function copy_bones(skeleton, wearers)
  local versions, copies, bones = {}, {}, {}
  for _, wearer in ipairs(wearers) do
    versions[wearer.name] = {}
  end
  for _, bone in ipairs(skeleton.rig.bones) do
    local names = {}
    copies[bone.name] = {}
    for _, wearer in ipairs(wearers) do
      local group, own = wearer.groups[bone.name], versions[wearer.name]
      if group and not names[group] then
        local version = copy(bone)
        version.parent = own[bone.parent]
        if group > 1 then
          version.name = skeleton:unused_name("bones", bone.name .. "@" .. wearer.name)
          skeleton.inherits[version.name] = skeleton.inherits[bone.name]
          table.insert(copies[bone.name], version.name)
        end
        table.insert(bones, version)
        names[group] = version.name
      end
      own[bone.name] = names[group] or bone.name
    end
    if #names == 0 then
      table.insert(bones, bone)
    end
  end
  skeleton.rig.bones = bones
  return versions, copies
end

---Gives copies of bones or morphs the tracks of their originals.
---@param rig pack.Rig
---@param kind "bone"|"morph"
---@param copies table<string, string[]> by the name of the original
function skins.copy_tracks(rig, kind, copies)
  for _, clip in ipairs(rig.clips) do
    for index = 1, #clip.tracks do
      for _, name in ipairs(copies[clip.tracks[index][kind]] or NONE) do
        local track = copy(clip.tracks[index])
        track[kind], track.keys = name, lists.map(track.keys, copy)
        table.insert(clip.tracks, track)
      end
    end
  end
end

---@param shape pack.Mesh
---@param own table<string, string> the versions of one skin
---@return pack.Mesh shape weighted to those
function skins.reweighted(shape, own)
  shape = copy(shape)
  shape.vertices = lists.map(shape.vertices, function(vertex)
    vertex = copy(vertex)
    vertex.weights = lists.map(vertex.weights, copy)
    for _, weight in ipairs(vertex.weights) do
      weight.bone = own[weight.bone]
    end
    return vertex
  end)
  return shape
end

local function for_versions(constraint, own)
  constraint = copy(constraint)
  constraint.target = own[constraint.target]
  constraint.bones = lists.map(constraint.bones, function(bone)
    return own[bone]
  end)
  constraint.shapes = lists.map(constraint.shapes or {}, function(shape)
    return skins.reweighted(shape, own)
  end)
  return constraint
end

local function deal_constraints(skeleton, wearers, versions)
  local dealt, seen = {}, {}
  for _, given in ipairs(skeleton.constraints) do
    for _, wearer in ipairs(wearers) do
      local constraint = wearer.constraints[given.id]
      local key = constraint and signature(constraint, wearer)
      if key and not seen[key] then
        table.insert(dealt, for_versions(constraint, versions[wearer.name]))
        seen[key] = true
      end
    end
  end
  skeleton.constraints = dealt
end

local function copy_marks(rig, copies)
  for index = 1, #rig.marks do
    for _, bone in ipairs(copies[rig.marks[index].bone]) do
      local mark = copy(rig.marks[index])
      mark.bone = bone
      table.insert(rig.marks, mark)
    end
  end
end

---Adds the versions of bones, with their tracks, marks and constraints.
---@param skeleton spine.Skeleton
---@return spine.Versions
function skins.separate(skeleton)
  local rig, bones = skeleton.rig, lists.by_name(skeleton.rig.bones)
  local wearers = lists.map(rig.skins, function(skin)
    return wearer_of(skeleton, skin.name, bones)
  end)
  local count, before = 0, nil
  while count ~= before do
    count, before = split_groups(skeleton, wearers), count
  end
  local versions, copies = copy_bones(skeleton, wearers)
  deal_constraints(skeleton, wearers, versions)
  skins.copy_tracks(rig, "bone", copies)
  copy_marks(rig, copies)
  return versions
end

---Lists in each skin the bones that it lacks, and the versions that are other skins'.
---@param skeleton spine.Skeleton
---@param versions spine.Versions
function skins.switch_off(skeleton, versions)
  for _, skin in ipairs(skeleton.rig.skins) do
    local is_on = {}
    for bone in pairs(skeleton.skins[skin.name].bones) do
      is_on[versions[skin.name][bone]] = true
    end
    skin.absent = {}
    for _, bone in ipairs(skeleton.rig.bones) do
      if not is_on[bone.name] and (not bone.parent or is_on[bone.parent]) then
        table.insert(skin.absent, bone.name)
      end
    end
  end
end

return skins
