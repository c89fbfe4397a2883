-- Gathers named frames into runs, and gives each run the name of its clip.
local names = require "pipelines.art.names"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local runs = {}

---A frame that has only its name to say where it belongs.
---@class art.Entry
---@field folder string under the source; empty at its top
---@field stem string
---@field frame art.Frame
---@field number? integer

---Frames that play together, before they have a name of their own among the rest.
---@class art.Run
---@field folder string
---@field label string
---@field frames art.Frame[]
---@field numbered? boolean
---@field tagged? boolean the label was typed as a clip's name, and is kept as it is
---@field loop? boolean
---@field container? art.Container the file that holds it, unless each frame is a file
---@field alone? boolean no other run is in its folder

local function by_number(left, right)
  if left.number ~= right.number then
    return left.number < right.number
  elseif #left.stem ~= #right.stem then
    return #left.stem < #right.stem
  end
  return left.frame.file > right.frame.file -- PNG before JPEG
end

local function warn_of_twin(kept, twin)
  local MESSAGE = "%s has the same frame number as %s, which is used; rename or remove one of them"
  local message = MESSAGE:format(twin.frame.name, kept.frame.name)
  rm.finding { code = "duplicate", file = twin.frame.file, message = message }
end

local function warn_of_gap(before, after)
  local first, last = before.number + 1, after.number - 1
  local missing = first == last and ("frame %d is"):format(first)
    or ("frames %d to %d are"):format(first, last)
  local MESSAGE = "a gap in the numbering: %s missing between %s and %s; restore or renumber"
  local message = MESSAGE:format(missing, before.frame.name, after.frame.name)
  rm.finding { code = "numbering", file = after.frame.file, message = message }
end

local function frames_in_order(entries)
  table.sort(entries, by_number)
  local frames, previous = {}, nil
  for _, entry in ipairs(entries) do
    if previous and entry.number == previous.number then
      warn_of_twin(previous, entry)
    else
      if previous and entry.number > previous.number + 1 then
        warn_of_gap(previous, entry)
      end
      frames[#frames + 1], previous = entry.frame, entry
    end
  end
  return frames
end

---One run for each label in each folder, and one for each entry that has no number.
---@param entries art.Entry[] in natural order
---@return art.Run[]
function runs.gather(entries)
  local gathered, members, by_key = {}, {}, {}
  for _, entry in ipairs(entries) do
    local label
    label, entry.number = names.parse(entry.stem)
    local key = entry.folder .. "/" .. names.key(label)
    if not entry.number then
      table.insert(gathered, { folder = entry.folder, label = label, frames = { entry.frame } })
    elseif by_key[key] then
      table.insert(members[by_key[key]], entry)
    else
      table.insert(gathered, { folder = entry.folder, label = label, numbered = true })
      by_key[key], members[#gathered] = #gathered, { entry }
    end
  end
  for index, run in ipairs(gathered) do
    run.frames = run.frames or frames_in_order(members[index])
  end
  return gathered
end

---The folders above a run that tell something, outermost first.
local function telling_folders(run)
  local folders = {}
  for folder in run.folder:gmatch "[^/]+" do
    folders[#folders + 1] = not vocabulary.is_filler(folder) and folder or nil
  end
  return folders
end

local function count_by_key(labels)
  local counts = {}
  for _, label in ipairs(labels) do
    counts[names.key(label)] = (counts[names.key(label)] or 0) + 1
  end
  return counts
end

---The folder names the clip where the files do not: "run/0.png", "run/frame_0.png", and
---"run/hero_0.png" beside "idle/hero_0.png".
local function first_label(run, folders, fallback)
  local folder = folders[#folders]
  local folder_says_more = folder
    and vocabulary.says(folder, "action")
    and not vocabulary.says(run.label, "action")
  if not run.tagged and (vocabulary.is_filler(run.label) or folder_says_more and run.alone) then
    local is_better = run.label == ""
      or vocabulary.says(fallback, "action") and vocabulary.is_filler(run.label)
    return table.remove(folders) or is_better and fallback or run.label
  end
  return run.label
end

---Puts folders before labels that collide, until they differ or no folder is left.
local function qualify(labels, folders)
  repeat
    local counts, changed = count_by_key(labels), false
    for index, label in ipairs(labels) do
      if counts[names.key(label)] > 1 and #folders[index] > 0 then
        labels[index], changed = table.remove(folders[index]) .. "_" .. label, true
      end
    end
  until not changed
end

local function number_namesakes(labels)
  local taken = {}
  for index, label in ipairs(labels) do
    local count = 1
    while taken[labels[index]] do
      count = count + 1
      labels[index] = ("%s_%d"):format(label, count)
    end
    taken[labels[index]] = true
  end
end

local function drop_prefix_of_untagged(all, labels)
  local untagged = {}
  for index, run in ipairs(all) do
    untagged[#untagged + 1] = not run.tagged and labels[index] or nil
  end
  names.drop_shared_prefix(untagged)
  for index = #all, 1, -1 do
    labels[index] = all[index].tagged and labels[index] or table.remove(untagged)
  end
end

---@param all art.Run[]
---@param fallback string the name for frames that nothing else names
---@return art.Clip[]
function runs.to_clips(all, fallback)
  local in_folder = {}
  for _, run in ipairs(all) do
    in_folder[run.folder] = (in_folder[run.folder] or 0) + 1
  end
  local labels, folders = {}, {}
  for index, run in ipairs(all) do
    run.alone, folders[index] = in_folder[run.folder] == 1, telling_folders(run)
    labels[index] = first_label(run, folders[index], fallback)
  end
  qualify(labels, folders)
  drop_prefix_of_untagged(all, labels)
  number_namesakes(labels)

  local clips = {}
  for index, run in ipairs(all) do
    clips[index] = { name = labels[index], loop = run.loop, frames = run.frames }
  end
  return clips
end

return runs
