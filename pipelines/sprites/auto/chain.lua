-- Places an action by another, where it begins or ends on feet that the other has: as getting up does
-- after falling down, or the second blow of a combination after the first.
local compare = require "pipelines.sprites.auto.compare"
local meetings_of = require "pipelines.sprites.auto.meetings"
local placement = require "pipelines.sprites.placement"
local poses = require "pipelines.sprites.auto.poses"
local rm = require "rigmill"

local SURE = 0.95 -- a clip this sure is left where it is
local ALIKE = 0.5 -- with less likeness than this, a lone foot has been found by chance
local AFTER_SIDE_AND_GROUND = 3 -- where the evidence of size and facing begins

---@param placed sprites.Placed
---@param index integer of a frame that shows something solid
---@param model? sprites.Figure
---@return sprites.Pose
local function pose_of(placed, index, model)
  local shifts = { placed.place.shifts and placed.place.shifts[index] or { 0, 0 } }
  local clip = placed.clip
  ---@type sprites.Measured
  local one_frame = {
    name = clip.name,
    key = clip.key,
    override = clip.override,
    manner = clip.manner,
    pivots = {},
    frames = { clip.frames[index] },
  }
  local pose = poses.of(one_frame, model, shifts)[1]
  pose.index = index
  return pose
end

---What the two frames have in common: the whole pose, both feet, or nothing.
---@param match sprites.Match
---@param is_airborne boolean
---@return { x: number, share: number, words: string }?
local function shared_part(match, is_airborne)
  if match.likeness >= compare.SAME_POSE then
    return { x = match.body.x, share = match.likeness, words = "pose" }
  elseif match.feet.share >= compare.SAME_PART and match.likeness >= ALIKE and not is_airborne then
    return { x = match.feet.x, share = match.feet.share, words = "feet" }
  end
end

---@param ours sprites.Placed
---@param meeting sprites.Meeting
---@param pixel_size? integer
---@return sprites.Placement?
local function place_by(ours, meeting, pixel_size)
  local place, lead, pose = ours.place, meeting.theirs.place, pose_of(ours, meeting.our_index)
  local ratio, mirrored = place.factor / lead.factor, place.mirrored ~= lead.mirrored
  local other = pose_of(meeting.theirs, meeting.their_index, pose.figure)
  local fixed = { place = place, pose = pose }
  local match = compare.find_in(fixed, { other }, ratio, mirrored, pixel_size)[1]
  local part = shared_part(match, meeting.is_airborne)
  if not part then
    return nil
  end
  local WORDS = "%s of %s in its frame %d"
  return poses.snap({
    x = place.x + (lead.x - part.x) / (mirrored and -ratio or ratio),
    y = pose.sole + (lead.y - other.sole) / ratio,
    factor = place.factor,
    evidence = { WORDS:format(part.words, meeting.theirs.clip.name, other.index - 1) },
    confidence = lead.confidence * part.share,
  }, pose, pixel_size)
end

local follow = rm.step("sprites.chain", function(ours, meetings, pixel_size)
  local place, best = ours.place, nil
  for _, meeting in ipairs(meetings) do
    local found = place_by(ours, meeting, pixel_size)
    if found and (not best or found.confidence > best.confidence) then
      best = found
    end
  end
  if best and best.confidence >= place.confidence then
    place.x, place.y, place.confidence = best.x, best.y, best.confidence
    place.evidence = { best.evidence[1], unpack(place.evidence, AFTER_SIDE_AND_GROUND) }
  end
  return place
end, "Places a clip by a pose, or by feet, that it shares with another.")

---In a plan. The surest actions are settled first, and pass their place on unless it is a guess.
---@param clips sprites.Measured[]
---@param reference sprites.Measured
---@param places table<string, sprites.Placement> by the clip's name; it is changed
---@param pixel_size? integer
return function(clips, reference, places, pixel_size)
  local actions, leaders = {}, {}
  for _, clip in ipairs(clips) do
    if clip ~= reference and not clip.manner.is_cycle then
      table.insert(actions, { clip = clip, place = places[clip.name] })
    end
  end
  table.sort(actions, function(left, right)
    local ours, theirs = left.place.confidence, right.place.confidence
    return ours > theirs or ours == theirs and left.clip.name < right.clip.name
  end)
  for _, action in ipairs(actions) do
    local is_open = action.place.is_voted and action.place.confidence < SURE
    local meetings = is_open and meetings_of(action, leaders) or {}
    if #meetings > 0 then
      action.place = follow(action, meetings, pixel_size):get()
      places[action.clip.name] = action.place
    end
    if action.place.confidence >= placement.LOW_CONFIDENCE then
      table.insert(leaders, action)
    end
  end
end
