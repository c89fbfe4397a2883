-- Keeps elbows thick. A vertex that follows two bones cuts the corner between them: at a right angle,
-- a limb is left 71% of its width. So a joint that some clip bends far gets one more bone, which
-- turns half as far and carries the middle of the bend. That leaves 92%, in any engine.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"

local SLIGHT = 45 -- degrees, up to which a joint keeps as much without it
local HALF_TURN, FULL_TURN = 180, 360

---@return table<string, true> bones that share a vertex with their parent
local function joints_of(rig, named)
  local joints = {}
  for _, mesh in ipairs(rig.meshes) do
    for _, vertex in ipairs(mesh.vertices) do
      local is_in = lists.set(lists.pluck(vertex.weights, "bone"))
      for name in pairs(is_in) do
        joints[name] = joints[name] or is_in[named[name].parent]
      end
    end
  end
  return joints
end

---@param keys pack.Key[]
---@return number? turns the whole turns that they are written off by; none if they spin
---@return number widest
local function range_of(keys)
  local values = lists.pluck(keys, "value")
  table.sort(values)
  local low, high = values[1], values[#values]
  local turns = matrix.round((low + high) / 2 / FULL_TURN, 0) * FULL_TURN
  local widest = math.max(high - turns, turns - low)
  if widest > HALF_TURN then
    return nil, 0
  end
  return turns, widest
end

---@param keys pack.Key[]
---@return pack.Key[]
local function times(keys, factor, turns)
  return lists.map(keys, function(key)
    local curve = key.curve
    if type(curve) == "table" then
      curve = { curve[1], (curve[2] - turns) * factor, curve[3], (curve[4] - turns) * factor }
    end
    return { time = key.time, value = (key.value - turns) * factor, curve = curve }
  end)
end

---The halfway bone hangs from the joint's own and turns back, so that whatever masks, steers or
---switches off that bone takes it along.
---@return table<pack.Clip, pack.Key[]>? by_clip none if no clip bends the joint far
local function keys_of_halfway(rig, bone)
  local by_clip, is_needed = {}, false
  local factor = matrix.determinant(matrix.of(bone)) < 0 and 0.5 or -0.5
  for _, clip in ipairs(rig.clips) do
    for _, track in ipairs(clip.tracks) do
      if track.bone == bone.name and track.channel == "rotation" and #track.keys > 0 then
        local turns, widest = range_of(track.keys)
        by_clip[clip] = turns and times(track.keys, factor, turns)
        is_needed = is_needed or widest > SLIGHT
      end
    end
  end
  return is_needed and by_clip or nil
end

---Gives the halfway bone as much from each of the two as the weaker has.
---@param vertex pack.Vertex
local function share_out(vertex, bone, halfway)
  local by_bone = {}
  for _, weight in ipairs(vertex.weights) do
    by_bone[weight.bone] = weight
  end
  local own, above = by_bone[bone.name], by_bone[bone.parent]
  if own and above then
    local share = math.min(own.weight, above.weight)
    own.weight, above.weight = matrix.round(own.weight - share), matrix.round(above.weight - share)
    table.insert(vertex.weights, { bone = halfway, x = own.x, y = own.y, weight = 2 * share })
    vertex.weights = lists.filter(vertex.weights, function(weight)
      return weight.weight > 0
    end)
  end
end

local function add_halfway(rig, named, bone, by_clip)
  local name = bone.name .. " halfway"
  while named[name] do
    name = name .. "'"
  end
  named[name] = { name = name, parent = bone.name }
  table.insert(rig.bones, named[name])
  for _, clip in ipairs(rig.clips) do
    if by_clip[clip] then
      table.insert(clip.tracks, { bone = name, channel = "rotation", keys = by_clip[clip] })
    end
  end
  for _, mesh in ipairs(rig.meshes) do
    for _, vertex in ipairs(mesh.vertices) do
      share_out(vertex, bone, name)
    end
  end
end

---@param rig pack.Rig changed in place; every weight of its meshes names its bone
return function(rig)
  local named = lists.by_name(rig.bones)
  local joints = joints_of(rig, named)
  for _, bone in ipairs(lists.append({}, rig.bones)) do
    local by_clip = joints[bone.name] and keys_of_halfway(rig, bone)
    if by_clip then
      add_halfway(rig, named, bone, by_clip)
    end
  end
end
