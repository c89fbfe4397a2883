-- A Godot scene or resource: its nodes, and the resources and images that they refer to.
local atlas_data = require "pipelines.art.atlas_data"
local references = require "pipelines.base.references"
local sheet_files = require "pipelines.art.sheet_files"
local text = require "pipelines.art.godot.text"

---A node or a resource.
---@class godot.Object
---@field scene godot.Scene that its references are looked up in
---@field type? string none for a node that an inherited scene defines
---@field fields table<string, any>
---@field name? string of a node
---@field path? string of a node, from the root, whose own is empty
---@field image? rigmill.File of a texture that is an image file
---@field is_relative? boolean that file was named by a relative path, which the editor never writes

---@class godot.Scene
---@field file rigmill.File
---@field nodes godot.Object[]
---@field by_path table<string, godot.Object>
---@field resource? godot.Object what a .tres holds
---@field internal table<string, godot.Object> by id
---@field external table<string, string> paths, by id
---@field inherited table<string, godot.Object> by path, the nodes that it has from another scene
---@field depth integer
---@field opened table<string, godot.Object|false> by path; shared with the files that it opens
local Scene = {}
Scene.__index = Scene

local DEPTH_LIMIT = 16 -- folders that are climbed, scenes that are inherited, and of a path

---The path of a node, from that of another and a NodePath.
---@param from string
---@param relative string
---@return string
function Scene.join(from, relative)
  local parts = {}
  for part in (from .. "/" .. relative):gmatch "[^/]+" do
    if part == ".." then
      table.remove(parts)
    elseif part ~= "." then
      table.insert(parts, part)
    end
  end
  return table.concat(parts, "/")
end

---Each reference in a value keeps to the scene that it was written in.
local function bind(value, scene)
  for _, inner in pairs(type(value) == "table" and not value.call and value or {}) do
    bind(inner, scene)
  end
  if type(value) == "table" and value.call then
    value.scene = value.scene or scene
  end
end

---Takes the nodes of the scene that this one's root is an instance of.
function Scene:inherit(instance)
  local written = type(instance) == "table" and self.external[tostring(instance[1])]
  local file = written and self.depth < DEPTH_LIMIT and #self.nodes == 0 and self:find(written)
  if not (file and file.extension == "tscn") then
    return
  end
  local parent = Scene.read(file, self.opened, self.depth + 1)
  for _, node in ipairs(parent.nodes) do
    bind(node.fields, parent)
    node.scene, self.inherited[node.path] = self, node
  end
  self.nodes, self.by_path = parent.nodes, parent.by_path
end

function Scene:add(section)
  local head, text_of = section.head, atlas_data.text_of
  local object = { scene = self, type = text_of(head.type), fields = section.fields }
  if section.tag == "ext_resource" then
    self.external[tostring(head.id)] = text_of(head.path)
  elseif section.tag == "sub_resource" then
    self.internal[tostring(head.id)] = object
  elseif section.tag == "gd_resource" then
    self.resource = object
  elseif section.tag == "resource" and self.resource then
    self.resource.fields = section.fields
  elseif section.tag == "node" then
    self:inherit(head.instance)
    object.name = text_of(head.name) or ""
    object.path = text_of(head.parent) and Scene.join(tostring(head.parent), object.name) or ""
    local inherited = self.inherited[object.path]
    for key, value in pairs(inherited and object.fields or {}) do
      inherited.fields[key] = value
    end
    object = inherited or object
    if not inherited then
      table.insert(self.nodes, object)
    end
    self.by_path[object.path] = object
    if section.fields.unique_name_in_owner then
      self.by_path["%" .. object.name] = object
    end
  end
end

---@param file rigmill.File
---@param opened? table<string, godot.Object|false>
---@param depth? integer of the scenes that inherit from it
---@return godot.Scene
function Scene.read(file, opened, depth)
  local scene = { file = file, nodes = {}, by_path = {}, internal = {}, external = {} }
  scene.opened, scene.depth, scene.inherited = opened or {}, depth or 0, {}
  setmetatable(scene, Scene)
  for _, section in ipairs(text.read(file)) do
    scene:add(section)
  end
  return scene
end

---The file at a path from this file's folder, or else from one of those above it.
function Scene:above(path)
  for climbs = 0, DEPTH_LIMIT do
    local file = references.resolve(self.file, ("../"):rep(climbs) .. path)
    local found = file and sheet_files.at(file.path)
    if found or not file then
      return found
    end
  end
end

---"res://" is the game's root, which may lie above the project, or be elsewhere if the folder was
---copied. So this looks for the longest end of the path.
---@param written string
---@return rigmill.File?
function Scene:find(written)
  local tail = written:match "^res://(.*)"
  if not tail then
    return sheet_files.named_in(self.file, written)
  end
  for _ = 1, DEPTH_LIMIT do
    local found = tail and self:above(tail)
    if found then
      return found
    end
    tail = tail and tail:match "/(.+)"
  end
end

function Scene:open(written)
  local file = self:find(written)
  if file and sheet_files.is_image(file) then
    return { scene = self, fields = {}, image = file, is_relative = not written:find "://" }
  end
  return file and file.extension == "tres" and Scene.read(file, self.opened).resource or false
end

---@param value godot.Value
---@return godot.Object? object none unless it refers to a resource that is at hand
function Scene:get(value)
  if type(value) ~= "table" then
    return nil
  elseif value.scene and value.scene ~= self and value.call then
    return value.scene:get(value)
  elseif value.call == "SubResource" then
    return self.internal[tostring(value[1])]
  end
  local written = value.call == "ExtResource" and self.external[tostring(value[1])]
  if written and self.opened[written] == nil then
    self.opened[written] = self:open(written)
  end
  return written and self.opened[written] or nil
end

---@return rigmill.File[] images all that it refers to and that are at hand
function Scene:images()
  local images = {}
  for _, written in pairs(self.external) do
    local file = self:find(written)
    if file and sheet_files.is_image(file) then
      table.insert(images, file)
    end
  end
  return images
end

return Scene
