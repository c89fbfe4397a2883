-- Shortens a leg to what shows of it. Proportions put the hips of a squat figure, or of one in a
-- robe, far up in its bulk, and a leg from there would carry off a belly, a hem or a sword.
local decisions = require "pipelines.art.decisions"
local limbs = require "pipelines.cut.find.limbs"
local line = require "pipelines.cut.find.line"
local lists = require "pipelines.base.lists"

local stubs = {}

local WIDEST = 0.8 -- of its length: where the figure is wider, it is no leg, nor a pair of them
local RUN = 4 -- pixels of the sketch, for which a leg must stay narrow
local ABOVE_FOOT = 0.7 -- of its length; below that it may widen again
local LEEWAY = 1.2 -- times the length that it should have
local SHORTEST = 0.06 -- of the figure's height

-- What is hidden, as a share of what shows: little for a stub, and much for a shin under a skirt.
local HIDDEN = { least = 0.3, most = 1.3 }
local POLE = 2.5 -- times thinner than the other leg
local PEG = 0.12 -- of the figure's height: all that is moved of legs that may be none
local TRAIN = 1.3 -- times the length of its leg
local OFF_LEG, MOST_TIES = 2.5, 4 -- the former in half-widths
local STUB, SHIN = 3, 7 -- lengths, in half-widths

---@return cut.Point[] points down a leg to its sole, each with half the figure's width there
local function cross_sections(shape, fit)
  local hip, knee, ankle, toe = unpack(fit.points)
  local corners, points = { hip, knee, ankle, { x = ankle.x, y = math.max(toe.y, ankle.y) } }, {}
  for index = 2, #corners do
    local from, to = corners[index - 1], corners[index]
    local beyond = line.between(from, to, 2)
    for _, point in ipairs(line.from(from, { to })) do
      local left, right = shape:row(point)
      local width = math.min(shape:width_across(point, beyond), right - left + 1)
      table.insert(points, { x = point.x, y = point.y, radius = width / 2 })
    end
  end
  return points
end

---@return cut.Point[] points from where the figure narrows to a leg; none if it never does
local function narrow_part(points, widest)
  local first = 1
  for index, point in ipairs(points) do
    local shin = index > ABOVE_FOOT * #points and RUN or ABOVE_FOOT / 2 * #points
    local is_foot = index - first >= shin
    if 2 * point.radius > widest and not is_foot then
      first = index + 1
    end
  end
  return #points - first >= RUN and line.slice(points, first) or {}
end

---@param fit cut.Fit
local function survey(shape, fit)
  local leg = { fit = fit, points = cross_sections(shape, fit) }
  leg.length = line.length(leg.points)
  local narrow = narrow_part(leg.points, WIDEST * leg.length)
  leg.is_seen = narrow[1] ~= nil
  leg.radius = leg.is_seen and math.min(line.radius(narrow), 1.5 * fit.radius) or fit.radius
  leg.shown = math.max(line.length(narrow), SHORTEST * shape.height)
  local slender = decisions.ramp(leg.shown / leg.radius, STUB, SHIN)
  leg.most = leg.shown * (1 + HIDDEN.least + slender * (HIDDEN.most - HIDDEN.least))
  return leg
end

local function cut_down(leg, length)
  local fit, shown = leg.fit, math.min(leg.shown, length)
  local _, entry = line.along(leg.points, leg.length - shown)
  ---@type cut.Point[], cut.Point
  local lower, toe = line.slice(leg.points, entry), fit.points[4]
  local hip = { x = lower[1].x, y = lower[1].y - (length - shown) }
  fit.points, fit.radius = limbs.joints(line.from(hip, lower)), math.min(leg.radius, length / 2)
  fit.points[4], fit.is_stub = toe, true
  if not leg.is_seen then
    fit.confidence, fit.doubt = 0.4, "nothing but the foot shows"
  end
end

---A foot that is longer than its leg is the train of a cloak.
local function cut_off_train(fit)
  local hip, _, ankle, toe = unpack(fit.points)
  if line.distance(ankle, toe) > TRAIN * math.max(line.distance(hip, ankle), 3 * fit.radius) then
    fit.points[4], fit.train = line.towards(ankle, toe, fit.radius), toe
  end
end

---Two legs are about as long as each other, so each is evidence for both.
---@param shape cut.Shape
---@param fits cut.Fit[] a pair, changed in place
function stubs.shorten(shape, fits)
  local pair = { survey(shape, fits[1]), survey(shape, fits[2]) }
  local usual = 0
  for _, leg in ipairs(pair) do
    usual = usual + math.min(leg.most, leg.length) / #pair
  end
  local is_pole = math.abs(math.log(pair[1].radius / pair[2].radius)) > math.log(POLE)
  if is_pole then
    usual = math.min(usual, PEG * shape.height)
  end
  local is_short = is_pole
    or pair[1].length > LEEWAY * pair[1].most
    or pair[2].length > LEEWAY * pair[2].most
  for _, leg in ipairs(is_short and pair or {}) do
    local length = math.min(usual, LEEWAY * leg.most)
    if length < leg.length then
      cut_down(leg, length)
    end
  end
  for _, fit in ipairs(fits) do
    if is_pole then
      fit.confidence, fit.doubt = 0.3, "one leg is far thinner, and may be a staff beside a robe"
    end
    cut_off_train(fit)
  end
end

local function distance_to(points, tip)
  local least = math.huge
  for index = 2, #points do
    local nearest = line.nearest(line.from(points[index - 1], { points[index] }), tip)
    least = math.min(least, line.distance(nearest, tip))
  end
  return least
end

---@return number distance to the nearest bone that is no leg's
local function distance_to_others(fitted, tip)
  local least = distance_to({ fitted.hips, fitted.neck, fitted.crown }, tip)
  for _, trail in ipairs(fitted.trails) do
    least = math.min(least, distance_to(trail.points, tip))
  end
  for _, arm in ipairs(lists.append(lists.append({}, fitted.arms.left), fitted.arms.right)) do
    least = math.min(least, distance_to(arm.points, tip))
    for _, far_end in ipairs(arm.held or {}) do
      least = math.min(least, distance_to({ arm.points[4], far_end }, tip))
    end
  end
  for _, tie in ipairs(fitted.ties) do
    least = math.min(least, distance_to({ fitted.hips, tie }, tip))
  end
  return least
end

---Finds the ends of a hem, a shield or a hand that lie nearer to a leg than to any other bone.
---@param shape cut.Shape
---@param fitted cut.Fitted gains its `ties`
function stubs.add_ties(shape, fitted)
  local pair = { fitted.legs.left[1], fitted.legs.right[1] }
  fitted.ties = { pair[1].train or pair[2].train }
  for _, tip in ipairs(shape.tips) do
    local leg, nearness = line.best(pair, function(leg)
      return -distance_to(leg.points, tip)
    end)
    local is_off_leg = -nearness > OFF_LEG * leg.radius and tip.y < leg.points[3].y - leg.radius
    if is_off_leg and #fitted.ties < MOST_TIES and -nearness < distance_to_others(fitted, tip) then
      table.insert(fitted.ties, tip)
    end
  end
end

return stubs
