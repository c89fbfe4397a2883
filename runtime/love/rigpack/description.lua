-- Turns a character's fields, which name things, into the `rig_pose_desc` that points at them.
-- That is done for every pose, so a pack can be replaced between any two.
local MODULE = (...):gsub("%.description$", "")
local C = require(MODULE .. ".native")
local ffi = require "ffi"

---@class rigpack.Description
---@field clip? string without one, the rest pose
---@field time? number
---@field skin? string|string[] several are worn together, each over those before it
---@field variant? string
---@field off? string[] bones that are switched off, with all below them
---@field layers? rigpack.Layer[]
---@field overrides? rigpack.Override[]
---@field x? number
---@field y? number
---@field scale? number
---@field mirror? integer|boolean -1 or true faces the other way

---@class rigpack.Layer
---@field clip? string
---@field time? number
---@field weight? number by default 1
---@field mode? "replace"|"keyed"|"additive"
---@field mask? string[] the only bones that it moves, with all below them
---@field turns? boolean for a fade: a spinning bone keeps to its way round, until `weight` is 0

---@class rigpack.Override
---@field bone string
---@field property "x"|"y"|"rotation"|"scale_x"|"scale_y"|"shear_x"|"shear_y"
---@field value number
---@field add? boolean

local NONE = {}

local turns_by_layer = setmetatable({}, { __mode = "k" })

local function choices(what, prefix, names)
  local codes = {}
  for _, name in ipairs(names) do
    codes[name] = C[prefix .. name:upper()]
  end
  return function(name)
    local MESSAGE = '"%s" is not %s; use one of %s'
    return codes[name] or error(MESSAGE:format(tostring(name), what, table.concat(names, ", ")), 0)
  end
end

local mode_code = choices("a layer's mode", "RIG_LAYER_", { "replace", "keyed", "additive" })
local PROPERTIES = { "x", "y", "rotation", "scale_x", "scale_y", "shear_x", "shear_y" }
local property_code = choices("a bone's property", "RIG_BONE_", PROPERTIES)

---An array that is kept in `store` under `key`, and made anew only to grow.
local function array(store, key, kind, count)
  local kept = store[key]
  if not kept or kept.count < count then
    kept = { count = count, items = ffi.new(kind, count) }
    store[key] = kept
  end
  return kept.items
end

local function select_branches(pack, store, key, names)
  local count = #pack.names.bone
  local bytes = array(store, key, "uint8_t[?]", count)
  ffi.fill(bytes, count)
  for _, name in ipairs(names) do
    C.rig_select_branch(pack.handle, pack:index("bone", name), 1, bytes)
  end
  return bytes
end

local function turns_of(pack, layer)
  local count = #pack.names.bone
  local turns = array(turns_by_layer, layer, "float[?]", count)
  if (layer.weight or 1) <= 0 then
    ffi.fill(turns, count * ffi.sizeof "float")
  end
  return turns
end

local function add_layers(desc, pack, store, layers)
  for number, layer in ipairs(layers) do
    local entry = store.layers.items[desc.layer_count]
    entry.clip = pack:clip_handle(layer.clip)
    entry.seconds, entry.weight = layer.time or 0, layer.weight or 1
    entry.mode = mode_code(layer.mode or "replace")
    entry.mask = layer.mask and select_branches(pack, store, number, layer.mask)
    entry.turns = layer.turns and turns_of(pack, layer) or nil
    desc.layer_count = desc.layer_count + 1
  end
end

local function set_overrides(desc, pack, store, overrides)
  local entries = array(store, "overrides", "rig_override[?]", #overrides)
  for index, override in ipairs(overrides) do
    local entry = entries[index - 1]
    entry.bone, entry.property = pack:index("bone", override.bone), property_code(override.property)
    entry.value, entry.add = override.value, override.add and 1 or 0
  end
  desc.overrides, desc.override_count = entries, #overrides
end

---@param pack rigpack.Pack
---@param fields rigpack.Description
---@param player rigpack.Player gives the clip, and the layers below those of `fields`
---@param store table keeps alive what the result points to, until the next call
---@return any
return function(pack, fields, player, store)
  local desc, layers = array(store, "desc", "rig_pose_desc[?]", 1)[0], fields.layers or NONE
  desc.skin = pack:skin_handle(fields.skin, array(store, "outfit", "rig_outfit[?]", 1))
  desc.x, desc.y = fields.x or 0, fields.y or 0
  desc.scale, desc.mirror = fields.scale or 1, fields.mirror == true and -1 or fields.mirror or 1

  local off = select_branches(pack, store, "off", fields.off or NONE)
  if fields.variant then
    C.rig_select_variant(pack.handle, pack:index("variant", fields.variant), off)
  end
  desc.off = off

  local room = array(store, "layers", "rig_layer[?]", C.RIG_PLAYER_LAYERS + #layers)
  player:call(C.rig_player_describe, desc, room)
  add_layers(desc, pack, store, layers)
  set_overrides(desc, pack, store, fields.overrides or NONE)
  return desc
end
