-- Which clips are baked, which is the reference, and which file is the character.
local gaits = require "pipelines.gait"
local rm = require "rigmill"

local choice = {}

local STRAIGHT = 5 -- degrees by which a later clip must be nearer to straight ahead

---A clip whose name is taken gets a number: "run 2".
---@param clips locomotion.Clip[]
function choice.make_names_unique(clips)
  local taken = {}
  for _, clip in ipairs(clips) do
    local name, count = clip.name, 1
    while taken[name] do
      count = count + 1
      name = ("%s %d"):format(clip.name, count)
    end
    clip.name, taken[name] = name, true
  end
end

local function most_forward(clips)
  local best = clips[1]
  for _, clip in ipairs(clips) do
    if math.abs(clip.gait.heading_deg) < math.abs(best.gait.heading_deg) - STRAIGHT then
      best = clip
    end
  end
  return best
end

---The clips to bake, with the reference first.
---@param clips locomotion.Clip[]
---@param options table
---@return locomotion.Clip[]
function choice.gaits(clips, options)
  local wanted = {}
  for index, name in ipairs(options.clips or {}) do
    wanted[index] = gaits.named(clips, name, "clips")
  end
  for _, clip in ipairs(#wanted == 0 and clips or {}) do
    if clip.gait.left then
      table.insert(wanted, clip)
    end
  end
  if #wanted == 0 then
    local MESSAGE = 'none of the %d clips at "%s" is a walk or a run; `rigmill clips` shows them'
    rm.fail(MESSAGE:format(#clips, options.source))
  end
  local reference = options.reference and gaits.named(clips, options.reference, "reference")
  local chosen = { reference or most_forward(wanted) }
  local seen = { [chosen[1]] = true }
  for _, clip in ipairs(wanted) do
    if not seen[clip] then
      table.insert(chosen, clip)
    end
    seen[clip] = true
  end
  return chosen
end

---The glTF file with legs and the most meshes, else the reference's own.
---@param read locomotion.Source[]
---@param reference locomotion.Clip
---@return locomotion.Source
function choice.character(read, reference)
  local best = assert(reference.source)
  for _, source in ipairs(read) do
    best = source.body and (source.meshes or 0) > (best.meshes or 0) and source or best
  end
  return best
end

return choice
