-- The ground line of a clip, from the frames that touch it.
local ground = {}

local CONTACT = 0.01 -- soles within this share of the height are on one line
local STANDING = 0.85 -- a pose this tall, against the character, is on its feet
local WEIGHT = { bent = 0.25, least_last = 3, last_per_frame = 1 / 3, first_per_last = 2 }

-- How much a sole below a line counts against that line. In a cycle it is a foot, and the frames
-- above are in flight; so too if an action ends well below it. Else it may be a weapon or a stamp.
local OBJECTION = { foot = 2, other = 0.25 }
local WELL_BELOW = 0.05

local function weights_of(list, height, is_cycle)
  local weights, last = {}, math.max(WEIGHT.least_last, #list * WEIGHT.last_per_frame)
  for place, pose in ipairs(list) do
    weights[place] = pose.sole - pose.head >= STANDING * height and 1 or WEIGHT.bent
  end
  if not is_cycle then
    weights[1], weights[#list] = weights[1] * last * WEIGHT.first_per_last, weights[#list] * last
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
      local is_foot = is_cycle or (place == #list and depth > WELL_BELOW)
      score = score - (is_foot and OBJECTION.foot or OBJECTION.other) * weights[place]
    end
  end
  return { score = score, line = sum / count, count = count }
end

---The frames vote. An action begins and ends near the idle, so those frames count for more.
---@param list sprites.Pose[] not empty
---@param height number the character's, at this clip's size
---@param is_cycle boolean
---@return number line, string evidence, integer contacts
function ground.by_contact(list, height, is_cycle)
  local weights, polled, best = weights_of(list, height, is_cycle), {}, { score = -math.huge }
  for _, pose in ipairs(list) do
    if not polled[pose.sole] then
      local result = poll(list, weights, pose.sole, height, is_cycle)
      polled[pose.sole], best = true, result.score > best.score and result or best
    end
  end
  return best.line, ("%d of %d frames in contact"):format(best.count, #list), best.count
end

---The shadow that most frames of a clip have in one place: its middle, its bottom and its width.
---@param list sprites.Pose[]
---@param width? number consider only shadows this wide
---@return { x: number, y: number, width: number }?
function ground.shadow(list, width)
  local counts, best, most = {}, nil, 0
  for _, pose in ipairs(list) do
    local box = pose.figure.shadow
    if box and (not width or box.right - box.left == width) then
      local x, y = (box.left + box.right) / 2 + pose.dx, box.bottom + pose.dy
      local key = ("%g %g %g"):format(x, y, box.right - box.left)
      counts[key] = (counts[key] or 0) + 1
      if counts[key] > most then
        best, most = { x = x, y = y, width = box.right - box.left }, counts[key]
      end
    end
  end
  return most * 3 >= #list and best or nil
end

return ground
