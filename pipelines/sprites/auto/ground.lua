-- The ground line of a clip: from the frames that touch it, or from where the body is held.
local lists = require "pipelines.base.lists"
local placement = require "pipelines.sprites.placement"

local ground = {}

-- As shares of the height.
local CONTACT = 0.01 -- soles this close are on one line
local NEARLY = 0.02 -- and these, or any a pixel apart, do not contradict each other
local WELL_BELOW = 0.05 -- a toe that dips this far may be the foot that stands
local STANDING = 0.85 -- a pose this tall is on its feet
local LEAP = 0.2 -- head and feet that both travel this far have left the ground

-- The share that is found again: of a figure that is seen from the same side, and of a painted foot
-- that is as flat.
local SAME_SIDE, FLAT_FOOT = 0.3, 0.65

local LEAST_LEVEL = 4 -- frames, to tell a level body from chance

local WEIGHT = { bent = 0.25, least_last = 3, last_per_frame = 1 / 3, first_per_last = 2 }

-- How much a sole below a line counts against that line. In a cycle it is a foot, and the frames
-- above are in flight. In an action it may be a weapon or a stamp.
local OBJECTION = { cycle = 2, action = 0.25 }

local PLAUSIBLE = 0.6 -- the confidence in a line that nothing contradicts
local LEAST_FOR_LONE = 3 -- frames

---@class sprites.Ground: sprites.Verdict
---@field contacts? integer frames that touch it

local function weights_of(list, height, is_cycle)
  local weights, last = {}, math.max(WEIGHT.least_last, #list * WEIGHT.last_per_frame)
  for place, pose in ipairs(list) do
    weights[place] = pose.sole - pose.head >= STANDING * height and 1 or WEIGHT.bent
  end
  if not is_cycle then
    weights[#list] = weights[#list] * last
    -- One that begins bent may begin with a blow that has knocked it off its feet.
    weights[1] = weights[1] == WEIGHT.bent and WEIGHT.bent or last * WEIGHT.first_per_last
  end
  return weights
end

local function poll(list, weights, line, height, is_cycle)
  local score, sum, count = 0, 0, 0
  for place, pose in ipairs(list) do
    local depth = (pose.sole - line) / height
    if math.abs(depth) <= CONTACT then
      score, sum, count = score + weights[place], sum + pose.sole, count + 1
    elseif depth > 0 then
      score = score - (is_cycle and OBJECTION.cycle or OBJECTION.action) * weights[place]
    end
  end
  return { score = score, line = sum / count, count = count }
end

---A line that no other frame comes near may be that of a blade, or of a frame in the air.
local function confidence_in(line, list, height, is_cycle)
  local near = 0
  for _, pose in ipairs(list) do
    local reach = math.max(NEARLY * height, pose.figure.step)
    near = near + (math.abs(pose.sole - line) <= reach and 1 or 0)
  end
  local is_start = not is_cycle and list[1].sole == line
  if near == 1 and #list >= LEAST_FOR_LONE and not is_start then
    return placement.DOUBTFUL
  end
  return math.min(PLAUSIBLE + near / #list, 1)
end

---The frames vote. An action begins and ends near the idle, so those frames count for more.
---@param list sprites.Pose[] not empty
---@param height number the character's, at this clip's size
---@param is_cycle boolean
---@return sprites.Ground
function ground.by_contact(list, height, is_cycle)
  local weights, polled, best = weights_of(list, height, is_cycle), {}, { score = -math.huge }
  for _, pose in ipairs(list) do
    if not polled[pose.sole] then
      local result = poll(list, weights, pose.sole, height, is_cycle)
      polled[pose.sole], best = true, result.score > best.score and result or best
    end
  end
  return {
    at = best.line,
    contacts = best.count,
    evidence = ("%d of %d frames in contact"):format(best.count, #list),
    confidence = confidence_in(best.line, list, height, is_cycle),
  }
end

---@return number least, number most
local function range_of(list, field)
  local least, most = math.huge, -math.huge
  for _, item in ipairs(list) do
    least, most = math.min(least, item[field]), math.max(most, item[field])
  end
  return least, most
end

---By contact, if most frames agree on a line. Else the body may be held level while the limbs swing
---from it, below the ground as often as above.
---@param list sprites.Pose[]
---@param matches sprites.Match[]
---@param height number
---@param is_cycle boolean
---@return sprites.Ground
function ground.on_foot(list, matches, height, is_cycle)
  local contact, bodies = ground.by_contact(list, height, is_cycle), lists.pluck(matches, "body")
  if contact.contacts * 2 >= #list then
    return contact
  end
  local highest, lowest = range_of(bodies, "y")
  local share = lists.mean_of(bodies, "share")
  local is_level = #bodies >= LEAST_LEVEL
    and lowest - highest <= CONTACT * height
    and share >= SAME_SIDE
  local is_among_soles = lowest < contact.at and highest > range_of(list, "sole")
  if is_level and is_among_soles then
    return { at = lists.mean_of(bodies, "y"), evidence = "level body", confidence = PLAUSIBLE }
  end
  return contact
end

---The line of the lowest foot that is flat, as the reference's are, if the first frame has one.
---@param matches sprites.Match[]
---@return number?
local function flat_foot_line(matches)
  local line
  for _, match in ipairs(matches) do
    for _, foot in ipairs { match.left, match.right } do
      line = foot.share >= FLAT_FOOT and math.max(line or foot.y, foot.y) or line
    end
    if not line then
      return nil
    end
  end
  return line
end

---A rigged foot turns about its ankle, so in a cycle its toe or heel dips below the ground.
---@param found sprites.Ground
---@param matches sprites.Match[] of a cycle in painted art
---@param height number
---@return sprites.Ground
function ground.above_toes(found, matches, height)
  local line = flat_foot_line(matches)
  local dip = line and (found.at - line) / height or 0
  if dip <= CONTACT then
    return found
  end
  local confidence = dip > WELL_BELOW and placement.DOUBTFUL or PLAUSIBLE
  return { at = line, evidence = "flat foot", confidence = confidence }
end

---A jump that was drawn with its lift is lowest at the ground. One that was drawn in place holds its
---body where the reference has it, with its feet tucked up.
---@param list sprites.Pose[]
---@param matches sprites.Match[]
---@param height number
---@return sprites.Ground
function ground.in_flight(list, matches, height)
  local bodies = lists.pluck(matches, "body")
  local highest_sole, lowest_sole = range_of(list, "sole")
  local highest_head, lowest_head = range_of(list, "head")
  local has_lift = math.min(lowest_sole - highest_sole, lowest_head - highest_head) > LEAP * height
  if has_lift or lists.mean_of(bodies, "share") < SAME_SIDE then
    return { at = lowest_sole, evidence = "lowest frame", confidence = PLAUSIBLE }
  end
  local line = math.max(lists.mean_of(bodies, "y"), lists.mean_of(list, "sole"))
  return { at = line, evidence = "body in the air", confidence = PLAUSIBLE }
end

return ground
