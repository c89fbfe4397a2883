-- Tells a pose that has no number ("robot_idle.png") from a picture that only lies among the
-- frames ("Kunai.png", "preview.png").
local names = require "pipelines.art.names"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local props = {}

---A pose is within this factor of some frame, in both width and height.
local SIZE_FACTOR = 2

local function size_of(run)
  local frame = run.frames[1]
  return frame.source and rm.get(rm.image.size(frame.source)) or frame
end

local function is_near(length, other, factor)
  return length <= other * factor and other <= length * factor
end

local function is_sized_like(run, sequences, factor)
  local size = size_of(run)
  for _, sequence in ipairs(sequences) do
    local other = size_of(sequence)
    if is_near(size.width, other.width, factor) and is_near(size.height, other.height, factor) then
      return true
    end
  end
  return false
end

local function is_pose(run, sequences, prefix)
  if vocabulary.says(run.label, "copy") then
    return false
  elseif prefix then
    return names.shared_word { run.label } == prefix or vocabulary.says(run.label, "action")
  end
  return vocabulary.says(run.folder .. "/" .. run.label, "action")
    or is_sized_like(run, sequences, SIZE_FACTOR)
end

local function key_of(run)
  return run.folder .. "/" .. names.key(run.label)
end

---@param all art.Run[] of images, one a file
---@param others art.Run[] from files of many frames
---@param source art.Source
---@return art.Run[] kept
function props.remove(all, others, source)
  local sequences, labels, by_key = table.move(others, 1, #others, 1, {}), {}, {}
  for _, run in ipairs(all) do
    if run.numbered then
      sequences[#sequences + 1], labels[#labels + 1], by_key[key_of(run)] = run, run.label, run
    end
  end
  local prefix = names.shared_word(labels)
  prefix = prefix and not vocabulary.says(prefix, "action") and prefix or nil

  local kept = {}
  for _, run in ipairs(all) do
    local frame, namesake = run.frames[1], by_key[key_of(run)]
    if run.numbered or #sequences == 0 or source.included[frame.file] then
      kept[#kept + 1] = run
    elseif namesake and is_sized_like(run, { namesake }, 1) then
      table.insert(namesake.frames, 1, frame) -- "walk.png", "walk (2).png"
    elseif not namesake and is_pose(run, sequences, prefix) then
      kept[#kept + 1] = run
    else
      source:set_aside(frame.source, "it has no number, and does not look like a pose")
    end
  end
  return kept
end

return props
