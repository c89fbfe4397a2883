-- Reads the `bend` of a rig file's slots. pipelines.rig.meshing makes the meshes, once the images
-- have their final size.
local check = require "pipelines.rig.check"
local matrix = require "pipelines.pack.matrix"
local source = require "pipelines.rig.source"

local bends = {}

---@class rig.Bend
---@field bones { name: string, parent: integer?, depth: integer, rigid: boolean? }[] parents first.
---A parent is the nearest of them above, and what follows a bone of greater depth is drawn in front.
---@field site { file: string, line: integer? }

local BONE_LIMIT = 64 -- as in plugins/mesh
local FORM = 'bend = { "upper_arm", "forearm" }'

---@return table<string, integer> places in the list
local function places_in(entry, skeleton)
  local list, places, count = entry.bend, {}, 0
  for key, name in pairs(list) do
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

---@param entry table a slot as written, which has a `bend`
---@param skeleton rig.Skeleton
---@return rig.Bend
function bends.read(entry, skeleton)
  local places, bones, nearest = places_in(entry, skeleton), {}, {}
  for _, bone in ipairs(skeleton.bones) do
    nearest[bone.name] = nearest[bone.parent]
    if places[bone.name] then
      table.insert(
        bones,
        { name = bone.name, parent = nearest[bone.parent], depth = places[bone.name] }
      )
      nearest[bone.name], bones[#bones].rigid = #bones, skeleton.rigid[bone.name]
    end
  end
  return { bones = bones, site = source.site(entry, "bend") }
end

return bends
