-- Gathers named frames into runs, and warns where their numbers show that one is lost.
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local numbering = require "pipelines.art.numbering"
local rm = require "rigmill"

local runs = {}

---A frame that has only its name to say where it belongs.
---@class art.Entry
---@field folder string under the source; empty at its top
---@field stem string
---@field frame art.Frame
---@field number? integer
---@field kept? art.Entry the one that is used in its place, having the same number

---Frames that play together, before they have a name of their own among the rest.
---@class art.Run
---@field folder string
---@field label string
---@field frames art.Frame[]
---@field numbered? boolean
---@field tagged? boolean the label was typed as a clip's name, and is kept as it is
---@field loop? boolean
---@field container? art.Container the file that holds it, unless each frame is a file
---@field size? { width: integer, height: integer } of its canvas, if that has been looked at
---@field whole? string the label of the sheet that it is a part of
---@field member? string its character's name, on a sheet that holds several
---@field decisions? art.Decision[] about its plain images, to be told if it is used
---@field change? string what is done to their pixels, likewise
---@field is_scattered? boolean it is one image of many drawings, with no grid
---@field alone? boolean no other run is in its folder

---The share of a clip's steps that may be holes, and each still be taken for a loss.
local MOST_HOLES = 1 / 3

---The kinds of file that may hold a single frame of a clip.
local SINGLE_KINDS = { animation = true, source = true }

local function by_number(left, right)
  if left.number ~= right.number then
    return left.number < right.number
  elseif #left.stem ~= #right.stem then
    return #left.stem < #right.stem
  elseif left.frame.file:lower() ~= right.frame.file:lower() then
    return left.frame.file:lower() > right.frame.file:lower() -- PNG before JPEG
  end
  return left.frame.file > right.frame.file
end

local function warn_of_twin(kept, twin)
  local MESSAGE = "%s has the same frame number as %s, which is used; rename or remove one of them"
  local message = MESSAGE:format(twin.frame.name, kept.frame.name)
  rm.finding { code = "duplicate", file = twin.frame.file, message = message }
end

---A whole clip that is saved in a second format is no slip.
local function tell_of_twins(twins, count)
  local copies = lists.filter(twins, function(twin)
    return twin.stem == twin.kept.stem and twin.frame.file ~= twin.kept.frame.file
  end)
  if count > 1 and #copies == count and #twins == count then
    local MESSAGE = "left out, with the other %d frames of its kind: %s and the rest are used"
    local message = MESSAGE:format(count - 1, twins[1].kept.frame.file:match "[^/]*$")
    local file = twins[1].frame.file
    rm.finding { severity = "note", code = "ignored", file = file, message = message }
    return
  end
  for _, twin in ipairs(twins) do
    warn_of_twin(twin.kept, twin)
  end
end

