-- Affine matrices, `{ a, b, c, d, x, y }`, as the runtime has them.
local matrix = {}

matrix.IDENTITY = { 1, 0, 0, 1, 0, 0 }

local FLAT = 1e-12 -- a determinant that is as good as 0

---@param place { x: number?, y: number?, rotation: number?, [string]: any } as in a pack.Bone
---@return number[]
function matrix.of(place)
  local x_turn = math.rad((place.rotation or 0) + (place.shear_x or 0))
  local y_turn = math.rad((place.rotation or 0) + (place.shear_y or 0))
  local scale_x, scale_y = place.scale_x or 1, place.scale_y or 1
  local a, c = math.cos(x_turn) * scale_x, math.sin(x_turn) * scale_x
  local b, d = -math.sin(y_turn) * scale_y, math.cos(y_turn) * scale_y
  return { a, b, c, d, place.x or 0, place.y or 0 }
end

---Where a direction goes: a point, less the translation.
---@return number x, number y
function matrix.turn(m, x, y)
  return m[1] * x + m[2] * y, m[3] * x + m[4] * y
end

---@return number x, number y
function matrix.apply(m, x, y)
  x, y = matrix.turn(m, x, y)
  return x + m[5], y + m[6]
end

---@return number[]
function matrix.multiply(outer, inner)
  local a, c = matrix.turn(outer, inner[1], inner[3])
  local b, d = matrix.turn(outer, inner[2], inner[4])
  return { a, b, c, d, matrix.apply(outer, inner[5], inner[6]) }
end

---@return number
function matrix.determinant(m)
  return m[1] * m[4] - m[2] * m[3]
end

---@return number[]? inverse none if the matrix flattens everything
function matrix.invert(m)
  local determinant = matrix.determinant(m)
  if math.abs(determinant) < FLAT then
    return nil
  end
  local a, b = m[4] / determinant, -m[2] / determinant
  local c, d = -m[3] / determinant, m[1] / determinant
  return { a, b, c, d, -a * m[5] - b * m[6], -c * m[5] - d * m[6] }
end

---The clockwise angle of a direction from the x axis, in degrees.
---@return number
function matrix.angle(x, y)
  return math.deg(math.atan2(y, x))
end

---@param from number[] x and y
---@param to number[]
---@return number
function matrix.distance(from, to)
  return math.sqrt((to[1] - from[1]) ^ 2 + (to[2] - from[2]) ^ 2)
end

---The same direction, from -180 up to 180 degrees.
---@return number
function matrix.shortest(degrees)
  return (degrees + 180) % 360 - 180
end

---Without the dust of arithmetic, so that what should be whole is, and packs into few bytes.
---@param number number
---@param places? integer by default 6
---@return number
function matrix.round(number, places)
  local scale = 10 ^ (places or 6)
  return math.floor(number * scale + 0.5) / scale
end

---@return number[]
function matrix.tidy(m)
  local tidy = {}
  for index, number in ipairs(m) do
    tidy[index] = matrix.round(number)
  end
  return tidy
end

return matrix
