-- Makes a clip's tracks of bones, and its springs' settings, from what was drafted of them.
local Chains = require "pipelines.rig.chains"
local keys = require "pipelines.rig.keys"
local lists = require "pipelines.base.lists"
local pack = require "pipelines.pack"
local poses = require "pipelines.rig.poses"
local solve_pin = require "pipelines.rig.pinning"
local way_of_feet = require "pipelines.rig.travel"

---@param drafts table<string, table<string, rig.Draft>>
---@return rig.Keyed
local function keyed_from(drafts)
  local keyed = {}
  for bone, channels in pairs(drafts) do
    for channel, draft in pairs(channels) do
      poses.set_track(keyed, bone, channel, keys.of_draft(draft))
    end
  end
  return keyed
end

---In a step.
---@param unsolved rig.Unsolved
---@param frame rig.Frame
return function(unsolved, frame)
  local keyed = keyed_from(unsolved.bones)
  local misses = lists.map(unsolved.pins, function(pin)
    return solve_pin(
      pin,
      { name = unsolved.name, duration = unsolved.duration, bones = keyed },
      frame.bones
    )
  end)
  local clip = { name = unsolved.name, duration = unsolved.duration, loop = unsolved.loop }
  clip.stride, clip.tracks = unsolved.stride, {}
  for bone, channels in pairs(keyed) do
    for channel, list in pairs(channels) do
      table.insert(clip.tracks, { bone = bone, channel = channel, keys = list })
    end
  end
  local air, speed = unsolved.air, 0
  if next(frame.chains.named) and (clip.stride or 0) > 0 and clip.duration > 0 then
    speed, air.way = clip.stride / clip.duration, air.way or way_of_feet(frame, clip)
  end
  local settings = Chains.settings_in(frame.chains, clip, air, speed)
  return { tracks = pack.fold_clip(clip).tracks, settings = settings, misses = misses }
end
