-- Art on the reference's own canvas has been aligned by the artist, and is left alone.
local lists = require "pipelines.base.lists"
local placement = require "pipelines.sprites.placement"
local rm = require "rigmill"
local size = require "pipelines.sprites.auto.size"
local vocabulary = require "pipelines.base.vocabulary"

local canvas = {}

-- As shares of the character's height. Perspective alone accounts for less than these.
local PLAIN_FLOAT, PLAIN_FLOAT_RUNNING, PLAIN_GROWTH = 0.04, 0.1, 0.06
-- Further off than this, two canvases are of one size by chance. It takes less if the clip is sure.
local COINCIDENCE, SURE_COINCIDENCE, SURE = 0.25, 0.12, 0.9
local LEAST_PIXELS = 2
local CONFIRMED = 0.6 -- the confidence in a guess that the canvas agrees with

---Whether all frames of both are on canvases of one size.
---@param clip sprites.Measured
---@param reference sprites.Measured
---@return boolean
function canvas.is_shared(clip, reference)
  return placement.share_canvas(reference.frames, reference.frames[1])
    and placement.share_canvas(clip.frames, reference.frames[1])
end

local function lowest_sole(clip)
  local lowest = 0
  for _, scan in ipairs(clip.frames) do
    lowest = math.max(lowest, scan.sole_y or 0)
  end
  return lowest
end

---@param mend string an override of the clip, as KEY=VALUE
local function warn(code, clip, value, threshold, message, mend)
  rm.finding {
    code = code,
    clip = clip.name,
    value = value,
    threshold = threshold,
    message = message,
    settle = { { option = ("clips.%s.%s"):format(clip.key, mend), lead = "to mend it here" } },
  }
end

local function check_ground(clip, reference, home)
  local is_upright = clip.manner.is_upright
  local gap = lowest_sole(reference) - lowest_sole(clip)
  local most = (is_upright and PLAIN_FLOAT or PLAIN_FLOAT_RUNNING) * reference.height
  most = math.max(most, LEAST_PIXELS)
  if gap > most and (is_upright or clip.manner.is_running) then
    local MESSAGE = 'it floats %g px above the ground of "%s", on the same canvas; move the art'
    local message = MESSAGE:format(gap, reference.name)
    warn("floats", clip, gap, most, message, ("anchor_y=%g"):format(home.y - gap))
  end
end

---@param clip sprites.Measured
---@return sprites.Bulk
local function bulk_of(clip)
  local area = lists.mean(clip.frames, function(scan)
    return scan.figure and scan.figure.area
  end)
  return { height = clip.height, area = area or 0 }
end

local function check_size(clip, reference)
  local growth = (size.by_height(bulk_of(clip), bulk_of(reference)) or 1) - 1
  local is_plain = math.abs(growth) > math.max(PLAIN_GROWTH, LEAST_PIXELS / reference.height)
  if is_plain and clip.manner.is_upright and reference.manner.is_upright then
    local MESSAGE = 'its height differs by %+.0f%% from that of "%s", on the same canvas; redraw it'
    local message = MESSAGE:format(growth * 100, reference.name)
    warn("grows", clip, growth, PLAIN_GROWTH, message, ("scale=%.3f"):format(1 / (1 + growth)))
  end
end

---The heading of a figure that faces up or down the screen. Its feet and its height are then not
---those of any other view.
local function depth_view(clip)
  local heading = vocabulary.heading(clip.name, true)
  return heading and math.abs(heading) ~= 90 and heading or nil
end

---The reference's place, with a warning if that is plainly wrong for this clip.
---@param clip sprites.Measured
---@param reference sprites.Measured
---@param home sprites.Placement
---@param override sprites.Override
---@return sprites.Placement
function canvas.keep(clip, reference, home, override)
  local is_comparable = clip.height
    and reference.height
    and depth_view(clip) == depth_view(reference)
  if is_comparable and not clip.manner.is_airborne then
    if not (override.anchor or override.anchor_y or override.offset_y) then
      check_ground(clip, reference, home)
    end
    if not override.scale then
      check_size(clip, reference)
    end
  end
  local place = { x = home.x, y = home.y, factor = 1, shares_canvas = true, confidence = 1 }
  place.evidence = { "shared canvas" }
  return place
