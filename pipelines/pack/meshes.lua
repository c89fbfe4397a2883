-- What makes a mesh sound, and what of its image it shows.
local matrix = require "pipelines.pack.matrix"
local schema = require "pipelines.pack.schema"

local meshes = {}

local CORNERS = 3
local LARGEST = 1e9 -- that a pack holds

local function is_number(value)
  return value == nil or type(value) == "number" and math.abs(value) <= LARGEST
end

local function is_index(value, count)
  return type(value) == "number" and value >= 1 and value <= count and value % 1 == 0
end

---@return string? fault
local function vertex_fault(vertex)
  local sum = 0
  for _, weight in ipairs(vertex.weights or {}) do
    if not (is_number(weight.x) and is_number(weight.y) and is_number(weight.weight)) then
      return "has a weight or a place that is not a number"
    end
    sum = sum + (weight.weight or 1)
  end
  if not (is_number(vertex.u) and is_number(vertex.v)) then
    return "has a place in its image that is not a number"
  elseif sum <= 0 then
    return "has weights that add up to nothing"
  end
end

---@return string? fault
local function morph_fault(morph, weight_count)
  local last = 0
  for _, offset in ipairs(morph.offsets) do
    if not is_index(offset.weight, weight_count) or offset.weight <= last then
      return ('morph "%s" moves a vertex that the mesh lacks'):format(morph.name)
    elseif not (is_number(offset.x) and is_number(offset.y)) then
      return ('morph "%s" has an offset that is not a number'):format(morph.name)
    end
    last = offset.weight
  end
end

---What is wrong with a mesh, in words that follow its name and a colon. Vertices count from 0 there,
---as they do in artists' files.
---@param mesh pack.Mesh
---@return string?
function meshes.fault(mesh)
  local count, limit, weight_count = #mesh.vertices, schema.get().vertex_limit, 0
  if count == 0 or count > limit then
    return ("it has %d vertices, and must have from 1 to %d"):format(count, limit)
  elseif #(mesh.triangles or {}) % CORNERS ~= 0 then
    return "its last triangle lacks a corner"
  end
  for index, vertex in ipairs(mesh.vertices) do
    if vertex_fault(vertex) then
      return ("vertex %d %s"):format(index - 1, vertex_fault(vertex))
    end
    weight_count = weight_count + #vertex.weights
  end
  for _, corner in ipairs(mesh.triangles or {}) do
    if not is_index(corner, count) then
      return ("a triangle names vertex %s, of %d"):format((tonumber(corner) or 0) - 1, count)
    end
  end
  for _, morph in ipairs(mesh.morphs or {}) do
    local fault = morph_fault(morph, weight_count)
    if fault then
      return fault
    end
  end
end

---By the name of an image, the box of its pixels that meshes show. The atlas must store all of that
---box, however blank, or a triangle would show the image's neighbour on the page.
---@param rig pack.Rig
---@return table<string, pack.Box>
function meshes.shown_boxes(rig)
  local named, boxes = {}, {}
  for _, mesh in ipairs(rig.meshes or {}) do
    named[mesh.name] = mesh
  end
  for _, skin in ipairs(rig.skins) do
    for _, part in ipairs(skin.parts) do
      local mesh = not part.clips_until and named[part.mesh]
      for _, vertex in ipairs(mesh and mesh.vertices or {}) do
        local x, y = matrix.apply(part.matrix or matrix.IDENTITY, vertex.u or 0, vertex.v or 0)
        local box = boxes[part.image] or { left = x, right = x, top = y, bottom = y }
        box.left, box.right = math.min(box.left, x), math.max(box.right, x)
        box.top, box.bottom = math.min(box.top, y), math.max(box.bottom, y)
        boxes[part.image] = box
      end
    end
  end
  return boxes
end

return meshes
