-- Decides the parts of a new rig. All that can bend as one sheet stays in the body, where no outline
-- can break. Whatever is drawn against something else is lifted out, so that it does not drag it.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"

local layers = {}

---A head, a limb or a chain: something that could be a part.
---@class cut.Member
---@field name string
---@field kind "body"|"head"|"arm"|"leg"|"chain"
---@field joints string[] from the one that it hangs by
---@field depth number the greater is in front
---@field radius? number
---@field length number
---@field limb? cut.Limb
---@field holds? boolean
---@field contacts? { at: number[], other: cut.Member, is_line: boolean }[] pixels at which it meets others
---@field is_lifted? boolean
---@field is_fused? boolean whether no gap, neck or line sets it apart from the body
---@field give? number the share of a clip's motion that it can take
---@field shrink? number the share of its length that a leg may lose, to spare its knee
---@field is_stiff? boolean whether it has no knee or elbow to speak of
---@field is_rigid? boolean whether it is a leg in one piece, which slides up behind the body
---@field is_still? boolean whether it only goes along with the body

local DEPTHS = {
  chain = 1,
  far_arm = 2,
  far_leg = 3,
  body = 4,
  near_leg = 5,
  laden_arm = 5.5,
  head = 6,
  arm = 7,
}
local SLENDER = 0.22 -- half a limb's width, in its lengths, when nothing has measured it
local STOUTEST = 0.4 -- the same, at the most
local LEEWAY = 1.15 -- on a measured one
local ALONG = 0.5 -- of its length, for which a limb that lies along the body touches it
local THIGHS = 0.4 -- the same for two thighs, which meet at the hips in any case
local CLEAR_LINE = 0.7 -- of a border that must be on a line for the cut to be trusted
local ROOT = 2 -- a limb is meant to meet the body, up to so many times as far from its root as from its middle
local TOUCH = 0.1 -- of its length: a contact that is shorter can stretch
local FUSED = 0.7 -- of a head's width, along which it must meet the body to have no neck

local function length_of(body, joints)
  local length = 0
  for index = 2, #joints do
    length = length
      + matrix.distance(body.named[joints[index - 1]].at, body.named[joints[index]].at)
  end
  return length
end

local function member_of(body, kind, joints, depth)
  local member = { name = joints[1], kind = kind, joints = joints, depth = depth }
  member.length = length_of(body, joints)
  return member
end

---@param limb cut.Limb
local function limb_member(body, limb, kind)
  local is_far = limb.side ~= body.near
  local depth = is_far and DEPTHS.far_leg or DEPTHS.near_leg
  if kind == "arm" then
    depth = is_far and body.view ~= "front" and not limb.over_body and DEPTHS.far_arm or DEPTHS.arm
  end
  local member = member_of(body, kind, limb.joints, depth - (is_far and 0.5 or 0))
  member.limb, member.radius = limb, limb.radius and LEEWAY * limb.radius or SLENDER * member.length
  for _, held in ipairs(body.held) do
    member.holds = member.holds or lists.set(limb.joints)[held.hand]
  end
  if member.holds and member.depth < DEPTHS.body and (limb.is_rootless or limb.is_half_hidden) then
    member.depth = DEPTHS.laden_arm -- so that whatever it takes from the body is filled
  end
  return member
end

---@param body cut.Body
---@return cut.Member[] back to front, all lifted
function layers.members(body)
  local members = { member_of(body, "body", { body.hips }, DEPTHS.body) }
  members[1].name = "body"
  if body.head and body.named[body.head].children[1] then
    table.insert(members, member_of(body, "head", { body.head }, DEPTHS.head))
  end
  for _, chain in ipairs(body.chains) do
    if chain.kind ~= "ear" then
      table.insert(members, member_of(body, "chain", chain.joints, DEPTHS.chain))
    end
  end
  for _, limb in ipairs(body.arms) do
    table.insert(members, limb_member(body, limb, body.kind == "quadruped" and "leg" or "arm"))
  end
  for _, limb in ipairs(body.legs) do
    table.insert(members, limb_member(body, limb, "leg"))
  end
  local places = {}
  for index, member in ipairs(members) do
    member.is_lifted, places[member] = true, index
  end
  table.sort(members, function(one, other)
    return one.depth < other.depth or one.depth == other.depth and places[one] < places[other]
  end)
  return members
