-- Cuts one drawing into the parts of a rig. docs/cutting.md is its manual.
local copy = require "pipelines.base.copy"
local faults = require "pipelines.cut.faults"
local ledger = require "pipelines.cut.ledger"
local rm = require "rigmill"
local seams = require "pipelines.cut.seams"
local tears = require "pipelines.cut.tears"

local cut = {}

---All that decides the pixels, and nothing else, so that no other edit cuts again.
---@class cut.Plan
---@field drawing rigmill.File|rigmill.Blob
---@field silhouette? rigmill.File
---@field mask? rigmill.File
---@field parts cut.Part[] back to front
---@field joints { name: string, at: number[] }[] those that should stand on the art
---@field bleed? number
---@field pixel_art? boolean
---@field lines? boolean whether borders follow the lines of the drawing
---@field shadow? boolean whether one that is painted under the feet is a part of its own
---@field borders? boolean whether to list them

---Coordinates are pixels of the drawing.
---@class cut.Part
---@field name string
---@field bone string
---@field parent? integer the part that it hinges on
---@field pivot number[]
---@field bones number[][] two points for each
---@field polygons number[][][]
---@field colour? integer[] in the mask
---@field image? rigmill.File ready-made
---@field behind? rigmill.File what other parts hide of it
---@field at number[] the top left corner of `image` or `behind`
---@field overlap? number
---@field radius? number
---@field fill boolean

---@class cut.Request
---@field origin number[] of the rig, on the drawing
---@field plan cut.Plan
---@field bends table<string, string[]> by part
---@field sites { parts: table[], joints: table[], drawing: table } where each was written
---@field retouched? string the folder of part images that `rigmill cut` wrote

---@alias cut.Patch { image: rigmill.Image, x: integer, y: integer }

---@class cut.Piece
---@field image? rigmill.Image none if the part is empty
---@field x? integer
---@field y? integer
---@field pixels integer how many it owns
---@field overlap number
---@field tint string its colour in the picture
---@field strays? integer how many of its pixels nothing claimed
---@field stray_box? integer[]
---@field backing? cut.Patch the outline of its cut edges

---@class cut.Outcome
---@field parts cut.Piece[]
---@field picture rigmill.Image who owns each pixel, with bones and pivots
---@field distances number[] from each joint to the art
---@field tolerance integer how far a joint may be from it
---@field box integer[] around the figure
---@field is_opaque boolean whether no transparency sets the figure apart
---@field borders? { x: integer, y: integer, front: integer, rear: integer, is_line: boolean }[]
---@field scraps { part: integer, from: integer, pixels: integer, x: integer, y: integer }[]
---@field shadow? cut.Patch
---@field seams cut.Seam[]
---@field tear_tolerance number pixels by which a seam may open

---The report's topic "cut".
---@class cut.Details
---@field picture rigmill.Image
---@field parts { name: string, bone: string, tint: string, pixels: integer, overlap: number }[]

-- Margins go by the figure's longer side, so that a cut is alike at any resolution.
local TOLERANCE = { share = 0.04, least = 2, most = 256 }
local BLEED = { share = 0.006, least = 1, most = 32 }
local LINED_BLEED = { share = 0.02, least = 2, most = 128 } -- with room for an outline

local SOLID = 128

local function margin(rule, box)
  local side = math.max(box[3] - box[1], box[4] - box[2])
  return math.max(rule.least, math.min(math.ceil(side * rule.share), rule.most))
end

local function decode(file)
  return file and rm.image.decode(file)
end

local function placed(file, at)
  return file and { image = decode(file), x = at[1], y = at[2] }
end

local function with_art(part)
  local loaded = copy(part)
  loaded.stencil, loaded.behind = placed(part.image, part.at), placed(part.behind, part.at)
  return loaded
end

local function decode_mask(file, drawing)
  local mask = decode(file)
  if mask and (mask.width ~= drawing.width or mask.height ~= drawing.height) then
    local MESSAGE = "it is %dx%d, but the drawing is %dx%d; save both at one size"
    local message = MESSAGE:format(mask.width, mask.height, drawing.width, drawing.height)
    rm.fail { file = file, message = message }
  end
  return mask
end

