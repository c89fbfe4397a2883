-- The locomotion stage of the 2D pipelines: walks get their strides, and directional sets a ring.
local find_named = require "pipelines.base.find_named"
local flat = require "pipelines.gait.flat"
local gaits = require "pipelines.gait"
local lists = require "pipelines.base.lists"
local ring = require "pipelines.gait.ring"
local rm = require "rigmill"
local rotate = require "pipelines.gait.rotate"
local takes = require "pipelines.pack.takes"
local vocabulary = require "pipelines.base.vocabulary"

local walks = {}

---@type rigmill.Option
walks.OPTION = {
  type = "list",
  summary = "Directional walks to shift into phase with the first, and to put on a blend ring.",
}

---@param gait_of table<pack.Clip, gait.Gait>
local function add_ring(rig, clips, gait_of)
  local spokes, reference, known = {}, nil, 0
  for index, clip in ipairs(clips) do
    local measured = { name = clip.name, gait = gait_of[clip] }
    local gait = gaits.named({ measured }, clip.name, "ring").gait
    if not gait.heading_deg then
      local MESSAGE = 'neither the feet nor the name of "%s" tell its heading; add one: walk_left'
      rm.fail { clip = clip.name, message = MESSAGE:format(clip.name) }
    end
    for _, fault in ipairs(gaits.faults(measured, true)) do
      rm.finding(fault)
    end
    reference = reference or gait
    clip.stride = clip.stride ~= 0 and clip.stride or gait.stride or 0
    known = math.max(known, clip.stride)
    local offset = rotate(clip, gaits.offset(gait, reference, "harmonic"))
    spokes[index] = { clip = clip.name, heading_deg = gait.heading_deg, offset = offset }
    spokes[index].speed = clip.stride ~= 0 and clip.stride / reference.duration_s or nil
  end
  for _, spoke in ipairs(spokes) do -- a walk that is seen from the front hides its stride
    spoke.speed = spoke.speed or known / reference.duration_s
  end
  local settings = { cycle_s = reference.duration_s, rate_cap = ring.RATE_CAP, warp = false }
  settings.named = true
  ring.add_to(rig, ring.make(rig.name, spokes, settings))
end

local function lacks_stride(clip)
  return clip.stride == 0 and vocabulary.says(clip.name, "gait")
end

---In a plan. A stride that a rig states is kept.
---@param rig pack.Rig complete; it is changed in place
---@param wanted? string[] the clips of its ring
function walks.finish(rig, wanted)
  local on_ring, gait_of = {}, {}
  for index, name in ipairs(wanted or {}) do
    on_ring[index] = find_named(rig.clips, name, "ring")
  end
  local unmeasured = lists.filter(rig.clips, lacks_stride)
  local measured = lists.append(lists.append({}, unmeasured), on_ring)
  for _, clip in ipairs(measured) do
    gait_of[clip] = gait_of[clip] or flat.measure_take(takes.plain(rig, clip))
  end
  for _, clip in ipairs(measured) do
    gait_of[clip] = rm.get(gait_of[clip])
  end
  for _, clip in ipairs(unmeasured) do
    clip.stride = gait_of[clip].stride or 0
  end
  if #on_ring > 0 then
    add_ring(rig, on_ring, gait_of)
  end
end

return walks
