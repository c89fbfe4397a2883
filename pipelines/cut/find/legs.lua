-- Finds a biped's legs: two branches that reach down and are alike, or one that is both.
local Shape = require "pipelines.cut.find.shape"
local limbs = require "pipelines.cut.find.limbs"
local line = require "pipelines.cut.find.line"

local legs = {}

local HIGHEST_FOOT = 0.45 -- of the figure's height, above the ground
local TOGETHER_SCORE = 0.02 -- what a pair must beat
local LIFT_SHARE = 0.6 -- of what shows of a leg: how far it may go on under a skirt or a belly

local function climb_of(path)
  local lowest, climb = path[1].y, 0
  for _, node in ipairs(path) do
    lowest = math.max(lowest, node.y)
    climb = math.max(climb, lowest - node.y)
  end
  return climb
end

---Lengths count as shares of the figure's height.
local function pair_score(shape, first, second)
  local shared, height = Shape.shared(first, second), shape.height
  local fork, one, other = first[shared], line.slice(first, shared), line.slice(second, shared)
  local lengths = { line.length(one) / height, line.length(other) / height }
  local lifts = { (shape.ground - one[#one].y) / height, (shape.ground - other[#other].y) / height }
  local radii = { line.radius(one, 0.35), line.radius(other, 0.35) }
  local signs = {
    long = 1.5 * math.min(lengths[1], lengths[2], 0.3),
    grounded = -2 * math.min(unpack(lifts)) - 1.1 * math.max(unpack(lifts)),
    alike_in_length = -0.8 * math.abs(lengths[1] - lengths[2]),
    alike_in_width = -0.12 * math.abs(math.log(radii[1] / radii[2])),
    descending = -(climb_of(one) + climb_of(other)) / height,
    forked_low = -1.5 * math.max(0, (shape.ground - fork.y) / height - 0.55),
    under_the_body = -0.5 * math.abs((one[#one].x + other[#other].x) / 2 - fork.x) / height,
  }
  local sum = 0
  for _, value in pairs(signs) do
    sum = sum + value
  end
  return sum
end

---@param shape cut.Shape
---@param head cut.Node
---@return cut.Node[] spine from the head to where the legs part
---@return cut.Node[] toes one if the legs are together
function legs.choose(shape, head)
  local paths, pairings = {}, {}
  for _, tip in ipairs(shape.tips) do
    if shape.ground - tip.y < HIGHEST_FOOT * shape.height then
      local path = Shape.path(head, tip)
      for _, other in ipairs(paths) do
        table.insert(pairings, { other, path })
      end
      table.insert(paths, path)
    end
  end
  local pair, score = line.best(pairings, function(pair)
    return pair_score(shape, pair[1], pair[2])
  end)
  if score > TOGETHER_SCORE then
    local first, second = pair[1], pair[2]
    return line.slice(first, 1, Shape.shared(first, second)), { first[#first], second[#second] }
  end
  local toe = line.best(shape.nodes, function(node)
    return node.y - 0.2 * math.abs(node.x - shape.centre.x)
  end)
  local path = line.best(paths, function(path)
    local tip = path[#path]
    return line.length(path) + 4 * tip.y - 2 * line.distance(tip, toe)
  end) or Shape.path(head, toe)
  return path, { path[#path] }
end

---The row at which hips usually are. The larger the head, the shorter the legs.
---@param shape cut.Shape
---@return number
function legs.hip_row(shape, neck)
  local stature = shape.ground - neck.y
  return shape.ground - stature * (0.24 + 0.4 * stature / shape.height)
end

---Where the clearest upright line divides a row, or else its middle.
local function parting(shape, point, left, right, reach)
  local lines, middle = {}, (left + right) / 2
  for x = math.ceil((left + middle) / 2), math.ceil((right + middle) / 2) do
    table.insert(lines, { { x = x, y = point.y - reach }, { x = x, y = point.y + reach } })
  end
  local _, _, index = line.best(shape:edges(lines), function(strength, index)
    return strength - math.abs(lines[index][1].x - middle) / (right - left + 1)
  end)
  return lines[index][1].x
end

---Two legs side by side in one column of the silhouette.
local function parted(shape, column, toes)
  local fits, length = {}, shape.ground - column[1].y
  local DOUBT = "the legs touch, so the outline does not part them"
  for side = 1, 2 do
    fits[side] = { points = {}, radius = line.radius(column) / 2, confidence = 0.55, doubt = DOUBT }
  end
  for index, share in ipairs { 0, 0.42, 0.84 } do
    local row = column[1].y + share * length
    local node = line.best(column, function(node)
      return -math.abs(node.y - row)
    end)
    local left, right = shape:row(node)
    left, right =
      math.max(left, node.x - 2 * node.radius), math.min(right, node.x + 2 * node.radius)
    if index == 1 then
      left, right = node.x - node.radius, node.x + node.radius
    end
    local split = parting(shape, node, left, right, length / 8)
    fits[1].points[index] = { x = (left + split) / 2, y = row }
    fits[2].points[index] = { x = (right + split) / 2, y = row }
  end
  for side, fit in ipairs(fits) do
    local toe = toes[side] or toes[1]
    local shift = #toes == 1
      and math.min(
        0,
        line.distance(fit.points[3], toe) - line.distance(fits[3 - side].points[3], toe)
      )
    local is_own = not shift or shift < 0
    local other = fits[3 - side].points[3]
    fit.points[4] = is_own and toe or { x = toe.x + fit.points[3].x - other.x, y = toe.y }
  end
  return fits
end

local function is_one_column(shape, spine, hip_row)
  local fork = spine[#spine]
  local length = shape.ground - hip_row
  return fork.y > hip_row + 0.35 * length and fork.radius < 0.4 * length
end

---@param shape cut.Shape
---@param spine cut.Node[]
---@param toes cut.Node[]
---@param hip_row number
---@return cut.Fit[] legs from the picture's left
---@return cut.Node[] trunk the spine, less any part of it that is legs
function legs.fit(shape, spine, toes, hip_row)
  table.sort(toes, function(first, second)
    return first.x < second.x
  end)
  if #toes == 1 or is_one_column(shape, spine, hip_row) then
    local path = Shape.path(spine[1], toes[1])
    local _, _, waist = line.best(spine, function(node)
      return -math.abs(node.y - hip_row)
    end)
    local trunk = line.slice(spine, 1, waist)
    local fits = parted(shape, line.slice(path, waist), toes)
    for side, fit in ipairs(fits) do
      fit.branch = Shape.branch(trunk, toes[side] or toes[1])
    end
    return fits, trunk
  end
  local fits = {}
  for side, toe in ipairs(toes) do
    local branch = Shape.branch(spine, toe)
    local points = limbs.rooted(branch, hip_row, LIFT_SHARE * branch.length)
    local confidence = line.clamp(branch.slenderness / 3, 0.2, 0.95)
    fits[side] = limbs.along(points, branch, confidence, "little of the leg shows")
  end
  if fits[1].points[1].x > fits[2].points[1].x then
    fits = { fits[2], fits[1] }
  end
  return fits, spine
end

return legs
