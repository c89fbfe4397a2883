-- Fits a mesh to Godot's skinning. There a vertex has one place, in a bind pose, and at most four
-- weights, which add up to 1. In a pack each weight has its own place in its bone, so a bind pose in
-- which those places meet must be found, and there may be none.
local matrix = require "pipelines.pack.matrix"

local skinning = {}

---How far, in pixels, a vertex that Godot skins may be from where the runtime puts it.
local TOLERANCE = 0.25

local MOST_WEIGHTS = 4
local SUM_TOLERANCE = 2e-4
local STIFFNESS = 0.1 -- in square pixels: points that spread less do not stretch a bone's fit

---@class godot.Pull
---@field vertex integer
---@field x number in the bone
---@field y number
---@field share number

---@class godot.Binding
---@field bones string[]
---@field pulls table<string, godot.Pull[]> by bone
---@field pose table<string, number[]> each bone's matrix, in the bind pose
---@field points number[][] each vertex, in the bind pose
---@field is_at_rest boolean whether the bind pose is the skeleton's own
---@field fault? string why Godot cannot be left to skin it

---@return string? fault
local function weight_fault(vertex)
  local sum, count, seen = 0, 0, {}
  for _, weight in ipairs(vertex.weights) do
    if weight.weight < 0 or seen[weight.bone] then
      return "a vertex has a negative weight, or two on one bone"
    elseif weight.weight > 0 then
      sum, count, seen[weight.bone] = sum + weight.weight, count + 1, true
    end
  end
  if count > MOST_WEIGHTS then
    return "a vertex has more than four weights"
  elseif math.abs(sum - 1) > SUM_TOLERANCE then
    return "a vertex's weights do not add up to 1"
  end
end

local function gather(vertices)
  local binding = { bones = {}, pulls = {} }
  for index, vertex in ipairs(vertices) do
    binding.fault = binding.fault or weight_fault(vertex)
    for _, weight in ipairs(vertex.weights) do
      if weight.weight > 0 then
        if not binding.pulls[weight.bone] then
          binding.pulls[weight.bone] = {}
          table.insert(binding.bones, weight.bone)
        end
        local pull = { vertex = index, x = weight.x, y = weight.y, share = weight.weight }
        table.insert(binding.pulls[weight.bone], pull)
      end
    end
  end
  return binding
end

local function points_in(binding, pose)
  local points, sums = {}, {}
  for _, bone in ipairs(binding.bones) do
    for _, pull in ipairs(binding.pulls[bone]) do
      local x, y = matrix.apply(pose[bone], pull.x, pull.y)
      local point, sum = points[pull.vertex] or { x, y }, (sums[pull.vertex] or 0) + pull.share
      local share = pull.share / sum
      points[pull.vertex] = { point[1] + (x - point[1]) * share, point[2] + (y - point[2]) * share }
      sums[pull.vertex] = sum
    end
  end
  return points
end

---The most that a vertex can stray, however its bones turn. A bone that is small at rest may grow,
---so a miss counts at no less than its size in the bone.
local function worst_miss(binding, pose, rest)
  local points, misses, worst = points_in(binding, pose), {}, 0
  for _, bone in ipairs(binding.bones) do
    local to_bone = matrix.invert(pose[bone])
    if not to_bone then
      return math.huge
    end
    for _, pull in ipairs(binding.pulls[bone]) do
      local x, y = matrix.apply(to_bone, unpack(points[pull.vertex]))
      x, y = x - pull.x, y - pull.y
      local across, down = matrix.turn(rest[bone], x, y)
      local miss = math.sqrt(math.max(x * x + y * y, across * across + down * down))
      misses[pull.vertex] = (misses[pull.vertex] or 0) + miss * pull.share
      worst = math.max(worst, misses[pull.vertex])
    end
  end
  return worst
end

---The matrix that best takes some points onto others, by least squares. In a direction along which
---they do not spread, it only turns.
---@param matches number[][] each x and y, and then those of its goal
local function best_fit(matches)
  local mean, spread, moved =
    { 0, 0, 0, 0 }, { STIFFNESS, 0, 0, STIFFNESS, 0, 0 }, { 0, 0, 0, 0, 0, 0 }
  for _, match in ipairs(matches) do
    for index, number in ipairs(match) do
      mean[index] = mean[index] + number / #matches
    end
  end
  for _, match in ipairs(matches) do
    local x, y = match[1] - mean[1], match[2] - mean[2]
    local u, v = match[3] - mean[3], match[4] - mean[4]
    for cell, products in ipairs {
      { x * x, u * x },
      { x * y, u * y },
      { x * y, v * x },
      { y * y, v * y },
    } do
      spread[cell], moved[cell] = spread[cell] + products[1], moved[cell] + products[2]
    end
  end
  local turn = matrix.of { rotation = matrix.angle(moved[1] + moved[4], moved[3] - moved[2]) }
  for cell, number in ipairs(turn) do
    moved[cell] = moved[cell] + STIFFNESS * number
  end
  local fit = matrix.multiply(moved, matrix.invert(spread))
  local x, y = matrix.turn(fit, mean[1], mean[2])
  fit[5], fit[6] = mean[3] - x, mean[4] - y
  return fit
end

local function matches_of(pulls, place, points)
  local matches = {}
  for _, pull in ipairs(pulls) do
    if points[pull.vertex] then
      local x, y = matrix.apply(place, pull.x, pull.y)
      table.insert(matches, { x, y, unpack(points[pull.vertex]) })
    end
  end
  return matches
end

---The pose in which the mesh was bound. Bone by bone, each is fitted to the vertices that those
---before it have placed, beginning with the one that shares most with them.
local function find_pose(binding, rest)
  local pose, points = {}, {}
  for _ = 1, #binding.bones do
    local chosen, most
    for _, bone in ipairs(binding.bones) do
      local matches = not pose[bone] and matches_of(binding.pulls[bone], rest[bone], points)
      if matches and (not most or #matches > #most) then
        chosen, most = bone, matches
      end
    end
    pose[chosen] = matrix.multiply(best_fit(most), rest[chosen])
    for _, pull in ipairs(binding.pulls[chosen]) do
      points[pull.vertex] = points[pull.vertex] or { matrix.apply(pose[chosen], pull.x, pull.y) }
    end
  end
  return pose
end

---@param vertices pack.Vertex[] whose weights all name their bones
---@param rest table<string, number[]> the skeleton's own bind pose
---@return godot.Binding
function skinning.bind(vertices, rest)
  local binding = gather(vertices)
  binding.pose, binding.is_at_rest = rest, true
  if not binding.fault and worst_miss(binding, rest, rest) > TOLERANCE then
    local pose = find_pose(binding, rest)
    if worst_miss(binding, pose, rest) <= TOLERANCE then
      binding.pose, binding.is_at_rest = pose, false
    else
      binding.fault = "its weights agree on no bind pose"
    end
  end
  binding.points = points_in(binding, binding.pose)
  return binding
end

return skinning
