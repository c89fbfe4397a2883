-- The locomotion stage of the 2D pipelines: walks get their strides, and directional sets a ring.
local find_named = require "pipelines.base.find_named"
local flat = require "pipelines.gait.flat"
local gaits = require "pipelines.gait"
local pack = require "pipelines.pack"
local ring = require "pipelines.gait.ring"
local rm = require "rigmill"
local rotate = require "pipelines.gait.rotate"
local vocabulary = require "pipelines.base.vocabulary"

local walks = {}

---@type rigmill.Option
walks.OPTION = {
  type = "list",
  summary = "Directional walks to shift into phase with the first, and to put on a blend ring.",
}

local function add_ring(source, rig, wanted)
  local spokes, reference, known = {}, nil, 0
  for index, name in ipairs(wanted) do
    local clip = find_named(rig.clips, name, "ring")
    local measured = { name = clip.name, gait = flat.measure_clip(source, rig, clip) }
    local gait = gaits.named({ measured }, clip.name, "ring").gait
    if not gait.heading_deg then
      local MESSAGE = 'neither the feet nor the name of "%s" tell its heading; add one: walk_left'
      rm.fail { clip = clip.name, message = MESSAGE:format(clip.name) }
    end
    for _, fault in ipairs(gaits.faults(measured, true)) do
      rm.finding(fault)
    end
    reference = reference or gait
    clip.stride = clip.stride ~= 0 and clip.stride or gait.stride
    known = math.max(known, clip.stride or 0)
    local offset = rotate(clip, gaits.offset(gait, reference, "harmonic"))
    spokes[index] = { clip = clip.name, heading_deg = gait.heading_deg, offset = offset }
    spokes[index].speed = clip.stride and clip.stride / reference.duration_s
  end
  for _, spoke in ipairs(spokes) do -- a walk that is seen from the front hides its stride
    spoke.speed = spoke.speed or known / reference.duration_s
  end
  local settings = { cycle_s = reference.duration_s, rate_cap = ring.RATE_CAP, warp = false }
  ring.add_to(rig, ring.make(rig.name, spokes, settings))
end

---Gives the pack with those added. A stride that a rig states is kept.
---@type fun(pack: rigmill.Blob|rigmill.Future, ring: string[]?): rigmill.Blob
walks.finish = rm.step("locomotion.walks", function(source, wanted)
  local rig, changed = pack.read(source), wanted ~= nil and #wanted > 0
  for _, clip in ipairs(rig.clips or {}) do
    if clip.stride == 0 and vocabulary.says(clip.name, "gait") then
      clip.stride = flat.measure_clip(source, rig, clip).stride
      changed = changed or clip.stride ~= nil
    end
  end
  if wanted and #wanted > 0 then
    add_ring(source, rig, wanted)
  end
  return changed and pack.write(rig) or source
end, "Measures the strides of a pack's walks, and may put some on a ring.") --[[@as function]]

return walks
