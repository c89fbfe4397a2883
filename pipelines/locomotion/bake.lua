-- The steps that put one clip onto the character, and into phase.
local copy = require "pipelines.base.copy"
local gaits = require "pipelines.gait"
local namesakes = require "pipelines.locomotion.namesakes"
local retarget = require "pipelines.locomotion.retarget"
local rm = require "rigmill"
local sources = require "pipelines.locomotion.sources"
local start_of = require "pipelines.locomotion.stray"
local step = require "pipelines.gait.step"

local bake = {}

---A clip, with all that a step needs to know of its file.
---@class locomotion.Job
---@field name string
---@field file rigmill.File
---@field body gait.Body
---@field tracks rigmill.Blob
---@field onto? gait.Body the character, if that is in another file
---@field link? locomotion.Link to that

---@class locomotion.Baked
---@field tracks rigmill.Blob
---@field source rigmill.Blob the cycle on its own skeleton, with the same timing
---@field before gait.Gait of the cycle as it was cut; if it shows no gait, there are no `tracks`
---@field unshifted gait.Gait as baked, but for the shift
---@field shift number
---@field warp? table what rm.motion.warp was given, before the shift
---@field differences { bone: string, distance: number, degrees: number }[] from the original
---@field swings { bone: string, degrees: number }[]

local POSE_TOLERANCE = 0.05 -- in legs

local function measured(body, tracks, name)
  local gait = rm.phase.measure(body, tracks, {})
  local MESSAGE = '"%s" shows no gait once it is on the character; '
    .. "export both with the same axes, or leave it out with `clips`"
  return gait.left and gait or rm.fail { clip = name, message = MESSAGE:format(name) }
end

---The cycle on its own skeleton, timed as it has been on the character.
local function timed_source(job, cycle, baked, how)
  if baked.warp then
    local warp = copy(baked.warp)
    if job.link and job.body.stance and job.onto.stance then
      warp.stride = warp.stride * job.body.stance.leg / job.onto.stance.leg
    end
    cycle = rm.motion.warp(job.body, cycle, warp)
  end
  return rm.motion.shift(cycle, how)
end

---Only keys that went over as they were can be held to the very same poses.
local function differences_from(job, baked)
  local bones, differences, worst = job.body.bones, {}, { distance = 0 }
  local matches = job.link and job.link.matches or namesakes(job.body, job.body)
  local cycle = job.onto and rm.motion.conform(job.body, baked.source, job.onto) or baked.source
  local compared = rm.phase.compare(
    { bones = bones, tracks = cycle },
    { bones = (job.onto or job.body).bones, tracks = baked.tracks },
    { matches = matches, hips = job.body.hips }
  )
  local in_body = { [job.body.hips] = true }
  in_body[job.body.left.ankle], in_body[job.body.right.ankle] = true, true
  for number, entry in ipairs(compared) do
    in_body[number] = in_body[number] or in_body[bones[number].parent or 0]
    if in_body[number] and entry.distance then
      entry.bone, differences[#differences + 1] = bones[number].name, entry
      worst = entry.distance > worst.distance and entry or worst
    end
  end
  local limit = POSE_TOLERANCE * baked.before.leg_length
  if worst.distance > limit then
    local MESSAGE = 'on the character, "%s" puts "%s" up to %.3g from where its own file does; '
      .. "export both from one skeleton, in one unit"
    local finding = { code = "retarget", file = job.file, clip = job.name, bone = worst.bone }
    finding.value, finding.threshold = worst.distance, limit
    finding.message = MESSAGE:format(job.name, worst.bone, worst.distance)
    rm.finding(finding)
  end
  return differences
end

---@type fun(body: gait.Body, tracks: rigmill.Blob, gait: gait.Gait): rigmill.Future
bake.trim = rm.step("locomotion.trim", function(body, tracks, gait)
  local last = gait.first_key_s + gait.duration_s
  local cut = { first = start_of(body, tracks, gait), last = last, closing = 0 }
  return { tracks = rm.motion.cut(body, tracks, cut), seconds = cut.last - cut.first }
end, "Cuts a stray T-pose from the start of a clip.") --[[@as function]]

---@type fun(job: locomotion.Job, loops: boolean): rigmill.Blob
bake.merge = rm.step("locomotion.merge", function(job, loops)
  return retarget.apply(job, job.tracks, loops)
end, "Moves a clip onto the character.") --[[@as function]]

---@type fun(job: locomotion.Job, cut: table, settings: table): locomotion.Baked
bake.align = rm.step("locomotion.align", function(job, cut, settings)
  local body = job.onto or job.body
  local cycle = rm.motion.cut(job.body, job.tracks, cut)
  local moved = retarget.apply(job, cycle, true)
  local baked = { before = rm.phase.measure(body, moved, {}) }
  -- A new length, or the loss of its travel, can move a plant a little, so those come first.
  local how = { seconds = settings.seconds, in_place = settings.in_place }
  baked.unshifted = rm.phase.measure(body, rm.motion.shift(moved, how), {})
  if not (baked.before.left and baked.unshifted.left) then
    return baked
  end
  if settings.step then
    baked.warp, baked.unshifted = step.find_warp(baked.unshifted, settings.step, function(warp)
      warp.stride = baked.before.in_place and warp.stride or 0
      return rm.phase.measure(body, rm.motion.shift(rm.motion.warp(body, moved, warp), how), {})
    end)
    moved = baked.warp and rm.motion.warp(body, moved, baked.warp) or moved
  end
  baked.shift =
    gaits.offset(baked.unshifted, settings.reference or baked.unshifted, settings.marker)
  how.by = baked.shift
  baked.tracks = rm.motion.shift(moved, how)
  baked.source = timed_source(job, cycle, baked, how)
  baked.differences = job.link and job.link.drives and {} or differences_from(job, baked)
  baked.swings = rm.phase.swings(body.bones, baked.tracks)
  return baked
end, "Cuts a clip's cycle, and puts it in step with a reference.") --[[@as function]]

---Whether the written file is the character's own, with clips added: so its own are there already.
---@param character locomotion.Source
---@return boolean
function bake.keeps_clips(character)
  return character.meshes ~= nil and not sources.FORMATS:find(character.file).look
end

---@param character locomotion.Source
---@param clips table[] as rm.gltf.write takes them
---@return rigmill.Blob glb
function bake.write(character, clips)
  local look, base = sources.FORMATS:find(character.file).look, nil
  if bake.keeps_clips(character) then
    base = character.file
  elseif look and character.meshes > 0 then
    base = look(character.file)
  end
  return rm.gltf.write(character.bones, clips, base)
end

---@type fun(glb: rigmill.Blob, names: string[], feet: string[]?, bones: table?): gait.Gait[]
bake.measure_again = rm.step("locomotion.measure_again", function(glb, wanted, feet, bones)
  local motion, tracks, after = rm.gltf.read(glb), {}, {}
  local body = sources.body(motion, feet, bones)
  for _, clip in ipairs(motion.clips) do
    tracks[clip.name or ""] = tracks[clip.name or ""] or clip.tracks
  end
  for index, name in ipairs(wanted) do
    after[index] = measured(body, tracks[name], name)
  end
  return after
end, "Measures clips in the file that was written.") --[[@as function]]

return bake
