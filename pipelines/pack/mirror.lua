-- Clips that face the other way, made from those that were drawn, with no new pixels. A flipbook
-- gets looks that show its images in a mirror; a cut-out gets a bone that turns all the others.
-- docs/textures.md is the manual.
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local mirror = {}

local BONE = "(mirror)"
local HALF_TURN = 180

---@type rigmill.Option
mirror.OPTION = {
  type = "boolean|string|table",
  choices = { "left", "right" },
  each = { type = "string" },
  default = false,
  summary = "Adds each clip's mirror image: true; the side to add to clips that name none; or "
    .. 'new names with their sources, { walk_left = "walk" }.',
}

local OPPOSITES = {}
for one, other in
  (
    "left:right west:east l:r w:e nw:ne sw:se fl:fr bl:br northwest:northeast "
    .. "southwest:southeast"
  ):gmatch "(%a+):(%a+)"
do
  OPPOSITES[one], OPPOSITES[other] = other, one
end

local function in_case_of(model, word)
  if #model > 1 and model == model:upper() then
    return word:upper()
  end
  return model:find "^%u" and (word:gsub("^%l", string.upper)) or word
end

---"walk_right" gives "walk_left", and so does "walk".
---@return string
local function opposite_name(name, side)
  local spans = vocabulary.spans(name)
  for index = #spans, 1, -1 do
    local span = spans[index]
    if OPPOSITES[span.word] then
      local word = in_case_of(name:sub(span.from, span.to), OPPOSITES[span.word])
      return name:sub(1, span.from - 1) .. word .. name:sub(span.to + 1)
    end
  end
  local heading = vocabulary.heading(name, true)
  if heading and heading % HALF_TURN ~= 0 then -- in another language
    side = heading > 0 and "left" or "right"
  end
  return name .. "_" .. side
end

local function is_no_direction(span)
  return not (span.traits.direction or span.traits.initial)
end

---The same for names that differ only in case and in what lies between their words.
---@param spans base.Span[]
local function key_of(spans)
  return table.concat(lists.pluck(spans, "word"), " ")
end

local function action_of(name)
  return key_of(lists.filter(vocabulary.spans(name), is_no_direction))
end

local function is_up_or_down(name)
  local heading = vocabulary.heading(name, true)
  return heading ~= nil and heading % HALF_TURN == 0
end

---Beside "walk_right" or "walk_side", "walk_up" is seen from behind. But "get_up" has a side.
---@return pack.Clip[]
local function seen_from_a_side(clips)
  local has_side_view = {}
  for _, clip in ipairs(clips) do
    local action = action_of(clip.name)
    if action ~= key_of(vocabulary.spans(clip.name)) and not is_up_or_down(clip.name) then
      has_side_view[action] = true
    end
  end
  return lists.filter(clips, function(clip)
    return not (is_up_or_down(clip.name) and has_side_view[action_of(clip.name)])
  end)
end

---Refuses a source that is none of these clips.
---@param option boolean|string|table as mirror.OPTION describes
---@param clips { name: string }[] of all the characters that it is given for
function mirror.check(option, clips)
  local named = lists.by_name(clips)
  for name, source in pairs(type(option) == "table" and option or {}) do
    if type(name) ~= "string" then
      local message = 'option "mirror" needs a name for each new clip: { walk_left = "walk" }'
      rm.fail { code = "option", message = message }
    elseif not named[source] then
      local MESSAGE = 'option "mirror.%s" names the clip "%s", and there is none; %s'
      local mend = rm.suggest(source, lists.pluck(clips, "name"))
      rm.fail { code = "option", message = MESSAGE:format(name, source, mend) }
    end
  end
end

local function listed_twins(clips, option)
  local named, twins = lists.by_name(clips), {}
  for name, source in pairs(option) do
    if named[source] and named[name] then
      local MESSAGE = 'option "mirror" would make a second clip named "%s"; rename or remove one'
      rm.fail { code = "option", message = MESSAGE:format(name) }
    elseif named[source] then
      table.insert(twins, { name = name, source = named[source] })
    end
  end
  return twins
end

---A side that the artist has drawn is kept.
---@param clips pack.Clip[]
---@param option? boolean|string|table
---@return { name: string, source: pack.Clip }[]
local function twins_of(clips, option)
  if not option then
    return {}
  elseif type(option) == "table" then
    return listed_twins(clips, option)
  end
  local twins, taken = {}, {}
  for _, clip in ipairs(clips) do
    taken[key_of(vocabulary.spans(clip.name))] = true
  end
  for _, clip in ipairs(seen_from_a_side(clips)) do
    local name = opposite_name(clip.name, option == true and "left" or option)
    local key = key_of(vocabulary.spans(name))
    if not taken[key] then
      taken[key] = true
      table.insert(twins, { name = name, source = clip })
    end
  end
  return twins
