-- Splits a rig into takes: one clip, in one variant and one skin. A take holds nothing of the other
-- clips, so a step that is given one runs again only when that clip or the art has changed.
local copy = require "pipelines.base.copy"
local pack = require "pipelines.pack"
local rm = require "rigmill"

local takes = {}

---@class pack.Take
---@field rig pack.Rig with this clip alone
---@field clip? string none for the rest pose
---@field variant? string
---@field skin? string
---@field first boolean whether it is the whole character in the first of the skins

---@class pack.Selection
---@field clips? string[]
---@field variants? string[]
---@field skins? string[]

---@return table<string, table<string, boolean>> looks by slot
local function looks_in(rig, clip)
  local looks = {}
  for _, slot in ipairs(rig.slots) do
    looks[slot.name] = { [slot.look or false] = true }
  end
  for _, track in ipairs(clip and clip.tracks or {}) do
    for _, key in ipairs(track.channel == "look" and track.keys or {}) do
      looks[track.slot][key.value] = true
    end
  end
  return looks
end

local function keep_images(alone, rig, wanted)
  local places = {}
  alone.images, alone.pages = {}, {}
  for _, image in ipairs(rig.images) do
    if wanted[image.name] then
      local kept, page = copy(image), rig.pages[(image.page or -1) + 1]
      if page and not places[page] then
        table.insert(alone.pages, page)
        places[page] = #alone.pages - 1
      end
      kept.page = page and places[page]
      table.insert(alone.images, kept)
    end
  end
end

---The rig with one clip or none, and only the images that it can show.
---@param rig pack.Rig
---@param clip? pack.Clip
---@return pack.Rig
local function isolate(rig, clip)
  local alone, looks, wanted = copy(rig), looks_in(rig, clip), {}
  alone.clips, alone.skins, alone.marks, alone.optional = { clip }, {}, nil, nil
  for index, skin in ipairs(rig.skins) do
    alone.skins[index] = { name = skin.name, order = skin.order, parts = {} }
    for _, part in ipairs(skin.parts) do
      if looks[part.slot][part.look] then
        table.insert(alone.skins[index].parts, part)
        wanted[part.image] = true
      end
    end
  end
  keep_images(alone, rig, wanted)
  return alone
end

local function choose(all, wanted, noun)
  local by_name, names, chosen = {}, {}, {}
  for _, item in ipairs(all) do
    by_name[item.name], names[#names + 1] = item, item.name
  end
  for index, name in ipairs(wanted) do
    local MESSAGE = 'there is no %s "%s" to bake; %s'
    chosen[index] = by_name[name]
      or rm.fail { code = "option", message = MESSAGE:format(noun, name, rm.suggest(name, names)) }
  end
  return chosen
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

---A default skin that holds less than another is only what the others share.
local function all_skins(rig)
  local default = rig.skins[1]
  for _, skin in ipairs(rig.skins) do
    if #skin.parts > #default.parts then
      return { unpack(rig.skins, 2) }
    end
  end
  return #rig.skins > 1 and rig.skins or { {} }
end

---With no list, all the usual ones; with an empty list, the first alone.
local function pick(all, wanted, noun, usual)
  return not wanted and usual or #wanted == 0 and { usual[1] } or choose(all, wanted, noun)
end

---@param rig pack.Rig
---@param clip? pack.Clip
---@param selection? pack.Selection
---@return pack.Take[]
function takes.of_clip(rig, clip, selection)
  selection = selection or {}
  local variants = pick(rig.variants, selection.variants, "variant", all_variants(rig))
  local skins = pick(rig.skins, selection.skins, "skin", all_skins(rig))
  local alone, list = isolate(rig, clip), {}
  for _, skin in ipairs(skins) do
    for _, variant in ipairs(variants) do
      local take = { rig = alone, variant = variant.name, skin = skin.name, first = #list == 0 }
      take.clip = clip and clip.name
      table.insert(list, take)
    end
  end
  return list
end

---@param rig pack.Rig
---@param selection? pack.Selection by default everything
---@return pack.Take[]
function takes.list(rig, selection)
  local list, wanted = {}, selection and selection.clips
  for _, clip in ipairs(wanted and choose(rig.clips, wanted, "clip") or rig.clips or {}) do
    for _, take in ipairs(takes.of_clip(rig, clip, selection)) do
      table.insert(list, take)
    end
  end
  return list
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
  return pack.write(take.rig), poses
end

return takes
