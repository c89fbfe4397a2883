-- A set of clips for a game, fitted to a figure in whatever pose it was drawn: idle, walk, run, jump,
-- attack, hit, die and wave. docs/moves.md is its manual.
local check = require "pipelines.rig.check"
local clearance = require "pipelines.rig.moves.clearance"
local curves = require "pipelines.pack.curves"
local falls = require "pipelines.rig.moves.falls"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local measure = require "pipelines.rig.moves.measure"
local source = require "pipelines.rig.source"

---@class moves.Move
---@field duration number at an energy of 1
---@field loop? boolean
---@field gait? moves.Gait if it travels
---@field events? table[] as in a rig file, with shares of the clip for times
---@field motion? fun(share: number, gait: moves.Gait?, figure: moves.Figure): moves.Stance

local PLANS = {
  biped = require "pipelines.rig.moves.biped",
  quadruped = require "pipelines.rig.moves.quadruped",
}
local ROLES = {
  plan = "string",
  view = "string",
  facing = "string",
  energy = "size",
  stride = "size",
  hand = "string",
  neck = "size",
  pixel = "size",
  hips = "string",
  chest = "string",
  head = "string",
  arms = "table",
  legs = "table",
  outlines = "table",
}
local LIMB = {
  "string",
  "string",
  "string",
  side = "string",
  sole = "table",
  holds = "boolean",
  rigid = "boolean",
  give = "size",
  shrink = "size",
}
local SIDES = lists.set { "left", "right" }
local CHOICES = {
  plan = PLANS,
  view = lists.set { "front", "three_quarter", "side" },
  facing = SIDES,
  hand = SIDES,
}
local RANGES = { energy = { 0.25, 2 }, stride = { 0.25, 1.5 }, neck = { 0, 2 }, pixel = { 1, 256 } }
local MOST_SHRINK = 0.4
local FRONTAL_STEP = 0.55 -- feet that are side by side would else tread on each other
local TEMPO = 0.35 -- the power of the energy by which clips speed up
local SCURRY = 0.25 -- the share by which the gait of a squat figure is changed
local RESTING = { from = 0.4, to = 0.65 } -- shares of a fall, over which springs fade
local EARLY = 1e-4 -- seconds, so that rounding never puts a step after its frame
local FRAMES = 30 -- a second; a clip lasts a whole number of pairs, so that both steps are alike

local function check_limb(limb, skeleton)
  check.fields(limb, LIMB, "a limb")
  check.value(limb, 2, "string", "the second bone of this limb")
  for index in ipairs(limb) do
    if
      skeleton:bone(limb, index)
      and index > 1
      and not skeleton:is_under(limb[index], limb[index - 1])
    then
      check.mistake(limb, index, "list a limb's bones from the body outwards")
    end
  end
  if limb.side then
    check.known(limb, "side", limb.side, SIDES, "side")
  end
  if (limb.give or 1) > 1 or limb.give == 0 then
    check.mistake(limb, "give", '"give" is %g; it must be above 0, and 1 at most', limb.give)
  end
  if (limb.shrink or 0) > MOST_SHRINK then
    local MESSAGE = '"shrink" is %g; it must be %g at most'
    check.mistake(limb, "shrink", MESSAGE, limb.shrink, MOST_SHRINK)
  end
  for index = 1, limb.sole and 2 or 0 do
    check.value(limb.sole, index, "point", "each end of a sole")
  end
end

local function check_options(roles)
  check.fields(roles, ROLES, "moves")
  for key, choices in pairs(CHOICES) do
    if roles[key] then
      check.known(roles, key, roles[key], choices, key)
    end
  end
  for key, range in pairs(RANGES) do
    if roles[key] and (roles[key] < range[1] or roles[key] > range[2]) then
      check.mistake(
        roles,
        key,
        '"%s" is %g; it must be from %g to %g',
        key,
        roles[key],
        unpack(range)
      )
    end
  end
end

