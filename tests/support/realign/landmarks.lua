-- Tells, on the artist's own canvas, a shift that nothing in the drawing shows. It uses nothing of
-- rigmill's alignment, so no change to that can move a clip into or out of the count.
local rm = require "rigmill"
local tolerance = require "tolerance"

local landmarks = {}

local SOLID = 128
local FEET, HEAD, BELLY = 1 / 8, 1 / 4, 1 / 4 -- as shares of the height

-- The middle of the solid pixels in a box, the middle of their span, and their lowest edge.
local function survey(image, left, top, right, bottom)
  local count, moment, least, most, lowest = 0, 0, math.huge, -math.huge, nil
  for y = math.floor(top), math.ceil(bottom) - 1 do
    for x = math.max(math.floor(left), 0), math.min(math.ceil(right), image.width) - 1 do
      if select(4, image:get(x, y)) >= SOLID then
        count, moment, lowest = count + 1, moment + x, y + 1
        least, most = math.min(least, x), math.max(most, x)
      end
    end
  end
  return moment / count, (least + most) / 2, lowest
end

local function measure(image)
  local box = rm.image.box(image, SOLID)
  if not box then
    return nil
  end
  local left, top, right, bottom = unpack(box)
  local height = bottom - top
  local weight = survey(image, left, top, right, bottom)
  local _, feet = survey(image, left, bottom - FEET * height, right, bottom)
  local head = survey(image, left, top, right, top + HEAD * height)
  local _, _, belly = survey(image, weight - BELLY * height, top, weight + BELLY * height, bottom)
  return {
    drawing = rm.hash(image:crop(left, top, right - left, height)),
    height = height,
    side = { feet, weight, head },
    ground = { bottom, belly or bottom },
  }
end

local function measure_all(frames)
  local marks = {}
  for _, frame in ipairs(frames) do
    local mark = measure(frame)
    if mark then
      table.insert(marks, mark)
    end
  end
  return marks
end

local function mean(marks, axis, index)
  local sum = 0
  for _, mark in ipairs(marks) do
    sum = sum + mark[axis][index]
  end
  return sum / #marks
end

local function all_beyond(shifts, limit)
  return math.min(unpack(shifts)) > limit or math.max(unpack(shifts)) < -limit
end

-- Feet, weight and head are all to one side: in the first frame, the last, and on average.
local function stands_aside(marks, home, limit)
  local shifts = {}
  for index, place in ipairs(home[1].side) do
    table.insert(shifts, marks[1].side[index] - place)
    table.insert(shifts, marks[#marks].side[index] - place)
    table.insert(shifts, mean(marks, "side", index) - mean(home, "side", index))
  end
  return all_beyond(shifts, limit)
end

-- Every frame floats, or every frame is sunk, both at its lowest and beneath its middle.
local function never_lands(marks, home, limit)
  local shifts = {}
  for _, mark in ipairs(marks) do
    for index, line in ipairs(mark.ground) do
      table.insert(shifts, line - home[1].ground[index])
    end
  end
  return all_beyond(shifts, limit)
end

-- It begins with the very drawing that the reference begins with, in another place.
local function starts_elsewhere(first, home, limits)
  return first.drawing == home.drawing
    and (
      math.abs(first.side[1] - home.side[1]) > limits.side
      or math.abs(first.ground[1] - home.ground[1]) > limits.ground
    )
end

function landmarks.hide_place(frames, reference)
  local marks, home = measure_all(frames), measure_all(reference)
  local limits = tolerance(home[1].height)
  return stands_aside(marks, home, limits.side)
    or never_lands(marks, home, limits.ground)
    or starts_elsewhere(marks[1], home[1], limits)
end

return landmarks
