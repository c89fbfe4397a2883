-- Aseprite's tags and slices, which its JSON has too: the order of play, pivots and boxes.
local rm = require "rigmill"

local tags = {}

local PLAYED_LIMIT = 20000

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

---Fails unless every tag can be played.
---@param list art.Tag[]
---@param count integer of frames in the file
---@param file rigmill.File
---@return art.Tag[] list
function tags.check(list, count, file)
  local played = 0
  for _, tag in ipairs(list) do
    played = played + (tag.to - tag.from + 1) * math.max(tag.passes, 1)
    local problem = problem_of(tag, count)
      or played > PLAYED_LIMIT
        and ("takes the tags past the limit of %d frames"):format(PLAYED_LIMIT)
    if problem then
      rm.fail { file = file, message = ('tag "%s" %s; mend the tag'):format(tag.name, problem) }
    end
  end
  return list
end

---The frames that a tag plays. An endless ping-pong over three is one cycle: 1, 2, 3, 2.
---@param tag art.Tag
---@return integer[] places from 1
function tags.play(tag)
  local direction, places = DIRECTIONS[tag.direction], {}
  local step, is_cycle = direction.step, direction.bounces and tag.passes == 0
  for pass = 1, is_cycle and 2 or math.max(tag.passes, 1) do
    local first, last = step > 0 and tag.from or tag.to, step > 0 and tag.to or tag.from
    for frame = (direction.bounces and pass > 1) and first + step or first, last, step do
      places[#places + 1] = frame + 1
    end
    step = direction.bounces and -step or step
  end
  if is_cycle and #places > 1 then
    places[#places] = nil
  end
  return places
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
