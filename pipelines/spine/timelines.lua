-- Reads the keys of Spine's timelines.
local timelines = {}

---One number of a timeline's keys.
---@class spine.Channel
---@field name string
---@field read fun(key: spine.Node): any
---@field sign? number 1 or -1, if it has curves: what their values are multiplied by
---@field steps? boolean it is a number that holds until the next key

local CURVE_NUMBERS = 4

---@param sign number
---@param default? number for a key that leaves it out
---@return spine.Channel
function timelines.number(name, field, sign, default)
  local function read(key)
    return sign * key:number(field, default)
  end
  return { name = name, sign = sign, read = read }
end

---Calls `read` for each key of a timeline, and lengthens the clip to hold it.
---@param timeline spine.Node
---@param clip pack.Clip
---@param read fun(key: spine.Node): table
---@return table[] keys what it gave, each with its `time`
function timelines.keys(timeline, clip, read)
  local keys, previous = {}, 0
  for _, node in timeline:items() do
    local time = node:number "time"
    if time < previous then
      node:damaged("time", "is out of order")
    end
    local key = read(node)
    key.time, previous, clip.duration = time, time, math.max(clip.duration, time)
    table.insert(keys, key)
  end
  return keys
end

---@param key spine.Node
---@param index integer of the channel, among those that have curves
---@return "step"|number[]|nil
function timelines.curve(key, index, sign)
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

---@param channels spine.Channel[] in the order of their curves
---@return pack.Track[] tracks one for each, as yet without a subject
function timelines.tracks(timeline, clip, channels)
  local tracks = {}
  for index, channel in ipairs(channels) do
    local keys = timelines.keys(timeline, clip, function(key)
      local curve = channel.sign and timelines.curve(key, index, channel.sign)
      return { value = channel.read(key), curve = channel.steps and "step" or curve }
    end)
    tracks[index] = { channel = channel.name, keys = keys }
  end
  return tracks
end

---Drops curves that are level.
---@param keys pack.Key[]
---@return boolean moves whether the keys ever leave `rest`
function timelines.simplify(keys, rest)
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

return timelines
