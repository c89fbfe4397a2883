-- The joint pass: bones that jolt, where that shows and was not meant.
local effects = require "pipelines.verify.effects"
local jolts = require "pipelines.verify.jolts"
local lists = require "pipelines.base.lists"
local series = require "pipelines.verify.series"

local joints = {}

-- A stray key among keys at this rate takes a frame of it to go, and one to come back.
local KEY_RATE = 30

-- Stands for the bone of a part's slot, which is all that pulls a rigid part.
local CARRIER = {}
local RIGID = { weights = { {} } }

---By slot, the set of bones that move it: its own, and those that pull its meshes.
local function find_movers(rig)
  local meshes, movers = lists.by_name(rig.meshes or {}), {}
  for _, slot in ipairs(rig.slots) do
    movers[slot.name] = {}
  end
  for _, skin in ipairs(rig.skins) do
    for _, part in ipairs(skin.parts) do
      for _, vertex in ipairs(part.mesh and meshes[part.mesh].vertices or { RIGID }) do
        for _, weight in ipairs(vertex.weights) do
          movers[part.slot][weight.bone or part.bone or CARRIER] = true
        end
      end
    end
  end
  return movers
end

---By bone and frame, whether the bone or one below it moves any art that shows, other than an effect.
local function find_seen(rig, counts, index_of)
  local seen, movers, is_effect = {}, find_movers(rig), effects.find(rig.slots, counts)
  for index in ipairs(rig.bones) do
    seen[index] = {}
  end
  for index, slot in ipairs(rig.slots) do
    for mover in pairs(is_effect[index] and {} or movers[slot.name]) do
      for frame, count in ipairs(counts[index]) do
        local bone = count > 0 and index_of[mover == CARRIER and slot.bone or mover]
        while bone and not seen[bone][frame] do
          seen[bone][frame], bone = true, index_of[rig.bones[bone].parent]
        end
      end
    end
  end
  return seen
end

---@class verify.JointInputs
---@field rig pack.Rig
---@field paths (verify.Path|false)[]
---@field rest (verify.Path|false)[] of one frame, the rest pose
---@field counts integer[][] visible pixels, by slot and frame
---@field meant table<integer, boolean> frames at which the clip is keyed to change at once
---@field least_shift number pixels
---@field fps number

---A frame and the one that it is compared with: a one-shot's first has only the next.
---@return integer earlier, integer later
local function pair_at(subject, frame)
  local before = series.step(subject, frame, -1)
  return before or frame, before and frame or frame + 1
end

local function report(subject, run, bone, unit, limit)
  local is_wrap = run.at == 1 and subject.loop
  local mend = is_wrap and "the loop's end does not meet its start" or "look at its keys"
  subject:report(run.at, {
    code = "joint",
    message = ("the bone jolts by %.1f %s; %s"):format(run.worst, unit, mend),
    bone = bone.name,
    value = run.worst,
    threshold = limit,
  })
end

local function check_bone(subject, inputs, index, blamed, seen)
  local reach = math.max(math.floor(inputs.fps / KEY_RATE + 0.5), 1)
  for _, kind in ipairs {
    { measure = jolts.turn, least = subject.settings.joint_degrees, unit = "degrees" },
    { measure = jolts.shift, least = inputs.least_shift, unit = "px" },
  } do
    local path, rest = inputs.paths[index], inputs.rest[index]
    local motion = { subject = subject, path = path, rest = rest, measure = kind.measure }
    local found, limit = jolts.find(motion, kind.least, reach)
    local function is_news(frame)
      local earlier, later = pair_at(subject, frame)
      local is_seen = seen[earlier] and seen[later]
      return is_seen and not blamed[frame] and not inputs.meant[later] and found[frame]
    end
    for _, run in ipairs(next(found) and series.runs(subject.count, is_news) or {}) do
      report(subject, run, inputs.rig.bones[index], kind.unit, limit)
    end
    for frame in pairs(found) do
      for distance = -1, 1 do
        blamed[series.step(subject, frame, distance) or 0] = true
      end
    end
  end
end

---A jolt is laid to the highest bone that has it, not to those that it carries along.
---@param subject verify.Subject
---@param inputs verify.JointInputs
function joints.check(subject, inputs)
  local index_of, blamed = {}, {}
  for index, bone in ipairs(inputs.rig.bones) do
    index_of[bone.name] = index
  end
  local seen = find_seen(inputs.rig, inputs.counts, index_of)
  for index, bone in ipairs(inputs.rig.bones) do
    blamed[index] = {}
    for frame in pairs(blamed[index_of[bone.parent]] or {}) do
      blamed[index][frame] = true
    end
    if inputs.paths[index] then
      check_bone(subject, inputs, index, blamed[index], seen[index])
    end
  end
end

return joints
