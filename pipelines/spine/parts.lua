-- From regions, meshes and clipping attachments to the parts of each skin.
local Skeleton = require "pipelines.spine.skeleton"
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local sequences = require "pipelines.spine.sequences"
local skins = require "pipelines.spine.skins"

---A part whose matrix waits for the size of its image.
---@class spine.Use
---@field path string the region's name in the atlas
---@field part pack.Part its matrix takes the unit square to the bone, or its mesh's u and v lie in that

---@class spine.Dresser
---@field skeleton spine.Skeleton
---@field uses spine.Use[]
---@field paths table<string, string> by the name of an image
---@field meshes table<string, string> names, by a shape and the versions of its bones
---@field is_listed table<string, true> by the name of a shape, whether the rig has a mesh of it
---@field morph_copies table<string, string[]>
---@field blank? string
local Dresser = {}
Dresser.__index = Dresser

local BLANK = "(nothing)"
local DRAWN = { region = true, mesh = true, clipping = true }

---An image has its attachment's name, unless another region has taken that.
function Dresser:image_name(name, path)
  local count = 1
  while (self.paths[name] or path) ~= path do
    name, count = count == 1 and path or ("%s %d"):format(path, count), count + 1
  end
  self.paths[name] = path
  return name
end

---The versions of a shape's bones that are not the originals, as text.
local function other_bones(shape, own)
  local names = {}
  for _, vertex in ipairs(shape and shape.is_weighted and shape.vertices or {}) do
    for _, weight in ipairs(vertex.weights) do
      if own[weight.bone] ~= weight.bone then
        table.insert(names, own[weight.bone])
      end
    end
  end
  return table.concat(names, "\0")
end

---The first mesh that is made of a shape takes its name and its morphs. Others get copies.
function Dresser:add_mesh(shape, own)
  local mesh = { name = shape.name, triangles = shape.triangles, morphs = shape.morphs }
  mesh.vertices = skins.reweighted(shape, own).vertices
  if self.is_listed[shape.name] then
    mesh.name, mesh.morphs = self.skeleton:unused_name("meshes", shape.name), {}
    for index, morph in ipairs(shape.morphs) do
      local name = ("%s#%d"):format(mesh.name, index)
      mesh.morphs[index] = { name = name, offsets = lists.map(morph.offsets, copy) }
      self.morph_copies[morph.name] = lists.append(self.morph_copies[morph.name] or {}, { name })
    end
  end
  self.is_listed[shape.name] = true
  table.insert(self.skeleton.rig.meshes, mesh)
  return mesh.name
end

function Dresser:mesh_name(shape, own)
  local key = shape.name .. "\0" .. other_bones(shape, own)
  self.meshes[key] = self.meshes[key] or self:add_mesh(shape, own)
  return self.meshes[key]
end

function Dresser:give_image(part, attachment, frame)
  local node = attachment.node
  local name = node:get("name", "string", attachment.look)
  local path = sequences.name(attachment, node:get("path", "string", name), frame)
  part.image = self:image_name(attachment.sequence and path or name, path)
  part.colour = node:colour "color"
  if attachment.kind == "region" then
    local width, height = node:get("width", "number"), node:get("height", "number")
    local square = { width, 0, 0, height, -width / 2, -height / 2 }
    part.matrix = matrix.multiply(matrix.of(Skeleton.place_of(node)), square)
  end
  table.insert(self.uses, { path = path, part = part })
end

---@param frame? integer of a sequence
---@return pack.Part
function Dresser:part_of(attachment, own, look, frame)
  local slot, node = attachment.slot, attachment.node
  local part = { slot = slot.name, look = look }
  part.bone = own[slot.bone] ~= slot.bone and own[slot.bone] or nil
  part.mesh = attachment.shape and self:mesh_name(attachment.shape, own)
  if attachment.kind == "clipping" then
    self.blank = self.blank or self:image_name(BLANK, BLANK)
    part.image = self.blank
    part.clips_until =
      self.skeleton:slot_named(node, "end", node:get("end", "string", slot.name)).name
  else
    self:give_image(part, attachment, frame)
  end
  return part
end

---A skin needs a part for what it takes from the default skin only if it has other bones for that.
local function is_shared(attachment, own, usual)
  local bone, shape = attachment.slot.bone, attachment.shape
  return own[bone] == usual[bone] and other_bones(shape, own) == other_bones(shape, usual)
end

function Dresser:fill(skin, slot, versions)
  local own, held = versions[skin.name], self.skeleton.skins[skin.name].attachments[slot] or {}
  for look, attachment in pairs(self.skeleton:worn(skin.name, slot)) do
    local shows = DRAWN[attachment.kind] and (attachment.kind == "region" or attachment.shape)
    if shows and (held[look] or not is_shared(attachment, own, versions.default)) then
      table.insert(skin.parts, self:part_of(attachment, own, look))
      for alias, frame in pairs(attachment.aliases) do
        table.insert(skin.parts, self:part_of(attachment, own, alias, frame))
      end
    end
  end
end

---@param skeleton spine.Skeleton
---@param versions spine.Versions
---@return spine.Use[] uses
---@return string? blank the name of the image that clipping outlines have
return function(skeleton, versions)
  local dresser =
    { skeleton = skeleton, uses = {}, paths = {}, meshes = {}, is_listed = {}, morph_copies = {} }
  setmetatable(dresser, Dresser)
  local slots = lists.by_name(skeleton.rig.slots)
  for _, skin in ipairs(skeleton.rig.skins) do
    for slot in pairs(slots) do
      dresser:fill(skin, slot, versions)
    end
  end
  skins.copy_tracks(skeleton.rig, "morph", dresser.morph_copies)
  return dresser.uses, dresser.blank
end
