-- Reads what Spine's skins hold. The vertices of meshes, outlines, boxes and paths are all read
-- as a pack.Mesh.
local meshes = require "pipelines.pack.meshes"
local schema = require "pipelines.pack.schema"

local attachments = {}

---@class spine.Attachment
---@field id integer
---@field kind string Spine's type, but "mesh" for a linked mesh too
---@field node spine.Node
---@field slot pack.Slot
---@field look string
---@field shape? spine.Shape
---@field owner spine.Attachment whose deform and sequence keys it follows; mostly itself
---@field sequence? { count: integer, start: integer, digits: integer, setup: integer }
---@field aliases table<string, integer> by the name of a further look, the frame that it shows there
---@field morph_names table<string, string> of its shape, by their offsets

---@class spine.Shape: pack.Mesh
---@field closed? boolean of a path
---@field lengths? number[] of a path that is not to be measured: to the end of each curve
---@field is_weighted boolean

local WEIGHT_NUMBERS, KNOT_VERTICES, CORNERS = 4, 3, 3
local FRAME_LIMIT, DIGIT_LIMIT, START_LIMIT = 10000, 32, 1e7

---Each vertex is a count, and then for each of its weights a bone, x, y and the weight.
local function weighted_vertex(numbers, at, bones)
  local weights = {}
  for index = 1, numbers:whole(at, 0, #numbers.value) do
    local first = at + 1 + (index - 1) * WEIGHT_NUMBERS
    weights[index] = {
      bone = bones[numbers:whole(first, 0, #bones - 1) + 1].name,
      x = numbers:get(first + 1, "number"),
      y = -numbers:get(first + 2, "number"),
      weight = numbers:get(first + 3, "number"),
    }
  end
  return { weights = weights }, at + 1 + #weights * WEIGHT_NUMBERS
end

local function plain_vertex(numbers, at)
  local weight = { x = numbers:get(at, "number"), y = -numbers:get(at + 1, "number") }
  return { weights = { weight } }, at + 2
end

---@return spine.Shape
local function shape_of(attachment, count, skeleton)
  local numbers, at = attachment.node:child "vertices", 1
  local name = skeleton:unused_name("meshes", attachment.look)
  local shape =
    { name = name, vertices = {}, morphs = {}, is_weighted = #numbers.value > 2 * count }
  for index = 1, count do
    local read = shape.is_weighted and weighted_vertex or plain_vertex
    shape.vertices[index], at = read(numbers, at, skeleton.rig.bones)
  end
  if at <= #numbers.value then
    attachment.node:damaged("vertices", ("has more than its %d vertices"):format(count))
  end
  return shape
end

local function polygon_of(attachment, skeleton)
  local count = attachment.node:whole("vertexCount", 0, schema.get().vertex_limit)
  return shape_of(attachment, count, skeleton)
end

local READERS = { boundingbox = polygon_of }

function READERS.mesh(attachment, skeleton)
  local uvs, corners = attachment.node:child "uvs", attachment.node:child "triangles"
  local mesh = shape_of(attachment, math.ceil(#uvs.value / 2), skeleton)
  for index, vertex in ipairs(mesh.vertices) do
    vertex.u, vertex.v = uvs:get(2 * index - 1, "number"), uvs:get(2 * index, "number")
  end
  if #mesh.vertices == 0 or #corners.value == 0 then
    attachment.node:damaged(#mesh.vertices == 0 and "uvs" or "triangles", "is missing")
  end
  mesh.triangles = {}
  for index = 1, #corners.value do
    mesh.triangles[index] = corners:whole(index, 0, #mesh.vertices - 1) + 1
  end
  return mesh
end

function READERS.clipping(attachment, skeleton)
  local outline, limit = polygon_of(attachment, skeleton), schema.get().outline_limit
  if #outline.vertices > limit then
    local MESSAGE = "is past the limit of %d for a clipping outline; give it fewer vertices"
    attachment.node:fail("vertexCount", MESSAGE, limit)
  end
  return #outline.vertices >= CORNERS and outline or nil
end

function READERS.path(attachment, skeleton)
  local node, path = attachment.node, polygon_of(attachment, skeleton)
  local knots = #path.vertices / KNOT_VERTICES
  if knots % 1 ~= 0 then
    node:damaged("vertexCount", "is not three for each knot")
  end
  path.closed = node:flag "closed"
  if not node:flag("constantSpeed", true) then
    path.lengths = {}
    for index = 1, path.closed and knots or knots - 1 do
      path.lengths[index] = node:child("lengths"):get(index, "number")
    end
  end
  return knots >= 2 and path or nil
end

local function read_shape(attachment, skeleton)
  local shape = READERS[attachment.kind](attachment, skeleton)
  if not shape or #shape.vertices == 0 then
    return nil
  end
  local fault = meshes.fault(shape)
  return fault and attachment.node:damaged("vertices", "are damaged: " .. fault) or shape
end

local function sequence_of(node)
  local count = node:whole("count", 1, FRAME_LIMIT)
  return {
    count = count,
    start = node:whole("start", 0, START_LIMIT, 1),
    digits = node:whole("digits", 0, DIGIT_LIMIT, 0),
    setup = math.min(node:whole("setup", 0, FRAME_LIMIT, 0), count - 1),
  }
end

local function add(skeleton, slot, look, node)
  local attachment = { id = #skeleton.attachments + 1, node = node, slot = slot, look = look }
  attachment.kind, attachment.owner = node:get("type", "string", "region"), attachment
  attachment.aliases, attachment.morph_names = {}, {}
  if node.value.parent ~= nil and attachment.kind == "mesh" then
    attachment.kind = "linkedmesh"
  end
  attachment.shape = READERS[attachment.kind] and read_shape(attachment, skeleton)
  attachment.sequence = node.value.sequence ~= nil and sequence_of(node:child "sequence") or nil
  table.insert(skeleton.attachments, attachment)
  return attachment
end

---A linked mesh has its parent's vertices, and its keys too unless it says otherwise.
local function link(attachment, skeleton)
  local node = attachment.node
  local skin = node:known("skin", node:get("skin", "string", "default"), skeleton.skins, "skin")
  local name = node:get("parent", "string")
  local parent = node:known("parent", name, skin.attachments[attachment.slot.name] or {}, "mesh")
  if parent.kind ~= "mesh" or parent.node.value.parent ~= nil then
    node:damaged("parent", "is not a mesh with vertices of its own")
  end
  attachment.kind = "mesh"
  if node:flag("timelines", node:flag("deform", true)) then -- "deform" in Spine 4.0
    attachment.owner, attachment.shape = parent, parent.shape
  else
    attachment.shape = read_shape(parent, skeleton)
  end
end

---Fills in the attachments of a skeleton and of its skins.
---@param skeleton spine.Skeleton
function attachments.read(skeleton)
  for _, listed in ipairs(skeleton.rig.skins) do
    local skin = skeleton.skins[listed.name]
    local slots = skin.node:child "attachments"
    for name, looks in slots:members() do
      local slot = skeleton:slot_named(slots, name, name)
      skin.attachments[name] = {}
      for look, node in looks:members() do
        skin.attachments[name][look] = add(skeleton, slot, look, node)
      end
    end
  end
  for _, attachment in ipairs(skeleton.attachments) do
    if attachment.kind == "linkedmesh" then
      link(attachment, skeleton)
    end
  end
end

return attachments