---@param plan cut.Plan
---@return rigmill.Image figure, integer[] box, cut.Patch? shadow
function cut.figure(plan)
  local figure = decode(plan.drawing)
  if plan.silhouette then
    figure = rm.cut.isolate(figure, decode_mask(plan.silhouette, figure))
  end
  local parted = plan.shadow and rm.figure.shadow(figure)
  figure = parted and parted.figure or figure
  local file = plan.silhouette or plan.drawing --[[@as rigmill.File]] -- a blob is never blank
  local mend = plan.silhouette and "make the figure white and the paper black" or "draw on it"
  local box = rm.image.box(figure, SOLID)
    or rm.fail { file = file, message = "it is blank; " .. mend }
  return figure, box, parted and { image = parted.image, x = parted.x, y = parted.y } or nil
end

---Whether there is paper all round the figure.
---@param image rigmill.Image
---@return boolean
function cut.is_on_paper(image)
  local right, bottom = image.width - 1, image.height - 1
  for _, corner in ipairs { { 0, 0 }, { right, 0 }, { 0, bottom }, { right, bottom } } do
    if select(4, image:get(corner[1], corner[2])) == 0 then
      return false
    end
  end
  return true
end

---Takes a cut.Plan and gives a cut.Outcome.
cut.drawing = rm.step("cut.drawing", function(plan)
  local figure, box, shadow = cut.figure(plan)
  local parts, points = {}, {}
  for index, part in ipairs(plan.parts) do
    parts[index] = with_art(part)
  end
  for index, joint in ipairs(plan.joints) do
    points[index] = joint.at
  end

  local tolerance = margin(TOLERANCE, box)
  local outcome = rm.cut.parts(figure, parts, {
    mask = decode_mask(plan.mask, figure),
    bleed = plan.bleed and math.ceil(plan.bleed)
      or margin(plan.lines and LINED_BLEED or BLEED, box),
    lines = plan.lines,
    borders = plan.borders,
    snap = tolerance,
    pixel_art = plan.pixel_art,
  })
  for index, part in ipairs(parts) do
    for key, value in pairs(part.stencil or {}) do
      outcome.parts[index][key] = value
    end
  end
  outcome.distances, outcome.tolerance = rm.cut.distances(figure, points), tolerance
  outcome.box, outcome.is_opaque, outcome.shadow = box, cut.is_on_paper(figure), shadow
  outcome.seams, outcome.tear_tolerance =
    seams.find(plan.lines and {} or plan.parts, outcome.parts, box)
  return outcome
end, "Cuts a drawing into parts, by shapes, a mask or bones.")

---@return rig.SuppliedPart
local function supplied(part, piece, bend)
  local image = piece.image
  local entry = { name = part.name, bone = part.bone, at = { piece.x, piece.y }, picture = image }
  entry.width, entry.height, entry.bend = image.width, image.height, bend
  return entry
end

local hand_over = rm.step("cut.supply", function(request, outcome)
  faults.raise(request, outcome)
  local retouched = request.retouched and ledger.retouched(request.retouched) or {}
  local parts, legend = {}, {}
  local seamed = { seams = outcome.seams, tolerance = outcome.tear_tolerance, parts = {} }
  seamed.origin = request.origin
  for index, part in ipairs(request.plan.parts) do
    local piece = outcome.parts[index]
    legend[index] = { name = part.name, bone = part.bone, tint = piece.tint }
    legend[index].pixels, legend[index].overlap = piece.pixels, piece.overlap
    local own = not part.image and retouched[part.name]
    piece = own and placed(own.file, own.at) or piece
    if piece.image then
      table.insert(parts, supplied(part, piece, request.bends[part.name]))
    end
    if piece.backing then
      local backing = { name = part.name .. " outline", bone = part.bone }
      table.insert(parts, 1, supplied(backing, piece.backing, request.bends[part.name]))
    end
    local site = request.sites.parts[index]
    seamed.parts[index] = { name = part.name, bone = part.bone, site = site, piece = piece }
  end
  if outcome.shadow then
    table.insert(parts, 1, supplied({ name = "shadow" }, outcome.shadow))
  end
  return {
    parts = parts,
    details = { cut = { picture = outcome.picture, parts = legend } },
    checks = { #outcome.seams > 0 and { step = tears, data = seamed } or nil },
  }
end, "Reports the faults of a cut, and hands its parts to the rig.")

---In a plan.
---@param request cut.Request
---@return rig.Supply|rigmill.Future
function cut.supply(request)
  return hand_over(request, cut.drawing(request.plan))
end

return cut
