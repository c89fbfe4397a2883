-- Checks a finished pack for seams that its clips tear open.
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
---@field parts { name: string, bone: string, site: table, piece: cut.Piece }[]
---@field sizes? table<string, number[]> by image; the check fills it in

---From a part's pixels on the drawing to the world, by the corners of its image in a pose.
---@param size number[] of that image in pixels of the drawing, which scaling has rounded up
local function matrix_of(corners, size)
  local x, y = corners[1], corners[2]
  local a, c = (corners[3] - x) / size[1], (corners[4] - y) / size[1]
  local b, d = (corners[7] - x) / size[2], (corners[8] - y) / size[2]
  return { a, b, c, d, x, y }
end

---By their places, the parts that show their own image in a pose.
local function place_parts(cut, pose)
  local drawn, placed = {}, {}
  for _, quad in ipairs(pose.draw) do
    drawn[quad.image] = quad.corners
  end
  for index, part in ipairs(cut.parts) do
    local piece, corners = part.piece, drawn[part.name]
    local outward = piece.image and corners and matrix_of(corners, cut.sizes[part.name])
    local inward = outward and matrix.invert(outward)
    placed[index] = inward and { piece = piece, outward = outward, inward = inward } or false
  end
  return placed
end

local function is_covered(placed, x, y)
  for _, part in ipairs(placed) do
    if part and seams.is_solid(part.piece.image, matrix.apply(part.inward, x, y)) then
      return true
    end
  end
  return false
end

---Where a part has taken a point of the drawing.
local function carried(part, at)
  return matrix.apply(part.outward, at[1] - part.piece.x, at[2] - part.piece.y)
end

---How much background shows between the two sides of a seam, in pixels of the drawing.
local function opening_at(seam, placed, tolerance)
  local front, rear = placed[seam.front], placed[seam.rear]
  if not (front and rear) then
    return 0
  end
  local x, y = carried(rear, seam.at)
  local to_x, to_y = carried(front, seam.at)
  local across, down = matrix.turn(rear.inward, to_x - x, to_y - y)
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

---@type fun(packed: rigmill.Blob|rigmill.Future, cut: cut.Seams, scale: number)
return rm.step("cut.tears", function(packed, cut, scale)
  local rig = pack.read(packed)
  cut.sizes = {}
  for _, image in ipairs(rig.images) do
    cut.sizes[image.name] = { image.full_width / scale, image.full_height / scale }
  end
  for _, clip in ipairs(rig.clips) do
    local tear = widest_tear(packed, clip, cut)
    if tear then
      report(tear, clip, cut)
    end
  end
end, "Finds where each clip tears a cut open the widest.") --[[@as function]]
