-- Spine does not record which animations loop. One is taken to if all that shows at both of its
-- ends is then in the same place, unless its name tells of a single deed.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local vocabulary = require "pipelines.base.vocabulary"

local CLOSED = { x = 1, y = 1, rotation = 1 } -- how near to its start a loop must end
local FAINT = 0.05

---@return any first, any last
local function ends_of(track, rest)
  local first = track.keys[1]
  if first.time == 0 then
    rest = first.value
  end
  return rest, track.keys[#track.keys].value
end

local function shows_at_both_ends(slot, tracks)
  local first_look, last_look = slot.look, slot.look
  local first_alpha, last_alpha = slot.colour[4], slot.colour[4]
  for _, track in ipairs(tracks) do
    if track.slot == slot.name and track.channel == "look" then
      first_look, last_look = ends_of(track, first_look)
    elseif track.slot == slot.name and track.channel == "alpha" then
      first_alpha, last_alpha = ends_of(track, first_alpha)
    end
  end
  return first_look and last_look and math.min(first_alpha, last_alpha) > FAINT
end

local function note_weights(in_sight, mesh)
  for _, vertex in ipairs(mesh.vertices) do
    for _, weight in ipairs(vertex.weights) do
      if weight.bone then
        in_sight[weight.bone] = true
      end
    end
  end
end

---@return table<string, boolean> by name, whether a bone carries something that shows at both ends
local function bones_in_sight(rig, tracks)
  local in_sight, shown, meshes = {}, {}, lists.by_name(rig.meshes)
  for _, slot in ipairs(rig.slots) do
    shown[slot.name] = shows_at_both_ends(slot, tracks)
    in_sight[slot.bone] = in_sight[slot.bone] or shown[slot.name]
  end
  for _, skin in ipairs(rig.skins) do
    for _, part in ipairs(skin.parts) do
      if part.mesh and shown[part.slot] then
        note_weights(in_sight, meshes[part.mesh])
      end
    end
  end
  for index = #rig.bones, 1, -1 do
    local bone = rig.bones[index]
    if bone.parent and in_sight[bone.name] then
      in_sight[bone.parent] = true
    end
  end
  return in_sight
end

local function is_closed(track)
  local first, last = ends_of(track, 0)
  local gap = track.channel == "rotation" and matrix.shortest(last - first) or last - first
  return math.abs(gap) <= CLOSED[track.channel]
end

---@param clip pack.Clip
---@param rig pack.Rig
---@return boolean
return function(clip, rig)
  if vocabulary.plays_once(clip.name, true) then
    return false
  end
  local in_sight = bones_in_sight(rig, clip.tracks)
  for _, track in ipairs(clip.tracks) do
    if CLOSED[track.channel] and in_sight[track.bone] and not is_closed(track) then
      return false
    end
  end
  return clip.duration > 0
end
