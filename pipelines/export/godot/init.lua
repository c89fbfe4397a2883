-- The files for Godot 3 or 4: a scene, and the resources and pages that lie beside it.
local Document = require "pipelines.export.godot.document"
local add_states = require "pipelines.export.godot.states"
local copy = require "pipelines.base.copy"
local cut_out = require "pipelines.export.godot.cut_out"
local frames = require "pipelines.export.frames"
local lists = require "pipelines.base.lists"
local machine = require "pipelines.pack.machine"
local marks = require "pipelines.export.godot.marks"
local names = require "pipelines.export.names"
local pack = require "pipelines.pack"
local pages = require "pipelines.export.pages"
local player = require "pipelines.export.godot.player"
local ring = require "pipelines.export.godot.ring"
local rings = require "pipelines.export.rings"
local scripts = require "pipelines.export.godot.scripts"
local sprite_frames = require "pipelines.export.godot.sprite_frames"
local text = require "pipelines.export.godot.text"
local textures = require "pipelines.export.godot.textures"

local godot = {}

local NEAREST_FILTER = 1

---@class godot.Export
---@field name string
---@field stem string
---@field character export.Character
---@field rig pack.Rig
---@field scene godot.Document
---@field files table<string, any> by name

local function add_root(export, kind, properties)
  local filter = export.rig.pixel_art and export.scene:either(nil, NEAREST_FILTER) or nil
  table.insert(properties, 1, { "texture_filter", filter })
  export.scene:node(kind, nil, text.node_name(export.name), properties)
end

---Its pages are named apart from those of a cut-out scene beside it. Each other skin has a resource
---with the same animations; the book is left with those of the first.
local function add_sprite_frames(export, book, page_stem)
  if export.scene.version == 3 then -- none of its textures can mirror another
    pages.copy_mirrored(book)
  end
  textures.add_files(export, book.pages, page_stem)
  local all = book.clips
  for index = #book.rig.skins, 1, -1 do
    local skin = index > 1 and book.rig.skins[index].name or nil
    book.clips = lists.filter(all, function(clip)
      return clip.skin == skin
    end)
    local stem = skin and export.stem .. ".skin-" .. names.file(skin) or export.stem
    local document = Document.new(export.scene.version)
    export.files[stem .. ".frames.tres"] = sprite_frames.resource(export, document, book)
  end
  return export.stem .. ".frames.tres"
end

---Every ring is a resource. The scene plays the first, or else walks and runs together.
---@param playing godot.Playing gains its rings
local function add_ring_files(export, playing)
  local all = {}
  for index, each in ipairs(rings(export.rig)) do
    local file = ("%s.ring%s.tres"):format(export.stem, index > 1 and index or "")
    export.files[file] = ring.resource(Document.new(export.scene.version), each, playing.has_frames)
    all[index] = { name = each.name, ring = each, file = file }
  end
  local named = lists.by_name(all)
  local is_pair = named.walk and named.run and not (playing.has_frames or playing.unmixable)
  playing.rings = is_pair and { named.walk, named.run } or { all[1] }
end

local function strides_of(rig)
  local strides = {}
  for _, clip in ipairs(rig.clips) do
    if clip.stride ~= 0 then
      strides[text.animation_name(clip.name)] = text.float(clip.stride)
    end
  end
  return next(strides) and strides
end

---The ring's tree, which is not yet active, the script, and the states.
---@param playing godot.Playing
---@param settings godot.Properties for the script
local function add_playing(export, playing, settings)
  local document, states = export.scene, machine.of(export.rig)
  playing.player = playing.player or "../AnimationPlayer"
  add_ring_files(export, playing)
  local steering = lists.map(playing.rings, function(each)
    return ring.settings(each.ring, export.rig, playing.has_frames or false)
  end)
  if #steering > 0 then
    document:node("AnimationTree", ".", "AnimationTree", {
      { "active", false },
      { "tree_root", ring.tree(document, playing) },
      { "anim_player", text.new("NodePath", { playing.player }) },
    })
  end
  local properties = {
    { "script", scripts.use(export, "rig") },
    { "strides", strides_of(export.rig) },
    { "ring", steering[1] },
    { "runs", steering[2] },
  }
  document:node("Node", ".", player.RIG, lists.append(properties, settings))
  if states then
    add_states(export, states, playing)
  end
