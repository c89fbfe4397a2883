-- Spine does not record which animations loop. One is taken to if all that shows at both of its
-- ends is then in the same place and shape, unless its name tells of a single deed, or most of it
-- fades in or out. One that is just called "walk" or "run" loops even if its animator left a small jump.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local vocabulary = require "pipelines.base.vocabulary"

local CLOSED = { x = 1, y = 1, rotation = 1 } -- how near to its start a loop must end
local CLOSED_SHAPE = 1
local FAINT, FADE = 0.05, 0.5

---@return any first, any last
local function ends_of(track, rest)
  local first = track.keys[1]
  if first.time == 0 then
    rest = first.value
  end
  return rest, track.keys[#track.keys].value
end

---@return boolean stays it shows at both ends
---@return boolean fades it has a look at both, but is clear at one
local function presence(slot, tracks)
  local first_look, last_look = slot.look, slot.look
  local first_alpha, last_alpha = slot.colour[4], slot.colour[4]
  for _, track in ipairs(tracks) do
    if track.slot == slot.name and track.channel == "look" then
      first_look, last_look = ends_of(track, first_look)
    elseif track.slot == slot.name and track.channel == "alpha" then
      first_alpha, last_alpha = ends_of(track, first_alpha)
    end
  end
  local has_looks = first_look and last_look
  local stays = has_looks and math.min(first_alpha, last_alpha) > FAINT
  return stays, has_looks and not stays and math.abs(first_alpha - last_alpha) > FADE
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

---@param shown table<string, boolean> by slot
---@return table<string, pack.Mesh> by name
local function meshes_in_sight(rig, shown)
  local in_sight, meshes = {}, lists.by_name(rig.meshes)
  for _, skin in ipairs(rig.skins) do
    for _, part in ipairs(skin.parts) do
      if part.mesh and shown[part.slot] then
        in_sight[part.mesh] = meshes[part.mesh]
      end
    end
  end
  return in_sight
end

---@return table<string, boolean> by name, whether a bone carries something that shows at both ends
local function bones_in_sight(rig, shown, meshes)
  local in_sight = {}
  for _, slot in ipairs(rig.slots) do
    in_sight[slot.bone] = in_sight[slot.bone] or shown[slot.name]
  end
  for _, mesh in pairs(meshes) do
    note_weights(in_sight, mesh)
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

---@param changes table<string, number> by morph, from the clip's start to its end
local function keeps_shape(mesh, changes)
  local across, down = {}, {}
  for _, morph in ipairs(mesh.morphs) do
    for _, offset in ipairs(changes[morph.name] and morph.offsets or {}) do
      across[offset.weight] = (across[offset.weight] or 0) + changes[morph.name] * offset.x
      down[offset.weight] = (down[offset.weight] or 0) + changes[morph.name] * offset.y
    end
  end
  for weight, x in pairs(across) do
    if math.max(math.abs(x), math.abs(down[weight])) > CLOSED_SHAPE then
      return false
    end
  end
  return true
end

local function ends_as_it_began(clip, rig, shown)
  local meshes, changes = meshes_in_sight(rig, shown), {}
  local in_sight = bones_in_sight(rig, shown, meshes)
  for _, track in ipairs(clip.tracks) do
    if track.morph then
      local first, last = ends_of(track, 0)
      changes[track.morph] = last - first
    elseif CLOSED[track.channel] and in_sight[track.bone] and not is_closed(track) then
      return false
    end
  end
  for _, mesh in pairs(meshes) do
    if not keeps_shape(mesh, changes) then
      return false
    end
  end
  return true
end

---@param clip pack.Clip
---@param rig pack.Rig
---@return boolean
return function(clip, rig)
  if clip.duration == 0 or vocabulary.plays_once(clip.name, true) then
    return false
  elseif vocabulary.says(clip.name, "gait") and #vocabulary.words(clip.name) == 1 then
    return true
  end
  local shown, staying, fading = {}, 0, 0
  for _, slot in ipairs(rig.slots) do
    local stays, fades = presence(slot, clip.tracks)
    shown[slot.name] = stays
    staying, fading = staying + (stays and 1 or 0), fading + (fades and 1 or 0)
  end
  return fading <= staying and ends_as_it_began(clip, rig, shown)
end
