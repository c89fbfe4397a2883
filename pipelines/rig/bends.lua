-- Reads the `bend` of a rig file's slots. pipelines.rig.meshing makes the meshes, once the images
-- have their final size.
local check = require "pipelines.rig.check"
local matrix = require "pipelines.pack.matrix"
local source = require "pipelines.rig.source"

local bends = {}

---@class rig.BentBone
---@field name string
---@field parent? integer the nearest bone of the bend above it
---@field depth integer what follows a bone of greater depth is drawn in front
---@field rigid? boolean
---@field radius? number half the width of the limb that it is in

---@class rig.Bend
---@field bones rig.BentBone[] parents first
---@field site { file: string, line: integer? }

local BONE_LIMIT = 64 -- as in plugins/mesh
local FORM = 'bend = { "upper_arm", "forearm" }'

---@return table<string, integer> places in the list
local function places_in(entry, skeleton)
  local list, places, count = entry.bend, {}, 0
  local names = source.copy(list)
  names.radius = nil
  for key, name in pairs(names) do
    count = count + 1
    if key ~= count then
      check.mistake(list, key, "this must be a list of bones: %s", FORM)
    elseif places[skeleton:bone(list, key).name] then
      check.mistake(list, key, 'bone "%s" is listed twice; remove one', name)
    elseif not matrix.invert(skeleton.world[name]) then
      check.mistake(list, key, 'bone "%s" has a scale of 0, so nothing can bend with it', name)
    end
    places[name] = count
  end
  if count < 2 then
    check.mistake(list, nil, "a slot bends between two bones or more: %s", FORM)
  elseif count > BONE_LIMIT then
    check.mistake(list, nil, "a slot bends with %d bones at most; split its image", BONE_LIMIT)
  end
  return places
end

---@return table<string, number> by bone
local function radii_in(list, places)
  local radii = {}
  if list.radius ~= nil then
    check.value(list, "radius", "table")
  end
  for name, radius in check.named(list.radius, "size") do
    check.known(list.radius, name, name, places, "bone of this bend")
    radii[name] = radius
  end
  return radii
end

---@param entry table a slot as written, which has a `bend`
---@param skeleton rig.Skeleton
---@return rig.Bend
function bends.read(entry, skeleton)
  local places, bones, nearest = places_in(entry, skeleton), {}, {}
  local radii = radii_in(entry.bend, places)
  for _, bone in ipairs(skeleton.bones) do
    local name = bone.name
    nearest[name], radii[name] = nearest[bone.parent], radii[name] or radii[bone.parent]
    if places[name] then
      local bent = { name = name, parent = nearest[name], depth = places[name] }
      bent.rigid, bent.radius = skeleton.rigid[name], radii[name]
      table.insert(bones, bent)
      nearest[name] = #bones
    end
  end
  return { bones = bones, site = source.site(entry, "bend") }
end

return bends
