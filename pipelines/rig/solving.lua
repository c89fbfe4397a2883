-- The costly half of compiling a clip: fitting keys, solving pins, and the air that its springs meet.
-- A rig file is a program, and runs whole on every edit; this half needs only plain data, so it is a
-- step for each clip, and editing one solves no other again.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local solving = {}

---All that a clip's tracks of bones follow from.
---@class rig.Unsolved
---@field name string
---@field duration number
---@field loop? boolean
---@field stride? number
---@field bones table<string, table<string, rig.Draft>> by bone and channel
---@field pins rig.Pin[]
---@field air rig.Air

---@class rig.Task
---@field clip rig.Unsolved
---@field sites table<string, { file: string, line: integer? }> of its pins, by bone

---What all clips of a rig are solved for.
---@class rig.Frame
---@field bones pack.Bone[]
---@field world table<string, number[]>
---@field chains rig.ChainsOutline

local TOLERATED_MISS = 0.02 -- of the limb's length

local solve_step = rm.step("rig.clip", function(unsolved, frame)
  return require "pipelines.rig.solver"(unsolved, frame)
end, "Fits the keys of one clip, and solves its pins and the air on its springs.")

local function warn_of_misses(name, misses, sites)
  local MESSAGE = 'at %.2f s, "%s" misses its pin by %.0f%% of the limb; move the two closer'
  for _, worst in ipairs(misses) do
    if worst.miss > TOLERATED_MISS then
      local finding = { code = "reach", clip = name, bone = worst.bone }
      finding.message = MESSAGE:format(worst.time, worst.bone, worst.miss * 100)
      finding.value, finding.threshold = worst.miss, TOLERATED_MISS
      finding.file, finding.line = sites[worst.bone].file, sites[worst.bone].line
      rm.finding(finding)
    end
  end
end

---Gives clips their tracks of bones, and springs their settings in those clips. In a plan, that is
---done side by side, and cached.
---@param clips pack.Clip[] changed in place
---@param springs pack.Spring[] likewise
---@param tasks table<string, rig.Task> by clip; those that are done are taken out
---@param frame rig.Frame
function solving.finish(clips, springs, tasks, frame)
  local results = {}
  for index, clip in ipairs(clips) do
    results[index] = tasks[clip.name] and solve_step(tasks[clip.name].clip, frame)
  end
  for index, clip in ipairs(clips) do
    if results[index] then
      local result = rm.get(results[index])
      lists.append(clip.tracks, result.tracks)
      for _, spring in ipairs(springs) do
        spring.clips[clip.name] = result.settings[spring.bone]
      end
      warn_of_misses(clip.name, result.misses, tasks[clip.name].sites)
      tasks[clip.name] = nil
    end
  end
end

---Whether a clip has so little to solve that a step of its own would only slow it.
---@param task rig.Task
---@param frame rig.Frame
---@return boolean
function solving.is_light(task, frame)
  return #task.clip.pins == 0 and not next(frame.chains.named)
end

return solving
