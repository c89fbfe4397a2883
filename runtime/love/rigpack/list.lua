-- The one `rig_triangles` that all characters are listed in. It grows on demand, since with clipping
-- the most that a pack could need is far more than it does.
local MODULE = (...):gsub("%.list$", "")
local C = require(MODULE .. ".native")
local ffi = require "ffi"

local FIRST_VERTICES, MOST_VERTICES = 1024, 2 ^ 24
local INDICES_EACH = 6 -- a mesh has fewer than two triangles for each vertex
local VERTICES_EACH = 4 -- of a shape

local list = {}

---The arrays of the list, as LÖVE's ByteData, by the names of its fields.
---@type table<string, any>
list.data = {}

---@type any
local triangles = ffi.new "rig_triangles"

local function grow()
  local vertices = math.max(2 * triangles.room.vertices, FIRST_VERTICES)
  if vertices > MOST_VERTICES then
    error("a pose has too many triangles to draw; give what clips it a simpler outline", 0)
  end
  local indices, shapes = INDICES_EACH * vertices, vertices / VERTICES_EACH
  for name, size in pairs {
    positions = vertices * ffi.sizeof "float[2]",
    uvs = vertices * ffi.sizeof "float[2]",
    indices = indices * ffi.sizeof "uint32_t",
    batches = shapes * ffi.sizeof "rig_draw_batch",
    shapes = shapes * ffi.sizeof "rig_shape",
  } do
    list.data[name] = love.data.newByteData(size)
    triangles[name] = list.data[name]:getFFIPointer()
  end
  triangles.room = { vertices, indices, shapes, shapes }
end

local EMPTY = ffi.new "rig_room"

---The next call overwrites the result.
---@param draw function `rig_draw_triangles` or `rig_draw_figure_triangles`, whose arguments follow
---@param shadows? boolean
---@return any triangles the `rig_triangles`
function list.fill(draw, handle, subject, bones, shadows)
  triangles.used, triangles.shadows = EMPTY, shadows and 1 or 0
  while triangles.room.vertices == 0 or draw(handle, subject, bones, triangles) < 0 do
    grow()
  end
  return triangles
end

---Raises an error for the count that a call for quads gives, if the pack has more than quads.
---@param pack rigpack.Pack
---@param count integer
---@return integer count
function list.check_quads(pack, count)
  if count == -C.RIG_NOT_RIGID then
    local MESSAGE =
      "%s has meshes, clipping or dark tints, which quads cannot show; use :triangles()"
    error(MESSAGE:format(pack.path), 0)
  end
  return count
end

return list
