-- Decides how freely each limb may move. A limb that is stiff looks a little dull, and one that
-- carries off a piece of the body looks broken, so every doubt is settled towards less motion.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"

local freedom = {}

-- Half a limb's width over its length: up to which it bends fully, and from which it is stout.
local SUPPLE, PEG_WIDTH = { leg = 0.2, arm = 0.22 }, 0.27
local PEG_LENGTH, STOUT_PEG_LENGTH = 0.15, 0.28 -- of the figure's height
local SHRINK = { most = 0.3, radii = 2.2, slender = 0.1, aside = 1.6 }
local FEWEST_PIXELS = 14 -- of the artist's, in a limb that gets a knee or an elbow
local SPLAYED = 1.5 -- how much further out than down the feet are from the hips
local BULKY = 1.75 -- times the area that its bones and radius account for
local SCRAP = 0.05 -- of a part
local DRAPED = 1.5 -- the same, for a leg under a robe
local RAGGED = 2.2 -- times its length: an arm has only two sides to touch with
local LINED = { mostly = 0.6, boot = 0.8, wholly = 0.92 } -- of its border
-- Of its length, along which an arm meets anything: from little to much. A laden one may have more.
local HIDING = { smooth = { 1, 1.9 }, pixel_art = { 0.6, 1.1 }, laden = 0.5 }
local ON_HEAD = { bare = 0.7, laden = 1.1 } -- of its length, along which an arm meets the head
local TANGLED = 0.5 -- of its half-width
local UNHUNG = 2 -- the same, from a shoulder to all that the arm touches
local REFUTED = 0.3 -- the confidence in joints that the cut does not bear out

