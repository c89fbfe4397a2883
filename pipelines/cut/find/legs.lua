-- Finds a biped's legs: two branches that reach down and are alike, or one that is both.
local Shape = require "pipelines.cut.find.shape"
local limbs = require "pipelines.cut.find.limbs"
local line = require "pipelines.cut.find.line"

local legs = {}

local HIGHEST_FOOT = 0.45 -- of the figure's height, above the ground
local GROUNDED, LEAST_GAP = 0.06, 0.03 -- the same
local BALANCED = 0.08 -- of its height: how far its weight may be from the middle of its feet
local CLIMB = 0.12 -- of its height: no toe is turned up so far
local TOGETHER_SCORE = 0.02 -- what a pair must beat
local SKIRT_WIDTH, SKIRTED_LEG = 2.2, 5 -- in a shin's half-widths
local PARTED = 0.4 -- the clarity of a line between two legs
local FLAT_SHIN = 0.7 -- its drop, by its run
local UNLIKE = 1.45 -- times the other's length
local LIFT_SHARE = 0.45 -- of what shows of a leg: how far it may go on under a skirt or a belly

local function climb_of(path)
  local lowest, climb = path[1].y, 0
  for _, node in ipairs(path) do
    lowest = math.max(lowest, node.y)
    climb = math.max(climb, lowest - node.y)
  end
  return climb
end

---Whether two tips stand on the ground with a gap between them, unlike a heel and its toe.
local function stand_apart(shape, first, second)
  local higher, middle = math.min(first.y, second.y), (first.x + second.x) / 2
  for y = shape.ground, higher - LEAST_GAP * shape.height, -1 do
    if shape:holds(middle, y) then
      return false
    end
  end
  return shape.ground - higher < GROUNDED * shape.height
end