end

---@return { at: number[], other: cut.Member, is_line: boolean }[]
local function contacts_of(index, members, borders)
  local contacts = {}
  for _, border in ipairs(borders) do
    if border.front == index or border.rear == index then
      local other = members[border.front + border.rear - index]
      table.insert(
        contacts,
        { at = { border.x, border.y }, other = other, is_line = border.is_line }
      )
    end
  end
  return contacts
end

---@param share? number of the contacts that must be; by default half
local function is_on_line(contacts, share)
  return #lists.filter(contacts, function(contact)
    return contact.is_line
  end) > #contacts * (share or 0.5)
end

---Of two legs that touch, the rear one is lifted. Where no line parts them they are in one garment,
---which should stretch: a skirt stays on the body, and a robe keeps the whole leg.
local function settle_leg(leg, contacts, body)
  local hip, knee = body.named[leg.joints[1]].at, body.named[leg.joints[2]].at
  local upper, lower = {}, {}
  for _, contact in ipairs(contacts) do
    if contact.other.kind == "leg" and contact.other.depth > leg.depth then
      table.insert(
        matrix.distance(hip, contact.at) < matrix.distance(hip, knee) and upper or lower,
        contact
      )
    end
  end
  local is_skirt = #upper > TOUCH * leg.length and not is_on_line(upper)
  leg.is_lifted = #lower > 0 and (is_on_line(lower) or not is_skirt)
    or #upper > THIGHS * leg.length and not is_skirt
  if leg.is_lifted and is_skirt and #leg.joints > 2 then
    leg.joints = { unpack(leg.joints, 2) }
    leg.name = leg.joints[1]
  end
end

---An arm that lies against the body with no line between them cannot be told from it. Lifting it
---would tear out a piece of the trunk, so it stays, and hardly moves.
local function settle_trailing(member, contacts, body)
  local root, second = body.named[member.joints[1]].at, body.named[member.joints[2]].at
  local past_second = matrix.distance(root, second) + (member.radius or 0)
  local away = lists.filter(contacts, function(contact)
    local out = matrix.distance(root, contact.at)
    return out > math.min(ROOT * matrix.distance(second, contact.at), past_second)
  end)
  member.is_fused = #away > ALONG * member.length and not is_on_line(away, CLEAR_LINE)
  local swings_across = member.kind == "arm" and body.view ~= "front"
    or member.kind == "chain" and is_on_line(contacts, CLEAR_LINE)
  local is_caught = #away > TOUCH * member.length
  for _, contact in ipairs(away) do
    is_caught = is_caught or matrix.distance(root, contact.at) > matrix.distance(root, second)
  end
  member.is_lifted = not member.is_fused and (swings_across or is_caught)
end

local function settle_head(head, contacts, width, body)
  local is_doubted = body.named[head.joints[1]].doubt ~= nil
  head.is_fused = #contacts > FUSED * width and (is_doubted or not is_on_line(contacts, CLEAR_LINE))
  head.is_lifted = not head.is_fused and (body.kind == "biped" or is_on_line(contacts, CLEAR_LINE))
end

---Puts back in the body what a trial cut of the members shows to be free, or of one piece with it.
---@param members cut.Member[] changed in place
---@param body cut.Body
---@param trial cut.Outcome
function layers.settle(members, body, trial)
  for index, member in ipairs(members) do
    local contacts, image = contacts_of(index, members, trial.borders), trial.parts[index].image
    member.contacts = contacts
    if member.limb and not member.limb.radius then -- its joints were given, and it may be stout
      local measured = trial.parts[index].pixels / (2 * math.max(member.length, 1))
      member.radius = math.max(member.radius, math.min(LEEWAY * measured, STOUTEST * member.length))
    end
    if not image then
      member.is_lifted = member.kind == "body"
    elseif member.kind == "head" then
      settle_head(member, contacts, image.width, body)
    elseif member.kind == "leg" then
      settle_leg(member, contacts, body)
    elseif member.kind ~= "body" then
      settle_trailing(member, contacts, body)
    end
  end
