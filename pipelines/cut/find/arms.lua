-- Finds a biped's arms: as branches of the skeleton where they stand free, and by lines and colour
-- edges where they lie against the body or over it.
local limbs = require "pipelines.cut.find.limbs"
local line = require "pipelines.cut.find.line"
local rm = require "rigmill"

local arms = {}

---@class cut.Torso
---@field trunk cut.Node[] from the head to the hips
---@field head cut.Node
---@field neck cut.Point
---@field hips cut.Point
---@field chest cut.Node level with the shoulders
---@field stature number from the neck to the ground
---@field legs cut.Fit[]

-- As shares of the stature.
local USUAL_ARM, LONGEST_ARM, SHORTEST_FREE_ARM, SHORTEST_HELD = 0.52, 0.78, 0.24, 0.2
local BONES, RADII = { 0.17, 0.205, 0.245 }, { 0.028, 0.04, 0.055, 0.072, 0.092, 0.12 }

local SLENDER = 2.2
local SEEN, PLAIN = 0.45, 1.0 -- scores of an arm that was found by its edges

local function side_of(branch, torso)
  local middle = line.along(branch.free, branch.length / 3)
  return middle.x < branch.path[1].x + (torso.chest.x - branch.path[1].x) / 2 and -1 or 1
end

---From 0 at the neck to 1 at the hips.
local function level_of(point, torso)
  return (point.y - torso.neck.y) / math.max(torso.hips.y - torso.neck.y, 1)
end

local function is_from_torso(branch, torso)
  local entry = branch.free[1]
  local is_from_head = entry.y < torso.neck.y and branch.path[1].y < torso.neck.y
  return not is_from_head and branch.slenderness >= SLENDER and level_of(entry, torso) < 1.1
end

local function mirror_error(first, second, torso)
  local rows = math.abs(first.free[1].y - second.free[1].y) / torso.stature
  return 3 * rows
    + math.abs(math.log(first.length / second.length))
    + math.abs(math.log(first.radius / second.radius)) / 2
end

local function twin_of(branch, candidates, torso)
  local twin, score = line.best(candidates, function(other)
    if side_of(other, torso) ~= side_of(branch, torso) then
      return -mirror_error(branch, other, torso)
    end
  end)
  return score > -0.7 and twin or nil
end

---An arm that leaves the trunk low down and hangs is only the end of one that lies against it.
local function is_free(branch, twin, torso)
  local entry, further = branch.free[1], line.along(branch.free, branch.length / 2)
  local hangs = further.y - entry.y > math.abs(further.x - entry.x)
  local level, length = level_of(entry, torso), branch.length / torso.stature
  if twin and not hangs then
    return length > SHORTEST_FREE_ARM / 2 and branch.slenderness > 1.25 * SLENDER
  end
  return length > SHORTEST_FREE_ARM and level < (hangs and 0.7 or 0.55)
end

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

---Where a hand ends and what it holds begins: at a fork, or else at an arm's usual length.
local function grip_of(shape, points, branch, twin, torso)
  local length = line.length(points)
  local twigs, fork = twigs_of(shape, branch.free, SHORTEST_HELD * torso.stature)
  local is_long = length > LONGEST_ARM * torso.stature and not twin
  if fork and not twin then
    local _, index = line.nearest(points, branch.free[fork])
    local reach = line.length(line.slice(points, 1, index)) / torso.stature
    if reach > SHORTEST_FREE_ARM and reach < LONGEST_ARM then
      return index, { branch.tip, twigs[1] }
    end
  end
  if is_long then
    return select(2, line.along(points, USUAL_ARM * torso.stature)), { branch.tip }
  end
  return #points, nil
end

local function free_arm(shape, branch, twin, torso)
  local points = limbs.rooted(branch, torso.chest.y, branch.length)
  local grip, held = grip_of(shape, points, branch, twin, torso)
  local DOUBT = "it is not plain where the hand ends and what it holds begins"
  local fit = limbs.along(line.slice(points, 1, grip), branch, held and 0.6 or 0.9, DOUBT)
  fit.held = held
  return fit
end

local function disc(point, radius, score)
  return { x = point.x, y = point.y, radius = math.max(radius, 1), score = score }
end

local function shoulders(torso, side, innermost)
  local starts, chest = {}, torso.chest
  for _, share in ipairs(RADII) do
    local radius = share * torso.stature
    local outermost = math.max(chest.radius - radius, 0)
    local oddness = math.abs(math.log(radius / math.max(0.33 * chest.radius, 0.04 * torso.stature)))
    for _, out in ipairs { 1.15, 0.85, 0.5, 0.1 } do
      for _, drop in ipairs(out >= innermost and { 0.8, 1.8 } or {}) do
        local at = {
          x = chest.x + side * out * outermost,
          y = torso.neck.y + drop * radius + 0.03 * torso.stature,
        }
        table.insert(starts, disc(at, radius, 0.1 * math.min(out, 1) - 0.15 * oddness))
      end
    end
  end
  return starts
