-- Measures one limb of a 2D rig as it was drawn. Angles are degrees, clockwise from the x axis.
local Drawing = require "pipelines.rig.motion.drawing"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local shapes = require "pipelines.rig.moves.shapes"
local words = require "pipelines.rig.motion.words"

---@class motion.Limb
---@field upper string bones
---@field lower? string
---@field last? string
---@field followers table<string, string> bones that lie along the lower one, but do not hang from it
---@field root number[] points: the hip or the shoulder
---@field tip number[] the ankle or the wrist
---@field lengths number[] of the upper bone and of the lower, which may be 0
---@field angles number[] of the same
---@field length number
---@field give number
---@field side "left"|"right"
---@field outward number 1 if it is on the picture's right, else -1
---@field slots string[] that can change their depth: its own, but for a part at its root
---@field depth number the place in the draw order of the foremost slot that draws it
---@field build "rigid"|"mesh"|"joined" the last is of one mesh with the trunk
---@field links { bone: string, joint: number[], art: number[][] }[] of an arm
---@field bottom number of a leg: the y of its lowest art
---@field sole number[][] of a leg: the rim of its foot, from the ankle; none if it has no foot
---@field peg number how far the art of a leg with no foot goes on past its tip
---@field level number the turn that lays the sole flat
---@field pointing number of the toes: from -1, to the left, to 1

local SHORTEST = 1e-3
local ROUND_END = 0.85 -- of the way to the end of its art, a bone with no length is taken to end
local TOES = 0.15 -- of a leg with no foot bone: so much of its art, at the bottom, may show one
local JOINED = 0.5 -- of a slot's art: if less of it follows a limb, the slot is not that limb's own

local function way_to(from, to)
  local x, y = to[1] - from[1], to[2] - from[2]
  return math.max(math.sqrt(x * x + y * y), SHORTEST), matrix.angle(x, y)
end

---Where a bone ends: at its length, at a child that marks that, or where its art does.
local function end_of(drawing, number)
  local bone, joint = drawing.rig.bones[number], drawing:joint(number)
  local points, heir = drawing:art_of(drawing:family(number)), drawing.heir[number]
  if (bone.length or 0) > 0 then
    return { matrix.apply(drawing.world[bone.name], bone.length, 0) }
  elseif heir and not drawing.is_live[heir] or not points[1] then
    return heir and drawing:joint(heir) or joint
  end
  local x, y, furthest = 0, 0, 0
  for _, point in ipairs(points) do
    x, y = x + point[1] - joint[1], y + point[2] - joint[2]
  end
  local length = way_to({ 0, 0 }, { x, y })
  for _, point in ipairs(points) do
    furthest = math.max(furthest, ((point[1] - joint[1]) * x + (point[2] - joint[2]) * y) / length)
  end
  local share = ROUND_END * furthest / length
  return { joint[1] + x * share, joint[2] + y * share }
end

---@return integer[] members each once
local function members_of(drawing, chain)
  local members = drawing:family(chain.upper)
  for _, part in ipairs { "lower", "last" } do
    if chain[part] and not lists.set(members)[chain[part]] then
      lists.append(members, drawing:family(chain[part]))
    end
  end
  return members
end

local function followers_of(drawing, chain, limb)
  local followers = {}
  for _, number in ipairs(chain.lower and drawing:live_children(chain.upper) or {}) do
    local said, joint = words(drawing:name(number)), drawing:joint(number)
    local is_beyond = way_to(joint, limb.tip) < limb.lengths[2]
    if (said.arm or said.leg) and is_beyond and number ~= chain.last then
      followers[drawing:name(number)] = number ~= chain.lower and limb.lower or nil
    end
  end
  return followers
end

---@return number share of a slot's art that follows some bones
local function share_of(shown, is_member)
  local own, all = 0, 0
  for number, count in pairs(shown) do
    own, all = own + (is_member[number] and count or 0), all + count
  end
  return own / all
