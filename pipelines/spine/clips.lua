-- From Spine's animations to clips. Spine's y points up, so y, angles and shears change sign.
local loops = require "pipelines.spine.loops"

local clips = {}

local function channel(name, field, sign, rest)
  return { name = name, field = field, sign = sign, rest = rest }
end

local function colours(...)
  local channels = {}
  for index, name in ipairs { ... } do
    channels[index] = { name = name, component = index, sign = 1 }
  end
  return channels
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
  },
  slots = {
    attachment = { { name = "look" } },
    rgba = colours("red", "green", "blue", "alpha"),
    rgb = colours("red", "green", "blue"),
    alpha = { channel("alpha", "value", 1) },
  },
}

local CURVE_NUMBERS = 4

---Calls `read` for each key of a timeline, and lengthens the clip to hold it.
local function keys_of(timeline, clip, read)
  local keys, previous = {}, 0
  for index, key in timeline:items() do
    local time = key:number "time"
    if time < previous then
      key:damaged("time", "is out of order")
    end
    keys[index], previous, clip.duration = read(key), time, math.max(clip.duration, time)
    keys[index].time = time
  end
  return keys
end

local function curve_of(key, index, sign)
  if key.value.curve == nil or key.value.curve == "stepped" then
    return key.value.curve and "step"
  end
  local numbers, curve = key:child "curve", {}
  for place = 1, CURVE_NUMBERS do
    local number = numbers:get((index - 1) * CURVE_NUMBERS + place, "number")
    curve[place] = place % 2 == 0 and sign * number or number
  end
  return curve
end

local function read_key(key, index, kind)
  if kind.name == "look" then
    return { value = key:get("name", "string", false) }
  end
  local value = kind.component and key:colour("color")[kind.component]
    or kind.sign * key:number(kind.field, kind.rest)
  return { value = value, curve = curve_of(key, index, kind.sign) }
end

---Drops curves that are level. Gives whether the keys ever leave `rest`.
local function simplify(keys, rest)
  local moves = false
  for index, key in ipairs(keys) do
    local curve, following = key.curve, keys[index + 1]
    local is_level = type(curve) == "table" and curve[2] == key.value and curve[4] == key.value
    if not following or is_level and following.value == key.value then
      key.curve = nil
    end
    moves = moves or key.value ~= rest or type(key.curve) == "table"
  end
  return moves
end

local function add_tracks(clip, section, subject, timelines)
  local by_channel = {}
  for name, timeline in timelines:members() do
    for index, kind in ipairs(clips.TIMELINES[section][name]) do
      local track = { channel = kind.name, [section == "bones" and "bone" or "slot"] = subject }
      track.keys = keys_of(timeline, clip, function(key)
        return read_key(key, index, kind)
      end)
      by_channel[kind.name] = simplify(track.keys, kind.rest) and track or nil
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

local function read_clip(name, animation, skeleton, events)
  local clip = { name = name, duration = 0, tracks = {} }
  for section in pairs(clips.TIMELINES) do
    local subjects = animation:child(section)
    for subject, timelines in subjects:members() do
      subjects:known(subject, subject, skeleton.indices[section], section:sub(1, -2))
      add_tracks(clip, section, subject, timelines)
    end
  end
  local orders = animation:child(animation.value.draworder and "draworder" or "drawOrder")
  local order = keys_of(orders, clip, function(key)
    return { value = order_of(key, skeleton) }
  end)
  clip.tracks[#clip.tracks + 1] = #order > 0 and { channel = "order", keys = order } or nil
  clip.events = keys_of(animation:child "events", clip, function(key)
    return event_of(key, events)
  end)
  clip.loop = loops(clip, skeleton.rig)
  return clip
end

---@param root spine.Node which has nothing to refuse
---@param skeleton spine.Skeleton
---@return pack.Clip[]
function clips.read(root, skeleton)
  local list = {}
  for name, animation in root:child("animations"):members() do
    table.insert(list, read_clip(name, animation, skeleton, root:child "events"))
  end
  return list
end

return clips
