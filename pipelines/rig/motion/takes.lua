-- Reads a motion file, and settles what each of its takes is: a gait, another loop, or a one-shot.
local decisions = require "pipelines.art.decisions"
local humanoid = require "pipelines.humanoid"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"
local series = require "pipelines.rig.motion.series"
local space = require "pipelines.rig.motion.space"
local sources = require "pipelines.locomotion.sources"
local start_of = require "pipelines.locomotion.stray"
local vocabulary = require "pipelines.base.vocabulary"

local takes = {}

---@class motion.File
---@field file rigmill.File
---@field body gait.Body
---@field takes { name: string, tracks: rigmill.Blob, moves: boolean }[]

---What one clip is made from.
---@class motion.Take
---@field name string of the clip
---@field body gait.Body
---@field tracks rigmill.Blob
---@field leg number its length
---@field cut { first: number, last: number, closing: number } as rm.motion.cut takes
---@field duration number
---@field loop boolean
---@field is_gait boolean
---@field in_place? boolean
---@field speed? number of a gait on the spot
---@field heading? number

local SECONDS_LIMIT = 600
local SHORTEST = 0.1 -- seconds; a take of one pose is held for so long
local DECIMALS = 4 -- of a second; a BVH's frame time is often good for no more
local GLANCES = 13
local STANDING = math.cos(math.rad(50))
local STILL = 1e-4 -- legs
local MENDABLE = 0.25 -- legs between where a foot begins and ends, from the hips, in a loop
local SOME_STEPS, ALL_STEPS = 0.25, 0.75 -- of a take, for which it walks steadily

local function refuse(file, missing)
  local MESSAGE =
    "its skeleton shows no %s; name those bones with motion.actor.%s=BONE and the like"
  local message = MESSAGE:format(table.concat(missing, ", "), missing[1])
  rm.fail { code = "motion", file = file, message = message }
end

---A beast rests with its back level, and its "hands" on the ground.
local function rests_on_all_fours(body)
  local joints, side = rm.phase.joints(body.bones, nil, { 0 })[1], body.roles.left
  local function stands(top, bottom)
    return bottom and space.dot(space.direction(joints[bottom], joints[top]), body.up) > STANDING
  end
  local is_erect = stands(side.upper_arm or side.thigh, side.thigh)
  return stands(side.thigh, side.foot) and stands(side.upper_arm, side.hand) and not is_erect
end

---Exporters leave a T-pose, or an empty take, beside the one that was meant.
local function moves(body, tracks)
  local timing = rm.phase.measure(body, tracks, {})
  local poses = rm.phase.joints(
    body.bones,
    tracks,
    series.make(GLANCES, function(glance)
      return timing.first_key_s + timing.duration_s * (glance - 1) / GLANCES
    end)
  )
  for _, joints in ipairs(poses) do
    for bone, joint in ipairs(joints) do
      if space.length(space.way(poses[1][bone], joint)) > STILL * timing.leg_length then
        return true
      end
    end
  end
  return false
end

---@type fun(file: rigmill.File, corrections: humanoid.Corrections?): rigmill.Future
takes.read = rm.step("rig.motion.read", function(file, corrections)
  local format = sources.FORMATS:find(file)
  local motion = format.read(file)
  local read = { file = file, takes = {} }
  if #motion.clips == 0 then
    return read
  end
  read.body = sources.body(motion, nil, corrections)
  local missing = humanoid.missing(read.body and read.body.roles or humanoid.match(motion.bones))
  if missing[1] then
    refuse(file, missing)
  elseif rests_on_all_fours(read.body) then
    local MESSAGE = "its skeleton stands on four legs; give a rig the motion of one that is on two"
    rm.fail { code = "motion", file = file, message = MESSAGE }
  end
  for index, clip in ipairs(motion.clips) do
    local is_moving = #motion.clips == 1 or moves(read.body, clip.tracks)
    read.takes[index] =
      { name = clip.name or tostring(index), tracks = clip.tracks, moves = is_moving }
  end
  return read
end, "Reads a motion file for a 2D rig, and finds the parts of its body.") --[[@as function]]

---The part of a take that is motion: all of it but stray first frames, or the window.
local function span_of(body, timing, clip)
  local window = clip.window
  local first, last = timing.first_key_s, timing.first_key_s + timing.duration_s
  if window and (window[1] >= last or window[2] <= first) then
    local MESSAGE =
      'the window of "%s" misses its take, which runs from %.4g to %.4g s; give one within'
    local message = MESSAGE:format(clip.name, first, last)
    rm.fail { code = "option", file = clip.file, message = message }
  end
  first = start_of(body, clip.tracks, timing)
  local cut = { first = first, last = last, closing = 0, mend = true }
  if window then
    cut.first, cut.last = math.max(window[1], first), math.min(window[2], last)
  end
  cut.last = math.max(cut.last, cut.first + SHORTEST)
  return cut
