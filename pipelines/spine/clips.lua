-- From Spine's animations to clips. Spine's y points up, so y, angles and shears change sign.
local Skeleton = require "pipelines.spine.skeleton"
local constraints = require "pipelines.spine.constraints"
local deforms = require "pipelines.spine.deforms"
local lists = require "pipelines.base.lists"
local sequences = require "pipelines.spine.sequences"
local timelines = require "pipelines.spine.timelines"

local clips = {}

local channel = timelines.number

---@param field string
---@return spine.Channel[]
local function colours(field, ...)
  local channels = {}
  for index, name in ipairs { ... } do
    channels[index] = {
      name = name,
      sign = 1,
      read = function(key)
        return key:colour(field)[index]
      end,
    }
  end
  return channels
end

local function with_dark(channels)
  return lists.append(channels, colours("dark", "dark_red", "dark_green", "dark_blue"))
end

local function look_of(key)
  return key:get("name", "string", false)
end

local function inherit_of(key)
  return key:word("inherit", Skeleton.INHERITS, "normal")
end

---By section and kind of timeline: its channels, in the order of their curves.
clips.TIMELINES = {
  bones = {
    rotate = { channel("rotation", "value", -1, 0) },
    translate = { channel("x", "x", 1, 0), channel("y", "y", -1, 0) },
    translatex = { channel("x", "value", 1, 0) },
    translatey = { channel("y", "value", -1, 0) },
    scale = { channel("scale_x", "x", 1, 1), channel("scale_y", "y", 1, 1) },
    scalex = { channel("scale_x", "value", 1, 1) },
    scaley = { channel("scale_y", "value", 1, 1) },
    shear = { channel("shear_x", "x", -1, 0), channel("shear_y", "y", -1, 0) },
    shearx = { channel("shear_x", "value", -1, 0) },
    sheary = { channel("shear_y", "value", -1, 0) },
    inherit = { { name = "inherit", read = inherit_of, steps = true } },
  },
  slots = {
    attachment = { { name = "look", read = look_of } },
    rgba = colours("color", "red", "green", "blue", "alpha"),
    rgb = colours("color", "red", "green", "blue"),
    rgba2 = with_dark(colours("light", "red", "green", "blue", "alpha")),
    rgb2 = with_dark(colours("light", "red", "green", "blue")),
    alpha = { channel("alpha", "value", 1) },
  },
}

local DARKS = { dark_red = 1, dark_green = 2, dark_blue = 3 }
local NEUTRAL = { x = 0, y = 0, rotation = 0, scale_x = 1, scale_y = 1, shear_x = 0, shear_y = 0 }

---The value at which a track does nothing. One of a colour or a look always does something: in a
---layer, it hides what the clip below has keyed.
local function idle_value(name, subject)
  return DARKS[name] and (subject.dark or { 0, 0, 0 })[DARKS[name]] or NEUTRAL[name]
end

local function add_tracks(clip, section, subject, node)
  local by_channel = {}
  for name, timeline in node:members() do
    for _, track in ipairs(timelines.tracks(timeline, clip, clips.TIMELINES[section][name])) do
      track[section == "bones" and "bone" or "slot"] = subject.name
      local moves = timelines.simplify(track.keys, idle_value(track.channel, subject))
      by_channel[track.channel] = moves and track or nil
    end
  end
  for _, track in pairs(by_channel) do
    table.insert(clip.tracks, track)
  end
end

---Slots that a key lists move by their offsets. The others fill the gaps, in their own order.
local function order_of(key, skeleton)
  local order, moved, slots = {}, {}, skeleton.rig.slots
  for _, move in key:child("offsets"):items() do
    local name = move:get("slot", "string")
    local place = move:known("slot", name, skeleton.indices.slots, "slot") + move:number "offset"
    if not slots[place] or order[place] or moved[name] then
      move:damaged("offset", "puts its slot in no free place")
    end
    order[place], moved[name] = name, true
  end
  local place = 1
  for _, slot in ipairs(slots) do
    while order[place] do
      place = place + 1
    end
    order[place] = not moved[slot.name] and slot.name or nil
  end
  return next(moved) ~= nil and order
end

local function event_of(key, definitions)
  local name = key:get("name", "string")
  key:known("name", name, definitions.value, "event")
  local usual = definitions:child(name)
  local real = key:number("float", usual:number "float")
  local whole = key:number("int", usual:number "int")
  local text = key:get("string", "string", usual:get("string", "string", ""))
  return { name = name, number = real ~= 0 and real or whole, text = text ~= "" and text or nil }
end

---Spine 4.0 has only deform keys, directly under each attachment of a section of their own.
---@return table<integer, spine.Node> sequences the timelines of those, by the id of an attachment
local function add_deforms(clip, animation, skeleton)
  local is_old, found = animation.value.deform ~= nil, {}
  local skins = animation:child(is_old and "deform" or "attachments")
  for skin, slots in skins:members() do
    skins:known(skin, skin, skeleton.skins, "skin")
    for slot, looks in slots:members() do
      for look, node in looks:members() do
        local named = skeleton.skins[skin].attachments[slot] or {}
        local attachment = looks:known(look, look, named, "attachment")
        deforms.add(clip, attachment, is_old and node or node:child "deform")
        found[attachment.id] = not is_old and node.value.sequence and node:child "sequence" or nil
      end
    end
  end
  return found
end

local function read_clip(name, animation, skeleton, events)
  local clip = { name = name, duration = 0, tracks = {} }
  for section in pairs(clips.TIMELINES) do
    local subjects = animation:child(section)
    for subject, node in subjects:members() do
      local index = subjects:known(subject, subject, skeleton.indices[section], section:sub(1, -2))
      add_tracks(clip, section, skeleton.rig[section][index], node)
    end
  end
  local orders = animation:child(animation.value.draworder and "draworder" or "drawOrder")
  local order = timelines.keys(orders, clip, function(key)
    return { value = order_of(key, skeleton) }
  end)
  if #order > 0 then
    table.insert(clip.tracks, { channel = "order", keys = order })
  end
  clip.events = timelines.keys(animation:child "events", clip, function(key)
    return event_of(key, events)
  end)
  constraints.add_tracks(clip, animation, skeleton)
  sequences.play(clip, add_deforms(clip, animation, skeleton), skeleton)
  return clip
end

---@param root spine.Node which has nothing to refuse
---@param skeleton spine.Skeleton
---@return pack.Clip[] clips they still have tracks that only the solver knows
function clips.read(root, skeleton)
  local list = {}
  for name, animation in root:child("animations"):members() do
    table.insert(list, read_clip(name, animation, skeleton, root:child "events"))
  end
  return list
end

return clips
