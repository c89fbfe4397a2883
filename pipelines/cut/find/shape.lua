-- A figure's shape: a small sketch of it, and the skeleton of its silhouette.
local eyes = require "pipelines.cut.find.eyes"
local line = require "pipelines.cut.find.line"
local rm = require "rigmill"

---@class cut.Node: cut.Point
---@field radius number
---@field up? cut.Node towards the root of the skeleton
---@field depth integer how many nodes are above it

---The part of the skeleton that leads from a trunk to one tip.
---@class cut.Branch
---@field tip cut.Node
---@field path cut.Node[] from the trunk's middle
---@field free cut.Node[] from where it leaves the trunk's discs
---@field length number of the free part
---@field radius number its usual half-width there
---@field slenderness number its length by its greater half-widths: a corner has under 2

---@class cut.Shape
---@field image rigmill.Image
---@field nodes cut.Node[] parents first
---@field tips cut.Node[]
---@field ground number
---@field height number
---@field width number
---@field girth number the largest radius
---@field centre cut.Point
---@field eyes? cut.Eyes
---@field private placing { left: number, top: number, step: number }
local Shape = {}
Shape.__index = Shape

local SIDE, MARGIN = 192, 2
local LOOP_GAP, LEAST_NOTCH = 7, 3
local TIP_LIMIT = 60 -- the furthest reaching come first; a scribble may have hundreds

local function centre_of(nodes)
  local x, y, total = 0, 0, 0
  for _, node in ipairs(nodes) do
    local weight = node.radius ^ 2
    x, y, total = x + node.x * weight, y + node.y * weight, total + weight
  end
  return { x = x / total, y = y / total }
end

---@param figure rigmill.Image
---@return cut.Shape
function Shape.of(figure)
  local sketch = rm.figure.sketch(figure, SIDE)
  local nodes, tips, has_child = rm.figure.skeleton(sketch.image), {}, {}
  for _, node in ipairs(nodes) do
    node.up = nodes[node.parent]
    node.depth = node.up and node.up.depth + 1 or 0
    has_child[node.up or nodes] = true
  end
  for _, node in ipairs(nodes) do
    if not has_child[node] and #tips < TIP_LIMIT then
      table.insert(tips, node)
    end
  end
  local shape = { image = sketch.image, nodes = nodes, tips = tips, placing = sketch }
  shape.width, shape.height = sketch.image.width - 2 * MARGIN, sketch.image.height - 2 * MARGIN
  shape.ground, shape.girth = shape.height + MARGIN - 1, nodes[1].radius
  shape.centre = centre_of(nodes)
  shape.eyes = eyes.find(setmetatable(shape, Shape))
  return shape
end

---@return cut.Node[]
function Shape.path(from, to)
  local rising, falling = {}, {}
  while from ~= to do
    if from.depth >= to.depth then
      table.insert(rising, from)
      from = from.up
    else
      table.insert(falling, to)
      to = to.up
    end
  end
  table.insert(rising, from)
  for index = #falling, 1, -1 do
    table.insert(rising, falling[index])
  end
  return rising
end

---@return integer count how many nodes two paths from one start have in common
function Shape.shared(first, second)
  local count = 0
  while first[count + 1] and first[count + 1] == second[count + 1] do
    count = count + 1
  end
  return count
end

local function is_in_discs(point, discs)
  for _, disc in ipairs(discs) do
    if line.distance(point, disc) < disc.radius then
      return true
    end
  end
  return false
end

---@param trunk cut.Node[] a path
---@param tip cut.Node
---@return cut.Branch
function Shape.branch(trunk, tip)
  local whole = Shape.path(trunk[1], tip)
  local path, first = line.slice(whole, Shape.shared(trunk, whole)), 1
  while first < #path and is_in_discs(path[first], trunk) do
    first = first + 1
  end
  local free = line.slice(path, first)
  local branch = { tip = tip, path = path, free = free, length = line.length(free) }
  branch.radius, branch.slenderness = line.radius(free), branch.length / line.radius(free, 0.75)
  return branch
end

