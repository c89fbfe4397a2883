-- How large a clip is drawn, against another.
local lists = require "pipelines.base.lists"
local poses = require "pipelines.sprites.auto.poses"
local rm = require "rigmill"

local size = {}

-- Of a patch: its error when the same drawing is found again, and when a redrawn one is.
local RIGID_ERROR, LOOSE_ERROR = 0.012, 0.12
local LEAST_ERROR, LEAST_DOUBT, MOST_DOUBT = 0.001, 0.0002, 0.006

local AGREEMENT = 0.01 -- two measures of size that are this close say the same
local EXACT = 0.002 -- and two heights
local SAME_BUILD = 0.04 -- and a height and an area, of which limbs hide more or less

-- A rigid part has not changed size by less than this share, or a figure by fewer pixels than this.
-- The looser the fit, the more it takes beyond that.
local NOISE, BLUR = 0.009, 1.25

-- A part that was redrawn, and not resampled, comes out larger or smaller by up to this many times
-- the error of its fit, though by no more than this share.
local REDRAWN_PER_ERROR, MOST_REDRAWN = 4, 0.04

local MOST_RESIZED = 0.25 -- of the clips of a character that is drawn at one scale

local MOST_POSES = 3
local PLAIN_RATIO, MOST_RATIO = 1.15, 8

---@class sprites.Sizing
---@field size number
---@field evidence? string
---@field is_known boolean
---@field may_be_redrawn? boolean and at the same scale

---The weighted mean of the fits around their weighted median.
---@return { size: number, error: number }?
local function consensus(fits)
  local usable, total = {}, 0
  for _, fit in ipairs(fits) do
    if fit.error <= LOOSE_ERROR and fit.doubt <= MOST_DOUBT then
      fit.weight = 1 / ((fit.error + LEAST_ERROR) * (fit.doubt + LEAST_DOUBT) ^ 2)
      table.insert(usable, fit)
      total = total + fit.weight
    end
  end
  table.sort(usable, function(left, right)
    return left.size < right.size
  end)
  local below, median = 0, nil
  for _, fit in ipairs(usable) do
    below = below + fit.weight
    median = median or below >= total / 2 and fit or nil
  end
  local sum, weight = 0, 0
  for _, fit in ipairs(usable) do
    if math.abs(fit.size / median.size - 1) <= AGREEMENT then
      sum, weight = sum + fit.size * fit.weight, weight + fit.weight
    end
  end
  return median and { size = sum / weight, error = median.error }
end

---Tries one pose after another, and stops at the first rigid fit.
local function fit_patches(fixed, list, guesses, mirrored)
  local fits, found = {}, nil
  for place, pose in ipairs(poses.sample(list, MOST_POSES)) do
    local settings = { size = guesses[(place - 1) % #guesses + 1], mirrored = mirrored }
    lists.append(fits, rm.align.compare_size(fixed.figure, { pose.figure }, settings))
    found = consensus(fits)
    if found and found.error <= RIGID_ERROR then
      break
    end
  end
  return found
end

---@param list sprites.Pose[]
---@return number
function size.mean_height(list)
  return math.max(lists.mean_of(list, "sole") - lists.mean_of(list, "head"), 1)
end

---@param ratio number
---@return number
function size.within_reason(ratio)
  return math.min(math.max(ratio, 1 / MOST_RATIO), MOST_RATIO)
end

---@alias sprites.Bulk { height: number, area: number } means over a clip

---@param list sprites.Pose[]
---@return sprites.Bulk
function size.bulk(list)
  return { height = size.mean_height(list), area = lists.mean_of(poses.figures(list), "area") }
end

---A figure that only stoops or stretches keeps its area, so a height alone is no size.
---@param bulk sprites.Bulk
---@param reference sprites.Bulk
---@return number?
function size.by_height(bulk, reference)
  local ratio = bulk.height / reference.height
  local by_area = math.sqrt(bulk.area / reference.area)
  return math.abs(by_area / ratio - 1) <= SAME_BUILD and size.within_reason(ratio) or nil
end

---A first idea, good enough to search with. A low figure may be lying down, so its width counts too.
---@param fixed sprites.Pose
---@param list sprites.Pose[]
---@return number
function size.guess(fixed, list)
  local function extent(box)
    return math.max(box.right - box.left, box.bottom - box.top)
  end
  local by_height = (list[1].sole - list[1].head) / math.max(fixed.sole - fixed.head, 1)
  local at_most = math.max(by_height, extent(list[1].figure) / extent(fixed.figure))
  if by_height > PLAIN_RATIO then
    return size.within_reason(by_height)
  end
  return at_most < 1 / PLAIN_RATIO and size.within_reason(at_most) or 1
end

---Heights are exact and patches are not, so it takes a rigid fit that disagrees to overrule them.
local function contradicts(found, by_height)
  return found.error <= RIGID_ERROR and math.abs(found.size / by_height - 1) > AGREEMENT
end

---By what is rigid; failing that by height, if both clips are upright; failing that, unchanged.
---@param fixed sprites.Pose
---@param list sprites.Pose[]
---@param hints { guess: number, mirrored: boolean, by_height: number? }
---@return sprites.Sizing
function size.find(fixed, list, hints)
  local by_height = hints.by_height
  local found = fit_patches(fixed, list, { hints.guess, by_height or 1 }, hints.mirrored)
  local blur = BLUR / math.min(size.mean_height { fixed }, size.mean_height(list))
  local change = found and math.abs(found.size - 1)
  if by_height and not (found and (change <= blur or contradicts(found, by_height))) then
    local is_same = math.abs(by_height - 1) <= EXACT
    return { size = is_same and 1 or by_height, evidence = "height", is_known = true }
  elseif not found then
    return { size = 1, is_known = false }
  elseif change <= math.max(NOISE, blur, found.error / 2) then
    return { size = 1, evidence = "same size", is_known = true }
  end
  local sizing = { size = found.size, evidence = "size of rigid parts", is_known = true }
  sizing.may_be_redrawn = change <= math.min(REDRAWN_PER_ERROR * found.error, MOST_REDRAWN)
  return sizing
end

---The clips that differ in size only as redrawing makes them, unless many others surely differ.
---@param clips sprites.Measured[]
---@param places table<string, sprites.Placement>
---@return sprites.Measured[]
function size.only_redrawn(clips, places)
  local redrawn, resized = {}, 0
  for _, clip in ipairs(clips) do
    local place = places[clip.name]
    if place.may_be_redrawn then
      table.insert(redrawn, clip)
    elseif place.factor ~= 1 then
      resized = resized + 1
    end
  end
  return resized <= MOST_RESIZED * #clips and redrawn or {}
end

return size
