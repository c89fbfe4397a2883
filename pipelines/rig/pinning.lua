-- Solves a pin with the runtime's own reach, and stores the answer as ordinary keys of rotation.
local curves = require "pipelines.pack.curves"
local keys = require "pipelines.rig.keys"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local pack = require "pipelines.pack"
local poses = require "pipelines.rig.poses"
local rm = require "rigmill"

---@alias rig.Pinned { name: string, duration: number, bones: rig.Keyed } a clip so far

---A rig of the bones that carry a pin and its target, with what the clip keys of them so far.
---@param pin rig.Pin
---@param clip rig.Pinned
---@param bones pack.Bone[]
---@return pack.Rig
local function limb_of(pin, clip, bones)
  local named, carries, limb, tracks = lists.by_name(bones), {}, {}, {}
  for _, name in ipairs { pin.bone, pin.target } do
    repeat
      carries[name], name = true, named[name].parent
    until not name
  end
  for _, bone in ipairs(bones) do
    if carries[bone.name] then
      table.insert(limb, bone)
      for channel, list in pairs(clip.bones[bone.name] or {}) do
        table.insert(tracks, { bone = bone.name, channel = channel, keys = list })
      end
    end
  end
  return pack.of_bones(limb, { name = clip.name, duration = clip.duration, tracks = tracks })
end

---@return { time: number, x: number, y: number, rotation: number, weight: number }[]
local function goals_of(pin, times)
  local goals = lists.map(times, function(time)
    return { time = time }
  end)
  for channel, rest in pairs { x = 0, y = 0, rotation = 0, weight = 1 } do
    local lines =
      curves.straighten(pin.tracks[channel] and keys.of_draft(pin.tracks[channel]) or {})
    for _, goal in ipairs(goals) do
      goal[channel] = curves.sample(lines, goal.time, rest)
    end
  end
  return goals
end

---Adds the solved turns of one bone to its keys of rotation.
---@param place integer of the bone in each solution
local function key_turns(clip, name, place, goals, solutions)
  local keyed = curves.straighten((clip.bones[name] or {}).rotation or {})
  local samples, turn = {}, 0
  for index, goal in ipairs(goals) do
    local before = goal.weight > 0 and turn or 0
    turn = before + matrix.shortest(solutions[index][place] - before)
    local value = curves.sample(keyed, goal.time, 0) + turn * goal.weight
    samples[index] = { time = goal.time, value = value }
  end
  poses.set_track(clip.bones, name, "rotation", keys.fit(samples, "rotation"))
end

---In a step.
---@param pin rig.Pin
---@param clip rig.Pinned whose `bones` are changed
---@param bones pack.Bone[]
---@return { bone: string, miss: number, time: number } worst the miss is a share of the limb
return function(pin, clip, bones)
  local goals = goals_of(pin, curves.sample_times(clip.duration))
  local limb = { clip = clip.name, upper = pin.upper, lower = pin.lower, bone = pin.bone }
  limb.point, limb.bend, limb.target = pin.point, pin.bend, pin.target
  local solutions = rm.pack.pin(pack.for_posing(limb_of(pin, clip, bones)), limb, goals)
  local worst, turned = { bone = pin.bone, miss = 0, time = 0 }, { pin.upper, pin.lower, pin.bone }
  for index, goal in ipairs(goals) do
    if goal.weight >= 1 and solutions[index].miss > worst.miss then
      worst.miss, worst.time = solutions[index].miss, goal.time
    end
  end
  for place in ipairs(solutions[1]) do
    key_turns(clip, turned[place], place, goals, solutions)
  end
  return worst
end
