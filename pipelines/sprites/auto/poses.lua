-- A clip's frames as poses: those that show something solid, in the first frame's coordinates.
local placement = require "pipelines.sprites.placement"
local rm = require "rigmill"

local poses = {}

---@class sprites.Box
---@field left integer
---@field top integer
---@field right integer
---@field bottom integer

---What rm.align.reduce gives.
---@class sprites.Figure: sprites.Box
---@field image rigmill.Image
---@field step integer canvas pixels to one of the image's
---@field area number of what is solid, in canvas pixels
---@field shadow? sprites.Box
---@field sole? number the line that it rests on, once it is a pose

---@class sprites.Pose
---@field index integer of the frame
---@field figure sprites.Figure in the frame's own coordinates
---@field dx number from those to the first frame's
---@field dy number
---@field feet_x number
---@field head number
---@field sole number

local GOOD_MATCH = 0.6

---@param list sprites.Pose[]
---@return sprites.Figure[]
function poses.figures(list)
  local figures = {}
  for index, pose in ipairs(list) do
    figures[index] = pose.figure
  end
  return figures
end

---The figure knows what is the character, but the scan is exact. Where they agree, the scan counts.
local function finer(exact, rough, step)
  return math.abs(exact - rough) <= step - 1 and exact or rough
end

local function gather(clip, model)
  local list = {}
  for index, scan in ipairs(clip.frames) do
    if scan.figure then
      table.insert(list, { index = index, figure = scan.figure, dx = 0, dy = 0 })
    end
  end
  local soles = #list > 0 and rm.align.soles(model or list[1].figure, poses.figures(list)) or {}
  for place, pose in ipairs(list) do
    local scan, figure = clip.frames[pose.index], pose.figure
    pose.head = finer(scan.head_y, figure.top, figure.step)
    pose.sole = finer(scan.sole_y, soles[place].y, figure.step)
    figure.sole = pose.sole
    pose.feet_x = pose.sole ~= scan.sole_y and soles[place].x or scan.feet_x
  end
  return list
end

local function move(pose, dx, dy)
  pose.dx, pose.dy = math.floor(dx + 0.5), math.floor(dy + 0.5)
  pose.feet_x, pose.head, pose.sole =
    pose.feet_x + pose.dx, pose.head + pose.dy, pose.sole + pose.dy
end

---Frames that were cropped one by one are registered to the first, so that no error adds up, or
---failing that to the one before. Feet that never leave the ground give the height, which keeps the
---bob of the body.
local function undo_crops(list, clip)
  local first, is_level = list[1], true
  for _, scan in ipairs(clip.frames) do
    is_level = is_level and scan.height == clip.frames[1].height
  end
  local is_planted = not (clip.manner.is_airborne or clip.manner.is_running)
  for place = 2, #list do
    local pose, fixed = list[place], first
    local match = rm.align.register(fixed.figure, { pose.figure }, { precise = true })[1].body
    if match.share < GOOD_MATCH and place > 2 then
      fixed = list[place - 1]
      match = rm.align.register(fixed.figure, { pose.figure }, { precise = true })[1].body
    end
    local dy = is_planted and first.sole - pose.sole or fixed.dy - match.y
    move(pose, fixed.dx - match.x, is_level and 0 or dy)
  end
end

---In a step.
---@param clip sprites.Measured
---@param model? sprites.Figure one that shows the character's own colours
---@param shifts? number[][] if they are known
---@return sprites.Pose[]
---@return number[][]? shifts
function poses.of(clip, model, shifts)
  local list = gather(clip, model)
  if shifts then
    for _, pose in ipairs(list) do
      move(pose, unpack(shifts[pose.index]))
    end
  elseif #list > 1 and not placement.share_canvas(clip.frames, clip.frames[1]) then
    undo_crops(list, clip)
    shifts = {}
    for _, pose in ipairs(list) do
      shifts[pose.index] = { pose.dx, pose.dy }
    end
    for index in ipairs(clip.frames) do
      shifts[index] = shifts[index] or { 0, 0 }
    end
  end
  return list, shifts
end

---A few, evenly spread, with the first and the last among them.
---@generic T
---@param list T[]
---@param most integer 2 or more
---@return T[]
function poses.sample(list, most)
  if #list <= most then
    return list
  end
  local sample = {}
  for place = 1, most do
    sample[place] = list[1 + math.floor((place - 1) * (#list - 1) / (most - 1) + 0.5)]
  end
  return sample
end

---Pixel art moves by whole pixels of the artist's.
---@param place sprites.Placement
---@param pose sprites.Pose any of the clip
---@param pixel_size? integer
---@return sprites.Placement
function poses.snap(place, pose, pixel_size)
  local function on_grid(value, line)
    return line + math.floor((value - line) / pixel_size + 0.5) * pixel_size
  end
  if pixel_size then
    place.x = on_grid(place.x, pose.figure.left + pose.dx)
    place.y = on_grid(place.y, pose.figure.top + pose.dy)
  end
  return place
end

return poses
