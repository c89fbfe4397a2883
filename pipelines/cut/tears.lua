-- Checks a finished pack for seams that its clips tear open.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local pack = require "pipelines.pack"
local rm = require "rigmill"
local seams = require "pipelines.cut.seams"
local timing = require "pipelines.pack.timing"

local POSES = 24 -- of each clip
local PROBES = 8 -- across an opening

---@class cut.Seams
---@field seams cut.Seam[]
---@field tolerance number
---@field origin? number[] of the rig, on the drawing
---@field parts { name: string, bone: string, site: table, piece: cut.Piece }[]
---@field sizes? table<string, number[]> by image; the check fills it in
---@field bends? table<string, table> the same, for the images that are on a mesh

---From a part's pixels on the drawing to the world, by the corners of its image in a pose.
---@param size number[] of that image in pixels of the drawing, which scaling has rounded up
local function matrix_of(corners, size)
  local x, y = corners[1], corners[2]
  local a, c = (corners[3] - x) / size[1], (corners[4] - y) / size[1]
  local b, d = (corners[7] - x) / size[2], (corners[8] - y) / size[2]
  return { a, b, c, d, x, y }
end

---@alias cut.Facet { outward: number[], inward: number[], to_unit: number[]? }

---The matrix that puts 0, 0 and the ends of the two axes on the corners of a triangle.
local function spanning(first, second, third)
  local x, y = first[1], first[2]
  return { second[1] - x, third[1] - x, second[2] - y, third[2] - y, x, y }
end

---Each triangle of a mesh. `to_unit` takes the part's pixels to where the triangle is half a square.
---@param bend { triangles: integer[], places: number[][] } each vertex, in pixels of the part
---@return cut.Facet[]
local function facets_of(bend, vertices)
  local facets, triangles = {}, bend.triangles
  for first = 1, #triangles, 3 do
    local drawn, posed = {}, {}
    for corner = 1, 3 do
      local index = triangles[first + corner - 1]
      drawn[corner] = bend.places[index]
      posed[corner] = { vertices[2 * index - 1], vertices[2 * index] }
    end
    local to_unit = matrix.invert(spanning(unpack(drawn)))
    local outward = to_unit and matrix.multiply(spanning(unpack(posed)), to_unit)
    local inward = outward and matrix.invert(outward)
    if inward then
      table.insert(facets, { outward = outward, inward = inward, to_unit = to_unit })
    end
  end
  return facets
end

---How far a point of a part lies outside a facet; 0 or less if it is inside.
local function excess(facet, x, y)
  if not facet.to_unit then
    return 0
  end
  local u, v = matrix.apply(facet.to_unit, x, y)
  return math.max(-u, -v, u + v - 1)
end

---By their places, the parts that show their own image in a pose. A rigid part is one facet.
local function place_parts(cut, pose)
  local drawn, placed = {}, {}
  for _, shown in ipairs(pose.draw) do
    drawn[shown.image] = shown
  end
  for index, part in ipairs(cut.parts) do
    local shown, facets = part.piece.image and drawn[part.name], {}
    if shown and shown.vertices then
      local bend = cut.bends[part.name]
      facets = bend and facets_of(bend, shown.vertices) or {}
    elseif shown then
      local outward = matrix_of(shown.corners, cut.sizes[part.name])
      local inward = matrix.invert(outward)
      facets = { inward and { outward = outward, inward = inward } }
    end
    placed[index] = facets[1] and { piece = part.piece, facets = facets } or false
  end
  return placed
end

local function is_covered(placed, x, y)
  for _, part in ipairs(placed) do
    for _, facet in ipairs(part and part.facets or {}) do
      local u, v = matrix.apply(facet.inward, x, y)
      if excess(facet, u, v) <= 0 and seams.is_solid(part.piece.image, u, v) then
        return true
      end
    end
  end
  return false
end

