-- The ways in which clips lie on a sheet when they are not its rows: down its columns, in even blocks
-- along a row, or between blank cells. These are rare, so each needs a sign that rows do not show.
local decisions = require "pipelines.art.decisions"
local layouts = require "pipelines.art.sheets.layouts"
local lists = require "pipelines.base.lists"

local courses = {}

local ramp = decisions.ramp

---What a sure sign here is worth. The signs for rows seldom add up to as much.
local SURE = 3.5

local function usual_step(lines)
  local steps = {}
  for _, line in ipairs(lines) do
    lists.append(steps, line.steps)
  end
  return math.max(lists.median(steps), 0.01)
end

local function has_holes(reel)
  return #lists.filter(reel.frames, function(picture)
    return not picture.image
  end) > 0
end

---A figure that looks the same from all sides changes little down a column too, so that is not enough.
local function by_columns(reel, name)
  if not reel.down then
    return nil
  end
  local is_stiller = ramp(usual_step(reel.down) / usual_step(reel.rows), 1.1, 0.9)
  local mirroring = math.max(layouts.mirroring(reel.down) - layouts.mirroring(reel.rows), 0)
  local signs = decisions
    .signs()
    :add(is_stiller * mirroring, SURE, "two columns mirror each other")
    :add(has_holes(reel) and is_stiller, SURE, "its rows have holes, and its columns have none")
  local clips = { is_unnamed = true }
  for index, column in ipairs(reel.down) do
    clips[index] = { places = column.places, suffix = "column" .. index }
  end
  clips = has_holes(reel) and clips or layouts.unknown_directions(reel.down, "column", name)
  return signs:candidate("a clip for each column", clips)
end

local function by_blocks(reel, name)
  if not reel.blocks then
    return nil
  end
  local reason = "it turns at even steps, and two parts mirror each other"
  local signs = decisions.signs():add(layouts.mirroring(reel.blocks), SURE, reason)
  local clips = layouts.unknown_directions(reel.blocks, "part", name)
  return signs:candidate(("%d directions in turn"):format(#clips), clips)
end

---A figure that blinks is blank in every second cell, and an action may vanish for a moment.
local function by_blanks(reel, name)
  local clips, drawn, before = { is_unnamed = true }, 0, {}
  for place, picture in ipairs(reel.frames) do
    if picture.image and not (before.image and before.row == picture.row) then
      table.insert(clips, { places = {}, suffix = "part" .. #clips + 1 })
    end
    if picture.image then
      table.insert(clips[#clips].places, place)
      drawn = drawn + 1
    end
    before = picture
  end
  if name.action or #clips < 2 * #reel.rows or drawn < 2 * #clips then
    return nil
  end
  local signs = decisions.signs():add(true, SURE, "blank cells part them")
  return signs:candidate(("%d clips between blank cells"):format(#clips), clips)
end

---Each such reading that a sheet may have. The values are lists of sheets.Clip.
---@param reel sheets.Reel
---@param name sheets.Name
---@return art.Candidate[]
function courses.candidates(reel, name)
  local candidates = {}
  for _, course in ipairs { by_columns, by_blocks, by_blanks } do
    local candidate = course(reel, name)
    if candidate and candidate.score > 0 then
      table.insert(candidates, candidate)
    end
  end
  return candidates
end

return courses
