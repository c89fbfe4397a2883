-- Tells a figure's real motion from noise, in the places that it has in a row of frames. Real
-- motion is smooth, or comes back to the very same line; noise does neither.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local vocabulary = require "pipelines.base.vocabulary"

local paths = {}

local JUMP = 0.16 -- of the figure's height: no sheet wanders up and down so far by chance
local GROUND_BAND = 0.07 -- of its height: in a jump, feet this near the lowest are on the ground
local LEVEL_SHARE = 0.5 -- of a row's frames on one line make it the artist's ground line
local CHANCE = 0.02 -- that noise fits a wave as well as a bob must
local CHANCE_IN_RUN = 0.2 -- a run does leave the ground, so less proof is asked
local CREEP_SHARE = 0.8 -- of the moves go one way
local ENOUGH = 6 -- frames: fewer may be level or smooth by chance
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
---@param is_run? boolean
---@return number[]? wave about 0
local function wave_of(places, is_run)
  local count, total = #places, variance(places)
  for bobs = math.min(MOST_BOBS, math.floor(count / 2) - 1), 1, -1 do
    local turn, cosines, sines = 2 * math.pi * bobs / count, 0, 0
    for index, place in ipairs(places) do
      cosines = cosines + 2 * place * math.cos(turn * index) / count
      sines = sines + 2 * place * math.sin(turn * index) / count
    end
    local unexplained = math.max(1 - (cosines ^ 2 + sines ^ 2) / 2 / total, 0)
    local chance = is_run and bobs == MOST_BOBS and CHANCE_IN_RUN or CHANCE
    if total > 0 and unexplained ^ ((count - 3) / 2) < chance then
      local wave = {}
      for index = 1, count do
        wave[index] = cosines * math.cos(turn * index) + sines * math.sin(turn * index)
      end
      return wave
    end
  end
end

---How far each place is from the line between its neighbours, once a bob and an arc are taken out.
local function bends_of(places)
  local wave, rest, bends = wave_of(places), {}, {}
  for index, place in ipairs(places) do
    rest[index] = place - (wave and wave[index] or 0)
  end
  for index = 2, #rest - 1 do
    bends[index - 1] = rest[index] - (rest[index - 1] + rest[index + 1]) / 2
  end
  local arc = #bends > 2 and mean(bends) or 0
  return lists.map(bends, function(bend)
    return bend - arc
  end)
end

---How plainly a figure is jolted from frame to frame, from 0 to 1. A limb moves one edge of it;
---only what two opposite edges do alike is a move of the whole.
---@param ones number[][] for each row, one edge in each frame
---@param others number[][] the other edge
---@param height number of the figure
---@return number
function paths.wander(ones, others, height)
  local shared = {}
  for row, places in ipairs(ones) do
    local opposite = bends_of(others[row])
    for index, bend in ipairs(bends_of(places)) do
      table.insert(shared, math.abs(lists.median { bend, opposite[index], 0 }))
    end
  end
  table.sort(shared)
  if #shared > 2 then
    table.remove(shared) -- one sudden move is a take-off or a blow
  end
  local jolt = mean(shared)
  return jolt > ROUNDING and decisions.ramp(jolt / height, 0.004, 0.012) or 0
end

---How plainly a figure slides one way at nearly every frame, from 0 to 1: it was drawn at another
---pitch than that of the cells.
---@param lefts number[][] by row and frame
---@param rights number[][]
---@param height number of the figure
---@return number
function paths.creep(lefts, rights, height)
  local moves = {}
  for row, places in ipairs(lefts) do
    for index = 2, #places do
      local right = rights[row][index] - rights[row][index - 1]
      table.insert(moves, lists.median { places[index] - places[index - 1], right, 0 })
    end
  end
  local move = lists.median(moves)
  local agreeing = lists.filter(moves, function(other)
    return other * move > 0
  end)
  local is_steady = math.abs(move) > ROUNDING and #agreeing >= CREEP_SHARE * #moves
  return is_steady and decisions.ramp(math.abs(move) / height, 0.01, 0.03) or 0
end

---How far each row's ground line is from the last's, beyond its own ups and downs, from 0 to 1.
---@param feet integer[][] by row and frame
---@param height number of the figure
---@return number
function paths.unlevel(feet, height)
  local steps = {}
  for row = 2, #feet do
    local spread = math.max(unpack(feet[row])) - math.min(unpack(feet[row]))
    table.insert(steps, math.abs(lists.median(feet[row]) - lists.median(feet[row - 1])) - spread)
  end
  return decisions.ramp((lists.median(steps) - ROUNDING) / height, 0, 0.02)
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
local function is_body_stiller(figures)
  local lengths = lists.map(figures, function(figure)
    return (figure.feet - figure.y) / figure.size
  end)
  return variance(lists.pluck(figures, "y")) < variance(lengths) / 2
end

---How far above the ground each frame of a row truly is.
---@param figures sheets.Figure[]
---@param height number of the figure
---@param name string of the sheet
---@return number[]
function paths.lifts(figures, height, name)
  local feet = lists.pluck(figures, "feet")
  local lowest, highest = math.max(unpack(feet)), math.min(unpack(feet))
  local wave = wave_of(feet, vocabulary.says(name, "running"))
  local is_level = paths.level_share { feet } >= LEVEL_SHARE
  local is_placed = #feet >= ENOUGH and (is_level or paths.wander({ feet }, { feet }, height) == 0)
  if is_placed and lowest - highest > 2 * ROUNDING or is_body_stiller(figures) then
    return above(lowest, feet)
  elseif lowest - highest > JUMP * height then
    return lifts_of_jump(feet, GROUND_BAND * height)
  elseif wave then
    return above(math.max(unpack(wave)), wave)
  elseif vocabulary.says(name, "airborne") then
    return above(lowest, feet)
  end
  return lists.map(feet, function()
    return 0
  end)
end

return paths