local function check_bones(roles, skeleton)
  check.value(roles, "hips", "string")
  for _, key in ipairs { "hips", "chest", "head" } do
    if roles[key] then
      skeleton:bone(roles, key)
    end
  end
  for _, key in ipairs { "arms", "legs" } do
    for _, limb in ipairs(check.list(roles[key], '{ "upper", "lower", "end" }')) do
      check_limb(limb, skeleton)
    end
  end
  for name, points in check.named(roles.outlines, "table") do
    check.known(roles.outlines, name, name, skeleton.named, "bone")
    for index in ipairs(check.list(points, "{ x, y }")) do
      check.value(points, index, "point")
    end
  end
end

---Turns tracks that are functions into keys that step wherever their value changes.
local function step(tracks, duration)
  for channel, value_at in pairs(tracks) do
    local keys = source.inherit({}, tracks)
    for _, time in ipairs(curves.sample_times(duration)) do
      if not keys[1] or keys[#keys][2] ~= value_at(time) then
        table.insert(keys, { math.max(time - EARLY, 0), value_at(time), "step" })
      end
    end
    tracks[channel] = keys
  end
end

---@return table<string, boolean> bones that move by whole pixels
local function stepped_bones(figure)
  local roles, bones = figure.roles, {}
  for _, role in ipairs(roles.pixel and { "hips", "chest", "head" } or {}) do
    bones[roles[role] or roles.hips] = true
  end
  for _, leg in ipairs(figure.legs) do
    bones[leg.thigh] = leg.slides and not leg.rolls
  end
  return bones
end

---A tail that still hung from a fallen figure would hang into the ground.
local function coming_to_rest(figure, duration)
  local springs = source.inherit({}, figure.roles)
  for _, hanger in ipairs(figure.hangers) do
    local mix = { { RESTING.from * duration, 1 }, { RESTING.to * duration, 0 } }
    springs[hanger.pivot] = { mix = { { 0, 1 }, unpack(mix) }, optional = true }
  end
  return springs
end

---On short legs, a walk is quicker and a run is longer in the air.
---@param usual moves.Gait
---@return moves.Gait
local function fitted_gait(usual, figure)
  local gait, scurry = source.copy(usual), SCURRY * figure.squat
  local across = figure.is_frontal and FRONTAL_STEP or 1
  gait.step = gait.step
    * (figure.roles.stride or 1)
    * math.sqrt(figure.give)
    * across
    * (1 + scurry)
  gait.lift = gait.lift * math.sqrt(figure.energy * across) * (1 + scurry) ^ 2
  if gait.planted > 0.5 then
    gait.haste = 1 - scurry
  else
    gait.planted = gait.planted * (1 - scurry)
  end
  return gait
end

---@param move moves.Move
---@param figure moves.Figure for this clip alone
---@return table clip as in a rig file
local function make(move, figure)
  local roles, gait = figure.roles, move.gait and fitted_gait(move.gait, figure)
  local duration = move.duration * (gait and gait.haste or 1)
  local pairs_of_frames = matrix.round(duration / figure.energy ^ TEMPO * FRAMES / 2, 0)
  local clip = { duration = 2 * pairs_of_frames / FRAMES, loop = move.loop }
  clip.events = lists.map(move.events or {}, function(event)
    return { event[1] * clip.duration, event[2] }
  end)
  local function motion(share)
    return move.motion(share, gait --[[@as moves.Gait]], figure)
  end
  if gait then
    clip.stride, clip.travel = 2 * gait.step / gait.planted * figure.size, roles.facing or "right"
    figure:set_off(motion)
  end
  if motion(1).is_limp then
    clip.springs = coming_to_rest(figure, clip.duration)
  end
  local stepped = stepped_bones(figure)
  figure:animate(clip, clearance.added(figure, motion, clip.loop))
  for name, tracks in pairs(clip.bones) do
    if stepped[name] then
      step(tracks, clip.duration)
    end
    tracks.optional = true -- a bone may only mark the end of its limb
  end
  return clip
end

---@param roles table the figure's bones, and options
---@return table<string, function> clips for a rig file's `clips`
return function(roles)
  check.value(source.here { roles }, 1, "table", "the figure's roles")
  check_options(roles)
  local clips = {}
  for name, move in pairs(PLANS[roles.plan or "biped"]) do
    clips[name] = function(skeleton)
      check_bones(roles, skeleton)
      local figure = measure(skeleton, roles)
      return make(name == "die" and falls.fitted(figure, move) or move, figure)
    end
  end
  return clips
end