end

local function names_other_action(name)
  return vocabulary.says(name, "action") and not vocabulary.says(name, "gait")
    or vocabulary.says(name, "passing")
    or vocabulary.plays_once(name, true)
end

---Steps alone do not make a gait: a dance has them too, and is wanted whole.
local function is_gait(gait, cut, clip, label)
  local steady = gait.window_s and (gait.window_s[2] - gait.window_s[1]) / (cut.last - cut.first)
  local share = decisions.ramp(steady or 1, SOME_STEPS, ALL_STEPS)
  local is_other = names_other_action(label)
  local signs = decisions
    .signs()
    :add(vocabulary.says(label, "gait") and not is_other, 2, "it is named as a gait")
    :add(gait.loop ~= "no" and not vocabulary.plays_once(label, true), 2, "it ends as it begins")
    :add(share, 1, "it keeps a steady step")
    :add(1 - share, -1, "much of it is not steady steps")
    :add(is_other, -2, "its name says another action")
  local option = ("motion.clips.%s.loop="):format(clip.name)
  local question = { question = "loop", subject = clip.name, file = clip.file, clip = clip.name }
  local yes = { label = "a gait, and cut to one cycle", option = option .. "true" }
  local no = { label = "a take that plays once", option = option .. "false" }
  return decisions.make(question, decisions.either(signs, yes, no)).value
end

local function ends_as_it_begins(take, cut)
  local first, last = unpack(rm.phase.joints(take.body.bones, take.tracks, { cut.first, cut.last }))
  local hips = take.body.hips
  for _, side in ipairs(humanoid.SIDES) do
    local foot = take.body.roles[side].foot
    local gap = space.way(space.way(first[hips], first[foot]), space.way(last[hips], last[foot]))
    if space.length(gap) > MENDABLE * take.leg then
      return false
    end
  end
  return true
end

---An idle must loop to be of use, and so must what is named as a loop or as a gait.
local function is_meant_to_loop(label)
  local is_lasting = vocabulary.says(label, "idle") or vocabulary.says(label, "gait")
  is_lasting = is_lasting and not vocabulary.says(label, "passing")
  return (is_lasting or vocabulary.says(label, "repeats"))
    and not vocabulary.plays_once(label, true)
end

local function warn_of_no_cycle(clip)
  local MESSAGE = '"%s" is named as a gait but shows no cycle of steady steps, so it plays once; '
    .. "give one with motion.clips.%s.window=FIRST,LAST and loop=true, or set loop=false"
  local message = MESSAGE:format(clip.name, clip.name)
  rm.finding { code = "loop", file = clip.file, clip = clip.name, message = message }
end

local function check_length(take, clip)
  if take.duration > SECONDS_LIMIT then
    local MESSAGE =
      '"%s" would last %.0f s, and the limit is %d; set motion.clips.%s.window=FIRST,LAST'
    local message = MESSAGE:format(clip.name, take.duration, SECONDS_LIMIT, clip.name)
    rm.fail { code = "motion", file = clip.file, message = message }
  end
end

---@type fun(body: gait.Body, clip: motion.Clip): rigmill.Future
takes.settle = rm.step("rig.motion.take", function(body, clip)
  local timing = rm.phase.measure(body, clip.tracks, {})
  local cut = span_of(body, timing, clip)
  if timing.leg_length == 0 then
    rm.fail {
      code = "motion",
      file = clip.file,
      message = "its legs have no length; export it again",
    }
  end
  local gait = clip.window and rm.phase.measure(body, clip.tracks, { window = clip.window })
    or timing
  local label = vocabulary.says(clip.name, "action") and clip.name or clip.take
  local take = { name = clip.name, body = body, tracks = clip.tracks }
  take.leg, take.in_place = timing.leg_length, clip.in_place
  take.is_gait = gait.left ~= nil and clip.loop ~= false
  take.is_gait = take.is_gait and (clip.loop or is_gait(gait, cut, clip, label))
  take.loop = take.is_gait or clip.loop
  if take.loop == nil then
    take.loop = is_meant_to_loop(label) and ends_as_it_begins(take, cut)
    if not take.loop and vocabulary.says(label, "gait") and not names_other_action(label) then
      warn_of_no_cycle(clip)
    end
  end
  if take.is_gait then
    cut = gait.cut
  elseif take.loop and gait.loop == "open" then
    cut.closing = 1 / gait.key_rate_hz
  end
  if take.is_gait and gait.in_place then
    take.speed, take.heading = gait.speed, gait.heading_deg
  end
  take.cut, take.duration = cut, matrix.round(cut.last - cut.first + cut.closing, DECIMALS)
  check_length(take, clip)
  return take
end, "Settles which part of a take becomes a clip, and whether that loops.") --[[@as function]]

return takes