end

local function is_level(place, expected, height)
  return math.abs(place.y - expected.y) <= PLAIN_FLOAT * height
end

local function is_near(place, expected, height)
  local reach = place.confidence >= SURE and SURE_COINCIDENCE or COINCIDENCE
  return math.abs(place.x - expected.x) <= reach * height
end

---Where a clip stands if it is drawn about the same middle as another: because both are on one
---canvas, or because the game centres both.
---@return sprites.Placement?
local function place_beside(clip, other, place)
  local own, theirs = clip.frames[1], other.frames[1]
  local is_even = placement.share_canvas(clip.frames, own)
    and placement.share_canvas(other.frames, theirs)
  local is_shared = canvas.is_shared(clip, other)
  if is_shared or is_even and place.factor == 1 and clip.is_centred and other.is_centred then
    return {
      x = place.x + math.floor((own.width - theirs.width) / 2),
      y = place.y + math.floor((own.height - theirs.height) / 2),
      factor = place.factor,
      is_unsized = place.is_unsized,
      confidence = place.confidence,
      evidence = { (is_shared and "on the canvas of " or "centred by the game on ") .. other.name },
    }
  end
end

---Whether what was found of a clip lets it stand in another place. One that had to be resized is
---not as the artist lined it up, and keeps what was surely measured.
---@param found sprites.Placement
---@param place sprites.Placement
local function allows(clip, found, place, height)
  local is_doubtful = found.confidence < placement.LOW_CONFIDENCE
  local is_above = lowest_sole(clip) - place.y <= PLAIN_FLOAT * height
  local is_resized = found.factor ~= 1 or place.factor ~= 1
  return (is_level(found, place, height) or clip.manner.is_airborne and is_above)
    and (is_doubtful or is_near(found, place, height))
    and (is_doubtful or found.is_unsized or not is_resized)
end

---A clip follows the surest one that it is drawn with, unless it was surely found elsewhere.
---@param clips sprites.Measured[]
---@param reference sprites.Measured
---@param places table<string, sprites.Placement>
function canvas.join_fellows(clips, reference, places)
  local surest_first = lists.append({}, clips)
  table.sort(surest_first, function(left, right)
    local ours, theirs = places[left.name].confidence, places[right.name].confidence
    return ours > theirs or ours == theirs and left.name < right.name
  end)
  for rank, clip in ipairs(surest_first) do
    local found = places[clip.name]
    for index = 1, found.confidence < 1 and rank - 1 or 0 do
      local other = surest_first[index]
      local place = place_beside(clip, other, places[other.name])
      local height = math.max(reference.height or 0, clip.height or 0) -- the reference may lie down
      if place and allows(clip, found, place, height) then
        place.mirrored, places[clip.name] = found.mirrored, place
        break
      end
    end
  end
end

---A guess is no longer one if the canvas agrees with it: it leaves the clip where an engine would
---draw it, with the middles of the two canvases together, or the middles of their bottom edges.
---@param clips sprites.Measured[]
---@param reference sprites.Measured
---@param places table<string, sprites.Placement>
function canvas.confirm_guesses(clips, reference, places)
  local home, theirs = places[reference.name], reference.frames[1]
  local tolerance = placement.tolerance(reference.height or 0)
  for _, clip in ipairs(clips) do
    local place, own = places[clip.name], clip.frames[1]
    local across = place.x - home.x - (own.width - theirs.width) / 2
    local down, taller = place.y - home.y, own.height - theirs.height
    local is_as_drawn = place.factor == 1
      and math.abs(across) <= tolerance.side
      and math.min(math.abs(down - taller), math.abs(down - taller / 2)) <= tolerance.ground
    if is_as_drawn and place.confidence > 0 and place.confidence < placement.LOW_CONFIDENCE then
      place.confidence = CONFIRMED
      table.insert(place.evidence, "middle of the canvas")
    end
  end
end

return canvas