local GIVES = {
  fused = 0.3,
  stiffest = 0.4,
  doubted_arm = 0.45,
  hiding_arm = 0.5,
  covered_arm = 0.6,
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

---@return number share of its border that is on a line
local function lined_share(arm)
  local lined = lists.filter(arm.contacts, function(contact)
    return contact.is_line
  end)
  return #arm.contacts > 0 and #lined / #arm.contacts or 1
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

---Whether some of a part hangs on to the figure only by another, and would float off as it moved.
---@param piece cut.Piece
local function is_scattered(member, piece)
  local islands = piece.image and rm.figure.pieces(piece.image) or {}
  for index = 2, #islands do
    local left, top, right, bottom = unpack(islands[index].box)
    local is_seen = islands[index].pixels > SCRAP * piece.pixels
    for _, contact in ipairs(is_seen and member.contacts or {}) do
      local x, y = contact.at[1] - piece.x, contact.at[2] - piece.y
      if x >= left - 1 and x <= right and y >= top - 1 and y <= bottom then
        return true
      end
    end
  end
  return false
end

---@return string? reason why an arm that was guessed cannot be one as it was cut
local function refutation(arm, root, piece)
  if is_covered(arm) and not arm.holds and #arm.contacts > RAGGED * arm.length then
    return "the cut round them is too ragged for an arm"
  elseif root.doubt and is_on_head(arm) then
    return "they lie on the head"
  elseif not arm.holds and is_scattered(arm, piece) then
    return "only scraps would go with them"
  end
  return nil
end

---@return string? reason why what was cut may be more than the arm, or less
local function suspicion(arm, root, pixels)
  local is_strip = arm.limb.is_half_hidden and not arm.holds and #arm.contacts > arm.length
  if is_bulky(arm, pixels) and (root.doubt or is_covered(arm)) then
    return "far more than an arm would go with them"
  elseif is_strip and lined_share(arm) < LINED.wholly then
    return root.doubt or "no line parts the arm from the body"
  end
  return root.doubt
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

local function keep_still(arm, body, reason)
  arm.is_still, arm.is_fused, arm.is_lifted = true, true, false
  cast_doubt(arm, body, reason .. ", so the arm is kept still")
end

---A wrong piece that is lifted shows, unless it moves little and lines set it apart. One that bends
---in place never does, but pixel art cannot bend.
---@return number give
local function settle_suspect(arm, body, reason, is_pixel_art)
  local least = (arm.limb.is_half_hidden or arm.limb.is_rootless) and LINED.wholly or LINED.mostly
  cast_doubt(arm, body, reason)
  if arm.holds then
    arm.is_fused, arm.is_lifted = false, true
  elseif is_pixel_art and (is_covered(arm) or #arm.contacts > arm.length) then
    keep_still(arm, body, reason)
  elseif arm.is_fused or lined_share(arm) < least then
    arm.is_fused, arm.is_lifted = true, false
    return GIVES.fused
  end
  return GIVES.doubted_arm
end

---The more of the body an arm hid, the more of its fill a wide swing lays bare.
local function give_over_body(arm, is_pixel_art)
  local range = is_pixel_art and HIDING.pixel_art or HIDING.smooth
  local touch = #arm.contacts / arm.length - (arm.holds and HIDING.laden or 0)
  local hiding = decisions.ramp(touch, unpack(range))
  return math.floor(10 * (1 - hiding * (1 - GIVES.hiding_arm)) + 0.5) / 10
end

---A held thing that runs into the head or the trunk has likely been cut in two there.
local function is_tangled(arm, body)
  local shoulder = body.named[arm.joints[1]].at
  local reach = matrix.distance(shoulder, body.named[arm.joints[#arm.joints]].at) + arm.radius
  local beyond = lists.filter(arm.contacts, function(contact)
    return contact.other.kind ~= "leg" and matrix.distance(shoulder, contact.at) > reach
  end)
  return #beyond > TANGLED * arm.radius
end

---A wand that is held upright can pass for an arm that hangs from its top. What it touches shows
---where it really hangs.
local function rehang(arm, root)
  local nearest, sum, count = math.huge, { 0, 0 }, 0
  for _, contact in ipairs(arm.contacts) do
    if contact.other.kind ~= "leg" then
      nearest = math.min(nearest, matrix.distance(root.at, contact.at))
      sum, count = { sum[1] + contact.at[1], sum[2] + contact.at[2] }, count + 1
    end
  end
  if
    count > 0
    and count < arm.length
    and nearest > UNHUNG * arm.radius
    and not arm.limb.over_body
  then
    root.at = { math.floor(sum[1] / count), math.floor(sum[2] / count) }
    root.doubt = "it is joined to the body far from its shoulder, and may be a thing that is held"
    arm.holds = true
  end
end

---An arm whose shoulder was given is never doubted.
---@param arm cut.Member
---@param piece cut.Piece
local function settle_arm(arm, body, piece, is_pixel_art)
  local root, most, pixels = body.named[arm.joints[1]], 1, piece.pixels
  local is_guessed = (root.confidence or 1) < 1
  if is_guessed then
    rehang(arm, root)
  end
  local refuted = is_guessed and refutation(arm, root, piece)
  local suspected = is_guessed and suspicion(arm, root, pixels)
  if refuted then
    keep_still(arm, body, refuted)
  elseif suspected then
    most = settle_suspect(arm, body, suspected, is_pixel_art)
  elseif arm.is_fused and not arm.holds then
    most = GIVES.fused
  elseif is_guessed then
    arm.is_fused, arm.is_lifted = false, arm.is_lifted or arm.is_fused
    if is_bulky(arm, pixels) then -- with a thing that the skeleton missed
      arm.holds, arm.is_stiff, arm.is_lifted = true, true, true
    end
    most = math.min(give_over_body(arm, is_pixel_art), is_covered(arm) and GIVES.covered_arm or 1)
  end
  if is_guessed and arm.holds and is_tangled(arm, body) then
    most = math.min(most, GIVES.fused)
  end
  arm.give = math.min(suppleness(arm), most)
  if arm.holds and (suspected or arm.radius > PEG_WIDTH * arm.length) then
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

---From the front a knee points at the viewer, and a stout one would fold its art over.
---@return number?
local function shrink_of(leg, body)
  local stoutness = leg.radius / leg.length
  local most = body.view == "front" and SHRINK.most or SHRINK.aside * (stoutness - SHRINK.slender)
  local hundredths = math.floor(100 * math.min(most, SHRINK.most, SHRINK.radii * stoutness))
  return hundredths > 0 and not leg.is_stiff and hundredths / 100 or nil
end

---A boot that is most of its leg would crumple in a mesh. If lines set it apart, it is cut out whole.
local function is_rigid(leg, pixels)
  local is_stout = leg.radius > PEG_WIDTH * leg.length
  return leg.limb.is_boot
    and is_stout
    and lined_share(leg) >= LINED.boot
    and not is_bulky(leg, pixels)
end

---A peg has no room for a knee. It moves so little that it is lifted only to part two feet.
---@param leg cut.Member
local function settle_leg(leg, body, pixels, height)
  local is_stout = leg.radius > PEG_WIDTH * leg.length
  local is_peg = leg.length < (is_stout and STOUT_PEG_LENGTH or PEG_LENGTH) * height
  leg.is_stiff = leg.is_stiff or is_peg or leg.limb.is_boot or are_splayed(body, height)
  leg.give = leg.is_stiff and GIVES.peg or suppleness(leg)
  leg.shrink = shrink_of(leg, body)
  leg.is_rigid = is_rigid(leg, pixels)
  if leg.is_rigid then
    leg.is_lifted, leg.joints, leg.name = true, leg.limb.joints, leg.limb.joints[1]
  elseif leg.is_stiff then
    leg.is_lifted = leg.is_lifted and not is_bulky(leg, pixels) and treads_on_other(leg, body)
  elseif leg.limb.is_stub or pixels > DRAPED * 2 * leg.radius * leg.length then
    -- it would take a piece of the hem with it
    leg.is_lifted = leg.is_lifted and treads_on_other(leg, body)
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
  for index, member in ipairs(members) do
    local pixels = trial.parts[index].pixels
    if member.limb then
      member.is_stiff = #member.limb.joints < 3 or member.length < FEWEST_PIXELS * (pixel_size or 0)
    end
    if member.kind == "leg" then
      settle_leg(member, body, pixels, trial.box[4] - trial.box[2])
    elseif member.kind == "arm" then
      settle_arm(member, body, trial.parts[index], pixel_size ~= nil)
    end
  end
end

return freedom
