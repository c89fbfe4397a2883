-- Makes small FBX files, as text or binary. A record is { name, { values }, { children } }.
local ffi = require "ffi"

local fbx = {}

local SECOND = 46186158000

local function typed(type, ...)
  return { type = type, ... }
end

local function array(type, numbers)
  return { type = type, numbers = numbers }
end

local function properties(values)
  local names, records = {}, {}
  for name in pairs(values or {}) do
    table.insert(names, name)
  end
  table.sort(names)
  for index, name in ipairs(names) do
    local value = values[name]
    local row = { name, "double", "", "A", value }
    if type(value) == "table" then
      row = { name, "Vector3D", "", "A", unpack(value) }
    end
    records[index] = { "P", row }
  end
  return { "Properties70", {}, records }
end

local Scene = {}
Scene.__index = Scene

---@param settings? table by default centimetres, with y up
function fbx.scene(settings)
  return setmetatable({ objects = {}, links = {}, settings = settings }, Scene)
end

function Scene:add(kind, name, class, children)
  local id = #self.objects + 1
  self.objects[id] = { kind, { typed("L", id), { kind = kind, name = name }, class }, children }
  return id
end

function Scene:link(source, target, property)
  local row = { property and "OP" or "OO", typed("L", source), typed("L", target), property }
  table.insert(self.links, { "C", row })
  return source
end

function Scene:node(name, parent, values, class)
  local children = { { "Version", { typed("I", 232) } }, properties(values) }
  return self:link(self:add("Model", name, class or "LimbNode", children), parent)
end

---The next layer of the scene's one take.
function Scene:layer(values)
  self.take = self.take or self:add("AnimationStack", "kick", "", { properties() })
  return self:link(self:add("AnimationLayer", "layer", "", { properties(values) }), self.take)
end

---@param parts table<string, number[]> by axis, the values at 0 and 1 seconds
---@param style? { flags: integer, data: number[]? } of both keys; by default, a line
function Scene:key(layer, node, property, parts, style)
  local holder = self:link(self:add("AnimationCurveNode", "", "", { properties() }), layer)
  self:link(holder, node, property)
  for axis in ("XYZ"):gmatch "." do
    if parts[axis] then
      local times = { "KeyTime", { array("l", { 0, SECOND }) } }
      local values = { "KeyValueFloat", { array("f", parts[axis]) } }
      local curve = { times, values }
      if style then
        table.insert(curve, { "KeyAttrFlags", { array("i", { style.flags }) } })
        table.insert(curve, { "KeyAttrDataFloat", { array("f", style.data or { 0, 0, 0, 0 }) } })
        table.insert(curve, { "KeyAttrRefCount", { array("i", { 2 }) } })
      end
      self:link(self:add("AnimationCurve", "", "", curve), holder, "d|" .. axis)
    end
  end
end

---A square of one face, 10 across, on a node of its own.
---@return integer node
---@return integer geometry
function Scene:square(values)
  local node = self:node("cloth", 0, values, "Mesh")
  local geometry = self:add("Geometry", "cloth", "Mesh", {
    { "Vertices", { array("d", { 0, 0, 0, 10, 0, 0, 10, 10, 0, 0, 10, 0 }) } },
    { "PolygonVertexIndex", { array("i", { 0, 1, 2, -4 }) } },
    {
      "LayerElementUV",
      { typed("I", 0) },
      {
        { "MappingInformationType", { "ByPolygonVertex" } },
        { "ReferenceInformationType", { "Direct" } },
        { "UV", { array("d", { 0, 0, 1, 0, 1, 0.25, 0, 0.25 }) } },
      },
    },
    {
      "LayerElementMaterial",
      { typed("I", 0) },
      {
        { "MappingInformationType", { "AllSame" } },
        { "ReferenceInformationType", { "IndexToDirect" } },
        { "Materials", { array("i", { 0 }) } },
      },
    },
    {
      "Layer",
      { typed("I", 0) },
      {
        {
          "LayerElement",
          {},
          { { "Type", { "LayerElementUV" } }, { "TypedIndex", { typed("I", 0) } } },
        },
        {
          "LayerElement",
          {},
          { { "Type", { "LayerElementMaterial" } }, { "TypedIndex", { typed("I", 0) } } },
        },
      },
    },
  })
  return node, self:link(geometry, node)
end

---@param clusters { bone: integer, y: number, vertices: integer[], weights: number[] }[] `y` is
---the height of the bone when it was bound
function Scene:skin(geometry, clusters)
  local skin = self:link(self:add("Deformer", "", "Skin", { properties() }), geometry)
  local function raised(y)
    return { array("d", { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1 }) }
  end
  for _, cluster in ipairs(clusters) do
    local id = self:add("Deformer", "", "Cluster", {
      { "Indexes", { array("i", cluster.vertices) } },
      { "Weights", { array("d", cluster.weights) } },
      { "Transform", raised(-cluster.y) },
      { "TransformLink", raised(cluster.y) },
    })
    self:link(cluster.bone, self:link(id, skin))
  end
