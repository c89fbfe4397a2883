-- Tells a figure's real motion from noise, in the places that it has in a row of frames. Real
-- motion is smooth, or comes back to the very same line; noise does neither.
local Signs = require "pipelines.art.sheets.signs"
local lists = require "pipelines.base.lists"

local paths = {}

local JUMP = 0.16 -- of the figure's height: no sheet wanders up and down so far by chance
local GROUND_BAND = 0.07 -- of its height: in a jump, feet this near the lowest are on the ground
local LEVEL_SHARE = 0.5 -- of a row's frames on one line make it the artist's ground line
local CHANCE = 0.02 -- that noise fits a wave as well as a bob must
local MOST_BOBS = 2 -- in a cycle: one for each step
local ROUNDING = 1 -- pixel, by which even a still figure may move

local function mean(numbers)
  return lists.mean(numbers, function(number)
    return number
  end) or 0
end

local function variance(numbers)
  local middle = mean(numbers)
  return lists.mean(numbers, function(number)
    return (number - middle) ^ 2
  end) or 0
end

---The wave that runs through a cycle of places, if one fits better than it would fit noise.
---@param places number[]
---@return number[]? wave about 0
local function wave_of(places)
  local count, total = #places, variance(places)
  for bobs = 1, math.min(MOST_BOBS, (count - 2) / 2) do
    local turn, cosines, sines = 2 * math.pi * bobs / count, 0, 0
    for index, place in ipairs(places) do
      cosines = cosines + 2 * place * math.cos(turn * index) / count
      sines = sines + 2 * place * math.sin(turn * index) / count
    end
    local unexplained = math.max(1 - (cosines ^ 2 + sines ^ 2) / 2 / total, 0)
    if total > 0 and unexplained ^ ((count - 3) / 2) < CHANCE then
      local wave = {}
      for index = 1, count do
        wave[index] = cosines * math.cos(turn * index) + sines * math.sin(turn * index)
      end
      return wave
    end
  end
end

---How far each place is from the line between its neighbours, and from the row's mean.
local function add_bends(places, bends, spreads)
  local wave, rest = wave_of(places), {}
  for index, place in ipairs(places) do
    rest[index] = place - (wave and wave[index] or 0)
  end
  for index = 2, #rest - 1 do
    table.insert(bends, math.abs(rest[index] - (rest[index - 1] + rest[index + 1]) / 2))
    table.insert(spreads, variance(rest))
  end
end

---How plainly some rows of places are noise, from 0 to 1: it bends at most frames, and by about
---as much as it strays in all.
---@param rows number[][]
---@param height number of the figure
---@return number
function paths.wander(rows, height)
  local bends, spreads = {}, {}
  for _, places in ipairs(rows) do
    add_bends(places, bends, spreads)
  end
  local bend = lists.median(bends)
  if bend <= ROUNDING then
    return 0
  end
  local is_large = Signs.ramp(bend / height, 0.004, 0.012)
  return is_large * Signs.ramp(bend / math.sqrt(mean(spreads)), 0.3, 0.6)
end

---The share of frames whose feet are on exactly the line of another's in their row, not counting
---the first frame on each line.
---@param rows integer[][]
---@return number
function paths.level_share(rows)
  local level, others = 0, 0
  for _, feet in ipairs(rows) do
    local counts, most = {}, 0
    for _, line in ipairs(feet) do
      counts[line] = (counts[line] or 0) + 1
      most = math.max(most, counts[line])
    end
    level, others = level + most - 1, others + #feet - 1
  end
  return level / math.max(others, 1)
end

local function above(line, feet)
  return lists.map(feet, function(place)
    return line - place
  end)
end

local function lifts_of_jump(feet, band)
  local lowest = math.max(unpack(feet))
  local ground = lists.median(lists.filter(feet, function(place)
    return lowest - place <= band
  end))
  return lists.map(feet, function(place)
    return lowest - place > band and ground - place or 0
  end)
end

---Legs that tuck up leave the body where it was, and to put them down would shake it.
local function is_body_stiller(feet, bodies)
  local lengths = {}
  for index, place in ipairs(feet) do
    lengths[index] = place - bodies[index]
  end
  return variance(bodies) < variance(lengths) / 2
end

---How far above the ground each frame of a row truly is.
---@param feet integer[] down the canvas
---@param bodies number[]
---@param height number of the figure
---@param is_airborne boolean by its name
---@return number[]
function paths.lifts(feet, bodies, height, is_airborne)
  local lowest, highest = math.max(unpack(feet)), math.min(unpack(feet))
  local wave = wave_of(feet)
  if paths.level_share { feet } >= LEVEL_SHARE and #feet > 4 or is_body_stiller(feet, bodies) then
    return above(lowest, feet)
  elseif lowest - highest > JUMP * height then
    return lifts_of_jump(feet, GROUND_BAND * height)
  elseif wave then
    return above(math.max(unpack(wave)), wave)
  elseif is_airborne then
    return above(lowest, feet)
  end
  return lists.map(feet, function()
    return 0
  end)
end

return paths
