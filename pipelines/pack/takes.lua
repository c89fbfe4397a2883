-- Splits a rig into takes: one clip, in one variant and one skin. A take holds nothing of the other
-- clips and skins, so a step that is given one runs again only when what it shows has changed.
local copy = require "pipelines.base.copy"
local limits = require "pipelines.base.limits"
local lists = require "pipelines.base.lists"
local pack = require "pipelines.pack"
local outfit_of = require "pipelines.pack.outfit"
local rm = require "rigmill"

local takes = {}

---@class pack.Take
---@field rig pack.Rig with this clip and skin alone; in a plan, its lists may be futures
---@field clip? string none for the rest pose
---@field variant? string
---@field skin? string
---@field first boolean whether it is the whole character in the first of the skins

---@class pack.Selection
---@field clips? string[]
---@field variants? string[]
---@field skins? string[]

-- Any image fits on it.
local BLANK_PAGE = { png = "", width = limits.IMAGE_SIDE, height = limits.IMAGE_SIDE }

---The host keeps one copy of a result, however many calls are given its future.
local share = rm.step("pack.share", function(value)
  return value
end, "Hands on what many takes have in common.")

local function look_key(slot, look)
  return slot .. "\0" .. tostring(look)
end

---@return table<string, true> looks that a clip can show, by look_key
---@return table<string, true> morphs that it keys
---@return string signature the same for clips that show the same looks and morphs
local function looks_in(rig, clip)
  local looks, morphs, keyed = {}, {}, {}
  for _, slot in ipairs(rig.slots) do
    looks[look_key(slot.name, slot.look)] = true
  end
  for _, track in ipairs(clip and clip.tracks or {}) do
    if track.morph then
      morphs[track.morph] = true
      table.insert(keyed, track.morph)
    end
    for _, key in ipairs(track.channel == "look" and track.keys or {}) do
      local look = look_key(track.slot, key.value)
      if not looks[look] then
        looks[look] = true
        table.insert(keyed, look)
      end
    end
  end
  return looks, morphs, table.concat(keyed, "\0")
end

---The first skin and the chosen one, with only the parts that show some looks.
---@param chosen pack.Skin
---@return pack.Skin[]
local function skins_for(rig, chosen, looks)
  local skins, filled = {}, {}
  for _, skin in ipairs(chosen == rig.skins[1] and { chosen } or { chosen, rig.skins[1] }) do
    local parts = {}
    for _, part in ipairs(skin.parts) do
      local look = look_key(part.slot, part.look)
      if looks[look] and not filled[look] then
        filled[look] = true
        table.insert(parts, part)
      end
    end
    table.insert(
      skins,
      1,
      { name = skin.name, order = skin.order, absent = skin.absent, parts = parts }
    )
  end
  return skins
end

---The images of some skins, and their pages.
---@param images table<string, pack.Image> by name
local function images_for(rig, images, skins)
  local kept, pages, places, seen = {}, {}, {}, {}
  for _, skin in ipairs(skins) do
    for _, part in ipairs(skin.parts) do
      local image = not seen[part.image] and copy(images[part.image])
      if image and image.page then
        local page = image.picture and BLANK_PAGE or rig.pages[image.page + 1]
        if not places[page] then
          table.insert(pages, page)
          places[page] = #pages - 1
        end
        image.page = places[page]
        if image.picture then
          image.x, image.y = 0, 0
        end
      end
      if image then
        seen[part.image] = true
        table.insert(kept, image)
      end
    end
  end
  return kept, pages
end

---The meshes of some skins, with only the morphs that are named in a set.
local function meshes_for(rig, skins, morphs)
  local worn, kept = {}, {}
  for _, skin in ipairs(skins) do
    for _, part in ipairs(skin.parts) do
      worn[part.mesh or false] = true
    end
  end
  for _, mesh in ipairs(rig.meshes) do
    if worn[mesh.name] and #mesh.morphs == 0 then
      table.insert(kept, mesh) -- a copy would unfold it
    elseif worn[mesh.name] then
      mesh = copy(mesh)
      mesh.morphs = lists.filter(mesh.morphs, function(morph)
        return morphs[morph.name]
      end)
      table.insert(kept, mesh)
    end
  end
  return kept
end

---A clip without the tracks of morphs that some meshes lack.
local function clip_for(clip, meshes)
  local there = {}
  for _, mesh in ipairs(meshes) do
    for _, morph in ipairs(mesh.morphs) do
      there[morph.name] = true
    end
  end
  clip = copy(clip)
  clip.tracks = lists.filter(clip.tracks, function(track)
    return not track.morph or there[track.morph]
  end)
  return clip
end