local function in_order(entries)
  table.sort(entries, by_number)
  local kept, twins = {}, {}
  for _, entry in ipairs(entries) do
    local last = kept[#kept]
    entry.kept = last and last.number == entry.number and last or nil
    table.insert(entry.kept and twins or kept, entry)
  end
  tell_of_twins(twins, #kept)
  return kept
end

local function warn_of_gap(before, after, step)
  local first, last = before.number + step, after.number - step
  local missing = first >= last and ("frame %d is"):format(first)
    or ("frames %d to %d are"):format(first, last)
  local MESSAGE = "a gap in the numbering: %s missing between %s and %s; restore or renumber"
  local message = MESSAGE:format(missing, before.frame.name, after.frame.name)
  rm.finding { code = "numbering", file = after.frame.file, message = message }
end

local function steps_of(entries)
  local steps = {}
  for index = 2, #entries do
    steps[index - 1] = entries[index].number - entries[index - 1].number
  end
  return steps
end

local function least_of(numbers)
  local least = math.huge
  for _, number in ipairs(numbers) do
    least = math.min(least, number)
  end
  return least
end

---Whether clips are numbered on from each other, so that one may hold what another skips.
local function shares_one_count(sequences)
  local seen = {}
  for _, entries in ipairs(sequences) do
    for _, entry in ipairs(entries) do
      if seen[entry.number] then
        return nil
      end
      seen[entry.number] = true
    end
  end
  return seen
end

---9, 91, 92: the way to count on for a program that sorts names as text.
local function is_sorted_as_text(before, after)
  local digits = tostring(before.number)
  return digits:find "9$" and tostring(after.number):find("^" .. digits .. "[01]$")
end

---A frame is lost where an even count has a hole. Every second frame is an even count; numbers with
---many holes are the times of key frames.
---@param sequences art.Entry[][] each in order
local function warn_of_gaps(sequences)
  local all_steps, taken = {}, shares_one_count(sequences) or {}
  for _, entries in ipairs(sequences) do
    lists.append(all_steps, steps_of(entries))
  end
  local usual_step = #all_steps > 1 and lists.median(all_steps) or 1
  for _, entries in ipairs(sequences) do
    local steps, holes = steps_of(entries), {}
    local step = #steps > 1 and least_of(steps) or usual_step
    for index, length in ipairs(steps) do
      local is_hole = length >= 2 * step and not taken[entries[index].number + step]
      if is_hole and not is_sorted_as_text(entries[index], entries[index + 1]) then
        table.insert(holes, index)
      end
    end
    for _, index in ipairs(#holes <= math.max(1, #steps * MOST_HOLES) and holes or {}) do
      warn_of_gap(entries[index], entries[index + 1], step)
    end
  end
end

---One run for each label in each folder, and one for each entry that has no number.
---@param entries art.Entry[] in natural order
---@return art.Run[]
function runs.gather(entries)
  local gathered, members, by_key = {}, {}, {}
  for place, reading in ipairs(numbering.read_all(entries)) do
    local entry, label = entries[place], reading.label
    local key = entry.folder .. "/" .. names.key(label)
    entry.number, entry.frame.duration = reading.number, entry.frame.duration or reading.duration
    if not entry.number then
      table.insert(gathered, { folder = entry.folder, label = label, frames = { entry.frame } })
    elseif by_key[key] then
      table.insert(members[by_key[key]], entry)
    else
      table.insert(gathered, { folder = entry.folder, label = label, numbered = true })
      by_key[key], members[#gathered] = #gathered, { entry }
    end
  end
  local sequences = {}
  for index, run in ipairs(gathered) do
    if run.numbered then
      table.insert(sequences, in_order(members[index]))
      run.frames = lists.pluck(sequences[#sequences], "frame")
    end
  end
  warn_of_gaps(sequences)
  return gathered
end

local function series_of(run)
  return run.folder .. "/" .. names.key((names.parse(run.container.file.stem)))
end

local function holds_more(run)
  return run.tagged or #run.container.reel.frames > 1 or not SINGLE_KINDS[run.container.kind]
end

---"walk1.gif" and "walk2.gif" are frames of one clip if each holds one picture. So are working files.
---@param all art.Run[] of files that may hold many frames
---@return art.Run[]
function runs.join_single_frames(all)
  local entries, run_of, joined = {}, {}, {}
  for _, series in ipairs(lists.group(all, series_of)) do
    for _, run in ipairs(#lists.filter(series, holds_more) == 0 and series or {}) do
      local frame = copy(run.frames[1])
      frame.duration, run_of[frame] = nil, run -- the time of a lone frame was chosen by nobody
      table.insert(entries, { folder = run.folder, stem = run.container.file.stem, frame = frame })
    end
  end
  local sequences = lists.filter(runs.gather(entries), function(run)
    return #run.frames > 1
  end)
  for _, sequence in ipairs(sequences) do
    for _, frame in ipairs(sequence.frames) do
      joined[run_of[frame]] = true
    end
  end
  return lists.append(
    sequences,
    lists.filter(all, function(run)
      return not joined[run]
    end)
  )
end

return runs
