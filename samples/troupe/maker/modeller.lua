-- Builds a skinned character from round shapes, and writes it as a .glb. Places are in metres, with
-- y up and the face to +z. What is built with a side is built on both, as mirror images.
local ffi = require "ffi"
local json = require "dkjson"

local Model = {}
Model.__index = Model

local AROUND, ACROSS = 16, 10
local FLOAT, BYTE, SHORT = 5126, 5121, 5123
local C_TYPES = { [FLOAT] = "float[?]", [BYTE] = "uint8_t[?]", [SHORT] = "uint16_t[?]" }
local WIDTHS = { SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 }
local VERTICES, INDICES = 34962, 34963

local function plus(a, b, times)
  return { a[1] + times * b[1], a[2] + times * b[2], a[3] + times * b[3] }
end

local function cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

local function unit(a)
  return plus({ 0, 0, 0 }, a, 1 / math.sqrt(dot(a, a)))
end

local function rounded(number)
  return math.floor(number * 1e6 + 0.5) / 1e6
end

---Three axes, of which the second is along a way.
local function axes_along(way)
  local y = unit(way)
  local x = unit(cross(y, math.abs(y[3]) < 0.9 and { 0, 0, 1 } or { 0, -1, 0 }))
  return { x, y, cross(x, y) }
end

---Calls `build` for each side, with what names its bones and what mirrors its places.
function Model:both_sides(build)
  for index, out in ipairs { 1, -1 } do
    build(function(name)
      return name .. self.sides[index]
    end, function(x, y, z)
      return { out * x, y, z }
    end)
  end
end