---One for each place where the skeleton leaves a trunk, to its furthest tip; the longest first.
---@param trunk cut.Node[]
---@param taken cut.Branch[] those to leave out, with their twigs
---@return cut.Branch[]
function Shape:branches(trunk, taken)
  local all, distinct, used = {}, {}, {}
  for index, tip in ipairs(self.tips) do
    all[index] = Shape.branch(trunk, tip)
    all[index].order = index
  end
  table.sort(all, function(first, second)
    return first.length > second.length
      or first.length == second.length and first.order < second.order
  end)
  local function use(branch)
    for _, node in ipairs(branch.free) do
      used[node] = true
    end
  end
  for _, branch in ipairs(taken) do
    use(branch)
  end
  for _, branch in ipairs(all) do
    local _, index = line.along(branch.free, math.max(branch.length / 4, 1))
    if not used[branch.free[index]] then
      table.insert(distinct, branch)
      use(branch)
    end
  end
  return distinct
end

---@return integer red, integer green, integer blue, integer alpha
function Shape:colour(x, y)
  local image = self.image
  x, y = math.floor(x + 0.5), math.floor(y + 0.5)
  return image:get(line.clamp(x, 0, image.width - 1), line.clamp(y, 0, image.height - 1))
end

---@return boolean
function Shape:holds(x, y)
  return select(4, self:colour(x, y)) > 0
end

---How far the silhouette goes on from a point, in steps of `across` and `down`.
---@return integer
function Shape:reach(point, across, down)
  local steps = 0
  while steps < SIDE and self:holds(point.x + across * (steps + 1), point.y + down * (steps + 1)) do
    steps = steps + 1
  end
  return steps
end

---The width of the silhouette at a point, square to the way from there to another.
---@return number
function Shape:width_across(point, ahead)
  local length = math.max(line.distance(point, ahead), 1e-6)
  local across, down = (ahead.y - point.y) / length, (point.x - ahead.x) / length
  return self:reach(point, across, down) + self:reach(point, -across, -down) + 1
end

---Whether a tip is only where the skeleton's two ways round a hole meet.
---@return boolean
function Shape:is_in_loop(tip)
  for _, other in ipairs(self.tips) do
    if
      other ~= tip
      and line.distance(other, tip) < LOOP_GAP
      and #Shape.path(other, tip) > 6 * LOOP_GAP
    then
      return true
    end
  end
  return false
end

---The ends of the row of the silhouette through a point.
---@return number left, number right
function Shape:row(point)
  return point.x - self:reach(point, -1, 0), point.x + self:reach(point, 1, 0)
end

---How far in the silhouette starts on each row, from the left or the right; nil if a row has a gap.
---@return number[]?
function Shape:margins(way)
  local margins, edge = {}, way > 0 and 0 or self.image.width - 1
  for y = MARGIN, self.ground do
    local first, count = nil, 0
    for step = 0, self.image.width - 1 do
      if self:holds(edge + way * step, y) then
        first, count = first or step, count + 1
      end
    end
    local run = first and self:reach({ x = edge + way * first, y = y }, way, 0)
    if run and math.min(run, count - run) > LEAST_NOTCH then -- less is only a ragged edge
      return nil
    elseif first then
      table.insert(margins, first)
    end
  end
  return margins
end

---Whether its outline has no notch anywhere, as a head or a limb would make.
---@return boolean
function Shape:is_plain()
  for way = -1, 1, 2 do
    local margins = self:margins(way)
    if not margins then
      return false
    end
    for row, margin in ipairs(margins) do
      for reach = 1, math.min(row - 1, #margins - row) do
        if margin - (margins[row - reach] + margins[row + reach]) / 2 > LEAST_NOTCH then
          return false
        end
      end
    end
  end
  return true
end

---@param lines cut.Point[][]
---@return number[] from 0 to 1: how clearly an edge runs along each
function Shape:edges(lines)
  return rm.figure.lines(self.image, lines)
end

---@return number[] pixel of the drawing
function Shape:place(point)
  local placing = self.placing
  return {
    placing.left + (point.x + 0.5) * placing.step,
    placing.top + (point.y + 0.5) * placing.step,
  }
end

---@return number pixels of the drawing
function Shape:measure(length)
  return length * self.placing.step
end

return Shape