---Makes rigs that have one clip or none, one skin, and only the images that those can show.
---@param rig pack.Rig
---@param keep rigmill.Step|function `share`, or a function that gives its argument
---@return fun(clip: pack.Clip?, skins: pack.Skin[]): pack.Rig[] for each skin
local function isolator(rig, keep)
  local images, dressed, bare = lists.by_name(rig.images), {}, copy(rig)
  bare.bones, bare.slots, bare.optional = keep(rig.bones), keep(rig.slots), nil

  local function dress(skin, looks, morphs)
    local skins = skins_for(rig, skin, looks)
    local used, pages = images_for(rig, images, skins)
    local meshes = meshes_for(rig, skins, morphs)
    local kept = #meshes > 0 and keep(meshes) or meshes
    local outfit = { skins = keep(skins), images = keep(used), pages = pages, meshes = kept }
    outfit.marks = lists.filter(rig.marks, function(mark)
      return not mark.look or looks[look_key(mark.slot, mark.look)]
    end)
    return outfit, meshes
  end
  return function(clip, skins)
    local looks, morphs, signature = looks_in(rig, clip)
    local clips, outfits = { clip and keep(clip) }, dressed[signature] or {}
    dressed[signature] = outfits
    return lists.map(skins, function(skin)
      outfits[skin] = outfits[skin] or { dress(skin, looks, morphs) }
      local alone, outfit, meshes = copy(bare), unpack(outfits[skin])
      alone.clips = next(morphs) and { clip_for(clip, meshes) } or clips
      alone.skins, alone.meshes, alone.marks = outfit.skins, outfit.meshes, outfit.marks
      alone.images, alone.pages = outfit.images, outfit.pages
      return alone
    end)
  end
end

local function as_it_is(value)
  return value
end

local function choose(rig, noun, wanted)
  local all = rig[noun .. "s"]
  local by_name = lists.by_name(all)
  local function named(name)
    if not by_name[name] then
      local mend = lists.to_choose_from(lists.pluck(all, "name"))
      rm.fail {
        code = "option",
        message = ('there is no %s "%s" to bake; %s'):format(noun, name, mend),
      }
    end
    return by_name[name]
  end
  return lists.map(wanted, function(name)
    return noun == "skin" and not by_name[name] and outfit_of(rig.bones, name, named) or named(name)
  end)
end

---The whole character comes first, under the name of a variant if one switches nothing off.
local function all_variants(rig)
  local variants = { { off = {} } }
  for _, variant in ipairs(rig.variants) do
    local is_whole = #variant.off == 0 and not variants[1].name
    variants[is_whole and 1 or #variants + 1] = variant
  end
  return variants
end

local function count_own_parts(skin)
  return #lists.filter(skin.parts, function(part)
    return part.borrowed ~= 1
  end)
end

---A default skin that holds less than another is only what the others share. So is the same in a palette.
local function all_skins(rig)
  local default = rig.skins[1]
  local function adds_to_default(skin)
    local is_recoloured = #skin.parts > 0 and count_own_parts(skin) == 0
    return skin ~= default and not is_recoloured
  end
  for _, skin in ipairs(rig.skins) do
    if count_own_parts(skin) > #default.parts then
      return lists.filter(rig.skins, adds_to_default)
    end
  end
  return rig.skins
end

---With no list, all the usual ones; with an empty list, the first alone.
local function pick(rig, noun, wanted, usual)
  return not wanted and usual or #wanted == 0 and { usual[1] } or choose(rig, noun, wanted)
end

---@param clips (pack.Clip|false)[] false for the rest pose
local function takes_of(rig, clips, selection)
  local variants = pick(rig, "variant", selection.variants, all_variants(rig))
  local skins = pick(rig, "skin", selection.skins, all_skins(rig))
  local is_named = #rig.skins > 1 or #(selection.skins or {}) > 0
  local isolate, list = isolator(rig, #skins > 1 and share or as_it_is), {}
  for _, clip in ipairs(clips) do
    for skin_index, alone in ipairs(isolate(clip or nil, skins)) do
      for variant_index, variant in ipairs(variants) do
        table.insert(list, {
          rig = alone,
          clip = clip and clip.name or nil,
          variant = variant.name,
          skin = is_named and skins[skin_index].name or nil,
          first = skin_index == 1 and variant_index == 1,
        })
      end
    end
  end
  return list
end

---The rest pose, in each variant and skin.
---@param rig pack.Rig complete
---@return pack.Take[]
function takes.at_rest(rig)
  return takes_of(rig, { false }, {})
end

---@param rig pack.Rig complete
---@param selection? pack.Selection by default everything
---@return pack.Take[]
function takes.list(rig, selection)
  local wanted = selection and selection.clips
  return takes_of(rig, wanted and choose(rig, "clip", wanted) or rig.clips or {}, selection or {})
end

---The whole character in the first skin, as a game first sees it.
---@param rig pack.Rig complete
---@param clip? pack.Clip
---@return pack.Take
function takes.plain(rig, clip)
  local alone = isolator(rig, as_it_is)(clip, { rig.skins[1] })[1]
  return { rig = alone, clip = clip and clip.name, first = true }
end

local function escape(name)
  return (
    name:gsub('[%c%%./\\:*?"<>|]', function(character)
      return ("%%%02X"):format(character:byte())
    end)
  )
end

---CLIP.VARIANT.SKIN, without those that it lacks: fit for a file, and no other take's.
---@param take pack.Take
---@return string
function takes.name(take)
  local name = rm.unreserved(escape(take.clip or ""))
  name = take.variant and name .. "." .. escape(take.variant) or name
  return take.skin and name .. ".skin-" .. escape(take.skin) or name
end

---In a step: the pack, and the poses that the plugins take.
---@param take pack.Take
---@param times number[]
---@return rigmill.Blob pack, table poses
function takes.open(take, times)
  local poses = { clip = take.clip, variant = take.variant, skin = take.skin, times = times }
  for index, image in ipairs(take.rig.images) do
    if image.picture ~= nil then
      poses.pictures = poses.pictures or {}
      poses.pictures[index] = image.picture
    end
  end
  return pack.for_posing(take.rig), poses
end

return takes
