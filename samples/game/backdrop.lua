-- All that stands still, painted once, a pixel at a time.
local level = require "level"
local paint = require "paint"

local noise, dot = love.math.noise, paint.box

local SKY = paint.colours "39407c 4d4f93 6b60a5 9270ae bd81ae e497a5 f7b39b fdd29b ffe9b3"
local CLOUD = paint.colours "f9d2c3 eeb0b4"
local GRASS = paint.colours "c4dd6e 8cc157 5a9e50 3c7650"
local SOIL = paint.colours "9a6652 82534c 684148 4d3243"
local LEAVES = paint.colours "b3d168 7cb257 4f9053 356b52 2b4f4e"
local SUN = { x = level.SUN_X, y = 94, radius = 14, colour = paint.colours("fff7d6")[1] }
local BARK, BARK_SHADE = unpack(paint.colours "7a4e45 553743")
local FLOWERS = paint.colours "ffe9b3 ff9d9d ffffff"

-- Far to near. A ridge wanders about `y` by `height`, and `pines` is the height of those on it.
local RIDGES = {
  { y = 104, height = 46, width = 64, pines = 0, colours = paint.colours "c590b4 dba5b0" },
  { y = 122, height = 26, width = 48, pines = 0, colours = paint.colours "9578ab b38bb0" },
  { y = 140, height = 14, width = 40, pines = 7, colours = paint.colours "666498 7d71a3" },
  { y = 155, height = 8, width = 30, pines = 11, colours = paint.colours "43507f 4b5786" },
}

local function sky_at(x, y)
  local from_sun = math.sqrt((x - SUN.x) ^ 2 + (y - SUN.y) ^ 2)
  local cloud = noise(x / 70 + 3.3, y / 9) * 0.8 + noise(x / 16, y / 4) * 0.2 - ((y - 48) / 58) ^ 2
  if cloud > 0.66 then
    return CLOUD[cloud > 0.72 and 1 or 2]
  elseif from_sun < SUN.radius then
    return SUN.colour
  end
  return paint.shade(SKY, y / 135 + 0.3 * math.exp(-from_sun / 40), x, y)
end

local function paint_ridge(ridge)
  for x = 0, level.WIDTH - 1 do
    local outline = noise(x / ridge.width, ridge.y) * 0.85
      + noise(x * 5 / ridge.width, ridge.y) * 0.15
    local peak = noise(math.floor(x / 6) * 1.7, ridge.y) * ridge.pines
    local pine = (1 - math.abs(x % 6 - 3) / 3) * peak
    local top = math.floor(ridge.y - (outline - 0.5) * ridge.height - pine)
    for y = top, level.WATER do
      dot(paint.shade(ridge.colours, (y - ridge.y + 8) / 20, x, y), x, y)
    end
  end
end

local function ground_at(x, y, depth)
  local turf = 4 + noise(x / 2.3, 0.5) * 3
  if depth < turf then
    return GRASS[depth < 1 and 1 or depth < 3 and 2 or depth < turf - 1 and 3 or 4]
  elseif depth < turf + 1.5 then
    return SOIL[#SOIL - 1]
  end
  local stone = noise(x / 9, y / 4.5)
  local shade = stone > 0.72 and -0.25 or stone < 0.2 and 0.3 or 0.1
  return paint.shade(SOIL, depth / 75 + shade, x, y)
end

local function paint_ground(ground)
  for x = ground.x, ground.x + ground.width - 1 do
    local top, tuft = math.floor(level.top(ground, x + 0.5) + 0.5), noise(x * 1.37, 9.1)
    for y = top, level.HEIGHT - 1 do
      local inset = math.min((y - top - 5) / 3, 1 + noise(y / 6, ground.x) * 3)
      local inside = (x >= ground.x + inset or ground.x == 0)
        and x < ground.x + ground.width - inset
      if inside or x > level.WIDTH - 8 then
        dot(ground_at(x, y, y - top), x, y)
      end
    end
    if tuft > 0.72 then
      dot(GRASS[2], x, top - 2, 1, 2)
    end
    if tuft > 0.86 then
      dot(FLOWERS[x % #FLOWERS + 1], x, top - 3)
    end
  end
end

local function paint_leaves(middle_x, middle_y, radius)
  for y = middle_y - radius - 2, middle_y + radius + 2 do
    for x = middle_x - radius - 2, middle_x + radius + 2 do
      local across, down, clump =
        (x - middle_x) / radius, (y - middle_y) / radius, noise(x / 4, y / 3)
      if across ^ 2 + down ^ 2 * 1.4 < 0.75 + clump * 0.45 then
        dot(paint.shade(LEAVES, 0.7 + down * 0.45 - across * 0.22 - clump * 0.35, x, y), x, y)
      end
    end
  end
end

local function paint_tree(ground, x, height)
  local top = math.floor(level.top(ground, x)) - height
  dot(BARK_SHADE, x - 2, top, 5, height + 3)
  dot(BARK, x + 1, top + 12, 2, height - 9)
  for _, bough in ipairs { { 0, -12, 15 }, { -13, 0, 13 }, { 13, -1, 13 }, { 1, 3, 12 } } do
    paint_leaves(x + bough[1], top + bough[2], bough[3])
  end
end

local function paint_boards()
  for _, board in ipairs(level.boards) do
    for _, x in ipairs { board.x + 2, board.x + board.width - 4 } do
      dot(BARK_SHADE, x, board.y, 2, 25)
    end
    paint.planks(board.x, board.y, board.width)
  end
end

---@return any canvas
return function()
  local canvas = love.graphics.newCanvas(level.WIDTH, level.HEIGHT, { dpiscale = 1 })
  canvas:setFilter "nearest"
  canvas:renderTo(function()
    for y = 0, level.HEIGHT - 1 do
      for x = 0, level.WIDTH - 1 do
        dot(sky_at(x, y), x, y)
      end
    end
    for _, ridge in ipairs(RIDGES) do
      paint_ridge(ridge)
    end
    paint_tree(level.hill, 14, 50)
    paint_leaves(88, 137, 8)
    paint_leaves(316, 96, 10)
    paint_boards()
    for _, ground in ipairs { level.hill, level.island, level.cliff } do
      paint_ground(ground)
    end
  end)
  return canvas
end
