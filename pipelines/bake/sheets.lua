-- Where frames lie on sheets, and the files that are made from them.
local maps = require "pipelines.atlas.maps"
local rm = require "rigmill"

local sheets = {}

---What NAME.json holds, beside a take's sheets.
---@class bake.FrameData
---@field clip string
---@field variant? string
---@field skin? string
---@field loop boolean
---@field duration number
---@field fps number
---@field width integer of a frame
---@field height integer
---@field origin number[]
---@field scale number
---@field events table[]
---@field sheets? string[] file names
---@field maps? table<atlas.MapKind, string[]> likewise
---@field frames bake.Frame[]

---@class bake.Frame
---@field sheet integer from 0
---@field x integer
---@field y integer
---@field duration number
---@field marks? pack.Mark[] with no bones, from the origin

---Sets a canvas's columns and rows: sheets are near to square, and no larger than they may be.
---@param canvas pack.Canvas
---@param count integer frames
---@param longest_side integer
function sheets.arrange(canvas, count, longest_side)
  local square = math.ceil(math.sqrt(count * canvas.height / canvas.width))
  local columns = math.max(math.min(square, count, math.floor(longest_side / canvas.width)), 1)
  canvas.rows = math.max(math.floor(longest_side / canvas.height), 1)
  local rows_needed = math.ceil(count / columns)
  canvas.columns = rows_needed <= canvas.rows and math.ceil(count / rows_needed) or columns
end

---@param take pack.Take
---@param canvas pack.Canvas
---@param frames pack.Timing
---@return bake.FrameData
function sheets.describe(take, canvas, frames)
  local clip, places, each = take.rig.clips[1], {}, canvas.columns * canvas.rows
  for index, duration in ipairs(frames.durations) do
    local cell = (index - 1) % each
    places[index] = {
      sheet = math.floor((index - 1) / each),
      x = cell % canvas.columns * canvas.width,
      y = math.floor(cell / canvas.columns) * canvas.height,
      duration = duration,
    }
  end
  return {
    clip = take.clip,
    variant = take.variant,
    skin = take.skin,
    loop = clip.loop,
    duration = clip.duration,
    fps = frames.fps,
    width = canvas.width,
    height = canvas.height,
    origin = canvas.origin,
    scale = canvas.scale,
    events = clip.events,
    frames = places,
  }
end

---@param images rigmill.Image[]
---@param data bake.FrameData
---@return rigmill.Image[]
function sheets.cut(images, data)
  local frames = {}
  for index, at in ipairs(data.frames) do
    frames[index] = rm.image.crop(images[at.sheet + 1], at.x, at.y, data.width, data.height)
  end
  return frames
end

local function opaque_png(image, kind)
  local page = { width = image.width, height = image.height }
  page.places = { { image = image, x = 0, y = 0 } }
  return rm.atlas.page(page, { backdrop = maps.BACKDROPS[kind] })
end

---Each kind has a folder, since "walk_n" may be a clip.
local function add_maps(files, drawn, data)
  data.maps = next(drawn) and {}
  for kind, images in pairs(drawn) do
    data.maps[kind] = {}
    for index, image in ipairs(images) do
      local file = kind .. "/" .. data.sheets[index]
      data.maps[kind][index], files[file] = file, opaque_png(image, kind)
    end
  end
end

---A take's sheets and their frame data.
---@param name string the take's
---@param images rigmill.Image[]
---@param data bake.FrameData gains the names of the sheets
---@param drawn table<atlas.MapKind, rigmill.Image[]> the same sheets of each map
---@return table<string, rigmill.Blob> files by name
function sheets.files(name, images, data, drawn)
  local files = {}
  data.sheets = {}
  for index, image in ipairs(images) do
    local file = name .. (#images > 1 and "." .. index - 1 or "") .. ".png"
    data.sheets[index], files[file] = file, rm.image.encode(image)
  end
  add_maps(files, drawn, data)
  files[name .. ".json"] = rm.blob(rm.json.encode(data) .. "\n")
  return files
end

return sheets