---Lengths count as shares of the figure's height.
---@param first cut.Node[]
---@param second cut.Node[]
local function pair_score(shape, first, second)
  local shared, height = Shape.shared(first, second), shape.height
  local fork, one, other = first[shared], line.slice(first, shared), line.slice(second, shared)
  local lengths = { line.length(one) / height, line.length(other) / height }
  local lifts = { (shape.ground - one[#one].y) / height, (shape.ground - other[#other].y) / height }
  local radii = { line.radius(one, 0.35), line.radius(other, 0.35) }
  local least = stand_apart(shape, one[#one], other[#other]) and 0.24 or 0
  local long = 1.5 * line.clamp(math.min(unpack(lengths)), least, 0.3)
  local lifted = 2 * math.min(unpack(lifts)) + 1.1 * math.max(unpack(lifts))
  local unlike = 0.8 * math.abs(lengths[1] - lengths[2])
    + 0.12 * math.abs(math.log(radii[1] / radii[2]))
  local climbing = (climb_of(one) + climb_of(other)) / height
  local forked_high = 1.5 * math.max(0, (shape.ground - fork.y) / height - 0.55)
  local middle = (one[#one].x + other[#other].x) / 2
  local off_centre = 0.5 * math.abs(middle - fork.x) / height
    + math.max(math.abs(middle - shape.centre.x) / height - BALANCED, 0)
  return long - lifted - unlike - climbing - forked_high - off_centre
end

---Where a staff or a tail touches a foot, the skeleton has no tip there, but goes on up again.
---@return cut.Node[]
local function path_to_foot(shape, head, tip)
  local path = Shape.path(head, tip)
  local lowest, _, index = line.best(path, function(node, index)
    return node.y + index / #path
  end)
  local is_grounded = shape.ground - lowest.y - lowest.radius < GROUNDED * shape.height
  local goes_on = lowest.y - tip.y > CLIMB * shape.height and shape:is_in_loop(tip)
  return is_grounded and goes_on and line.slice(path, 1, index) or path
end

---@param shape cut.Shape
---@param head cut.Node
---@return cut.Node[] spine from the head to where the legs part
---@return cut.Node[] toes one if the legs are together
function legs.choose(shape, head)
  local paths, pairings = {}, {}
  for _, tip in ipairs(shape.tips) do
    local path = path_to_foot(shape, head, tip)
    if shape.ground - path[#path].y < HIGHEST_FOOT * shape.height then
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
  local _, clarity, index = line.best(shape:edges(lines), function(strength, index)
    return strength - math.abs(lines[index][1].x - middle) / (right - left + 1)
  end)
  return lines[index][1].x, clarity
end

---Two legs side by side in one column of the silhouette.
local function parted(shape, column, toes)
  local fits, length, clearest = {}, shape.ground - column[1].y, 0
  local shins = line.radius(line.slice(column, math.ceil(#column / 2)), 0.75)
  local DOUBT = "the legs touch, so the outline does not part them"
  for side = 1, 2 do
    fits[side] = { points = {}, radius = line.radius(column) / 2, doubt = DOUBT }
  end
  for index, share in ipairs { 0, 0.44, 0.87 } do
    local row = column[1].y + share * length
    local node = line.best(column, function(node)
      return -math.abs(node.y - row)
    end)
    local left, right = shape:row(node)
    local half = index == 1 and node.radius or math.min(2 * node.radius, 1.4 * shins)
    left, right = math.max(left, node.x - half), math.min(right, node.x + half)
    local split, clarity = parting(shape, node, left, right, length / 8)
    clearest = math.max(clearest, index > 1 and clarity or 0)
    fits[1].points[index] = { x = (left + split) / 2, y = row }
    fits[2].points[index] = { x = (right + split) / 2, y = row }
  end
  for side, fit in ipairs(fits) do
    local toe, ankle, other = toes[side] or toes[1], fit.points[3], fits[3 - side].points[3]
    fit.confidence = #toes == 1 and clearest < PARTED and 0.4 or 0.55
    local is_own = #toes == 2 or line.distance(ankle, toe) < line.distance(other, toe)
    fit.points[4] = is_own and toe or { x = toe.x + ankle.x - other.x, y = toe.y }
  end
  return fits
end

---@param shape cut.Shape
---@param spine cut.Node[]
---@return number row where the legs part
function legs.crotch(shape, spine)
  local fork = spine[#spine]
  return fork.y + math.min(shape:reach(fork, 0, 1), 2 * fork.radius)
end

---In a broad body the skeleton forks far above the hips, and in a skirt it veers to the corners.
---@return cut.Branch leg what is left below those
---@return number hidden the length of what a skirt hides
local function below(branch, row)
  local free, first = branch.free, 1
  while first < #free / 2 and free[first].y < row + branch.radius / 2 do
    first = first + 1
  end
  local hem, shin = first, line.radius(line.slice(free, math.ceil(#free / 2)))
  while hem < 0.6 * #free and free[hem].radius > SKIRT_WIDTH * shin do
    hem = hem + 1
  end
  if #free - hem < SKIRTED_LEG * shin then
    hem = first
  end
  local rest = line.slice(free, hem)
  return { free = rest, length = line.length(rest), radius = branch.radius },
    free[hem].y - free[first].y
end

local function is_one_column(shape, spine, hip_row)
  local fork = spine[#spine]
  local length = shape.ground - hip_row
  return fork.y > hip_row + 0.35 * length and fork.radius < 0.4 * length
end

local function doubt_if_unlike(fits)
  local lengths = line.length(fits[1].points) / math.max(line.length(fits[2].points), 1)
  if math.abs(math.log(lengths)) > math.log(UNLIKE) then
    for _, fit in ipairs(fits) do
      fit.confidence, fit.doubt = 0.3, "the two legs are very unlike, so one may be something else"
    end
  end
end

---Where a shoe is as long as the shin, the sharpest bend is the ankle, and not the knee.
local function mend_long_foot(shape, fit)
  local hip, knee, ankle, toe = unpack(fit.points)
  local is_flat = ankle.y - knee.y < FLAT_SHIN * math.abs(ankle.x - knee.x)
  local stands = knee.y - hip.y > 1.5 * math.abs(knee.x - hip.x)
  if is_flat and stands and shape.ground - toe.y < GROUNDED * shape.height then
    fit.points = { hip, line.between(hip, knee, 0.5), knee, toe }
  end
end

---As under a skirt: enough of each leg shows to tell where the rest of it goes.
local function show_apart(shape, spine, toes, hip_row)
  for _, toe in ipairs(toes) do
    local branch = Shape.branch(spine, toe)
    if branch.slenderness < 4 or toe.y - branch.free[1].y < 0.4 * (shape.ground - hip_row) then
      return false
    end
  end
  return true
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
  local is_column = is_one_column(shape, spine, hip_row)
  if #toes == 1 or is_column and not show_apart(shape, spine, toes, hip_row) then
    local path = Shape.path(spine[1], toes[1])
    local _, _, waist = line.best(spine, function(node)
      return -math.abs(node.y - hip_row)
    end)
    local trunk = line.slice(spine, 1, waist)
    local fits = parted(shape, line.slice(path, math.min(waist, #path)), toes)
    for side, fit in ipairs(fits) do
      fit.branch = Shape.branch(trunk, toes[side] or toes[1])
    end
    return fits, trunk
  end
  local fits, crotch = {}, legs.crotch(shape, spine)
  for side, toe in ipairs(toes) do
    local branch = Shape.branch(spine, toe)
    local leg, hidden = below(branch, math.min(hip_row, crotch - 1.5 * branch.radius))
    local points =
      limbs.rooted(leg, hip_row, math.max(hidden, (is_column and 1 or LIFT_SHARE) * leg.length))
    local confidence = line.clamp(branch.slenderness / 3, 0.2, 0.95)
    fits[side] = limbs.along(points, branch, confidence, "little of the leg shows")
    mend_long_foot(shape, fits[side])
  end
  doubt_if_unlike(fits)
  if fits[1].points[1].x > fits[2].points[1].x then
    fits = { fits[2], fits[1] }
  end
  return fits, spine
end

return legs
