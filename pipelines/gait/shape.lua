-- Finds the ankles of a skeleton whose names tell nothing, by its shape at rest.
local rm = require "rigmill"

local MIRRORED = 0.15 -- how closely two legs must agree, against their length

local function distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
end

---The joints from just below `top` down to a tip, if no other bone branches off on the way.
local function limbs_of(bones)
  local children, limbs = {}, {}
  for _, bone in ipairs(bones) do
    children[bone.parent or 0] = (children[bone.parent or 0] or 0) + 1
  end
  for number, bone in ipairs(bones) do
    local limb, parent = { number }, bone.parent
    while not children[number] and parent and children[parent] == 1 do
      table.insert(limb, 1, parent)
      parent = bones[parent].parent
    end
    limb.top = parent
    if parent and #limb >= 3 then
      table.insert(limbs, limb)
    end
  end
  return limbs
end

---Of all pairs of like limbs, the legs hang from the joint that is nearest the root.
local function twin_limbs(bones, joints)
  local previous, best = {}, nil
  for _, limb in ipairs(limbs_of(bones)) do
    local length = distance(joints[limb[1]], joints[limb[3]])
    local twin = previous[limb.top .. " " .. #limb]
    local alike = twin and math.abs(twin.length - length) < MIRRORED * length
    if alike and (not best or limb.top < best[1].top) then
      best = { twin, limb }
    end
    limb.length, previous[limb.top .. " " .. #limb] = length, limb
  end
  return best
end

local function minus(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

local function volume(a, b, c)
  return a[1] * (b[2] * c[3] - b[3] * c[2])
    + a[2] * (b[3] * c[1] - b[1] * c[3])
    + a[3] * (b[1] * c[2] - b[2] * c[1])
end

---The ankle ends the longest two bones in a row. Toes, or else knees, point ahead, which tells
---left from right.
---@param bones table[] of a motion
---@return integer? left
---@return integer? right
return function(bones)
  local joints = rm.phase.joints(bones, nil, { 0 })[1]
  local pair = twin_limbs(bones, joints)
  if not pair then
    return
  end
  local one, other, place, longest = pair[1], pair[2], 3, 0
  for index = 3, #one do
    local length = distance(joints[one[index - 2]], joints[one[index]])
    place, longest = length > longest and index or place, math.max(length, longest)
  end
  local ankle, thigh = joints[one[place]], joints[one[place - 2]]
  local ahead = minus(joints[one[place + 1] or one[place - 1]], ankle)
  local outward = minus(thigh, joints[other[place - 2]])
  if volume(outward, minus(thigh, ankle), ahead) > 0 then
    return one[place], other[place]
  end
  return other[place], one[place]
end