end

local function deep_copy(value)
  if rm.type(value) ~= "table" then
    return value
  end
  local result = {}
  for key, item in pairs(value) do
    result[key] = deep_copy(item)
  end
  return result
end

local function twin_of(twin)
  local clip = deep_copy(twin.source)
  clip.name, clip.is_mirror_image = twin.name, true
  return clip
end

---@param part pack.Part changed in place
local function flip_part(part)
  local a, b, c, d, x, y = unpack(part.matrix)
  part.matrix = { 0 - a, 0 - b, c, d, 0 - x, y }
end

---A box keeps its corner at the top left; a point points the other way.
---@param mark pack.Mark changed in place
local function flip_mark(mark)
  local rotation, width = mark.rotation or 0, mark.shape == "box" and mark.width or 0
  mark.x = 0 - (mark.x or 0) - width * math.cos(math.rad(rotation))
  mark.y = (mark.y or 0) + width * math.sin(math.rad(rotation))
  mark.rotation = (mark.shape == "box" and 0 or HALF_TURN) - rotation
end

---Gives each item that has one of some looks a flipped copy, under each of that look's new names.
local function add_flipped(items, new_looks, flip)
  for index = 1, #items do
    for _, look in ipairs(new_looks[items[index].look] or {}) do
      local flipped = copy(items[index])
      flipped.look = look
      flip(flipped)
      table.insert(items, flipped)
    end
  end
end

---@param rig pack.Rig a flipbook, which is changed in place
---@param option? boolean|string|table
function mirror.add_to_flipbook(rig, option)
  local new_looks = {}
  for _, twin in ipairs(twins_of(rig.clips, option)) do
    local clip = twin_of(twin)
    for index, key in ipairs(clip.tracks[1].keys) do
      local look = ("%s/%d"):format(clip.name, index - 1)
      new_looks[key.value] = lists.append(new_looks[key.value] or {}, { look })
      key.value = look
    end
    table.insert(rig.clips, clip)
  end
  for _, skin in ipairs(rig.skins) do
    add_flipped(skin.parts, new_looks, flip_part)
  end
  add_flipped(rig.marks, new_looks, flip_mark)
end

---Turns some clips of a flipbook round. No other clip may show their looks.
---@param rig pack.Rig changed in place
---@param wanted table<string, true> by name
function mirror.flip_clips(rig, wanted)
  local is_flipped = {}
  for _, clip in ipairs(rig.clips) do
    for _, key in ipairs(wanted[clip.name] and clip.tracks[1].keys or {}) do
      is_flipped[key.value] = true
    end
  end
  local function flip_among(items, flip)
    for _, item in ipairs(items) do
      if is_flipped[item.look] then
        flip(item)
      end
    end
  end
  flip_among(rig.skins[1].parts, flip_part)
  flip_among(rig.marks or {}, flip_mark)
end

---@param rig pack.Rig changed in place
---@param option? boolean|string|table
function mirror.add_to_skeleton(rig, option)
  local twins = twins_of(rig.clips or {}, option)
  if #twins == 0 then
    return
  end
  for _, bone in ipairs(rig.bones) do
    bone.parent = bone.parent or BONE
  end
  table.insert(rig.bones, 1, { name = BONE })
  for _, twin in ipairs(twins) do
    local clip, keys = twin_of(twin), { { time = 0, value = -1 } }
    table.insert(clip.tracks, { channel = "scale_x", bone = BONE, keys = keys })
    table.insert(rig.clips, clip)
  end
end

---A mirror image has the faults of its source and no others, so checks pass over it.
---@param rig table a pack.Rig
---@return pack.Rig rig without the clips that this module added
function mirror.left_out(rig)
  local drawn = copy(rig)
  drawn.clips = lists.filter(rig.clips, function(clip)
    return not clip.is_mirror_image
  end)
  return drawn
end

---A clip of a cut-out as it was before it was mirrored.
---@param clip pack.Clip
---@return pack.Clip? plain none if it never was
function mirror.undone(clip)
  local plain = copy(clip)
  plain.tracks = lists.filter(clip.tracks, function(track)
    return track.bone ~= BONE
  end)
  return #plain.tracks < #clip.tracks and plain or nil
end

return mirror
