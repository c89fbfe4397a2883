-- A cut-out rig's nodes: its skeleton, and a player each for its clips, skins and variants.
local bones = require "pipelines.export.godot.bones"
local curves = require "pipelines.export.godot.curves"
local lists = require "pipelines.base.lists"
local marks = require "pipelines.export.godot.marks"
local orders = require "pipelines.export.godot.orders"
local player = require "pipelines.export.godot.player"
local rest = require "pipelines.pack.rest"
local slots = require "pipelines.export.godot.slots"
local textures = require "pipelines.export.godot.textures"
local tints = require "pipelines.export.godot.tints"

---What the nodes of one rig are made from. The last five fields fill up as they are made.
---@class godot.Art
---@field export godot.Export
---@field bones table<string, godot.Bone>
---@field world table<string, number[]> the rest pose
---@field bind_pose table<string, number[]>
---@field pages godot.Page[]
---@field images table<string, pack.Image>
---@field meshes table<string, pack.Mesh>
---@field orders godot.Orders
---@field clipped table<string, true> slots that ever may be
---@field shaded table<string, true> slots that a shader colours
---@field shaders table<string, godot.Literal> by blend
---@field seat_paths table<string, string> by slot, a node that has its z_index
---@field morphs table<string, string[]> by morph, the nodes whose x is its amount
---@field outlines string[] paths
---@field misfits { slot: string, fault: string }[] meshes that Godot cannot skin

---@return godot.Art
local function gather_art(export, pages)
  local rig = export.rig
  local art =
    { export = export, bones = bones.add(export.scene, rig), world = rest.world(rig.bones) }
  art.bind_pose = {}
  for name, bone in pairs(art.bones) do
    art.bind_pose[name] = bone.bound
  end
  art.pages = textures.of_pages(export.scene, pages)
  art.images, art.meshes = lists.by_name(rig.images), lists.by_name(rig.meshes)
  art.orders, art.shaded = orders.of(rig), tints.shaded_slots(rig)
  art.clipped = orders.clipped_slots(art.orders, rig)
  art.shaders, art.seat_paths, art.morphs, art.outlines, art.misfits = {}, {}, {}, {}, {}
  return art
end

---A clip's keys by subject and channel.
local function index_keys(clip)
  local keys = { bone = {}, slot = {} }
  for _, track in ipairs(clip.tracks) do
    local subjects, name = track.bone and keys.bone or keys.slot, track.bone or track.slot
    if name then
      subjects[name] = subjects[name] or {}
      subjects[name][track.channel] = track.keys
    elseif track.channel == "order" then
      keys.order = track.keys
    end
  end
  return keys
end

local function add_morph_tracks(tracks, art, clip)
  for _, track in ipairs(clip.tracks) do
    for _, node in ipairs(art.morphs[track.morph] or {}) do
      local path, points = node .. ":position:x", curves.of_keys(track.keys, 0, clip.duration)
      table.insert(tracks, { path = path, kind = "number", rest = 0, points = points })
    end
  end
end

---@return godot.Animation
local function animation_of(art, clip, seats, anchors)
  local document, keys, tracks = art.export.scene, index_keys(clip), {}
  for _, bone in ipairs(art.export.rig.bones) do
    bones.add_tracks(tracks, art.bones[bone.name], keys.bone[bone.name] or {}, clip.duration)
  end
  for _, seat in ipairs(seats) do
    local own = keys.slot[seat.slot.name] or {}
    tints.add_tracks(tracks, document, seat, own, clip.duration)
    slots.add_tracks(tracks, seat, own, clip.duration)
  end
  if keys.order then
    orders.add_tracks(tracks, art.orders, seats, keys.order, clip.duration)
  end
  add_morph_tracks(tracks, art, clip)
  marks.add_tracks(tracks, anchors, keys.slot, clip.duration)
  return {
    name = clip.name,
    duration = clip.duration,
    loop = clip.loop,
    tracks = tracks,
    events = clip.events,
  }
end

local function add_skins(art, seats)
  local rig, animations = art.export.rig, {}
  for index, skin in ipairs(rig.skins) do
    local tracks = slots.skin_tracks(seats, skin.name, rig.skins[1].name)
    bones.add_skin_tracks(tracks, art.bones, rig, skin)
    orders.add_skin_track(tracks, art.orders, skin)
    animations[index] = { name = skin.name, tracks = tracks }
  end
  player.add(art.export.scene, "Skins", animations)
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
---@param export godot.Export
---@param pages export.Page[]
---@param is_blended boolean whether a tree will play it
---@return godot.Properties settings for the script
---@return string[] unmixable as player.add gives them
return function(export, pages, is_blended)
  local document, rig, art = export.scene, export.rig, gather_art(export, pages)
  local seats, animations, paths = slots.add(art), {}, {}
  orders.add(export, art.orders, seats)
  local anchors = marks.add_to_bones(art, seats)
  for index, clip in ipairs(rig.clips) do
    animations[index] = animation_of(art, clip, seats, anchors)
  end
  local unmixable = player.add(document, "AnimationPlayer", animations, is_blended)
  if #rig.skins > 1 then
    add_skins(art, seats)
  end
  if #rig.variants > 0 then
    add_variants(document, rig, art.bones)
  end
  for name, bone in pairs(art.bones) do
    paths[name] = bone.path
  end
  return { { "bones", paths }, { "outlines", art.outlines[1] and art.outlines } }, unmixable
end
