-- Decides how freely each limb may move. A limb that is stiff looks a little dull, and one that
-- carries off a piece of the body looks broken, so every doubt is settled towards less motion.
local lists = require "pipelines.base.lists"

local freedom = {}

-- Half a limb's width over its length: up to which it bends fully, and from which it is stout.
local SUPPLE, PEG_WIDTH = { leg = 0.2, arm = 0.22 }, 0.27
local PEG_LENGTH, STOUT_PEG_LENGTH = 0.15, 0.28 -- of the figure's height
local FEWEST_PIXELS = 14 -- of the artist's, in a limb that gets a knee or an elbow
local SPLAYED = 1.5 -- how much further out than down the feet are from the hips
local BULKY = 1.75 -- times the area that its bones and radius account for
local RAGGED = 2.2 -- times its length: an arm has only two sides to touch with
local WHOLLY_LINED = 0.92 -- of its border
local ON_HEAD = { bare = 0.7, laden = 1.1 } -- of its length, along which an arm meets the head
local PLAIN = 0.7 -- the confidence in an arm whose edges are clear
local REFUTED = 0.3 -- the confidence in joints that the cut does not bear out

local GIVES = {
  fused = 0.15,
  doubted_arm = 0.35,
  stiffest = 0.4,
  doubted_laden_arm = 0.45,
  faint_arm = 0.6,
  doubted_leg = 0.6,
  peg = 0.8,
}

local function suppleness(limb)
  local tenths = math.floor(10 * SUPPLE[limb.kind] * limb.length / limb.radius)
  return math.max(tenths / 10, GIVES.stiffest)
end

local function is_bulky(limb, pixels)
  return not limb.holds and pixels > BULKY * 2 * limb.radius * limb.length
end

local function is_wholly_lined(arm)
  local lined = lists.filter(arm.contacts, function(contact)
    return contact.is_line
  end)
  return #lined >= WHOLLY_LINED * #arm.contacts
end

local function is_on_head(arm)
  local touches = lists.filter(arm.contacts, function(contact)
    return contact.other.kind == "head"
  end)
  return #touches > ON_HEAD[arm.holds and "laden" or "bare"] * arm.length
end

local function is_covered(arm)
  return arm.limb.is_half_hidden or arm.limb.over_body
end

---@return string? reason why an arm that was guessed cannot be one as it was cut
local function refutation(arm, root, pixels)
  local is_strip = arm.limb.is_half_hidden and not arm.holds and #arm.contacts > arm.length
  local is_set_apart = is_wholly_lined(arm) and not arm.is_fused and not is_covered(arm)
  if is_bulky(arm, pixels) and (root.doubt or arm.limb.over_body) then
    return "far more than an arm would go with them"
  elseif is_covered(arm) and not arm.holds and #arm.contacts > RAGGED * arm.length then
    return "the cut round them is too ragged for an arm"
  elseif root.doubt and is_on_head(arm) then
    return "they lie on the head"
  elseif root.doubt and not arm.holds and not is_set_apart then
    return root.doubt
  elseif is_strip and not is_wholly_lined(arm) then
    return "no line parts the arm from the body"
  end
  return nil
end

local function cast_doubt(arm, body, reason)
  for _, name in ipairs { unpack(arm.joints, 1, 3) } do
    local joint = body.named[name]
    if joint.confidence < 1 then
      joint.doubt = reason
      joint.confidence = math.min(joint.confidence, REFUTED)
    end
  end
end

---An arm whose shoulder was given is never doubted.
---@param arm cut.Member
---@param pixels integer that it owns
---@param figure { is_pixel_art: boolean, is_neckless: boolean }
local function settle_arm(arm, body, pixels, figure)
  local root = body.named[arm.joints[1]]
  local is_guessed = (root.confidence or 1) < 1
  if is_guessed and is_covered(arm) and figure.is_neckless and not root.doubt then
    cast_doubt(arm, body, "nothing parts the head from the body, so the shoulder may be too high")
  end
  local reason, most = is_guessed and refutation(arm, root, pixels), 1
  if reason then
    arm.is_still, arm.is_fused, arm.is_lifted = true, true, false
    cast_doubt(arm, body, reason .. ", so the arm is kept still")
  elseif root.doubt and arm.holds then
    most, arm.is_fused, arm.is_lifted = GIVES.doubted_laden_arm, false, true
  elseif root.doubt and arm.limb.is_rootless then
    most, arm.is_fused, arm.is_lifted = GIVES.fused, true, false
  elseif root.doubt then
    most = GIVES.doubted_arm
  elseif arm.is_fused then
    most = GIVES.fused
  elseif is_guessed and is_covered(arm) and not arm.holds then
    local is_plain = root.confidence >= PLAIN and not figure.is_pixel_art -- which is all edges
    most = is_plain and 1 or GIVES.faint_arm
  end
  arm.give = math.min(suppleness(arm), most)
  if arm.holds and (arm.limb.is_rootless or arm.radius > PEG_WIDTH * arm.length) then
    arm.is_stiff = true -- a bend so near to a blade would bend the blade
  end
end

local function treads_on_other(leg, body)
  local ankle = body.named[leg.limb.joints[3] or leg.limb.joints[2]].at
  for _, contact in ipairs(leg.contacts) do
    if contact.other.kind == "leg" and contact.at[2] >= ankle[2] then
      return true
    end
  end
  return false
end

---As a bug's or a seated bear's. Stood up, they would wring the belly.
local function are_splayed(body, height)
  local out, down = 0, 0
  for _, leg in ipairs(body.legs) do
    local hip, foot = body.named[leg.joints[1]].at, body.named[leg.joints[#leg.joints]].at
    out, down = out + math.abs(foot[1] - hip[1]), down + foot[2] - hip[2]
  end
  return body.kind == "biped" and out > SPLAYED * down and down < #body.legs * PEG_LENGTH * height
end

---A peg has no room for a knee. It moves so little that it is lifted only to part two feet.
---@param leg cut.Member
local function settle_leg(leg, body, pixels, height)
  local is_stout = leg.radius > PEG_WIDTH * leg.length
  local is_peg = leg.length < (is_stout and STOUT_PEG_LENGTH or PEG_LENGTH) * height
  leg.is_stiff = leg.is_stiff or is_peg or are_splayed(body, height)
  leg.give = leg.is_stiff and GIVES.peg or suppleness(leg)
  if leg.is_stiff then
    leg.is_lifted = leg.is_lifted and not is_bulky(leg, pixels) and treads_on_other(leg, body)
  end
  if body.named[leg.limb.joints[1]].doubt then
    leg.give = math.min(leg.give, GIVES.doubted_leg)
  end
end

---Sets `give`, `is_stiff` and `is_still`, and puts an arm that stays still back in the body.
---@param members cut.Member[] that layers.settle has seen; changed in place
---@param body cut.Body whose joints may gain doubts
---@param trial cut.Outcome
---@param pixel_size? integer
function freedom.settle(members, body, trial, pixel_size)
  local figure = { is_pixel_art = pixel_size ~= nil, is_neckless = false }
  for _, member in ipairs(members) do
    figure.is_neckless = figure.is_neckless or member.kind == "head" and member.is_fused == true
  end
  for index, member in ipairs(members) do
    local pixels = trial.parts[index].pixels
    if member.limb then
      member.is_stiff = #member.limb.joints < 3 or member.length < FEWEST_PIXELS * (pixel_size or 0)
    end
    if member.kind == "leg" then
      settle_leg(member, body, pixels, trial.box[4] - trial.box[2])
    elseif member.kind == "arm" then
      settle_arm(member, body, pixels, figure)
    end
  end
end

return freedom