end

local function part_of(member, bone)
  local name = bone == member.joints[1] and member.name or bone
  return {
    name,
    bone = name ~= bone and bone or nil,
    radius = member.radius and math.ceil(member.radius),
  }
end

---@param members cut.Member[]
---@return table[] parts as in a rig file: one, rigid, for each member that is lifted
function layers.whole(members)
  local parts, boots = {}, 0
  for _, member in ipairs(members) do
    if member.is_rigid then
      boots = boots + 1
      table.insert(parts, boots, part_of(member, member.joints[1]))
    elseif member.is_lifted then
      table.insert(parts, part_of(member, member.joints[1]))
    end
  end
  return parts
end

---Pixel art does not bend, so each stretch of a limb is a part. In an arm of a few pixels every one
---looks like a line, so such an arm is lifted only if it stands clear of the body.
---@return table[] parts
function layers.jointed(members)
  local parts = {}
  for _, member in ipairs(members) do
    if member.kind == "arm" and member.is_stiff and not member.holds then
      member.is_fused = member.is_fused or #member.contacts > ALONG * member.length
    end
    member.is_still = member.kind == "arm" and member.is_fused
    local joints = member.limb and member.limb.joints or member.joints
    if member.kind == "leg" and member.is_stiff then
      table.insert(parts, 1, part_of(member, joints[1])) -- it slides up behind the body
    elseif not member.is_fused then
      table.insert(parts, part_of(member, joints[1]))
    end
    if member.limb and not member.is_fused and not member.is_stiff then
      table.insert(parts, part_of(member, joints[2]))
    end
    local has_end = member.kind == "leg" or member.holds and not member.is_fused
    if has_end and not member.is_stiff and joints[4] then
      table.insert(parts, part_of(member, joints[3]))
    end
  end
  return parts
end

---The joints that bend a part. An end bends nothing, except an ankle, which keeps its foot level.
local function bending_joints(members, body)
  local depths, bends, is_still = {}, {}, {}
  for _, member in ipairs(members) do
    depths[member.limb and member.limb.joints[1] or member.joints[1]] = member.depth
    is_still[member.joints[1]] = member.is_still or member.is_rigid
    if member.kind == "leg" and #member.limb.joints == 3 then
      bends[member.limb.joints[3]] = true
    end
  end
  local list = {}
  for index, joint in ipairs(body.joints) do
    depths[joint.name] = depths[joint.name] or depths[joint.parent] or DEPTHS.body
    is_still[joint.name] = is_still[joint.name] or is_still[joint.parent]
    if not is_still[joint.name] and (bends[joint.name] or joint.children[1]) then
      table.insert(list, { name = joint.name, depth = depths[joint.name], place = index })
    end
  end
  table.sort(list, function(one, other)
    return one.depth < other.depth or one.depth == other.depth and one.place < other.place
  end)
  return lists.pluck(list, "name")
end

---@return table[] parts each with the bones that it carries as its `bend`
function layers.skinned(members, body)
  local parts, carriers = layers.whole(members), {}
  for _, part in ipairs(parts) do
    carriers[part.bone or part[1]], part.bend = part, {}
  end
  for _, joint in ipairs(body.joints) do
    carriers[joint.name] = carriers[joint.name] or carriers[joint.parent] or carriers[body.hips]
  end
  for _, name in ipairs(bending_joints(members, body)) do
    table.insert(carriers[name].bend, name)
  end
  for _, member in ipairs(members) do
    if member.limb and not member.is_lifted and not member.is_still then
      local bend = carriers[member.joints[1]].bend
      bend.radius = bend.radius or {}
      bend.radius[member.joints[1]] = math.ceil(member.radius)
    end
  end
  return parts
end

return layers
