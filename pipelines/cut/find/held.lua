-- Tells an arm from the thing that its hand holds.
local limbs = require "pipelines.cut.find.limbs"
local line = require "pipelines.cut.find.line"
local lists = require "pipelines.base.lists"

local held = {}

-- As shares of the stature. An ape's hanging arm is longer than any that is held out.
local ARM = { shortest = 0.24, usual = 0.48, longest = 0.72, longest_hanging = 1.15 }
local SHORTEST_HELD = 0.2

local FIST = 3 -- half-widths of an arm: what is shorter is only its hand
local FOOT = 2 -- half-widths of a leg, from its ankle
local JOINED = 0.6 -- of the way from a hand to the tip of what it holds, which may be curved

local SHAFT = {
  shortest = 0.18, -- of the figure's height
  width = 3, -- half-widths of its other end
  thin_share = 0.55, -- of its length, that must be no wider
  aside = 4, -- pixels of the sketch by which it may miss the middle of the fist
}

---The tips of the long twigs that leave a path, and the first place where one does.
local function twigs_of(shape, path, least)
  local tips, first = {}, nil
  for _, twig in ipairs(shape:branches(path, {})) do
    local _, index = line.nearest(path, twig.path[1])
    if twig.length > least and index > #path / 5 and index < #path then
      table.insert(tips, twig.tip)
      first = math.min(first or index, index)
    end
  end
  return tips, first
end

---At about an arm's usual length, where the line turns or thickens.
---@return integer index
local function fist_of(points, radius, torso)
  local reach, span = 0, math.ceil(0.08 * torso.stature)
  local _, _, place = line.best(points, function(point, index)
    local before, after = points[math.max(index - span, 1)], points[math.min(index + span, #points)]
    reach = reach + line.distance(points[math.max(index - 1, 1)], point) / torso.stature
    local turn = line.distance(line.between(before, after, 0.5), point) / span
    local bulge = math.min((point.radius or 0) / radius, 2)
    return 1.5 * turn + 0.25 * bulge - 12 * (reach - ARM.usual) ^ 2
  end)
  return place
end

---Where a hand ends and what it holds begins.
---@return integer index, cut.Point[]? tips
local function grip_of(shape, points, branch, torso)
  local twigs, fork = twigs_of(shape, branch.free, SHORTEST_HELD * torso.stature)
  if fork then
    local _, index = line.nearest(points, branch.free[fork])
    local reach = line.length(line.slice(points, 1, index)) / torso.stature
    if reach > ARM.shortest and reach < ARM.longest then
      return index, { branch.tip, twigs[1] }
    end
  end
  local longest = limbs.hangs(branch) and ARM.longest_hanging or ARM.longest
  if line.length(points) > longest * torso.stature then
    local fist = fist_of(points, branch.radius, torso)
    if line.distance(points[fist], branch.tip) > FIST * branch.radius then
      return fist, { branch.tip }
    end
  end
  return #points, nil
end

---The arm along a line that may go on into a sword or a staff.
---@param shape cut.Shape
---@param points cut.Point[]
---@param branch cut.Branch
---@param torso cut.Torso
---@return cut.Fit
function held.arm_along(shape, points, branch, torso)
  local grip, tips = grip_of(shape, points, branch, torso)
  local fit = limbs.along(line.slice(points, 1, grip), branch, tips and 0.6 or 0.9)
  fit.held = tips
  return fit
end

---@return number share of the straight line between two points that is on the figure
local function share_on_figure(shape, from, to)
  local points = line.from(from, { to })
  return #lists.filter(points, function(point)
    return shape:holds(point.x, point.y)
  end) / #points
end

local function is_at_legs(tip, torso)
  for _, leg in ipairs(torso.legs) do
    if line.distance(tip, leg.points[3]) < FOOT * leg.radius then
      return true
    end
  end
  return tip.y > torso.hips.y and math.abs(tip.x - torso.hips.x) < 0.2 * torso.stature
end

---A long branch that starts at a hand is in that hand.
---@param shape cut.Shape
---@param fit cut.Fit
---@param branches cut.Branch[] loses those that are taken up
---@param torso cut.Torso
function held.take_up(shape, fit, branches, torso)
  local hand = fit.points[4]
  for index = #branches, 1, -1 do
    local branch = branches[index]
    local is_long = line.distance(branch.tip, hand) > SHORTEST_HELD * torso.stature + fit.radius
    local is_at_hand = line.distance(line.nearest(branch.free, hand), hand) < 3 * fit.radius
    local is_joined = is_at_hand and share_on_figure(shape, hand, branch.tip) > JOINED
    if
      is_long
      and is_joined
      and not is_at_legs(branch.tip, torso)
      and branch.slenderness > limbs.SLENDER
    then
      fit.held = { table.remove(branches, index).tip, fit.held and fit.held[1] }
    end
  end
end

---How far a thin, straight thing goes from a point. It may start inside a fist.
---@return number
local function shaft_length(shape, from, ahead, radius)
  local last, thin = 0, 0
  for step = 1, math.max(shape.width, shape.height) do
    local point = line.towards(from, ahead, step)
    if not shape:holds(point.x, point.y) then
      break
    elseif shape:width_across(point, from) < SHAFT.width * radius then
      last, thin = step, thin + 1
    end
  end
  return thin > SHAFT.thin_share * last and last or 0
end

---A staff or a spear goes on through the fist. The skeleton loses that end where it touches a foot
---or a hem.
---@param shape cut.Shape
---@param fit cut.Fit changed in place
function held.add_far_end(shape, fit)
  local whole = lists.filter(fit.held or {}, function(tip)
    return not shape:is_in_loop(tip)
  end)
  local tip = fit.held and #fit.held == 1 and fit.held[1] or #whole == 1 and whole[1]
  if not tip then
    return
  end
  local grip, longest = fit.points[4], SHAFT.shortest * shape.height
  local near_side = line.towards(grip, tip, line.distance(grip, tip) / 2)
  local radius = math.min(shape:width_across(near_side, tip) / 2, fit.radius) + 1
  for across = -SHAFT.aside, SHAFT.aside do
    for down = -SHAFT.aside, SHAFT.aside do
      local from = { x = grip.x + across, y = grip.y + down }
      local ahead = line.between(tip, from, 2)
      local length = shaft_length(shape, from, ahead, radius)
      if length > longest then
        longest, fit.held = length, { tip, line.towards(from, ahead, length) }
      end
    end
  end
end

return held