end

local function add_limb_discs(discs, fit, first, score)
  for index = first, #fit.points - 1 do
    for step = 0, 3 do
      local at = line.between(fit.points[index], fit.points[index + 1], step / 4)
      table.insert(discs, disc(at, 1.5 * fit.radius, score))
    end
  end
end

local function search_for(torso, side, innermost, branches, other_arm)
  local search = { starts = shoulders(torso, side, innermost), lengths = {}, ends = {} }
  search.lift_cost, search.bend_cost = 0.5, 0.6
  for index, share in ipairs(BONES) do
    search.lengths[index] = share * torso.stature
  end
  search.avoid = { disc(torso.head, 1.2 * torso.head.radius, 2) }
  for _, leg in ipairs(torso.legs) do
    add_limb_discs(search.avoid, leg, 1, 0.5)
  end
  if other_arm then
    add_limb_discs(search.avoid, other_arm, 1, 1.5)
  end
  for _, branch in ipairs(branches) do
    if side_of(branch, torso) == side and level_of(branch.tip, torso) > 0 then
      local fist =
        line.along(branch.free, math.min(branch.length - branch.radius, 0.3 * torso.stature))
      local score = 0.3 * math.min(branch.slenderness / SLENDER, 1.3)
      table.insert(search.ends, disc(fist, 0.12 * torso.stature, score))
    end
  end
  return search
end

local function arm_by_edges(shape, search)
  local found = rm.figure.limb(shape.image, search)
  if not found or found.score < SEEN then
    return nil
  end
  local elbow, fist, radius = found[2], found[3], found.radius
  local wrist = line.towards(fist, elbow, math.min(radius, line.distance(fist, elbow) / 3))
  return {
    points = {
      found[1],
      line.towards(elbow, found[1], radius / 3),
      wrist,
      line.towards(fist, elbow, -radius),
    },
    radius = radius,
    confidence = line.clamp(0.25 + 0.5 * (found.score - SEEN) / (PLAIN - SEEN), 0, 0.8),
    doubt = "the arm lies against the body, and its edges are faint",
    over_body = true,
  }
end

---A long branch that starts at a hand is in that hand.
local function take_up_held(fit, branches, torso)
  local hand = fit.points[4]
  for index, branch in ipairs(branches) do
    local nearest = line.nearest(branch.path, hand)
    local is_long = line.distance(branch.tip, hand) > SHORTEST_HELD * torso.stature + fit.radius
    if
      is_long
      and line.distance(nearest, hand) < 2.5 * fit.radius
      and branch.slenderness > SLENDER
    then
      fit.held, fit.branch = { branch.tip }, table.remove(branches, index)
      return
    end
  end
end

local function remove(list, item)
  for index = #list, 1, -1 do
    if list[index] == item then
      table.remove(list, index)
    end
  end
end

---@param shape cut.Shape
---@param torso cut.Torso
---@param branches cut.Branch[] the longest first; loses those that are arms
---@return table<integer, cut.Fit[]> by side of the picture, -1 or 1, from the top
function arms.free(shape, torso, branches)
  local candidates, found = {}, { [-1] = {}, [1] = {} }
  for _, branch in ipairs(branches) do
    if is_from_torso(branch, torso) then
      table.insert(candidates, branch)
    end
  end
  for _, branch in ipairs(candidates) do
    local twin, on_side = twin_of(branch, candidates, torso), found[side_of(branch, torso)]
    local is_another = twin and on_side[1] and branch.length > 0.45 * on_side[1].branch.length
    if is_free(branch, twin, torso) and (#on_side == 0 or is_another) then
      table.insert(on_side, free_arm(shape, branch, twin, torso))
      remove(branches, branch)
    end
  end
  for side = -1, 1, 2 do
    table.sort(found[side], function(first, second)
      return first.points[1].y < second.points[1].y
    end)
  end
  return found
end

---Adds an arm to each side that has none, if edges show one.
---@param shape cut.Shape
---@param torso cut.Torso
---@param branches cut.Branch[] loses those that are held
---@param found table<integer, cut.Fit[]>
---@param turn integer 1 if the figure faces right, -1 left, and 0 the front
function arms.add_hidden(shape, torso, branches, found, turn)
  local near = turn == 0 and -1 or -turn
  for _, side in ipairs { near, -near } do
    local innermost = turn ~= 0 and side == near and 0 or 0.8
    local search = search_for(torso, side, innermost, branches, found[-side][1])
    local fit = #found[side] == 0 and arm_by_edges(shape, search)
    if fit then
      fit.over_body = turn == 0 or side == near
      take_up_held(fit, branches, torso)
      found[side][1] = fit
    end
  end
end

return arms
