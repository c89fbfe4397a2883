-- A cut-out rig's nodes: its skeleton, and a player each for its clips, skins and variants.
local bones = require "pipelines.export.godot.bones"
local player = require "pipelines.export.godot.player"
local slots = require "pipelines.export.godot.slots"

---A clip's keys by subject and channel.
local function index_keys(clip)
  local keys = { bone = {}, slot = {} }
  for _, track in ipairs(clip.tracks) do
    local subjects, name = track.bone and keys.bone or keys.slot, track.bone or track.slot
    if name then
      subjects[name] = subjects[name] or {}
      subjects[name][track.channel] = track.keys
    else
      keys.order = track.keys
    end
  end
  return keys
end

---@return godot.Animation
local function animation_of(rig, clip, skeleton, seats)
  local keys, tracks = index_keys(clip), {}
  for _, bone in ipairs(rig.bones) do
    bones.add_tracks(tracks, skeleton[bone.name], keys.bone[bone.name] or {}, clip.duration)
  end
  for _, seat in ipairs(seats) do
    slots.add_tracks(tracks, seat, keys.slot[seat.slot.name] or {}, keys.order, clip.duration)
  end
  return {
    name = clip.name,
    duration = clip.duration,
    loop = clip.loop,
    tracks = tracks,
    events = clip.events,
  }
end

local function add_skins(document, rig, seats)
  local animations = {}
  for index, skin in ipairs(rig.skins) do
    animations[index] =
      { name = skin.name, tracks = slots.skin_tracks(seats, skin.name, rig.skins[1].name) }
  end
  player.add(document, "Skins", animations)
end

local function add_variants(document, rig, skeleton)
  local animations = {}
  for index, variant in ipairs(rig.variants) do
    animations[index] = { name = variant.name, tracks = {} }
    for _, bone in ipairs(variant.off) do
      local hiding = player.setting(skeleton[bone].path .. ":visible", true, false)
      table.insert(animations[index].tracks, hiding)
    end
  end
  player.add(document, "Variants", animations)
end

---Adds them under the scene's root.
---@param document godot.Document
---@param rig pack.Rig
---@param pages export.Page[]
---@return table<string, string> paths of the bones, by name
return function(document, rig, pages)
  local skeleton, textures, animations, paths = bones.add(document, rig), {}, {}, {}
  for index, page in ipairs(pages) do
    textures[index] = document:external("Texture2D", page.file)
  end
  local seats = slots.add(document, rig, skeleton, textures)
  for index, clip in ipairs(rig.clips) do
    animations[index] = animation_of(rig, clip, skeleton, seats)
  end
  player.add(document, "AnimationPlayer", animations)
  if #rig.skins > 1 then
    add_skins(document, rig, seats)
  end
  if #rig.variants > 0 then
    add_variants(document, rig, skeleton)
  end
  for name, bone in pairs(skeleton) do
    paths[name] = bone.path
  end
  return paths
end