---Where a part has taken a point of the drawing, and by which facet.
---@return number x, number y, cut.Facet facet
local function carried(part, at)
  local u, v, nearest, least = at[1] - part.piece.x, at[2] - part.piece.y, part.facets[1], math.huge
  for _, facet in ipairs(part.facets) do
    local outside = excess(facet, u, v)
    if outside < least then
      nearest, least = facet, outside
    end
  end
  local x, y = matrix.apply(nearest.outward, u, v)
  return x, y, nearest
end

---How much background shows between the two sides of a seam, in pixels of the drawing.
local function opening_at(seam, placed, tolerance)
  local front, rear = placed[seam.front], placed[seam.rear]
  if not (front and rear) then
    return 0
  end
  local x, y, facet = carried(rear, seam.at)
  local to_x, to_y = carried(front, seam.at)
  local across, down = matrix.turn(facet.inward, to_x - x, to_y - y)
  local width, open = math.sqrt(across ^ 2 + down ^ 2), 0
  if width <= tolerance then
    return 0
  end
  for probe = 0.5, PROBES do
    local share = probe / PROBES
    open = open + (is_covered(placed, x + (to_x - x) * share, y + (to_y - y) * share) and 0 or 1)
  end
  return width * open / PROBES
end

---@return { width: number, frame: integer, seam: cut.Seam }? widest
local function widest_tear(packed, clip, cut)
  local widest
  local count = timing.count(clip) + (clip.loop and 0 or 1)
  local times = timing.spread(clip, count)
  for frame = count, 1, -math.ceil(count / POSES) do
    local placed = place_parts(cut, rm.pack.pose(packed, { clip = clip.name, time = times[frame] }))
    for _, seam in ipairs(cut.seams) do
      local width = opening_at(seam, placed, cut.tolerance)
      if width > (widest and widest.width or cut.tolerance) then
        widest = { width = width, frame = frame - 1, seam = seam }
      end
    end
  end
  return widest
end

local function report(tear, clip, cut)
  local front, rear = cut.parts[tear.seam.front], cut.parts[tear.seam.rear]
  local x, y = unpack(tear.seam.at)
  local MESSAGE = 'the cut between "%s" and "%s" tears open by %.0f px at %d, %d; give "%s" a '
    .. "polygon along its outline, or turn it less"
  rm.finding {
    code = "tear",
    message = MESSAGE:format(front.name, rear.name, tear.width, x, y, front.name),
    file = front.site.file,
    line = front.site.line,
    clip = clip.name,
    frame = tear.frame,
    bone = front.bone,
    value = matrix.round(tear.width, 1),
    threshold = matrix.round(cut.tolerance, 1),
  }
end

---A mesh's image has a margin that its part lacks, so its vertices are found by the rest pose.
local function bends_of(packed, rig, cut, scale)
  local meshes, parts, triangles, bends =
    lists.by_name(rig.meshes or {}), lists.by_name(cut.parts), {}, {}
  for _, part in ipairs(rig.skins[1].parts) do
    triangles[part.image] = triangles[part.image] or part.mesh and meshes[part.mesh].triangles
  end
  for _, shown in ipairs(rm.pack.pose(packed, {}).draw) do
    if shown.vertices and parts[shown.image] then
      local piece, places = parts[shown.image].piece, {}
      for index = 1, #shown.vertices / 2 do
        local x, y = shown.vertices[2 * index - 1] / scale, shown.vertices[2 * index] / scale
        places[index] = { x + cut.origin[1] - piece.x, y + cut.origin[2] - piece.y }
      end
      bends[shown.image] = { triangles = triangles[shown.image], places = places }
    end
  end
  return bends
end

---@type fun(packed: rigmill.Blob|rigmill.Future, cut: cut.Seams, scale: number)
return rm.step("cut.tears", function(packed, cut, scale)
  local rig = pack.read(packed)
  cut.sizes = {}
  for _, image in ipairs(rig.images) do
    cut.sizes[image.name] = { image.full_width / scale, image.full_height / scale }
  end
  cut.bends = bends_of(packed, rig, cut, scale)
  for _, clip in ipairs(rig.clips) do
    local tear = widest_tear(packed, clip, cut)
    if tear then
      report(tear, clip, cut)
    end
  end
end, "Finds where each clip tears a cut open the widest.") --[[@as function]]