---A bone's own y points at `tip`, as in Blender.
function Model:bone(name, parent, place, tip)
  local bone = { name = name, parent = self.named[parent], place = place, number = #self.bones }
  bone.axes = axes_along(plus(tip, place, -1))
  table.insert(self.bones, bone)
  self.named[name] = bone
end

---Skins rows of points. Each row has a `bone`, and may be shared evenly with an `other`.
function Model:surface(colour, rows)
  if not self.parts[colour] then
    self.parts[colour] = { POSITION = {}, NORMAL = {}, JOINTS_0 = {}, WEIGHTS_0 = {}, indices = {} }
    table.insert(self.colours, colour)
  end
  local part = self.parts[colour]
  local function add(list, numbers)
    table.move(numbers, 1, #numbers, #part[list] + 1, part[list])
  end
  for index, row in ipairs(rows) do
    local first, other = #part.POSITION / 3, self.named[row.other]
    local before, after = rows[index - 1] or row, rows[index + 1] or row
    local wide = rows[math.min(math.max(index, 2), #rows - 1)] -- an end may be a single point
    for column, point in ipairs(row) do
      local following = column % AROUND + 1
      local around = plus(wide[following], wide[(column - 2) % AROUND + 1], -1)
      add("POSITION", point)
      add("NORMAL", unit(cross(around, plus(after[column], before[column], -1))))
      add("JOINTS_0", { self.named[row.bone].number, other and other.number or 0, 0, 0 })
      add("WEIGHTS_0", other and { 0.5, 0.5, 0, 0 } or { 1, 0, 0, 0 })
      if index < #rows then
        local a, b = first + column - 1, first + following - 1
        add("indices", { a, b, b + AROUND, a, b + AROUND, a + AROUND })
      end
    end
  end
end

local function ring(centre, axes, width, depth, power)
  local row = {}
  for column = 1, AROUND do
    local sine, cosine =
      math.sin(2 * math.pi * column / AROUND), math.cos(2 * math.pi * column / AROUND)
    local fullness = (math.abs(sine) ^ power + math.abs(cosine) ^ power) ^ (-1 / power)
    row[column] =
      plus(plus(centre, axes[1], width * sine * fullness), axes[3], depth * cosine * fullness)
  end
  return row
end

---An egg with three radii. A `power` over 2 makes it more of a box.
function Model:lump(colour, bone, centre, radii, power)
  local rows, axes = {}, axes_along { 0, 1, 0 }
  power = power or 2
  for index = 0, ACROSS do
    local sine, cosine = math.sin(math.pi * index / ACROSS), math.cos(math.pi * index / ACROSS)
    local fullness = (math.abs(sine) ^ power + math.abs(cosine) ^ power) ^ (-1 / power)
    local middle, size = plus(centre, axes[2], -radii[2] * cosine * fullness), sine * fullness
    rows[index + 1] = ring(middle, axes, radii[1] * size, radii[3] * size, power)
    rows[index + 1].bone = bone
  end
  self:surface(colour, rows)
end

---A closed tube through stations: { place, radius, bone, other bone }.
function Model:tube(colour, stations, flatness)
  local first, last, rows = stations[1], stations[#stations], {}
  local axes = axes_along(plus(last[1], first[1], -1))
  local function add(station, beyond, share)
    local radius = station[2] * share
    local row = ring(
      plus(station[1], axes[2], beyond * station[2]),
      axes,
      radius,
      radius * (flatness or 1),
      2
    )
    row.bone, row.other = station[3], station[4]
    table.insert(rows, row)
  end
  add(first, -0.35, 0)
  add(first, -0.25, 0.75)
  for _, station in ipairs(stations) do
    add(station, 0, 1)
  end
  add(last, 0.25, 0.75)
  add(last, 0.35, 0)
  self:surface(colour, rows)
end

local function within(axes, way)
  return { rounded(dot(axes[1], way)), rounded(dot(axes[2], way)), rounded(dot(axes[3], way)) }
end

local function turn_of(x, y, z)
  local turn = { y[3] - z[2], z[1] - x[3], x[2] - y[1], 1 + x[1] + y[2] + z[3] }
  if turn[4] < 0.01 then -- half a turn, about the sum of any way and its image
    local axis = plus(plus(plus({ 1, 2, 3 }, x, 1), y, 2), z, 3)
    turn = { axis[1], axis[2], axis[3], 0 }
  end
  local length = math.sqrt(dot(turn, turn) + turn[4] ^ 2)
  for index, part in ipairs(turn) do
    turn[index] = rounded(part / length)
  end
  return turn
end

function Model:store(numbers, kind, component, target)
  local values = {}
  for index, number in ipairs(numbers) do
    values[index] = rounded(number)
  end
  local array = ffi.new(C_TYPES[component], #values, values)
  local bytes, document = ffi.string(array, ffi.sizeof(array)), self.document
  table.insert(
    document.bufferViews,
    { buffer = 0, byteOffset = #self.binary, byteLength = #bytes, target = target }
  )
  self.binary = self.binary .. bytes .. ("\0"):rep(-#bytes % 4)
  local accessor =
    { bufferView = #document.bufferViews - 1, componentType = component, type = kind }
  accessor.count = #numbers / WIDTHS[kind]
  if kind == "VEC3" then
    accessor.min, accessor.max = { array[0], array[1], array[2] }, { array[0], array[1], array[2] }
    for index = 0, #numbers - 1 do
      local axis = index % 3 + 1
      accessor.min[axis] = math.min(accessor.min[axis], array[index])
      accessor.max[axis] = math.max(accessor.max[axis], array[index])
    end
  end
  table.insert(document.accessors, accessor)
  return #document.accessors - 1
end

function Model:store_skeleton()
  local nodes, joints, inverses = self.document.nodes, {}, {}
  local ORIGIN = { place = { 0, 0, 0 }, axes = axes_along { 0, 1, 0 }, number = #self.bones }
  nodes[#self.bones + 1] = { name = "Armature" }
  for index, bone in ipairs(self.bones) do
    local parent, x, y, z = bone.parent or ORIGIN, unpack(bone.axes)
    nodes[index] =
      { name = bone.name, translation = within(parent.axes, plus(bone.place, parent.place, -1)) }
    nodes[index].rotation =
      turn_of(within(parent.axes, x), within(parent.axes, y), within(parent.axes, z))
    local holder = nodes[parent.number + 1]
    holder.children = holder.children or {}
    table.insert(holder.children, bone.number)
    joints[index] = bone.number
    local back = within(bone.axes, plus(ORIGIN.place, bone.place, -1))
    for axis = 1, 3 do
      table.move({ x[axis], y[axis], z[axis], 0 }, 1, 4, #inverses + 1, inverses)
    end
    table.move({ back[1], back[2], back[3], 1 }, 1, 4, #inverses + 1, inverses)
  end
  self.document.skins =
    { { joints = joints, inverseBindMatrices = self:store(inverses, "MAT4", FLOAT) } }
end

function Model:store_mesh()
  local GAMMA, primitives = 2.2, {}
  for index, colour in ipairs(self.colours) do
    local part, factor = self.parts[colour], { [4] = 1 }
    for channel = 1, 3 do
      factor[channel] =
        rounded((tonumber(colour:sub(2 * channel, 2 * channel + 1), 16) / 255) ^ GAMMA)
    end
    local surface = { baseColorFactor = factor, metallicFactor = 0, roughnessFactor = 0.7 }
    self.document.materials[index] = { name = colour, pbrMetallicRoughness = surface }
    local attributes = { POSITION = self:store(part.POSITION, "VEC3", FLOAT, VERTICES) }
    attributes.NORMAL = self:store(part.NORMAL, "VEC3", FLOAT, VERTICES)
    attributes.JOINTS_0 = self:store(part.JOINTS_0, "VEC4", BYTE, VERTICES)
    attributes.WEIGHTS_0 = self:store(part.WEIGHTS_0, "VEC4", FLOAT, VERTICES)
    primitives[index] = { attributes = attributes, material = index - 1 }
    primitives[index].indices = self:store(part.indices, "SCALAR", SHORT, INDICES)
  end
  self.document.meshes = { { primitives = primitives } }
  table.insert(self.document.nodes, { name = self.name, mesh = 0, skin = 0 })
end

local function sorted_keys(value, keys)
  for key, field in pairs(type(value) == "table" and value or {}) do
    if type(key) == "string" and not keys[key] then
      keys[key] = true
      table.insert(keys, key)
    end
    sorted_keys(field, keys)
  end
  return keys
end

---@return string
function Model:glb()
  local document = { nodes = {}, materials = {}, accessors = {}, bufferViews = {}, scene = 0 }
  self.document, self.binary, document.asset = document, "", { version = "2.0" }
  self:store_skeleton()
  self:store_mesh()
  document.scenes = { { nodes = { #self.bones, #self.bones + 1 } } }
  document.buffers = { { byteLength = #self.binary } }
  local keys = sorted_keys(document, {})
  table.sort(keys)
  local text = json.encode(document, { keyorder = keys })
  text = text .. (" "):rep(-#text % 4)
  local function word(number)
    return ffi.string(ffi.new("uint32_t[1]", number), 4)
  end
  local chunks = word(#text) .. "JSON" .. text .. word(#self.binary) .. "BIN\0" .. self.binary
  return "glTF" .. word(2) .. word(#chunks + 12) .. chunks
end

---@param name string
---@param sides string[] how the names of left and right bones end
return function(name, sides)
  return setmetatable(
    { name = name, sides = sides, bones = {}, named = {}, parts = {}, colours = {} },
    Model
  )
end
