-- Finds the head, the neck under it, and which way the face looks.
local line = require "pipelines.cut.find.line"

local head = {}

local LEAST_GIRTH = 0.3 -- of the figure's: an ear, a sword or a raised arm is thinner
local THIN = 0.65 -- the same, from which a raised arm or a wing may be taken for a head
local SAGS = { 0, 0.2, 0.4 } -- of a chin, by its half-width
local CHIN_WEIGHT = 0.6
local FACE = { depth = 0.8, least = 0.06, cost = 0.6 } -- in the eyes' distance; of the height

---The middle of the head: high up, thick, and over the body or, for a beast, well to one side.
---@param shape cut.Shape
---@param outwards number the gain for each pixel aside from `centre`; a loss if negative
---@param bulk number the gain for each pixel of radius
---@param thin_aside? number a further loss for each pixel beside the trunk, as it is thin
---@return cut.Node
function head.middle(shape, centre, outwards, bulk, thin_aside)
  return (
    line.best(shape.nodes, function(node)
      if node.radius >= LEAST_GIRTH * shape.girth then
        local radius = math.min(node.radius, 0.8 * shape.girth)
        local aside = math.abs(node.x - centre.x)
        local arm_like = math.max(THIN - radius / shape.girth, 0) * math.max(aside - shape.girth, 0)
        return bulk * radius - node.y + outwards * aside - (thin_aside or 0) * arm_like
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
  return (line.best(line.slice(spine, first, last), function(node)
    return node.radius
  end))
end

local function ratio(first, second)
  return math.log(math.max(first.radius, 1) / math.max(second.radius, 1))
end

---How much the spine is thinner at a node than on both sides of it: over its whole length, and
---close by, which also shows a head that sits straight on wide shoulders.
local function narrowing(spine, index)
  local node = spine[index]
  local above, below =
    ratio(thickest(spine, 1, index), node), ratio(thickest(spine, index, #spine), node)
  local reach = math.ceil(0.7 * node.radius)
  local before, after = spine[math.max(index - reach, 1)], spine[math.min(index + reach, #spine)]
  local notch = line.clamp(ratio(before, node) + ratio(after, node), 0, 0.5)
  return math.min(above, below, 0.6) + 0.2 * math.min(above, 0.7) + 1.3 * notch
end

---@return { index: integer, weight: number }[] places at which long branches leave the spine
local function limb_places(shape, spine, legs)
  local places = {}
  for _, branch in ipairs(shape:branches(spine, legs)) do
    local root, entry = branch.path[1], branch.free[1]
    local is_sideways = root.y - math.max(entry.y, branch.tip.y) < 0.8 * math.abs(entry.x - root.x)
    if branch.slenderness > 2.5 and branch.length > 0.14 * shape.height then
      local weight = line.clamp(branch.length / (0.2 * shape.height), 0.7, 1.8)
      weight = is_sideways and weight or weight / 2 -- it may be an ear
      table.insert(places, { index = select(2, line.nearest(spine, root)), weight = weight })
    end
  end
  return places
end

---How many limbs a neck would leave on the head, beyond those that it leaves to the body.
local function stolen_limbs(places, index)
  local count = 0
  for _, place in ipairs(places) do
    count = count + (place.index < index and place.weight or -place.weight / 2)
  end
  return line.clamp(count, 0, 3)
end

---A brim, a fringe or a mouth can look like a chin, but a chin is well below the eyes.
local function cost_in_face(shape, node)
  local eyes = shape.eyes
  if not eyes then
    return 0
  end
  local depth = math.max(FACE.depth * eyes.apart, FACE.least * shape.height)
  return FACE.cost * (1 + eyes.clarity) * line.clamp(2 * (eyes.y + depth - node.y) / depth, 0, 1)
end

---The neck is where the spine narrows or a line crosses it, below the whole of a head. Where
---nothing shows it, it is taken to be high up, since a head that is too large takes the arms.
---@param shape cut.Shape
---@param spine cut.Node[] from the top of the head
---@param legs cut.Branch[]
---@param lowest number the row that it must be above
---@return cut.Node neck
---@return cut.Node middle of the head
---@return number clarity about 1 for a plain neck
function head.neck(shape, spine, legs, lowest)
  local places = limb_places(shape, spine, legs)
  local crossed, clarities, top = chins(shape, spine), {}, spine[1].y - spine[1].radius
  local neck, _, index = line.best(spine, function(node, index)
    clarities[index] = narrowing(spine, index) + CHIN_WEIGHT * crossed[index]
    local tallness = (node.y - top) / thickest(spine, 1, index).radius
    local misshapen = 0.9 * math.max(0, 1.8 - tallness) + 0.25 * math.max(0, tallness - 2.6)
    local too_low = 0.5 * node.y + 6 * math.max(0, node.y - lowest)
    return clarities[index]
      - misshapen
      - cost_in_face(shape, node)
      - 0.55 * stolen_limbs(places, index)
      - too_low / shape.height
  end)
  local middle = line.best(line.slice(spine, 1, index), function(node)
    return math.min(node.radius, 1.2 * line.distance(node, neck))
  end)
  return neck, middle, clarities[index]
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

---Eyes and a mouth are busier than hair, and a face is mostly the lighter of the two.
---Both run from -1, at the head's left edge, to 1.
---@param shape cut.Shape
---@return number detail, number light
function head.gaze(shape, middle)
  local radius = math.floor(middle.radius * 0.85)
  local detail, all_detail, light, all_light = 0, 1, 0, 1
  for down = -math.floor(radius / 4), radius do
    local half = math.floor(math.sqrt(radius ^ 2 - down ^ 2))
    for across = -half, half do
      local x, y = middle.x + across, middle.y + down
      local busy, red, green = contrast(shape, x, y), shape:colour(x, y)
      detail, all_detail = detail + busy * across, all_detail + busy
      light, all_light = light + (red + green) * across, all_light + red + green
    end
  end
  return detail / all_detail / math.max(radius, 1), light / all_light / math.max(radius, 1)
end

return head
