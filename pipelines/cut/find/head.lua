-- Finds the head, the neck under it, and which way the face looks.
local line = require "pipelines.cut.find.line"

local head = {}

local LEAST_GIRTH = 0.3 -- of the figure's: an ear, a sword or a raised arm is thinner
local SAGS = { 0, 0.2, 0.4 } -- of a chin, by its half-width
local CHIN_WEIGHT = 0.7

---The middle of the head: high up, thick, and over the body or, for a beast, well to one side.
---@param shape cut.Shape
---@param outwards number the gain for each pixel aside from `centre`; a loss if negative
---@return cut.Node
function head.middle(shape, centre, outwards)
  return (
    line.best(shape.nodes, function(node)
      if node.radius >= LEAST_GIRTH * shape.girth then
        return 2 * node.radius - node.y + outwards * math.abs(node.x - centre.x)
      end
    end)
  )
end

local function chin(node, sag)
  local half, points = 0.8 * node.radius, {}
  for step = -2, 2 do
    table.insert(points, { x = node.x + half * step / 2, y = node.y - sag * half * (step / 2) ^ 2 })
  end
  return points
end

---@return number[] how clearly a line crosses the spine at each node
local function chins(shape, spine)
  local lines, clearest = {}, {}
  for _, node in ipairs(spine) do
    for _, sag in ipairs(SAGS) do
      table.insert(lines, chin(node, sag))
    end
  end
  for index, strength in ipairs(shape:edges(lines)) do
    local place = math.ceil(index / #SAGS)
    clearest[place] = math.max(clearest[place] or 0, strength)
  end
  return clearest
end

local function thickest(spine, first, last)
  local most = 1
  for index = first, last do
    most = math.max(most, spine[index].radius)
  end
  return most
end

---The neck is where the spine narrows or a line crosses it, about where it leaves the head's disc.
---@param shape cut.Shape
---@param spine cut.Node[] from the middle of the head
---@param lowest number the row that it must be above
---@return integer index in the spine
---@return number clarity about 1 for a plain neck
function head.neck(shape, spine, lowest)
  local middle, crossed, clarities = spine[1], chins(shape, spine), {}
  local _, _, index = line.best(spine, function(node, index)
    local radius, away = math.max(node.radius, 1), line.distance(node, middle) / middle.radius
    local above = math.log(thickest(spine, 1, index) / radius)
    local below = math.log(thickest(spine, index, #spine) / radius)
    local narrowing = math.min(above, below, 0.6) + 0.3 * math.min(above, 0.7)
    clarities[index] = 1.5 * narrowing + CHIN_WEIGHT * crossed[index]
    local misplaced = 1.5 * math.max(0, 0.9 - away) + 0.3 * math.max(0, away - 1.3)
    return clarities[index] - misplaced - math.max(0, node.y - lowest) * 10 / shape.height
  end)
  return index, clarities[index]
end

---From the neck through the middle of the head, to its far side.
---@param shape cut.Shape
---@return cut.Point
function head.crown(shape, neck, middle)
  local radius = middle.radius * 0.9
  local is_apart = line.distance(neck, middle) > radius / 2
  local crown = is_apart and line.towards(middle, neck, -radius)
  return crown or { x = middle.x, y = math.max(middle.y - radius, shape.ground - shape.height) }
end

local function contrast(shape, x, y)
  local red, green, blue, alpha = shape:colour(x - 1, y)
  local other_red, other_green, other_blue, other_alpha = shape:colour(x + 1, y)
  local change = math.abs(red - other_red)
    + math.abs(green - other_green)
    + math.abs(blue - other_blue)
  return math.min(alpha, other_alpha) > 0 and math.min(change / 255, 1) ^ 2 or 0
end

---Eyes and a mouth are busier than hair, so the face is where the head's detail is.
---@param shape cut.Shape
---@return number from -1, at the head's left edge, to 1
function head.gaze(shape, middle)
  local radius, sum, total = math.floor(middle.radius * 0.85), 0, 1
  for down = -math.floor(radius / 3), radius do
    local half = math.floor(math.sqrt(radius ^ 2 - down ^ 2))
    for across = -half, half do
      local weight = contrast(shape, middle.x + across, middle.y + down)
      sum, total = sum + weight * across, total + weight
    end
  end
  return sum / total / math.max(radius, 1)
end

return head
