-- Finds a biped's arms: as branches of the skeleton where they stand free, and else by their edges.
local covered = require "pipelines.cut.find.covered"
local held = require "pipelines.cut.find.held"
local limbs = require "pipelines.cut.find.limbs"
local line = require "pipelines.cut.find.line"

local arms = {}

-- As shares of the stature. An arm that is less than whole may be only an elbow that sticks out.
local SHORTEST_FREE_ARM, WHOLE_ARM = 0.24, 0.36

local STUBBY, ELBOW = 1.8, 4 -- the slenderness of a fist, and the most that a folded arm has
local HIDDEN_GRIP = 0.8 -- half-widths of an arm, from where it comes out
local TAIL_LEVEL, TAIL_LEVEL_BEHIND = 0.9, 0.65 -- lower than this, a branch is no arm
local MIRROR, CLOSE_MIRROR = 0.7, 0.45 -- how far two arms may differ

local function mirror_error(first, second, torso)
  local rows = math.abs(first.free[1].y - second.free[1].y) / torso.stature
  return 3 * rows
    + math.abs(math.log(first.length / second.length))
    + math.abs(math.log(first.radius / second.radius)) / 2
end

local function twin_of(branch, candidates, torso)
  local twin, score = line.best(candidates, function(other)
    if torso:side_of(other) ~= torso:side_of(branch) then
      return -mirror_error(branch, other, torso)
    end
  end)
  return score > -MIRROR and twin or nil
end

---An arm that leaves the trunk low down and hangs is only the end of one that lies against it.
local function is_free(branch, twin, torso)
  local level, length = torso:level_of(branch.free[1]), branch.length / torso.stature
  if not twin and torso:is_cloth(branch) then
    return false
  elseif twin and not limbs.hangs(branch) then
    return length > SHORTEST_FREE_ARM / 2 and branch.slenderness > 1.25 * limbs.SLENDER
  end
  return length > SHORTEST_FREE_ARM and level < (limbs.hangs(branch) and 0.7 or 0.55)
end

---An arm that closely mirrors another holds nothing, however long it is.
local function free_arm(shape, branch, twin, torso)
  local points, side = limbs.rooted(branch, torso.chest.y, branch.length), torso:side_of(branch)
  while #points > #branch.free and (points[1].x - torso.chest.x) * side < 0 do
    table.remove(points, 1) -- a shoulder is on its own side of the spine
  end
  if twin and mirror_error(branch, twin, torso) < CLOSE_MIRROR then
    local fit = limbs.along(points, branch, 0.9)
    fit.is_mirrored = limbs.hangs(branch) == limbs.hangs(twin)
    return fit
  end
  return held.arm_along(shape, points, branch, torso)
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
    if torso:bears(branch, limbs.SLENDER) then
      table.insert(candidates, branch)
    end
  end
  for _, branch in ipairs(candidates) do
    local twin, on_side = twin_of(branch, candidates, torso), found[torso:side_of(branch)]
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

---A branch from the side of the torso, above where a tail would be.
local function forearm_of(sought, torso)
  local is_behind = sought.depth == "near"
  for _, branch in ipairs(sought.branches) do
    local is_high = torso:level_of(branch.free[1]) < (is_behind and TAIL_LEVEL_BEHIND or TAIL_LEVEL)
      and branch.tip.y < torso.hips.y + 0.25 * torso.stature
    local is_limb = branch.length > SHORTEST_FREE_ARM / 2 * torso.stature
      and torso:bears(branch, STUBBY)
      and not (is_behind and torso:is_cloth(branch))
    if is_high and is_limb and torso:side_of(branch) == sought.side then
      return branch
    end
  end
  return nil
end

---Only its end stands free, and no edges show the rest: it is taken to go straight to the shoulder.
---One that holds a thing must be lifted, so it is kept short, or it would take a strip of the body.
local function arm_from_forearm(shape, branch, side, torso)
  local chest = torso.chest
  local shoulder = { x = chest.x + side * math.max(chest.radius - branch.radius, 0), y = chest.y }
  local fit = held.arm_along(shape, line.from(shoulder, branch.free), branch, torso)
  fit.confidence, fit.doubt = 0.45, "only the end of the arm stands free of the body"
  fit.is_rootless = true
  local entry, wrist = branch.free[1], fit.points[3]
  local most = HIDDEN_GRIP * fit.radius + line.distance(entry, wrist)
  if fit.held and line.distance(shoulder, wrist) > most then
    shoulder = line.towards(wrist, shoulder, most)
    fit.points[1], fit.points[2] = shoulder, line.between(shoulder, wrist, 0.5)
  end
  return fit
end

local function hidden_arm(shape, torso, sought)
  local branches, side = sought.branches, sought.side
  local fit, forearm = covered.arm(shape, torso, sought), forearm_of(sought, torso)
  local is_plain = fit and fit.confidence > 0.6
  local is_borne_out = fit and forearm and sought.depth ~= "far" and limbs.passes(fit, forearm)
  if forearm and not is_plain and not is_borne_out then
    remove(branches, forearm)
    return arm_from_forearm(shape, forearm, side, torso)
  elseif fit then
    held.take_up(shape, fit, branches, torso)
  end
  return fit
end

local function may_be_elbow(shape, fit, torso)
  local is_short = line.length(fit.points) < WHOLE_ARM * torso.stature
  return not fit.held and (is_short or shape:is_in_loop(fit.branch.tip))
end

---Whether an arm has its elbow at the end of a stub, and goes on.
local function is_bent_through(fit, stub)
  local tip = stub.points[4]
  local apart = line.distance(fit.points[2], tip)
  local is_at_elbow = apart < line.length(stub.points) / 2
    and apart < 0.8 * line.distance(fit.points[4], tip)
  return is_at_elbow and fit.confidence > 0.45
end

---Adds an arm to each side that has none, or only a stub, if edges show one.
---@param shape cut.Shape
---@param torso cut.Torso
---@param branches cut.Branch[] loses those that are held
---@param found table<integer, cut.Fit[]>
---@param turn integer 1 if the figure faces right, -1 left, and 0 the front
function arms.add_hidden(shape, torso, branches, found, turn)
  local near = turn == 0 and -1 or -turn
  for _, side in ipairs { near, -near } do
    local sought =
      { side = side, depth = "level", branches = branches, other_arm = found[-side][1] }
    if turn ~= 0 then
      sought.depth = side == near and "near" or "far"
    end
    local stub = found[side][1]
    if not stub then
      found[side][1] = hidden_arm(shape, torso, sought)
    elseif #found[side] == 1 and may_be_elbow(shape, stub, torso) then
      local whole = covered.arm(shape, torso, sought)
      found[side][1] = whole and is_bent_through(whole, stub) and whole or stub
      if not stub.is_mirrored and stub.branch.slenderness < ELBOW then
        stub.confidence, stub.doubt = 0.4, "what stands out of the body may be only an elbow"
      end
    end
    for _, fit in ipairs(found[side]) do
      held.add_far_end(shape, fit)
    end
  end
end

return arms
