-- Gives the parts of slots that bend their meshes. Each is made from its image as that will be
-- stored, so it holds whatever `scale` and a project's own steps have drawn.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local pack = require "pipelines.pack"
local rest = require "pipelines.pack.rest"
local rm = require "rigmill"

local DECIMALS = 3 -- of a place in pixels, and of a weight
local INFLUENCES = 4 -- the bones of one vertex, which is all that some engines take
local CORNERS = 3
local LEAST_WEIGHT = 0.005

---@class rig.Outline
---@field vertices { x: number, y: number, weights: number[] }[] on the image's canvas
---@field triangles integer[]
---@field areas number[] by bone, the pixels that are nearest to it
---@field box pack.Box the whole pixels around it

---@param box pack.Box
---@param other? pack.Box
---@return pack.Box
local function united(box, other)
  other = other or box
  return {
    left = math.min(box.left, other.left),
    top = math.min(box.top, other.top),
    right = math.max(box.right, other.right),
    bottom = math.max(box.bottom, other.bottom),
  }
end

---@type fun(piece: atlas.Piece|rigmill.Future, bones: table[]): rig.Outline|false
local outline_of = rm.step("rig.outline", function(piece, bones)
  if not piece.image then
    return false
  end
  local function in_piece(point)
    return point and { point[1] - piece.left, point[2] - piece.top }
  end
  local outline = rm.mesh.make(
    piece.image,
    lists.map(bones, function(bone)
      return {
        at = in_piece(bone.at),
        tip = in_piece(bone.tip),
        parent = bone.parent,
        rigid = bone.rigid,
        radius = bone.radius,
      }
    end)
  )
  for _, vertex in ipairs(outline.vertices) do
    vertex.x, vertex.y = vertex.x + piece.left, vertex.y + piece.top
    local left, top = math.floor(vertex.x), math.floor(vertex.y)
    local around =
      { left = left, top = top, right = math.ceil(vertex.x), bottom = math.ceil(vertex.y) }
    outline.box = united(around, outline.box)
  end
  return rm.fold(outline, "vertices", "triangles")
end, "Makes a weighted mesh of one image of a rig.") --[[@as function]]

local stored = rm.step("rig.margin", function(piece, box)
  local width, height = box.right - box.left, box.bottom - box.top
  local image = piece.image:crop(box.left - piece.left, box.top - piece.top, width, height)
  return { image = image, left = math.max(box.left, 0), top = math.max(box.top, 0) }
end, "Gives an image the blank pixels that its meshes reach.")

---One part that bends.
---@class rig.Bent
---@field name string of its mesh
---@field part pack.Part
---@field bend rig.Bend
---@field to_rig number[] from the pixels of its image, once that is scaled
---@field outline rig.Outline|false

---The bones of a bend, as they lie on an image.
local function bones_on(bent, named, world)
  local inward = assert(matrix.invert(bent.to_rig))
  local zoom = math.sqrt(math.abs(matrix.determinant(inward)))
  return lists.map(bent.bend.bones, function(bone)
    local placed, length = matrix.multiply(inward, world[bone.name]), named[bone.name].length or 0
    local found = { parent = bone.parent, at = matrix.tidy { matrix.apply(placed, 0, 0) } }
    found.rigid = bone.rigid
    found.radius = bone.radius and matrix.round(bone.radius * zoom, DECIMALS)
    if length > 0 then
      found.tip = matrix.tidy { matrix.apply(placed, length, 0) }
    end
    return found
  end)
end

