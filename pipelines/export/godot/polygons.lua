-- A mesh, an outline or a part that is clipped, as a Polygon2D with the script mesh.gd.
local bones = require "pipelines.export.godot.bones"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rest = require "pipelines.pack.rest"
local rm = require "rigmill"
local scripts = require "pipelines.export.godot.scripts"
local skinning = require "pipelines.export.godot.skinning"
local text = require "pipelines.export.godot.text"

local polygons = {}

local QUAD = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }
local QUAD_TRIANGLES = { 1, 2, 3, 1, 3, 4 }

---A rigid part as a mesh, with u and v in pixels of its image.
local function quad_of(part, image)
  local vertices = {}
  for index, corner in ipairs(QUAD) do
    local u, v = image.left + corner[1] * image.width, image.top + corner[2] * image.height
    local x, y = matrix.apply(part.matrix, u, v)
    vertices[index] = { u = u, v = v, weights = { { x = x, y = y, weight = 1 } } }
  end
  return { vertices = vertices, triangles = QUAD_TRIANGLES, morphs = {} }
end

---The same vertices, with every weight's bone named.
local function carried(vertices, carrier)
  return lists.map(vertices, function(vertex)
    local weights = lists.map(vertex.weights, function(weight)
      return { bone = weight.bone or carrier, x = weight.x, y = weight.y, weight = weight.weight }
    end)
    return { u = vertex.u, v = vertex.v, weights = weights }
  end)
end

local function points_of(document, points)
  local flat = {}
  for _, point in ipairs(points) do
    lists.append(flat, point)
  end
  return document:array("PackedVector2Array", flat)
end

local function texture_properties(art, part, mesh)
  local document, image, triangles = art.export.scene, art.images[part.image], {}
  local uvs = lists.map(mesh.vertices, function(vertex)
    local u, v = matrix.apply(part.mesh and part.matrix or matrix.IDENTITY, vertex.u, vertex.v)
    return { u + image.x - image.left, v + image.y - image.top }
  end)
  for first = 1, #mesh.triangles, 3 do
    local a, b, c = unpack(mesh.triangles, first, first + 2)
    table.insert(triangles, document:array("PackedInt32Array", { a - 1, b - 1, c - 1 }))
  end
  return {
    { "texture", art.pages[image.page + 1].texture },
    { "uv", points_of(document, uvs) },
    { "polygons", triangles[1] and triangles or { {} } }, -- none would mean "fill it all"
  }
end

---Each bone's path, and its weight on every vertex.
local function painted_bones(art, binding)
  local document, painted = art.export.scene, {}
  for _, name in ipairs(binding.bones) do
    local bone, shares = art.bones[name], {}
    for index = 1, #binding.points do
      shares[index] = 0
    end
    for _, pull in ipairs(binding.pulls[name]) do
      shares[pull.vertex] = pull.share
    end
    local path = binding.is_at_rest and bone.path
      or bones.add_bound(document, bone, binding.pose[name])
    table.insert(painted, bones.within_skeleton(path))
    table.insert(painted, document:array("PackedFloat32Array", shares))
  end
  return painted
end

---Godot 4 skins every mesh in its editor, where the script does not run. Godot 3 skins none: it culls
---a skinned polygon by where it lay at rest.
local function shape_properties(art, part, vertices, home)
  local document = art.export.scene
  if document.version == 3 then
    local points = lists.map(vertices, function(vertex)
      return { rest.vertex(art.world, vertex, "") }
    end)
    return { { "polygon", points_of(document, points) } }
  end
  local binding = skinning.bind(vertices, art.bind_pose)
  if binding.fault then
    table.insert(art.misfits, { slot = part.slot, fault = binding.fault })
  end
  return {
    { "polygon", points_of(document, binding.points) },
    { "skeleton", home },
    { "bones", painted_bones(art, binding) },
    { "fits_skeleton", not binding.fault },
  }
end

local function weight_properties(art, vertices, carrier)
  local document, joints, numbers = art.export.scene, {}, {}
  local function number_of(bone)
    if not numbers[bone] then
      numbers[bone] = #joints
      table.insert(joints, bones.within_skeleton(art.bones[bone].path))
    end
    return numbers[bone]
  end
  number_of(carrier)
  local owners, pulling, places, shares = {}, {}, {}, {}
  for index, vertex in ipairs(vertices) do
    for _, weight in ipairs(vertex.weights) do
      table.insert(owners, index - 1)
      table.insert(pulling, number_of(weight.bone))
      table.insert(places, { weight.x, weight.y })
      table.insert(shares, weight.weight)
    end
  end
  local weights = {
    vertices = document:array("PackedInt32Array", owners),
    joints = document:array("PackedInt32Array", pulling),
    places = points_of(document, places),
    shares = document:array("PackedFloat32Array", shares),
  }
  return { { "joints", joints }, { "weights", weights } }
end

local function morph_node(morph)
  return text.node_name(morph.name) .. "~morph"
end

local function describe_morph(document, morph)
  local weights, offsets = {}, {}
  for index, offset in ipairs(morph.offsets) do
    weights[index], offsets[index] = offset.weight - 1, { offset.x, offset.y }
  end
  return {
    node = morph_node(morph),
    weights = document:array("PackedInt32Array", weights),
    offsets = points_of(document, offsets),
  }
end

---@param art godot.Art
---@param seat godot.Seat one under the skeleton itself
---@param part pack.Part
---@param node { parent: string, name: string, properties: godot.Properties }
---@return string path
function polygons.add(art, seat, part, node)
  local document, properties = art.export.scene, node.properties
  local mesh = part.mesh and art.meshes[part.mesh] or quad_of(part, art.images[part.image])
  local vertices = carried(mesh.vertices, seat.carrier)
  local home = text.new("NodePath", { (node.parent:gsub("[^/]+", "..")) })
  local morphs = lists.map(mesh.morphs, function(morph)
    return describe_morph(document, morph)
  end)
  lists.append(properties, { { "script", scripts.use(art.export, "mesh") }, { "home", home } })
  if part.clips_until then
    local last = bones.within_skeleton(art.seat_paths[part.clips_until])
    table.insert(properties, { "last_slot", text.new("NodePath", { last }) })
  else
    lists.append(properties, texture_properties(art, part, mesh))
    lists.append(properties, shape_properties(art, part, vertices, home))
    table.insert(properties, { "can_be_clipped", art.clipped[part.slot] })
  end
  lists.append(properties, weight_properties(art, vertices, seat.carrier))
  table.insert(properties, { "morphs", morphs[1] and morphs })
  local path = document:node("Polygon2D", node.parent, node.name, properties)
  for _, morph in ipairs(mesh.morphs) do
    art.morphs[morph.name] = art.morphs[morph.name] or {}
    table.insert(art.morphs[morph.name], document:node("Node2D", path, morph_node(morph), {}))
  end
  if part.clips_until then
    table.insert(art.outlines, path)
  end
  return path
end

---@param art godot.Art
function polygons.note_misfits(art)
  local first = art.misfits[1]
  if first then
    local MESSAGE = 'Godot cannot skin %d of the meshes (in slot "%s", %s), so a script places '
      .. "their vertices: they are right in the game, and only roughly so in the editor"
    local message = MESSAGE:format(#art.misfits, first.slot, first.fault)
    rm.finding { severity = "note", code = "export", message = message }
  end
end

return polygons
