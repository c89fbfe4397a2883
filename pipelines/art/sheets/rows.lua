-- Divides a sheet into clips where nothing else does: by a known layout, a clip for each row, one
-- clip that runs on from row to row, or one of the rarer ways in courses.lua.
local courses = require "pipelines.art.sheets.courses"
local decisions = require "pipelines.art.decisions"
local layouts = require "pipelines.art.sheets.layouts"
local lists = require "pipelines.base.lists"

local rows = {}

local ramp = decisions.ramp

local LEAST_JUMP = 0.15 -- a new clip differs more than this from the last, however still that was
local LEAST_STEP = 0.03 -- frames that differ less are as good as the same
local JUMP = 1.7 -- times the usual step: a new clip may start there
local LONGEST_ACTION = 48 -- frames: more are seldom one action, even with its name
local CLOSURE_SHARE = 0.9 -- of the way back to a row's start: a row that only repeats has no jump
local DIRECTIONS = 4
local FEWEST_BEATS = 4 -- steps in a row: fewer agree with another's by chance
local UNRELATED = 0.5 -- frames that mostly differ more are separate pictures
local LONGEST_CLIP = 16 -- frames: more, with no name, are seldom one action

local function all_steps(reel)
  local steps = {}
  for _, row in ipairs(reel.rows) do
    lists.append(steps, row.steps)
  end
  return steps
end

local function usual_step(steps)
  return math.max(lists.median(steps), LEAST_STEP)
end

---How surely a row's first frame is further from the frame before than any within these rows.
local function jump_into(row, above)
  local largest = math.max(LEAST_JUMP, CLOSURE_SHARE * above.closure)
  for _, step in ipairs(lists.append(lists.append({}, row.steps), above.steps)) do
    largest = math.max(largest, step)
  end
  return ramp((row.entry or 0) / largest, 0.9, 1.3)
end

---How surely the row above leads back to its own start, sooner than on to this one.
local function turning_back(row, above)
  return ramp((row.entry or 0) / math.max(above.closure, LEAST_JUMP), 1, 1.3)
end

local function correlation(one, other)
  local usual, other_usual = lists.median(one), lists.median(other)
  local product, squares, other_squares = 0, 0, 0
  for index, value in ipairs(one) do
    local offset, other_offset = value - usual, other[index] - other_usual
    product = product + offset * other_offset
    squares, other_squares = squares + offset ^ 2, other_squares + other_offset ^ 2
  end
  return squares * other_squares > 0 and product / math.sqrt(squares * other_squares) or 0
end

---Views of one action speed up and slow down in the same columns. One long action does not.
local function keeping_time(all)
  local sum = 0
  for index = 2, #all do
    local steps, above = all[index].steps, all[index - 1].steps
    if #steps ~= #above or #steps < FEWEST_BEATS then
      return 0
    end
    sum = sum + correlation(steps, above)
  end
  return #all > 2 and ramp(sum / (#all - 1), 0.3, 0.7) or 0
end

---An exporter fills each row before it starts the next, and leaves a remainder.
local function has_remainder(all)
  local full = #all[1].places
  for index = 2, #all - 1 do
    if #all[index].places ~= full then
      return false
    end
  end
  return #all > 2 and #all[#all].places == 1 and full >= FEWEST_BEATS
end

local function by_rows(reel, name)
  local widest, clips, jumps, turns, is_ragged = 0, {}, 0, 0, false
  for _, row in ipairs(reel.rows) do
    widest = math.max(widest, row.last_column)
  end
  for index, row in ipairs(reel.rows) do
    clips[index] = { places = row.places, suffix = "row" .. index }
    local above = reel.rows[index - 1]
    if above then
      jumps = jumps + jump_into(row, above) / (#reel.rows - 1)
      turns = turns + turning_back(row, above) / (#reel.rows - 1)
      is_ragged = is_ragged or above.last_column < widest
    end
  end
  clips.is_unnamed = true
  -- Half a walk leads back to its start too, so that tells much only where rows are many.
  local signs = decisions
    .signs()
    :add(is_ragged, 1.6, "its rows differ in length")
    :add(
      not name.action and ramp(#reel.frames, LONGEST_CLIP / 2, LONGEST_CLIP),
      0.5,
      "it has many frames"
    )
    :add(ramp(widest, LONGEST_CLIP, 2 * LONGEST_CLIP), 0.5, "its rows are long")
    :add(ramp(#reel.frames, LONGEST_ACTION, 2 * LONGEST_ACTION), 0.6, "it has many frames")
    :add(jumps * ramp(widest, 1, 3), 1.3, "each row starts with a jump")
    :add(turns, 0.5 + ramp(#reel.rows, 4, 8), "each row leads back to its own start")
    :add(keeping_time(reel.rows), 1.2, "its rows keep time with each other")
  return signs:candidate("a clip for each row", clips)
end

local function as_one(reel, name)
  local places = {}
  for place = 1, #reel.frames do
    places[place] = place
  end
  local steps, clips = all_steps(reel), { { places = places } }
  local usual, largest = usual_step(steps), 0
  for _, step in ipairs(steps) do
    largest = math.max(largest, step)
  end
  local is_broken = largest > JUMP * usual or usual > UNRELATED
  clips.is_unnamed = not name.action and (is_broken or #places > LONGEST_CLIP)
  local signs = decisions
    .signs()
    :add(true, 0.6, "its frames run on")
    :add(has_remainder(reel.rows), 0.8, "its rows are full, and one frame is left over")
    :add(name.action, 0.6, "its name is that of one action")
    :add(name.action and #reel.rows < DIRECTIONS, 1, "it has too few rows for four directions")
  return signs:candidate("one clip", clips)
end

---The chosen value is a list of sheets.Clip. It has `is_unnamed` if nothing says what they are.
---@param reel sheets.Reel
---@param file rigmill.File
---@param name sheets.Name
---@param shared? sheets.Shared
---@return art.Decision
function rows.decide(reel, file, name, shared)
  local candidates = { as_one(reel, name) }
  if #reel.rows > 1 then
    local each, layout = by_rows(reel, name), layouts.candidates(reel, name)[1]
    local is_laid_out = layout and layout.score >= 1
    if is_laid_out then -- its rows are clips too, so that is no rival
      layout.score = math.max(layout.score, each.score)
    end
    local best = is_laid_out and layout or each
    table.insert(candidates, shared and layouts.as_shared(reel.rows, shared, best.score) or best)
  end
  lists.append(candidates, courses.candidates(reel, name))
  return decisions.choose({ question = "rows", subject = file.name, file = file }, candidates)
end

return rows