end

---@param path? string of its texture
---@param content? string that image, to embed in a binary file
function Scene:material(node, path, content)
  local children = { properties { DiffuseColor = { 0.5, 0.25, 1 } } }
  local material = self:link(self:add("Material", "wool", "", children), node)
  if path then
    local named = { "RelativeFilename", { path } }
    local texture = self:add("Texture", "weave", "", { named, properties() })
    local embedded = content and { "Content", { typed("R", content) } }
    self:link(self:add("Video", "weave", "Clip", { named, embedded }), texture)
    self:link(texture, material, "DiffuseColor")
  end
end

function Scene:records(version)
  return {
    { "FBXHeaderExtension", {}, { { "FBXVersion", { typed("I", version) } } } },
    { "GlobalSettings", {}, { properties(self.settings or { UnitScaleFactor = 1 }) } },
    { "Objects", {}, self.objects },
    { "Connections", {}, self.links },
  }
end

local function value_as_text(value)
  if type(value) ~= "table" then
    return type(value) == "string" and '"' .. value .. '"' or tostring(value)
  elseif value.numbers then
    return ("*%d {\na: %s\n}"):format(#value.numbers, table.concat(value.numbers, ","))
  end
  return value.kind and ('"%s::%s"'):format(value.kind, value.name) or tostring(value[1])
end

local function as_text(records)
  local lines = {}
  for index, record in ipairs(records) do
    local values = {}
    for place, value in ipairs(record[2]) do
      values[place] = value_as_text(value)
    end
    local children = record[3] and " {\n" .. as_text(record[3]) .. "}" or ""
    lines[index] = ("%s: %s%s\n"):format(record[1], table.concat(values, ", "), children)
  end
  return table.concat(lines)
end

function Scene:text(version)
  return "; FBX project file\n" .. as_text(self:records(version or 7400))
end

local C_TYPES = { i = "int32_t", l = "int64_t", f = "float", d = "double" }

local function packed(type, numbers)
  local data = ffi.new(C_TYPES[type:lower()] .. "[?]", #numbers, numbers)
  return ffi.string(data, ffi.sizeof(data))
end

local function value_as_bytes(value)
  if type(value) ~= "table" then
    value = typed(type(value) == "string" and "S" or "D", value)
  elseif value.kind then
    value = typed("S", value.name .. "\0\1" .. value.kind)
  elseif value.numbers then
    local data = packed(value.type, value.numbers)
    return value.type .. packed("i", { #value.numbers, 0, #data }) .. data
  end
  if value.type == "S" or value.type == "R" then
    return value.type .. packed("i", { #value[1] }) .. value[1]
  end
  return value.type .. packed(value.type, { value[1] })
end

local function as_bytes(records, start, offset_type)
  local bytes, ending = "", packed(offset_type, { 0, 0, 0 }) .. "\0"
  for _, record in ipairs(records) do
    local values = ""
    for _, value in ipairs(record[2]) do
      values = values .. value_as_bytes(value)
    end
    local after = start + #bytes + #ending + #record[1] + #values
    local children = record[3] and as_bytes(record[3], after, offset_type) or ""
    local head = packed(offset_type, { after + #children, #record[2], #values })
    bytes = bytes .. head .. string.char(#record[1]) .. record[1] .. values .. children
  end
  return bytes .. ending
end

function Scene:binary(version)
  local head = "Kaydara FBX Binary  \0\26\0" .. packed("i", { version })
  return head .. as_bytes(self:records(version), #head, version < 7500 and "i" or "l")
end

---Two legs, and a cloth whose top is bound to the hips and a knee, and its bottom to nothing.
function fbx.character(path, content)
  local scene = fbx.scene()
  local hips = scene:node("Hips", 0, { ["Lcl Translation"] = { 0, 90, 0 } })
  local bones = {}
  for _, side in ipairs { { "Left", 11 }, { "Right", -11 } } do
    local parent = scene:node(side[1] .. "UpLeg", hips, { ["Lcl Translation"] = { side[2], 0, 0 } })
    for _, name in ipairs { "Leg", "Foot" } do
      parent = scene:node(side[1] .. name, parent, { ["Lcl Translation"] = { 0, -40, 0 } })
      bones[side[1] .. name] = parent
    end
    scene:node(side[1] .. "ToeBase", parent, { ["Lcl Translation"] = { 0, -8, 15 } })
  end
  local node, geometry = scene:square { GeometricTranslation = { 0, 0, 5 } }
  scene:skin(geometry, {
    { bone = hips, y = 90, vertices = { 2, 3 }, weights = { 0.1, 1 } },
    { bone = bones.LeftLeg, y = 50, vertices = { 2 }, weights = { 0.3 } },
  })
  scene:material(node, path, content)
  return scene
end

return fbx