---@return rig.Bent[] with futures for outlines
local function bent_parts(source, entries, scale, world)
  local rig, list = source.rig, {}
  local slots, named = lists.by_name(rig.slots), lists.by_name(rig.bones)
  local unscale = matrix.of { scale_x = 1 / scale, scale_y = 1 / scale }
  for _, skin in ipairs(rig.skins) do
    for _, part in ipairs(skin.parts) do
      local to_rig = matrix.multiply(world[slots[part.slot].bone], part.matrix)
      if source.bends[part.slot] and matrix.invert(to_rig) then
        local bent = { part = part, bend = source.bends[part.slot] }
        bent.name = ("%s %d"):format(part.slot, #list + 1)
        bent.to_rig = matrix.multiply(to_rig, unscale)
        bent.outline = outline_of(entries[part.image].picture, bones_on(bent, named, world))
        table.insert(list, bent)
      end
    end
  end
  return list
end

---The strongest of a vertex's weights, rounded so that they still add up to 1.
---@return pack.Weight[]
local function strongest(weights, bones)
  local kept, sum, left = {}, 0, 1
  for index, weight in ipairs(weights) do
    if weight >= LEAST_WEIGHT then
      table.insert(kept, { bone = bones[index].name, weight = weight })
    end
  end
  table.sort(kept, function(first, second)
    return first.weight > second.weight
      or first.weight == second.weight and first.bone < second.bone
  end)
  kept = { unpack(kept, 1, INFLUENCES) }
  for _, share in ipairs(kept) do
    sum = sum + share.weight
  end
  for index, share in ipairs(kept) do
    share.weight = matrix.round(index == #kept and left or share.weight / sum, DECIMALS)
    left = left - share.weight
  end
  return kept
end

---Back to front, for where a limb comes to lie over itself.
---@param bent rig.Bent
---@return integer[]
local function sorted_triangles(bent)
  local outline = bent.outline --[[@as rig.Outline]]
  local triangles, corners = {}, {}
  local depths = lists.map(outline.vertices, function(vertex)
    local depth = 0
    for index, weight in ipairs(vertex.weights) do
      depth = depth + weight * bent.bend.bones[index].depth
    end
    return depth
  end)
  for first = 1, #outline.triangles, CORNERS do
    local a, b, c = unpack(outline.triangles, first, first + CORNERS - 1)
    table.insert(triangles, { a, b, c, depth = depths[a] + depths[b] + depths[c], first = first })
  end
  table.sort(triangles, function(one, other)
    return one.depth < other.depth or one.depth == other.depth and one.first < other.first
  end)
  for _, triangle in ipairs(triangles) do
    lists.append(corners, triangle)
  end
  return corners
end

---The rig is scaled later, so its lengths are rounded as they will be then.
---@param shift number[] by which the image has moved on its canvas
---@return pack.Mesh
local function mesh_of(bent, world, scale, shift)
  local function place(length)
    return matrix.round(length * scale, DECIMALS) / scale
  end
  local vertices = lists.map(bent.outline.vertices, function(vertex)
    local weights = strongest(vertex.weights, bent.bend.bones)
    for _, weight in ipairs(weights) do
      local inward = matrix.multiply(assert(matrix.invert(world[weight.bone])), bent.to_rig)
      local x, y = matrix.apply(inward, vertex.x, vertex.y)
      weight.x, weight.y = place(x), place(y)
    end
    return {
      u = (vertex.x + shift[1]) / scale,
      v = (vertex.y + shift[2]) / scale,
      weights = weights,
    }
  end)
  return { name = bent.name, vertices = vertices, triangles = sorted_triangles(bent) }
end

local meshes_of = rm.step("rig.meshes", function(list, world, scale, shifts)
  return lists.map(list, function(bent)
    return pack.fold_mesh(mesh_of(bent, world, scale, shifts[bent.part.image]))
  end)
end, "Ties the meshes of a rig's parts to its bones.")

---@param list rig.Bent[]
---@return table<string, pack.Box> by image, the whole pixels around its meshes
local function boxes_of(list)
  local boxes = {}
  for _, bent in ipairs(list) do
    boxes[bent.part.image] = united(bent.outline.box, boxes[bent.part.image])
  end
  return boxes
end

---A mesh stands a little off the paint, so that edges stay smooth. Its image must store all of
---that, and where it reaches past the canvas, the canvas grows.
---@return table<string, number[]> shifts by image, of the paint on its canvas
local function give_margins(rig, entries, boxes, scale)
  local shifts = {}
  for name, box in pairs(boxes) do
    local entry, shift = entries[name], { math.max(-box.left, 0), math.max(-box.top, 0) }
    entry.picture, shifts[name] = stored(entry.picture, box), shift
    entry.width = math.max(entry.width, box.right) + shift[1]
    entry.height = math.max(entry.height, box.bottom) + shift[2]
  end
  for _, skin in ipairs(rig.skins) do
    for _, part in ipairs(skin.parts) do
      local shift = shifts[part.image]
      if shift then
        local back = matrix.of { x = -shift[1] / scale, y = -shift[2] / scale }
        part.matrix = matrix.multiply(part.matrix, back)
      end
    end
  end
  return shifts
end

---@param list rig.Bent[]
local function warn_of_idle_bones(list)
  local MESSAGE = 'bone "%s" lies off the art of slot "%s", so it bends none of it; move it onto '
    .. "the art, or take it out of `bend`"
  local has_art = {}
  for _, bent in ipairs(list) do
    has_art[bent.bend] = has_art[bent.bend] or {}
    for index, area in ipairs(bent.outline.areas) do
      has_art[bent.bend][index] = has_art[bent.bend][index] or area > 0
    end
  end
  for _, bent in ipairs(list) do
    for index, has in ipairs(has_art[bent.bend] or {}) do
      local bone, site = bent.bend.bones[index].name, bent.bend.site
      if not has then
        local message = MESSAGE:format(bone, bent.part.slot)
        rm.finding {
          code = "bend",
          bone = bone,
          file = site.file,
          line = site.line,
          message = message,
        }
      end
    end
    has_art[bent.bend] = nil
  end
end

---In a plan.
---@param source rig.Source whose rig is changed in place, and is not scaled yet
---@param entries atlas.Entry[] changed in place
---@param scale number
return function(source, entries, scale)
  local rig, world, named = source.rig, rest.world(source.rig.bones), lists.by_name(entries)
  local list = lists.filter(bent_parts(source, named, scale, world), function(bent)
    bent.outline = rm.get(bent.outline)
    return bent.outline
  end)
  warn_of_idle_bones(list)
  local shifts = give_margins(rig, named, boxes_of(list), scale)
  rig.meshes = meshes_of(list, world, scale, shifts):get()
  for _, bent in ipairs(list) do
    bent.part.mesh, bent.part.matrix = bent.name, matrix.of {}
  end
end