end

local function add_slots(drawing, chain, limb)
  local is_member, whole, fore = lists.set(members_of(drawing, chain)), {}, {}
  limb.depth, limb.build = 0, "rigid"
  for place, slot in ipairs(drawing.rig.slots) do
    local shown = drawing.slots[slot.name] or { [drawing.numbers[slot.bone]] = 1 }
    local share = share_of(shown, is_member)
    if share > 0 and drawing.slots[slot.name] then
      limb.depth = place
    end
    if shown[chain.upper] and shown[chain.lower or chain.upper] and share < JOINED then
      limb.build = "joined"
    elseif shown[chain.lower] and shown[drawing:parent(chain.lower)] and limb.build == "rigid" then
      limb.build = "mesh"
    end
    if share >= JOINED then
      table.insert(whole, slot.name)
      table.insert(fore, not shown[chain.upper] and slot.name or nil)
    end
  end
  limb.slots = limb.build == "rigid" and fore[1] and fore or whole
end

---Each of its bones with its art, and with that of others that it carries.
local function links_of(drawing, chain)
  local links, is_taken = {}, {}
  for _, part in ipairs { "last", "lower", "upper" } do
    local own = lists.filter(chain[part] and drawing:family(chain[part]) or {}, function(number)
      return not is_taken[number]
    end)
    for _, number in ipairs(own) do
      is_taken[number] = true
    end
    if chain[part] then
      local link = { bone = drawing:name(chain[part]), joint = drawing:joint(chain[part]) }
      link.art = drawing:art_of(own)
      table.insert(links, 1, link)
    end
  end
  return links
end

local function add_foot(drawing, chain, limb)
  local foot = chain.last and drawing:art_of(drawing:family(chain.last)) or {}
  local points = drawing:art_of(members_of(drawing, chain))
  local bottom = (Drawing.box_of(points) or {}).bottom or limb.tip[2]
  local toes = Drawing.box_of(foot[1] and foot or lists.filter(points, function(point)
    return point[2] > bottom - TOES * limb.length
  end))
  local ahead = toes and (toes.left + toes.right) / 2 - limb.tip[1] or 0
  limb.pointing = toes and 2 * ahead / math.max(toes.right - toes.left, SHORTEST) or 0
  limb.pointing = shapes.clamp(limb.pointing, -1, 1)
  limb.bottom, limb.peg = bottom, math.max(bottom - limb.tip[2], 0)
  limb.level = chain.sole and -select(2, way_to(chain.sole[1], chain.sole[2])) or 0
  limb.sole = lists.map(foot, function(point)
    return { point[1] - limb.tip[1], point[2] - limb.tip[2] }
  end)
end

---@param drawing motion.Drawing
---@param chain motion.Chain
---@param kind "arm"|"leg"
---@return motion.Limb limb whose side is not settled yet
return function(drawing, chain, kind)
  ---@type table<string, any>
  local limb = { give = chain.give or 1, root = drawing:joint(chain.upper) }
  for _, part in ipairs { "upper", "lower", "last" } do
    limb[part] = drawing:name(chain[part])
  end
  limb.tip = chain.last and drawing:joint(chain.last) or end_of(drawing, chain.lower or chain.upper)
  local middle = chain.lower and drawing:joint(chain.lower) or limb.tip
  local upper_length, upper_angle = way_to(limb.root, middle)
  local lower_length, lower_angle = way_to(middle, limb.tip)
  limb.lengths = { upper_length, chain.lower and lower_length or 0 }
  limb.angles = { upper_angle, lower_length > SHORTEST and lower_angle or upper_angle }
  limb.length = limb.lengths[1] + limb.lengths[2]
  limb.followers = followers_of(drawing, chain, limb)
  add_slots(drawing, chain, limb)
  if kind == "leg" then
    add_foot(drawing, chain, limb)
  else
    limb.links = links_of(drawing, chain)
  end
  return limb
end
