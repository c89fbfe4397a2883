-- The steps that handle one frame's pixels. A canvas is large and mostly empty, so it stays in the
-- worker: only numbers and the trimmed, scaled piece come out.
local pixels = require "pipelines.art.pixels"
local rm = require "rigmill"

local frames = {}

---One frame, and the user's steps to put it through.
---@class sprites.Job
---@field frame art.Frame
---@field steps? rigmill.Step[]
---@field about? { clip: string, frame: integer, file: string } what a Lua step is told
---@field palette? atlas.Palette to recolour it with, after those steps
---@field mask? atlas.MapSource for that

---What rm.feet.scan gives, on a canvas of this width and height.
---@class sprites.Scan
---@field width integer
---@field height integer
---@field box? integer[] none if the frame is blank
---@field visible? integer[] the box of the pixels that can be seen
---@field pixel_size? integer 0 for painted art
---@field head_y? integer this and the rest: only if a row is solid
---@field feet_y? integer
---@field sole_y? integer
---@field feet_x? number
---@field stance? integer
---@field figure? sprites.Figure

---@class sprites.Size
---@field scale number
---@field filter "area"|"nearest"

---A frame at its final size.
---@class sprites.Cut: sprites.Size
---@field piece { image: rigmill.Image?, left: integer, top: integer }
---@field width integer of the scaled canvas
---@field height integer
---@field grown_x? integer how far a user's step has moved the canvas's left edge out
---@field grown_y? integer

local SCALE_STEPS = 4096
local ROUNDING = 1e-6

---@param clip sprites.Clip
---@param index integer from 1
---@param steps? rigmill.Step[]
---@return sprites.Job
function frames.job(clip, index, steps)
  local job = { frame = clip.frames[index] }
  if job.frame.maps then -- so that editing a map does not scan its frame again
    job.frame = require "pipelines.base.copy"(job.frame)
    job.frame.maps = nil
  end
  if steps and #steps > 0 then
    job.steps, job.about = steps, { clip = clip.name, frame = index - 1, file = job.frame.file }
  end
  return job
end

---Whether this is pixel art whose pixels a scale leaves whole.
---@param scale number
---@param pixel_size? integer
---@return boolean
function frames.keeps_pixels(scale, pixel_size)
  local side = scale * (pixel_size or 0)
  return side > ROUNDING and (side + ROUNDING) % 1 < 2 * ROUNDING
end

---@param scale number the character's
---@param factor number a clip's correction. It is rounded, so that a touch to one frame seldom
---changes the others.
---@param pixel_size? integer
---@return sprites.Size
function frames.size(scale, factor, pixel_size)
  if not frames.keeps_pixels(scale * factor, pixel_size) then
    factor = math.floor(factor * SCALE_STEPS + 0.5) / SCALE_STEPS
  end
  scale = scale * factor
  local is_sharp = scale ~= 1 and frames.keeps_pixels(scale, pixel_size)
  return { scale = scale, filter = is_sharp and "nearest" or "area" }
end

---@param image rigmill.Image
---@param job sprites.Job
---@return rigmill.Image
local function put_through(image, job)
  for _, step in ipairs(job.steps or {}) do
    if step.plugin then
      image = step(image)
    else
      image = step(image, job.about)
    end
    if rm.type(image) ~= "image" then
      local MESSAGE = 'step "%s" gave %s for %s; it must return an image'
      local message = MESSAGE:format(tostring(step), rm.type(image), job.frame.file)
      rm.fail { code = "lua", file = step.source, line = step.line, message = message }
    end
  end
  return image
end

---What shows of a frame, and the size of its canvas.
---@class sprites.Trimmed
---@field piece atlas.Piece
---@field width integer
---@field height integer

---@param canvas rigmill.Image
---@return sprites.Trimmed
local function trim(canvas)
  return { piece = rm.feet.trim(canvas), width = canvas.width, height = canvas.height }
end

---A frame that came as a piece is put on its canvas only for a user's steps.
---@param job sprites.Job
---@param for_scan? boolean
---@return sprites.Trimmed
local function load(job, for_scan)
  local frame = job.frame
  if frame.source or job.steps then
    return trim(put_through((for_scan and pixels.load_for_scan or pixels.load)(frame), job))
  end
  local piece = rm.feet.trim(pixels.load_piece(frame, for_scan))
  return { piece = piece, width = frame.width, height = frame.height }
end

