-- Keeps elbows thick. A vertex that follows two bones cuts the corner between them: at a right angle,
-- a limb is left 71% of its width. So a joint that some clip bends far gets one more bone, which
-- turns half as far and carries the middle of the bend. That leaves 92%, in any engine.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local pack = require "pipelines.pack"
local rm = require "rigmill"

local SLIGHT = 45 -- degrees, up to which a joint keeps as much without it
local HALF_TURN, FULL_TURN = 180, 360

---Gives the bones that share a vertex with their parent, each with the share of its turn that its
---halfway bone takes. That hangs from the joint's own and turns back, so that whatever masks, steers
---or switches off that bone takes it along.
local joints_of = rm.step("rig.joints", function(bones, meshes)
  local named, factors = lists.by_name(bones), {}
  for _, mesh in ipairs(meshes) do
    for _, vertex in ipairs(mesh.vertices) do
      local is_in = lists.set(lists.pluck(vertex.weights, "bone"))
      for name in pairs(is_in) do
        if is_in[named[name].parent] then
          factors[name] = matrix.determinant(matrix.of(named[name])) < 0 and 0.5 or -0.5
        end
      end
    end
  end
  return factors
end, "Finds the joints that a rig's meshes bend over.")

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

---Gives, by joint, the track of its halfway bone, and whether the clip bends it far.
local halves_of = rm.step("rig.halves", function(clip, factors)
  local tracks, is_far = {}, {}
  for _, track in ipairs(clip.tracks) do
    if factors[track.bone] and track.channel == "rotation" and #track.keys > 0 then
      local turns, widest = range_of(track.keys)
      local keys = turns and times(track.keys, factors[track.bone], turns)
      tracks[track.bone] = keys and rm.fold({ channel = "rotation", keys = keys }, "keys")
      is_far[track.bone] = is_far[track.bone] or widest > SLIGHT
    end
  end
  return { tracks = tracks, is_far = is_far }
end, "Halves the turns that a clip gives the joints of meshes.")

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

local reweighted = rm.step("rig.halfway", function(meshes, added)
  for _, mesh in ipairs(meshes) do
    for _, vertex in ipairs(mesh.vertices) do
      for _, entry in ipairs(added) do
        share_out(vertex, entry.joint, entry.halfway)
      end
    end
  end
  return lists.map(meshes, pack.fold_mesh)
end, "Hands the middle of each bend in a rig's meshes to a halfway bone.")

---@return string name
local function add_halfway(rig, named, bone, halves)
  local name = bone.name .. " halfway"
  while named[name] do
    name = name .. "'"
  end
  named[name] = { name = name, parent = bone.name }
  table.insert(rig.bones, named[name])
  for index, clip in ipairs(rig.clips) do
    local track = halves[index].tracks[bone.name]
    if track then
      track.bone = name
      table.insert(clip.tracks, track)
    end
  end
  return name
end

---In a plan. The work is in steps, so that editing one clip does none again for the others.
---@param rig pack.Rig changed in place; every weight of its meshes names its bone. Its clips may be
---futures.
return function(rig)
  local factors = joints_of(rig.bones, rig.meshes)
  local halves = rm.get(lists.map(rig.clips, function(clip)
    return halves_of(clip, factors)
  end))
  local named, is_far, added = lists.by_name(rig.bones), {}, {}
  rig.clips = rm.get(rig.clips)
  for _, half in ipairs(halves) do
    for name, far in pairs(half.is_far) do
      is_far[name] = is_far[name] or far
    end
  end
  for _, bone in ipairs(lists.append({}, rig.bones)) do
    if is_far[bone.name] then
      table.insert(added, { joint = bone, halfway = add_halfway(rig, named, bone, halves) })
    end
  end
  rig.meshes = reweighted(rig.meshes, added):get()
end
