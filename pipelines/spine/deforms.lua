-- From deform keys to morphs. Each distinct key is a morph, whose track rises to 1 as the key
-- comes and falls as it goes, along the key's own curve.
local matrix = require "pipelines.pack.matrix"
local timelines = require "pipelines.spine.timelines"

local deforms = {}

local DECIMALS = 2 -- as many as Spine gives the vertices themselves

local function weight_count(shape)
  local count = 0
  for _, vertex in ipairs(shape.vertices) do
    count = count + #vertex.weights
  end
  return count
end

---A key lists x and y for each weight, from `offset` numbers in.
local function offsets_of(key, weights)
  local numbers, offsets = key:child "vertices", {}
  local skipped = key:whole("offset", 0, 2 * weights, 0)
  if skipped + #numbers.value > 2 * weights then
    key:damaged("vertices", "moves more vertices than the attachment has")
  end
  for weight = math.floor(skipped / 2) + 1, math.ceil((skipped + #numbers.value) / 2) do
    local x = matrix.round(numbers:number(2 * weight - 1 - skipped), DECIMALS)
    local y = matrix.round(-numbers:number(2 * weight - skipped), DECIMALS)
    if x ~= 0 or y ~= 0 then
      table.insert(offsets, { weight = weight, x = x, y = y })
    end
  end
  return offsets
end

---@return string? name none if it moves nothing
local function morph_for(attachment, offsets)
  local shape, words = attachment.shape, {}
  for index, offset in ipairs(offsets) do
    words[index] = ("%d %.2f %.2f"):format(offset.weight, offset.x, offset.y)
  end
  local signature = table.concat(words, " ")
  if #offsets > 0 and not attachment.morph_names[signature] then
    local name = ("%s#%d"):format(shape.name, #shape.morphs + 1)
    table.insert(shape.morphs, { name = name, offsets = offsets })
    attachment.morph_names[signature] = name
  end
  return attachment.morph_names[signature]
end

---The values of a deform key's curve are shares of the way to the next key.
local function curve_between(curve, from, to)
  if from == to then
    return nil
  elseif type(curve) == "table" and from > to then
    return matrix.tidy { curve[1], 1 - curve[2], curve[3], 1 - curve[4] }
  end
  return curve
end

---Gives one morph's track the key that stands for the deform key at `index`, unless it has that.
local function add_key(track, keys, index)
  if not keys[index] or track.reached >= index then
    return
  end
  local function amount(key)
    return key.morph == track.morph and 1 or 0
  end
  local key, following = keys[index], keys[index + 1] or keys[index]
  local curve = curve_between(key.curve, amount(key), amount(following))
  table.insert(track.keys, { time = key.time, value = amount(key), curve = curve })
  track.reached = index
end

---@param clip pack.Clip
---@param attachment spine.Attachment
---@param timeline spine.Node
function deforms.add(clip, attachment, timeline)
  local weights, growing = attachment.shape and weight_count(attachment.shape), {}
  local follows_own = weights and attachment.owner == attachment
  local keys = timelines.keys(timeline, clip, function(key)
    local morph = follows_own and morph_for(attachment, offsets_of(key, weights))
    return { morph = morph, curve = timelines.curve(key, 1, 1) }
  end)
  for index, key in ipairs(keys) do
    if key.morph and not growing[key.morph] then
      growing[key.morph] = { morph = key.morph, keys = {}, reached = 0 }
      local track = { morph = key.morph, channel = "morph", keys = growing[key.morph].keys }
      table.insert(clip.tracks, track)
    end
    for near = index - 1, key.morph and index + 1 or 0 do
      add_key(growing[key.morph], keys, near)
    end
  end
end

return deforms