---@param canvas sprites.Trimmed
---@param size sprites.Size
---@return sprites.Cut
local function cut(canvas, size)
  local piece = canvas.piece
  if size.scale ~= 1 then
    piece = rm.image.trim(rm.image.scale(piece, size.scale, { filter = size.filter }))
  end
  return {
    piece = piece,
    scale = size.scale,
    filter = size.filter,
    width = math.max(math.ceil(canvas.width * size.scale - ROUNDING), 1),
    height = math.max(math.ceil(canvas.height * size.scale - ROUNDING), 1),
  }
end

---@class sprites.ScanSettings
---@field alpha? number
---@field share? number
---@field pixel_art? boolean
---@field scale? number with `factor`: cut the frame too
---@field factor? number

---@alias sprites.Scanned { scan: sprites.Scan, cut: sprites.Cut? }

---@type fun(job: sprites.Job, settings: sprites.ScanSettings): sprites.Scanned
frames.scan = rm.step("sprites.scan", function(job, settings)
  local canvas = load(job, true)
  local scan = rm.feet.scan(canvas.piece, { alpha = settings.alpha, share = settings.share })
  scan.width, scan.height = canvas.width, canvas.height
  scan.figure = scan.feet_y and rm.align.reduce(canvas.piece, scan.visible, scan.pixel_size)
  if not settings.scale then
    return { scan = scan }
  elseif job.frame.scan_differs then
    canvas = load(job)
  end
  local pixel_size = settings.pixel_art ~= false and scan.pixel_size or nil
  local size = frames.size(settings.scale, settings.factor, pixel_size)
  return { scan = scan, cut = cut(canvas, size) }
end, "Decodes and measures a frame, and may cut it too.") --[[@as function]]

---@type fun(job: sprites.Job, size: sprites.Size): sprites.Cut
frames.cut = rm.step("sprites.cut", function(job, size)
  local canvas = load(job)
  if job.palette then
    local palettes = require "pipelines.atlas.palettes"
    canvas.piece = palettes.apply(canvas.piece, job.palette, job.mask, canvas)
  end
  return cut(canvas, size)
end, "Decodes, trims and scales a frame.") --[[@as function]]

---A map cannot follow a user's step that has changed the canvas.
local function keeps_canvas(job, canvas)
  local drawn = job.steps and job.frame.source and rm.image.size(job.frame.source) or job.frame
  if job.steps and (drawn.width ~= canvas.width or drawn.height ~= canvas.height) then
    local message = "a step of `before_scan` changes the size of frames, so their maps are left "
      .. "out; make that change in the art, or in `after_scale`"
    rm.finding { code = "map", message = message }
    return false
  end
  return true
end

---@type fun(job: sprites.Job, sources: atlas.MapSources, final: sprites.Cut, is_green_down: boolean): atlas.Maps
frames.maps = rm.step("sprites.maps", function(job, sources, final, is_green_down)
  local canvas, after = load(job), { image = final.piece.image }
  after.left = final.piece.left - (final.grown_x or 0)
  after.top = final.piece.top - (final.grown_y or 0)
  return require("pipelines.atlas.maps").follow(keeps_canvas(job, canvas) and sources or {}, {
    canvas = canvas,
    before = canvas.piece,
    scale = final.scale,
    filter = final.filter,
    after = after,
    is_green_down = is_green_down,
  })
end, "Trims and scales a frame's maps as the frame was.") --[[@as function]]

---The steps see the whole scaled canvas. One that gives another size keeps the same middle.
---@type fun(before: sprites.Cut, job: sprites.Job): sprites.Cut
local retouch = rm.step("sprites.retouch", function(before, job)
  local canvas, piece = rm.image.new(before.width, before.height), before.piece
  if piece.image then
    canvas:paste(piece.image, piece.left, piece.top, "replace")
  end
  local after = cut(trim(put_through(canvas, job)), { scale = 1, filter = before.filter })
  after.scale = before.scale
  after.grown_x = math.floor((after.width - before.width) / 2)
  after.grown_y = math.floor((after.height - before.height) / 2)
  return after
end, "Puts a scaled frame through a user's steps.") --[[@as function]]

---In a plan: a scaled frame after the user's steps, if there are any.
---@param scaled sprites.Cut
---@param clip sprites.Clip
---@param index integer
---@param steps rigmill.Step[]
---@return sprites.Cut
function frames.retouched(scaled, clip, index, steps)
  return #steps > 0 and retouch(scaled, frames.job(clip, index, steps)) or scaled
end

return frames
