-- Reads Spine's constraints and their keys. Spine's y points up, so y, angles and shears change sign.
-- Where Spine's versions differ, the file's version decides. In 4.2, IK on two bones does nothing
-- unless both inherit normally, and a local transform constraint does not turn the short way round.
local lists = require "pipelines.base.lists"
local timelines = require "pipelines.spine.timelines"

local constraints = {}

---What the solver takes, with names for its indices. A track of a clip names it as `constraint`,
---and has one of its settings as the channel.
---@class spine.Constraint
---@field id string
---@field kind "ik"|"transform"|"path"|"physics"|"bounds"
---@field bones string[]
---@field target string a bone; for a path, that of its slot
---@field settings table<string, number> in the setup pose
---@field skins? table<string, true> the only skins in which it applies
---@field slot? pack.Slot of a path
---@field shapes? spine.Shape[]
---@field looks? table<string, integer> which of its shapes each look of the slot is
---@field node? spine.Node
---@field [string] any

local LIMIT = 4096
local number = timelines.number

local function switch(name, field, default, on, off)
  local function read(node)
    return node:flag(field, default) and on or off
  end
  return { name = name, read = read, steps = true }
end

---A mix of y is that of x unless it is given.
local function second_mix(name, field, first)
  local function read(node)
    return node:number(field, node:number(first, 1))
  end
  return { name = name, read = read, sign = 1 }
end

local function place_mixes(...)
  local rotation, x = number("mix_rotation", "mixRotate", 1, 1), number("mix_x", "mixX", 1, 1)
  return { rotation, x, second_mix("mix_y", "mixY", "mixX"), ... }
end

---By kind. The setup pose and the keys write them alike; they are in the order of a key's curves.
local SETTINGS = {
  ik = {
    number("mix", "mix", 1, 1),
    number("softness", "softness", 1, 0),
    switch("bend", "bendPositive", true, -1, 1),
    switch("compress", "compress", false, 1, 0),
    switch("stretch", "stretch", false, 1, 0),
  },
  transform = place_mixes(
    number("mix_scale_x", "mixScaleX", 1, 1),
    second_mix("mix_scale_y", "mixScaleY", "mixScaleX"),
    number("mix_shear_y", "mixShearY", 1, 1)
  ),
  path = place_mixes(number("position", "position", 1, 0), number("spacing", "spacing", 1, 0)),
  physics = {},
}

---For the kinds that have several timelines.
local TIMELINES = {
  path = {
    mix = place_mixes(),
    position = { number("position", "value", 1, 0) },
    spacing = { number("spacing", "value", 1, 0) },
  },
  physics = { reset = { number("reset", "value", 1, 0) } },
}

for name, default in pairs {
  inertia = 1,
  strength = 100,
  damping = 1,
  mass = 1,
  wind = 0,
  gravity = 0,
  mix = 1,
} do
  table.insert(SETTINGS.physics, number(name, name, 1, default))
  TIMELINES.physics[name] = { number(name, "value", 1, name == "mix" and 1 or 0) }
end

local function words(...)
  local meanings = {}
  for _, word in ipairs { ... } do
    meanings[word] = word
  end
  return meanings
end

local READERS = {}

function READERS.ik(constraint, node, skeleton)
  constraint.target, constraint.is_uniform = skeleton:bone_at(node, "target"), node:flag "uniform"
  if #constraint.bones > 2 then
    node:damaged("bones", "has more than two")
  end
end

function READERS.transform(constraint, node, skeleton)
  constraint.target = skeleton:bone_at(node, "target")
  constraint.is_local, constraint.is_relative = node:flag "local", node:flag "relative"
  constraint.offset = {
    x = node:number "x",
    y = -node:number "y",
    rotation = -node:number "rotation",
    scale_x = node:number "scaleX",
    scale_y = node:number "scaleY",
    shear_y = -node:number "shearY",
  }
end

