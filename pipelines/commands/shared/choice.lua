-- How a command line chooses a pose, for `pose` and `render`.
local pack = require "pipelines.pack"
local rm = require "rigmill"

local choice = {}

local DEFAULT_FPS = 60

---@return table<string, rigmill.Flag>
function choice.flags()
  return {
    clip = { takes = "NAME", summary = "Without one, the rest pose." },
    time = { takes = "SECONDS", number = true, summary = "Clamped to the clip, not wrapped." },
    frame = { takes = "N", number = true, summary = "Instead of --time; frames count from 0." },
    skin = { takes = "NAME", summary = "By default the first; several as in body+hair." },
    facing = { takes = "WAY", summary = "down, right, up or left." },
    tool = { takes = "NAME", summary = "What a pixel character holds." },
    aim = { takes = "DEGREES", number = true, summary = "Of the tool, clockwise from the right." },
    variant = { takes = "NAME", summary = "A named set of bones to switch off." },
    off = { takes = "BONE", many = true, summary = "Switches a bone off; may be repeated." },
  }
end

---A flipbook has frames of its own; any other clip is taken at its frame rate.
local function time_of_frame(file, name, frame)
  for _, clip in ipairs(pack.read(file).clips) do
    if clip.name == name and clip.frames == 0 then
      return frame / (clip.fps > 0 and clip.fps or DEFAULT_FPS)
    elseif clip.name == name and frame >= clip.frames then
      local MESSAGE = 'clip "%s" has frames 0 to %d, and no frame %d'
      rm.fail { file = file, message = MESSAGE:format(name, clip.frames - 1, frame) }
    elseif clip.name == name then
      return clip.tracks[1].keys[frame + 1].time
    end
  end
end

---The options that rm.pack.pose takes.
---@param file rigmill.File
---@param flags table
---@return table
function choice.options(file, flags)
  local time, frame = flags.time, flags.frame
  if frame and (time or frame < 0 or frame % 1 ~= 0) then
    rm.fail { code = "usage", message = "--frame takes a whole number from 0, and replaces --time" }
  elseif frame then
    time = time_of_frame(file, flags.clip, frame)
  end
  return {
    clip = flags.clip,
    time = time,
    skin = flags.skin,
    facing = flags.facing,
    tool = flags.tool,
    aim = flags.aim,
    variant = flags.variant,
    off = flags.off,
  }
end

return choice
