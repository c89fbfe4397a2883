-- What an FBX character looks like, in glTF's terms: its meshes, materials and textures.
local rm = require "rigmill"
local textures = require "pipelines.locomotion.textures"

local WHITE, BLACK = { 1, 1, 1 }, { 0, 0, 0 }
local ROUGHNESS = 0.8 -- of a material that does not say
local TRANSFORM = "KHR_texture_transform"

---@class locomotion.Wardrobe the textures so far
---@field file rigmill.File
---@field embedded table[]
---@field places table<string, integer|false> by path, from 0
---@field images rigmill.Blob[]
---@field members table the top-level members of the glTF document

local function share_of(number)
  return number == number and math.max(0, math.min(number, 1)) or 0
end

local function colour_of(colour, alpha)
  return { share_of(colour[1]), share_of(colour[2]), share_of(colour[3]), alpha }
end

---@param wardrobe locomotion.Wardrobe
---@return integer|false
local function place_of(wardrobe, path)
  if wardrobe.places[path] == nil then
    local image = textures.load(wardrobe.file, wardrobe.embedded, path)
    wardrobe.places[path] = image and #wardrobe.images or false
    if image then
      wardrobe.members.textures = wardrobe.members.textures or {}
      table.insert(wardrobe.members.textures, { source = #wardrobe.images })
      table.insert(wardrobe.images, image)
    end
  end
  return wardrobe.places[path]
end

local function texture_of(wardrobe, map)
  local index = map and place_of(wardrobe, map.path)
  if not index then
    return nil
  end
  local scale, offset = map.scale, map.offset
  if scale[1] == 1 and scale[2] == 1 and offset[1] == 0 and offset[2] == 0 then
    return { index = index }
  end
  -- FBX counts v upwards, and glTF downwards.
  local moved = { scale = { scale[1], scale[2] }, offset = { offset[1], 1 - scale[2] - offset[2] } }
  wardrobe.members.extensionsUsed = { TRANSFORM }
  return { index = index, extensions = { [TRANSFORM] = moved } }
end

---glTF takes opacity only from the colours' own alpha.
local function is_cut_out(wardrobe, maps)
  if not maps.opacity then
    return false
  elseif
    maps.colour and textures.name_of(maps.colour.path) == textures.name_of(maps.opacity.path)
  then
    return true
  end
  local CAUSE = "glTF has no map of opacity; put it in the alpha of the colour texture"
  textures.warn(wardrobe.file, maps.opacity.path, CAUSE)
  return false
end

---In FBX a texture takes the place of a colour; in glTF the two are multiplied.
local function material_of(wardrobe, given)
  local maps = given.maps
  local colours, glows = texture_of(wardrobe, maps.colour), texture_of(wardrobe, maps.glow)
  -- Exporters disagree on which way transparency counts, and no character is meant to be unseen.
  local opacity = (given.opacity or 0) > 0 and share_of(given.opacity) or 1
  local material = {
    name = given.name,
    pbrMetallicRoughness = {
      baseColorTexture = colours,
      baseColorFactor = colour_of(colours and WHITE or given.colour or WHITE, opacity),
      metallicFactor = share_of(given.metalness or 0),
      roughnessFactor = share_of(given.roughness or ROUGHNESS),
    },
    normalTexture = texture_of(wardrobe, maps.normal),
    emissiveTexture = glows,
    emissiveFactor = colour_of(glows and WHITE or given.glow or BLACK),
  }
  if opacity < 1 then
    material.alphaMode = "BLEND"
  elseif is_cut_out(wardrobe, maps) then
    material.alphaMode = "MASK"
  end
  return material
end

---Beside a texture, vertex colours are a mask for some shader, and glTF would tint by them.
local function drop_tints(meshes, materials)
  for _, mesh in ipairs(meshes) do
    for _, primitive in ipairs(mesh.primitives) do
      if materials[primitive.material].maps.colour then
        primitive.attributes.COLOR_0 = nil
      end
    end
  end
end

---@type fun(file: rigmill.File): table
return rm.step("locomotion.look", function(file)
  local read, materials = rm.fbx.meshes(file), {}
  local wardrobe = { file = file, embedded = read.images, places = {}, images = {} }
  wardrobe.members = { materials = materials }
  for index, given in ipairs(read.materials) do
    materials[index] = material_of(wardrobe, given)
  end
  drop_tints(read.meshes, read.materials)
  local text = #materials > 0 and rm.json.encode(wardrobe.members) or "{}"
  return { meshes = read.meshes, images = wardrobe.images, materials = text }
end, "Reads an FBX file's meshes and materials, as gltf.write takes them.") --[[@as function]]
