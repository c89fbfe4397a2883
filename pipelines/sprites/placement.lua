-- Where a clip stands, and the ways of placing one that need only the scan.
local lists = require "pipelines.base.lists"

local placement = {
  LOW_CONFIDENCE = 0.4, -- below this, the user is warned
  DOUBTFUL = 0.35, -- the confidence in a plain guess
}

---@class sprites.Placement
---@field x number the point of the first frame's canvas that is on the ground between the feet
---@field y number
---@field factor number the correction to the clip's size; 1 for none
---@field shifts? number[][] by frame: add it to a point of that canvas to get one of the first's
---@field evidence string[] in words, what the numbers rest on
---@field confidence number from 0 to 1
---@field is_voted? boolean by its parts, for want of a shared pose or a shadow
---@field is_unsized? boolean its size could not be measured
---@field may_be_redrawn? boolean its size differs by no more than redrawing explains
---@field shares_canvas? boolean it is where the reference is, for being on the same canvas
---@field mirrored? boolean it faces the other way from the reference

local NO_SHIFT = { 0, 0 }

---How far a clip can be from its place before that is seen: in pixels, and as a share of its size.
---@param height number the character's
---@return { side: number, ground: number, scale: number }
function placement.tolerance(height)
  return { side = math.max(0.04 * height, 1), ground = math.max(0.015 * height, 1), scale = 0.015 }
end

---@param place { shifts: number[][]? }
---@param index integer
---@return number x, number y
function placement.shift(place, index)
  local shift = place.shifts and place.shifts[index] or NO_SHIFT
  return shift[1], shift[2]
end

---Whether these frames are all on a canvas of one size.
---@param scans sprites.Scan[]
---@param like sprites.Scan
---@return boolean
function placement.share_canvas(scans, like)
  for _, scan in ipairs(scans) do
    if scan.width ~= like.width or scan.height ~= like.height then
      return false
    end
  end
  return true
end

---Shifts that bring a point of each frame together.
---@param point_of fun(scan: sprites.Scan, index: integer): number, number
local function shifts_joining(clip, point_of)
  local shifts, first_x, first_y = {}, point_of(clip.frames[1], 1)
  for index, scan in ipairs(clip.frames) do
    local x, y = point_of(scan, index)
    shifts[index] = { first_x - x, first_y - y }
  end
  return shifts, first_x, first_y
end

local function bottom_middle(scan)
  return scan.width / 2, scan.height
end

---The middle of the canvas, as an engine would draw it.
---@param clip sprites.Measured
---@return sprites.Placement
function placement.centred(clip)
  local shifts, x, y = shifts_joining(clip, function(scan)
    return scan.width / 2, scan.height / 2
  end)
  return { x = x, y = y, factor = 1, shifts = shifts, evidence = { "none" }, confidence = 1 }
end

---By the pivots in the art, if it has any. A frame without one takes the nearest before it.
---@param clip sprites.Measured
---@return sprites.Placement?
function placement.by_pivots(clip)
  local pivot
  for index = #clip.frames, 1, -1 do
    pivot = clip.pivots[index] or pivot
  end
  if not pivot then
    return nil
  end
  local shifts, x, y = shifts_joining(clip, function(_, index)
    pivot = clip.pivots[index] or pivot
    return pivot[1], pivot[2]
  end)
  return { x = x, y = y, factor = 1, shifts = shifts, evidence = { "pivot" }, confidence = 1 }
end

---@param clip sprites.Measured
---@param place { shifts: number[][]? }
---@param field "feet_x"|"feet_y"
---@return number?
local function mean_on_first_canvas(clip, place, field)
  return lists.mean(clip.frames, function(scan, index)
    local x, y = placement.shift(place, index)
    return scan[field] and scan[field] + (field == "feet_x" and x or y)
  end)
end

---The mean feet line, and the size at which the mean height is the reference's.
---@param clip sprites.Measured
---@param reference sprites.Measured
---@return sprites.Placement
function placement.by_means(clip, reference)
  local shifts, x, y = shifts_joining(clip, bottom_middle)
  local place = { shifts = shifts, confidence = 1 }
  place.x = mean_on_first_canvas(clip, place, "feet_x") or x
  place.y = mean_on_first_canvas(clip, place, "feet_y") or y
  place.factor = clip.height and reference.height and reference.height / clip.height or 1
  place.evidence = clip.height and { "mean feet line", "mean height" } or { "nothing solid" }
  return place
end

return placement
