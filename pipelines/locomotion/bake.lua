-- The steps that put one clip onto the character, and into phase.
local gaits = require "pipelines.gait"
local rm = require "rigmill"
local sources = require "pipelines.locomotion.sources"
local step = require "pipelines.gait.step"
local vocabulary = require "pipelines.base.vocabulary"

local bake = {}

---A clip, with all that a step needs to know of its file.
---@class locomotion.Job
---@field name string
---@field file rigmill.File
---@field body gait.Body
---@field tracks rigmill.Blob
---@field onto? gait.Body the character, if that is in another file

---@class locomotion.Baked
---@field tracks rigmill.Blob
---@field before gait.Gait of the cycle as it was cut
---@field unshifted gait.Gait as baked, but for the shift
---@field shift number
---@field warp? table what rm.motion.warp was given, before the shift
---@field differences { bone: string, distance: number, degrees: number }[] from the original
---@field swings { bone: string, degrees: number }[]

local POSE_TOLERANCE = 0.05 -- in legs

local function bare(name)
  return vocabulary.bare(name):lower()
end

---For each bone, the number of its namesake: exact, or else but for a prefix like "mixamorig1:".
local function matches_of(job)
  local exact, loose, used, matches = {}, {}, {}, {}
  for number, bone in ipairs(job.onto and job.onto.bones or {}) do
    exact[bone.name] = exact[bone.name] or number
    loose[bare(bone.name)] = loose[bare(bone.name)] or number
  end
  for number, bone in ipairs(job.body.bones) do
    local match = not job.onto and number or exact[bone.name] or loose[bare(bone.name)] or 0
    matches[number] = match > 0 and not used[match] and match
    used[match] = true
  end
  return matches
end

local function conformed(job, tracks)
  return job.onto and rm.motion.conform(job.body, tracks, job.onto) or tracks
end

local function onto_character(job, tracks)
  local matches, body = matches_of(job), job.body
  if not job.onto then
    return tracks
  end
  for _, number in ipairs { body.hips, body.left.ankle, body.right.ankle } do
    if not matches[number] then
      local MESSAGE = 'the character has no bone "%s", so "%s" is on another skeleton; '
        .. "give each skeleton a folder and a target of its own"
      rm.fail { file = job.file, message = MESSAGE:format(body.bones[number].name, job.name) }
    end
  end
  local moved = rm.motion.retarget(body.bones, tracks, job.onto.bones, matches)
  if #moved.lost > 0 then
    local MESSAGE = '"%s" moves bones that the character lacks (%d, from "%s"); '
      .. "name them alike, or their tracks are dropped"
    local finding = { code = "track", file = job.file, clip = job.name, bone = moved.lost[1] }
    finding.message = MESSAGE:format(job.name, #moved.lost, moved.lost[1])
    rm.finding(finding)
  end
  return moved.tracks
end

local function differences_from(job, cycle, baked)
  local bones, differences, worst = job.body.bones, {}, { distance = 0 }
  cycle = baked.warp and rm.motion.warp(job.body, cycle, baked.warp) or cycle
  local compared = rm.phase.compare(
    { bones = bones, tracks = cycle },
    { bones = (job.onto or job.body).bones, tracks = baked.tracks },
    { matches = matches_of(job), hips = job.body.hips, shift = baked.shift }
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

local function measured(body, tracks, name)
  local gait = rm.phase.measure(body, tracks, {})
  local MESSAGE = '"%s" shows no gait once it is on the character; '
    .. "export both with the same axes, or leave it out with `clips`"
  return gait.left and gait or rm.fail { clip = name, message = MESSAGE:format(name) }
end

---@type fun(job: locomotion.Job): rigmill.Blob
bake.merge = rm.step("locomotion.merge", function(job)
  return onto_character(job, conformed(job, job.tracks))
end, "Moves a clip onto the character, by the names of bones.") --[[@as function]]

---@type fun(job: locomotion.Job, cut: table, settings: table): locomotion.Baked
bake.align = rm.step("locomotion.align", function(job, cut, settings)
  local body = job.onto or job.body
  local cycle = conformed(job, rm.motion.cut(job.body, job.tracks, cut))
  local moved = onto_character(job, cycle)
  local baked = { before = measured(body, moved, job.name) }
  -- A new length, or the loss of its travel, can move a plant a little, so those come first.
  local how = { seconds = settings.seconds, in_place = settings.in_place }
  baked.unshifted = measured(body, rm.motion.shift(moved, how), job.name)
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
  baked.differences = differences_from(job, cycle, baked)
  baked.swings = rm.phase.swings(body.bones, baked.tracks)
  return baked
end, "Cuts a clip's cycle, and puts it in step with a reference.") --[[@as function]]

---@type fun(glb: rigmill.Blob, names: string[], feet: string[]?): gait.Gait[]
bake.measure_again = rm.step("locomotion.measure_again", function(glb, wanted, feet)
  local motion, tracks, after = rm.gltf.read(glb), {}, {}
  local body = sources.body(motion, feet)
  for _, clip in ipairs(motion.clips) do
    tracks[clip.name or ""] = tracks[clip.name or ""] or clip.tracks
  end
  for index, name in ipairs(wanted) do
    after[index] = measured(body, tracks[name], name)
  end
  return after
end, "Measures clips in the file that was written.") --[[@as function]]

return bake
