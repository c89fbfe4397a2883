-- The files for Godot 3 or 4: a scene, and the resources and pages that lie beside it.
local Document = require "pipelines.export.godot.document"
local cut_out = require "pipelines.export.godot.cut_out"
local frames = require "pipelines.export.frames"
local lists = require "pipelines.base.lists"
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

---Every ring is a resource, and the scene plays the first.
---@return table? settings for the script
local function add_rings(export, has_frames, unmixable)
  local all = rings(export.rig)
  for index, each in ipairs(all) do
    local file = ("%s.ring%s.tres"):format(export.stem, index > 1 and index or "")
    export.files[file] = ring.resource(Document.new(export.scene.version), each, has_frames)
    if index == 1 then
      ring.add_tree(export.scene, each, file, unmixable)
    end
  end
  return all[1] and ring.settings(all[1], export.rig.clips, has_frames)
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

---@param settings godot.Properties
local function add_script(export, settings, ring_settings)
  local properties = {
    { "script", scripts.use(export, "rig") },
    { "strides", strides_of(export.rig) },
    { "ring", ring_settings },
  }
  export.scene:node("Node", ".", player.RIG, lists.append(properties, settings))
end

local function needs_player(rig)
  for _, clip in ipairs(rig.clips or {}) do
    if clip.stride ~= 0 or #clip.events > 0 then
      return true
    end
  end
  return #rings(rig) > 0
end

local function add_flipbook(export, book)
  local resource =
    export.scene:external("SpriteFrames", add_sprite_frames(export, book, export.stem))
  add_root(export, "AnimatedSprite2D", {
    { export.scene:either("frames", "sprite_frames"), resource },
    { "animation", export.scene:symbol(book.clips[1].name) },
  })
  if needs_player(export.rig) then
    sprite_frames.add_player(export.scene, book)
    add_script(export, {}, add_rings(export, true))
  end
end

local function add_cut_out(export)
  add_root(export, "Node2D", {})
  local named = textures.add_files(export, export.rig.pages, export.stem)
  local settings, unmixable = cut_out(export, named)
  add_script(export, settings, add_rings(export, false, unmixable))
end

---The clips of a pack without art are in a .glb, whose own player the tree will use.
local function add_motion(export)
  export.scene:node("Node", nil, text.node_name(export.name), {})
  add_script(export, {}, add_rings(export, false))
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
  elseif #rig.slots == 0 and #rings(rig) > 0 then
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