function READERS.path(constraint, node, skeleton)
  constraint.slot = skeleton:slot_named(node, "target", node:get("target", "string"))
  constraint.target, constraint.offset =
    constraint.slot.bone, { rotation = -node:number "rotation" }
  constraint.has_fixed_position =
    node:word("positionMode", { fixed = true, percent = false }, "percent")
  constraint.spacing_mode =
    node:word("spacingMode", words("length", "fixed", "percent", "proportional"), "length")
  constraint.rotate_mode =
    node:word("rotateMode", words("tangent", "chain", "chainscale"), "tangent")
end

function READERS.physics(constraint, node, skeleton)
  constraint.target = skeleton:bone_at(node, "bone")
  constraint.bones = { constraint.target }
end

local function id_of(kind, name)
  return kind .. " " .. name
end

---@return spine.Constraint
local function read(kind, node, skeleton)
  local name, bones = node:get("name", "string"), node:child "bones"
  local constraint = { id = id_of(kind, name), kind = kind, node = node, bones = {}, settings = {} }
  constraint.skins = node:flag "skin" and {} or nil
  for index in ipairs(bones.value) do
    constraint.bones[index] = skeleton:bone_at(bones, index)
  end
  for _, setting in ipairs(SETTINGS[kind]) do
    constraint.settings[setting.name] = setting.read(node)
  end
  READERS[kind](constraint, node, skeleton)
  return constraint
end

---@return table<string, spine.Constraint> by name
local function of_kind(skeleton, kind)
  local named = {}
  for _, constraint in ipairs(skeleton.constraints) do
    if constraint.kind == kind then
      named[constraint.node.value.name] = constraint
    end
  end
  return named
end

local function note_skins(skeleton, kind)
  local named = of_kind(skeleton, kind)
  for skin_name, skin in pairs(skeleton.skins) do
    local listed = skin.node:child(kind)
    for index in ipairs(listed.value) do
      local skins = listed:known(index, listed:get(index, "string"), named, "constraint").skins
      if skins then
        skins[skin_name] = true
      end
    end
  end
end

---Fills in a skeleton's constraints.
---@param root spine.Node
---@param skeleton spine.Skeleton
function constraints.read(root, skeleton)
  local list, places = skeleton.constraints, {}
  local is_early = root:child("skeleton"):get("spine", "string"):find "^4%.[01]%f[%D]" ~= nil
  for kind in pairs(SETTINGS) do
    for _, node in root:child(kind):items() do
      local constraint = read(kind, node, skeleton)
      constraint.is_early = is_early
      if places[constraint.id] then
        node:damaged("name", "is used twice")
      elseif #list == LIMIT then
        root:fail(kind, "goes past the limit of %d constraints; split the character", LIMIT)
      end
      table.insert(list, constraint)
      places[constraint.id] = node:number "order" * LIMIT + #list
    end
    note_skins(skeleton, kind)
  end
  table.sort(list, function(left, right)
    return places[left.id] < places[right.id]
  end)
end

local function add_timeline(clip, keyed, timeline, channels)
  for _, track in ipairs(timelines.tracks(timeline, clip, channels)) do
    for _, constraint in ipairs(keyed) do
      table.insert(
        clip.tracks,
        { constraint = constraint.id, channel = track.channel, keys = track.keys }
      )
    end
  end
end

---Keys of physics with no name are for every constraint that has made that setting global.
local function global_physics(skeleton, setting)
  return lists.filter(skeleton.constraints, function(constraint)
    return constraint.kind == "physics"
      and (setting == "reset" or constraint.node:flag(setting .. "Global"))
  end)
end

---@param clip pack.Clip
---@param animation spine.Node
---@param skeleton spine.Skeleton
function constraints.add_tracks(clip, animation, skeleton)
  for kind, settings in pairs(SETTINGS) do
    local section, named = animation:child(kind), of_kind(skeleton, kind)
    for name, node in section:members() do
      local is_global = kind == "physics" and name == ""
      local keyed = not is_global and { section:known(name, name, named, "constraint") }
      if TIMELINES[kind] then
        for setting, timeline in node:members() do
          local channels = node:known(setting, setting, TIMELINES[kind], "timeline")
          add_timeline(clip, keyed or global_physics(skeleton, setting), timeline, channels)
        end
      else
        add_timeline(clip, keyed, node, settings)
      end
    end
  end
end

return constraints
