-- Aseprite's tags and slices, which its JSON has too: the order of play, pivots and boxes.
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local tags = {}

local PLAYED_LIMIT = 20000
local PAST_LIMIT = ("takes the tags past the limit of %d frames"):format(PLAYED_LIMIT)

---@class art.Tag
---@field name string
---@field from integer from 0
---@field to integer the last frame
---@field direction string
---@field passes integer 0 for no end; a ping-pong's way back is a pass of its own

---@class art.Slice
---@field name string
---@field keys { frame: integer, x: integer, y: integer, width: integer, height: integer, pivot?: integer[] }[]

local DIRECTIONS = {
  forward = { step = 1 },
  reverse = { step = -1 },
  pingpong = { step = 1, bounces = true },
  pingpong_reverse = { step = -1, bounces = true },
}

local function problem_of(tag, count)
  if not DIRECTIONS[tag.direction] then
    return ('has the unknown direction "%s"'):format(tag.direction)
  elseif tag.from < 0 or tag.from > tag.to or tag.to >= count then
    return ("covers frames %d to %d, but the last is %d"):format(tag.from, tag.to, count - 1)
  end
end

local function refuse(tag, problem, file)
  rm.fail { file = file, message = ('tag "%s" %s; mend the tag'):format(tag.name, problem) }
end

local function check(list, count, file)
  local played = 0
  for _, tag in ipairs(list) do
    played = played + (tag.to - tag.from + 1) * math.max(tag.passes, 1)
    local problem = problem_of(tag, count) or played > PLAYED_LIMIT and PAST_LIMIT
    if problem then
      refuse(tag, problem, file)
    end
  end
end

---By frame, the tags that begin or end there and play otherwise than straight through.
local function by_ends(list)
  local ends = {}
  for _, tag in ipairs(list) do
    if tag.passes > 1 or tag.direction ~= "forward" then
      for _, frame in ipairs { tag.from, tag.to } do
        ends[frame] = ends[frame] or {}
        table.insert(ends[frame], tag)
      end
    end
  end
  return ends
end

---The widest tag that is entered at a frame and lies wholly within another.
local function entered_at(frame, step, outer, ends)
  local widest
  for _, tag in ipairs(outer.to > outer.from and ends[frame] or {}) do
    local span = tag.to - tag.from
    local is_within = tag.from >= outer.from and tag.to <= outer.to and span < outer.to - outer.from
    local is_wider = not widest or span > widest.to - widest.from
    if is_within and is_wider and frame == (step > 0 and tag.from or tag.to) then
      widest = tag
    end
  end
  return widest
end

---`way` is -1 inside a tag that is running backwards.
local function add_passes(places, tag, way, ends)
  local direction = DIRECTIONS[tag.direction]
  local step = direction.step * way
  for pass = 1, tag.passes > 0 and tag.passes or direction.bounces and 2 or 1 do
    local frame = step > 0 and tag.from or tag.to
    if direction.bounces and pass > 1 then
      frame = frame + step
    end
    while frame >= tag.from and frame <= tag.to and #places <= PLAYED_LIMIT do
      local inner = entered_at(frame, step, tag, ends)
      if inner then
        add_passes(places, inner, step, ends)
        frame = step > 0 and inner.to or inner.from
      else
        table.insert(places, frame + 1)
      end
      frame = frame + step
    end
    step = direction.bounces and -step or step
  end
end

---Endless play is every editor's default, so it tells nothing of a clip named "death".
---@param endless? boolean
---@param name string
---@return boolean? loop
function tags.loop_of(endless, name)
  if endless and vocabulary.plays_once(name) then
    return nil
  end
  return endless
end

---The frames that each tag plays, with the repeats and turns of the tags inside it. An endless
---ping-pong over three is one cycle: 1, 2, 3, 2. Fails unless every tag can be played.
---@param list art.Tag[]
---@param count integer of frames in the file
---@param file rigmill.File
---@return art.List[]
function tags.play(list, count, file)
  check(list, count, file)
  local ends, lists, played = by_ends(list), {}, 0
  for index, tag in ipairs(list) do
    local places = { name = tag.name ~= "" and tag.name or file.stem }
    add_passes(places, tag, 1, ends)
    played = played + #places
    if played > PLAYED_LIMIT then
      refuse(tag, PAST_LIMIT, file)
    elseif tag.passes == 0 and DIRECTIONS[tag.direction].bounces and #places > 1 then
      table.remove(places)
    end
    places.loop, lists[index] = tags.loop_of(tag.passes == 0, tag.name), places
  end
  return lists
end

---A key holds from its frame until the next key, and one with no size hides the slice.
local function key_at(slice, frame)
  local current
  for _, key in ipairs(slice.keys) do
    if key.frame <= frame and (not current or key.frame >= current.frame) then
      current = key
    end
  end
  return current and current.width > 0 and current.height > 0 and current or nil
end

---The slice named "pivot" or "origin" if it has a pivot, else the first that has one.
local function pivot_slice(slices, frame)
  local chosen
  for _, slice in ipairs(slices) do
    local key, name = key_at(slice, frame), slice.name:lower()
    if key and key.pivot and (not chosen or name == "pivot" or name == "origin") then
      chosen = slice
    end
  end
  return chosen
end

---@param slices art.Slice[]
---@param frame integer from 0
---@return number[]? pivot, table[]? boxes
function tags.marks(slices, frame)
  local chosen, pivot, boxes = pivot_slice(slices, frame), nil, {}
  for _, slice in ipairs(slices) do
    local key = key_at(slice, frame)
    if key and slice == chosen then
      pivot = { key.x + key.pivot[1], key.y + key.pivot[2] }
    elseif key then
      local box =
        { name = slice.name, x = key.x, y = key.y, width = key.width, height = key.height }
      table.insert(boxes, box)
    end
  end
  return pivot, boxes[1] and boxes
end

return tags
