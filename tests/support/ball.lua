-- Art whose maps are known everywhere: a ball. However it is scaled, turned or mirrored, its normals
-- must point away from its middle. It is red, with a green patch on the right that glows, and a grey
-- patch below that a mask covers.
local png = require "tests.support.png"

local ball = { SIDE = 64, RADIUS = 20, RED = { 200, 40, 40 } }

local function level(component)
  return math.floor(component * 127.5 + 128)
end

-- The normal, with green up, at so many radii right of the middle and below it.
function ball.normal(x, y)
  return level(x), level(-y), level(math.sqrt(math.max(1 - x * x - y * y, 0)))
end

local function is_grey(x, y)
  return y > 0.5 and math.abs(x) < 0.4
end

local function is_green(x, y)
  return x > 0.4 and math.abs(y) < 0.3
end

local PAINTS = {
  [""] = function(x, y)
    local shade = 1 - 0.3 * math.max(-y, 0) - 0.02 * x
    if is_grey(x, y) then
      return 204, 204, 204
    elseif is_green(x, y) then
      return 40, 200, 40
    end
    return ball.RED[1] * shade, ball.RED[2] * shade, ball.RED[3] * shade
  end,
  _n = ball.normal,
  _e = function(x, y)
    return 0, is_green(x, y) and 255 or 0, 0
  end,
  _mask = function(x, y)
    return 255, 255, 255, is_grey(x, y) and 255 or 0
  end,
}

-- `ending` chooses the colours, "", or a map. Around the ball, the normal map holds rubbish.
function ball.picture(ending, middle_x, middle_y, radius)
  middle_x, middle_y, radius = middle_x or 32, middle_y or 40, radius or ball.RADIUS
  return png.picture(ball.SIDE, ball.SIDE, function(column, row)
    local x, y = (column + 0.5 - middle_x) / radius, (row + 0.5 - middle_y) / radius
    local cover = math.min((1 - math.sqrt(x * x + y * y)) * radius + 0.5, 1)
    if cover * 255 < 1 then
      return unpack(ending == "_n" and { 218, 128, 218 } or {})
    end
    local red, green, blue, alpha = PAINTS[ending](x, y)
    return red, green, blue, alpha or ending == "" and cover * 255 or 255
  end)
end

-- Adds NAME.png and its maps to some files.
function ball.add(files, name, ...)
  for ending in pairs(PAINTS) do
    files[name .. ending .. ".png"] = ball.picture(ending, ...):encode()
  end
  return files
end

-- The clip walk_right, whose ball moves 4 pixels right in each of its three frames.
function ball.frames()
  local files = {}
  for frame = 0, 2 do
    ball.add(files, "walk_right_" .. frame, 28 + 4 * frame)
  end
  return files
end

ball.RIG = [[
return {
  bones = { { "ball", x = 6, y = -30 }, { "tip", parent = "ball", x = 10, y = 0 } },
  slots = { { "ball", image = "ball.png", pivot = { 32, 40 }, %s } },
  marks = { { "hit", bone = "ball", x = 10, y = -4, size = { 8, 4 } } },
  clips = { roll = { duration = 1, loop = true, bones = { ball = { { 0, 0 }, { 1, 360 } } } } },
}
]]

-- The clip roll, in which the ball turns once. `fields` go in its slot.
function ball.rig(fields)
  return ball.add({ ["game.rig.lua"] = ball.RIG:format(fields or "") }, "ball")
end

return ball