end

local function has_tree(rig)
  return #rings(rig) > 0 or rig.optional.state ~= nil
end

local function needs_player(rig)
  for _, clip in ipairs(rig.clips or {}) do
    if clip.stride ~= 0 or #clip.events > 0 then
      return true
    end
  end
  return has_tree(rig)
end

local function add_flipbook(export, book)
  local resource =
    export.scene:external("SpriteFrames", add_sprite_frames(export, book, export.stem))
  add_root(export, "AnimatedSprite2D", {
    { export.scene:either("frames", "sprite_frames"), resource },
    { "animation", export.scene:symbol(book.clips[1].name) },
  })
  if #export.rig.marks > 0 then
    marks.add_to_frames(export, book, function(clip)
      return sprite_frames.counts(export.scene, clip)
    end)
  end
  if needs_player(export.rig) then
    sprite_frames.add_player(export.scene, book, export.rig.optional.state ~= nil)
    add_playing(export, { has_frames = true }, {})
  end
end

local function add_cut_out(export)
  add_root(export, "Node2D", {})
  local named = textures.add_files(export, export.rig.pages, export.stem)
  local settings, unmixable = cut_out(export, named, has_tree(export.rig))
  add_playing(export, { unmixable = unmixable }, settings)
end

---The script that mends an imported model's clips, and with `warps` turns its hips.
local function add_clips(export, warps)
  local model, loops = export.character.model, {}
  for _, clip in ipairs(export.rig.clips) do
    loops[text.animation_name(clip.name)] = clip.loop
  end
  export.scene:node("Node", ".", "Clips", {
    { "script", scripts.use(export, "model") },
    { "loops", next(loops) and loops },
    { "warp_script", warps and scripts.use(export, "warp") or nil },
    { "hips", model.hips },
    { "spine", model.spine },
    { "up", model.up and text.new("Vector3", model.up) },
  })
end

---The clips of a pack without art are in a .glb. NAME.tscn is for a model that the game has placed
---itself, and NAME.3d.tscn comes with one.
local function add_motion(export)
  local model = export.scene:either(nil, export.character.model)
  if model then
    local whole = copy(export)
    whole.scene, export.files[export.stem .. ".glb"] = Document.new(4), model.glb
    whole.scene:node("Node3D", nil, text.node_name(export.name), {})
    whole.scene:instance("Model", export.stem .. ".glb")
    add_clips(whole, true)
    add_playing(whole, { player = "../Model/AnimationPlayer" }, {})
    export.files[export.stem .. ".3d.tscn"] = whole.scene:scene()
  end
  export.scene:node("Node", nil, text.node_name(export.name), {})
  if model then
    add_clips(export, false)
  end
  add_playing(export, {}, {})
end

---In a step.
---@param character export.Character
---@param version 3|4
---@return table<string, any> files by path
function godot.files(character, version)
  local rig, files = pack.read(character.pack), {}
  local export = { name = character.name, stem = names.file(character.name), rig = rig, files = {} }
  export.scene, export.character = Document.new(version), character
  if frames.is_flipbook(rig) then
    add_flipbook(export, frames.read(character))
  elseif #rig.slots == 0 and (character.model or #rings(rig) > 0) then
    add_motion(export)
  else
    add_cut_out(export)
    if character.flipbook then
      add_sprite_frames(export, frames.read(character), export.stem .. ".frames")
    end
  end
  export.files[export.stem .. ".tscn"] = export.scene:scene()
  for name, content in pairs(export.files) do
    files[("godot%d/%s"):format(version, name)] = content
  end
  return files
end

return godot
