-- Points a figure's arms where the actor's point.
local angles = require "pipelines.rig.motion.angles"
local ground = require "pipelines.rig.motion.ground"
local lens = require "pipelines.rig.motion.lens"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local series = require "pipelines.rig.motion.series"
local shapes = require "pipelines.rig.moves.shapes"

local DOWN, SQUARE = 90, 90
local READY = 20 -- degrees out from the trunk, to which an arm that is seen end on sags
local SPREAD = { front = 22, three_quarter = 10, side = 0 } -- the most that a hanging arm stands off
local ELBOW = { rigid = 150, mesh = 125, joined = 110 } -- the most degrees of each joint
local WRIST = { rigid = 30, mesh = 15, joined = 15 }
local SHOULDER, CROWDED = 100, 30 -- of an arm that is of one sheet with the trunk, or one of several
local OUTWARDS = 5 -- degrees of yaw
local SUREST = 150 -- degrees of a joint, up to which it is plain which way it has turned
local MIDDLE = 45 -- degrees up from hanging: the middle of what a shoulder can do
local RETURN = 0.045 -- seconds, over which an arm that cannot go round comes back instead
local EASING = 0.025 -- seconds, over which an elbow comes to its stop

---From the side, each arm has a lens of its own, which by choice shows outwards as forwards.
local function lens_for(figure, performance, arm)
  local is_side = figure.view == "side"
  local is_near = (arm.side == "right") == (figure.forward > 0)
  return lens.best(figure, performance, function(moment)
    local own, other = moment[arm.side], moment[arm.side == "left" and "right" or "left"]
    local directions = { own.upper_arm, own.forearm }
    return is_side and directions or lists.append(directions, { other.upper_arm, other.forearm })
  end, is_side and (is_near and OUTWARDS or -OUTWARDS) or 0)
end

---How far an arm must stand off a broad body, judging by how it was drawn.
local function spread_of(figure, arm)
  local drawn = matrix.angle(arm.tip[1] - arm.root[1], arm.tip[2] - arm.root[2])
  local outwards = arm.outward * matrix.shortest(DOWN - drawn)
  return -arm.outward * shapes.clamp(outwards, 0, SPREAD[figure.view])
end

---Of several arms on one side, each keeps its place among the others.
---@return number angle from which its turns count
---@return number? most degrees that it may turn
local function shoulder_of(figure, arm)
  local others = lists.filter(figure.arms, function(other)
    return other.side == arm.side
  end)
  local fan = lists.mean(others, function(other)
    return matrix.shortest(other.angles[1] - arm.angles[1])
  end)
  return arm.angles[1] + fan, arm.build == "joined" and (#others > 1 and CROWDED or SHOULDER) or nil
end

---From the side, an elbow that would bend backwards is straight instead, and the arm then points
---between its two parts.
---@return number[] bends
---@return number[] shifts of the upper arm
local function elbows(figure, arm, uppers, lowers, rate)
  local most, bends, shifts = ELBOW[arm.build], {}, {}
  for sample, upper in ipairs(uppers) do
    local bend = matrix.shortest(lowers[sample] - upper)
    local allowed = angles.eased(bend, SUREST)
    if figure.view == "side" and bend * figure.forward > 0 then -- or it is folded past shut
      allowed = -figure.forward * 2 * math.max(math.abs(bend) - SQUARE, 0)
    elseif figure.view == "side" then
      allowed = bend
    end
    bends[sample] = arm.lower and angles.limited(allowed, most) or 0
    shifts[sample] = math.deg(math.sin(math.rad(bend - bends[sample]))) / 2
  end
  return series.blur(bends, EASING * rate), series.blur(shifts, EASING * rate)
end

---The way in which an arm is most easily raised: 1 for the picture's right.
local function way_up(figure, arm)
  return figure.view == "side" and figure.forward or arm.outward
end

---Only an arm that is free of the trunk can go all the way round. Any other comes back instead.
---@param uppers number[] angles on the trunk
---@return number[] turns from how it was drawn
---@return number[] lost degrees that it falls short by
local function raises_of(figure, arm, uppers, rate)
  local spread, drawn, most = spread_of(figure, arm), shoulder_of(figure, arm)
  local middle, is_free = DOWN - MIDDLE * way_up(figure, arm), not most and arm.give == 1
  local raises = lists.map(uppers, function(upper)
    upper = upper + spread * angles.uprightness(upper - DOWN)
    local swung = is_free and matrix.shortest(upper - middle)
      or angles.eased(upper - middle, SUREST)
    return swung - matrix.shortest(drawn - middle)
  end)
  raises = is_free and series.unwrap(raises) or series.blur(raises, RETURN * rate)
  local allowed = lists.map(raises, function(raise)
    return most and angles.limited(raise, most) or raise
  end)
  return allowed, series.add(raises, allowed, -1)
end

---Turns the arm out of the ground at each of its joints in turn.
local function clear_ground(puppet, figure, performance, arm)
  for place, link in ipairs(arm.links) do
    local floor = math.max(figure.ground, (ground.lowest(link.art)))
    local prop = { art = { [link.bone] = link.art }, bone = link.bone, joint = link.joint }
    prop.floor, prop.most = floor, SQUARE * arm.give
    for sample, lift in ipairs(ground.lifts(puppet, prop, performance)) do
      for below = place, #arm.links do
        local turns = puppet.strings[arm.links[below].bone].turns
        turns[sample] = turns[sample] + lift
      end
    end
  end
end

---@param puppet motion.Puppet
local function drive(puppet, figure, performance, arm, through)
  local function angles_of(part, usual)
    return lens.angles(performance, through, function(moment)
      return moment[arm.side][part]
    end, usual)
  end
  local carried = series.make(#performance.moments, function(sample)
    return select(3, puppet:place(arm.upper, sample, arm.root))
  end)
  local ready = DOWN - READY * way_up(figure, arm)
  local uppers = angles_of("upper_arm", series.add(carried, series.constant(#carried, ready)))
  local lowers = angles_of("forearm", uppers)
  local hands = angles_of("hand", lowers)
  local bends, shifts = elbows(figure, arm, uppers, lowers, performance.rate)
  local drawn_bend = matrix.shortest(arm.angles[2] - arm.angles[1])
  local upper, lower, last = { turns = {} }, { turns = {} }, { turns = {} }
  local on_trunk = series.add(series.add(uppers, shifts), carried, -1)
  local raises, lost = raises_of(figure, arm, on_trunk, performance.rate)
  for sample, raise in ipairs(raises) do
    local room = math.max(ELBOW[arm.build] - math.abs(bends[sample]), 1)
    local bend = bends[sample] + (figure.view == "side" and 0 or angles.limited(lost[sample], room))
    local wrist = angles.eased(hands[sample] - lowers[sample], WRIST[arm.build])
    upper.turns[sample] = carried[sample] + arm.give * raise
    lower.turns[sample] = upper.turns[sample] + arm.give * (bend - drawn_bend)
    last.turns[sample] = lower.turns[sample] + arm.give * wrist
  end
  puppet:hold(arm, { upper = upper, lower = lower, last = last })
  clear_ground(puppet, figure, performance, arm)
end

---An arm that the actor lacks stays as it was drawn.
---@param puppet motion.Puppet whose trunk is held
---@param figure motion.Figure
---@param performance motion.Performance
return function(puppet, figure, performance)
  for _, arm in ipairs(figure.arms) do
    if performance.moments[1][arm.side].upper_arm then
      drive(puppet, figure, performance, arm, lens_for(figure, performance, arm))
    end
  end
end
