-- Where a take's points and boxes are in each of its baked frames.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"

local DECIMALS = 2

---As a pack.Mark has it, in baked pixels from the origin. A box that is sheared is squared up.
local function placed(posed, scale)
  local place = posed.matrix
  ---@type table<string, string|number>
  local mark = { name = posed.name, shape = posed.corners and "box" or "point" }
  local numbers = { x = place[5] * scale, y = place[6] * scale }
  numbers.rotation = matrix.angle(place[1], place[3])
  if posed.corners then
    local left, top, right, right_y, _, _, lower_x, lower_y = unpack(posed.corners)
    numbers.width = math.sqrt((right - left) ^ 2 + (right_y - top) ^ 2) * scale
    numbers.height = math.sqrt((lower_x - left) ^ 2 + (lower_y - top) ^ 2) * scale
    if matrix.determinant(place) < 0 and place[1] < 0 then -- in a mirror, its right is its left
      numbers.x, numbers.y = right * scale, right_y * scale
      numbers.rotation = matrix.angle(0 - place[1], 0 - place[3])
    elseif matrix.determinant(place) < 0 then -- or its bottom is its top
      numbers.x, numbers.y = lower_x * scale, lower_y * scale
    end
  end
  for name, number in pairs(numbers) do
    mark[name] = matrix.round(number, DECIMALS)
  end
  return mark
end

---The moments at which a clip may switch a mark on.
local function switching_times(rig)
  local slots, times = {}, {}
  for _, mark in ipairs(rig.marks) do
    slots[mark.slot or false] = true
  end
  for _, track in ipairs(rig.clips[1].tracks) do
    if track.channel == "look" and slots[track.slot] then
      lists.append(times, lists.pluck(track.keys, "time"))
    end
  end
  return times
end

local function frame_at(times, time)
  local frame = 1
  while times[frame + 1] and times[frame + 1] <= time do
    frame = frame + 1
  end
  return frame
end

---A blow that comes and goes between two frames would never land, so it goes to the first of them.
---@param frames table[][] changed in place
local function add_fleeting(frames, times, moments, posed)
  for index, marks in ipairs(posed) do
    local frame = frame_at(times, moments[index])
    local own, following = lists.by_name(frames[frame]), lists.by_name(frames[frame + 1] or {})
    for _, mark in ipairs(marks) do
      if not (own[mark.name] or following[mark.name]) then
        table.insert(frames[frame], mark)
      end
    end
  end
end

---In a step.
---@param take pack.Take
---@param packed rigmill.Blob
---@param data bake.FrameData its frames gain their marks
---@param times number[] of the frames
return function(take, packed, data, times)
  local choice = { clip = take.clip, variant = take.variant, skin = take.skin }
  local frames, moments = rm.pack.marks(packed, times, choice), switching_times(take.rig)
  add_fleeting(frames, times, moments, rm.pack.marks(packed, moments, choice))
  for index, marks in ipairs(frames) do
    data.frames[index].marks = marks[1]
      and lists.map(marks, function(posed)
        return placed(posed, data.scale)
      end)
  end
end
