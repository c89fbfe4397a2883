-- Vectors in three dimensions, `{ x, y, z }`.
local dot = require("pipelines.humanoid.tree").dot

local space = { dot = dot }

---@param factor? number by default 1
---@return number[] sum of `a`, and `b` times the factor
function space.add(a, b, factor)
  factor = factor or 1
  return { a[1] + b[1] * factor, a[2] + b[2] * factor, a[3] + b[3] * factor }
end

---@return number[]
function space.scaled(a, factor)
  return { a[1] * factor, a[2] * factor, a[3] * factor }
end

---@return number[]
function space.way(from, to)
  return space.add(to, from, -1)
end

---@return number[]
function space.between(a, b)
  return space.add(a, space.way(a, b), 0.5)
end

---@return number
function space.length(a)
  return math.sqrt(dot(a, a))
end

---@return number[] unit zero stays zero
function space.unit(a)
  local length = space.length(a)
  return length > 0 and { a[1] / length, a[2] / length, a[3] / length } or a
end

---@return number[]
function space.direction(from, to)
  return space.unit(space.way(from, to))
end

---@return number[]
function space.cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

---What is left of `a` without its part along a unit vector.
---@return number[]
function space.without(a, unit)
  return space.add(a, unit, -dot(a, unit))
end

---@param axes number[][] three unit vectors, at right angles
---@return number[] parts of a vector along them
function space.into(axes, a)
  return { dot(a, axes[1]), dot(a, axes[2]), dot(a, axes[3]) }
end

---The opposite of `into`.
---@return number[]
function space.out_of(axes, parts)
  local sum = { 0, 0, 0 }
  for index, axis in ipairs(axes) do
    sum = space.add(sum, axis, parts[index])
  end
  return sum
end

return space
