-- Layered files, and loose parts on one image, as parts of a rig or as frames. See docs/layers.md.
local document = require "pipelines.layers.document"
local islands = require "pipelines.layers.islands"
local parts = require "pipelines.layers.parts"
local rm = require "rigmill"

local layers = {}

local function read(file, options)
  return document.FORMATS:find(file) and document.read(file, options)
    or islands(file, options.names)
end

---@type fun(file: rigmill.File, options: layers.Options): rig.Supply|rigmill.Future
layers.supply = rm.step("layers.supply", function(file, options)
  return parts(read(file, options), file, options)
end, "Makes parts and bones of a file's layers, or of an image's loose shapes.") --[[@as function]]

local function parts_as_frames(file, options)
  local whole, frames = read(file, options), {}
  for index, part in ipairs(parts(whole, file, options).parts) do
    frames[index] = { image = part.picture.image, left = part.at[1], top = part.at[2] }
    frames[index].label = part.name
  end
  return { width = whole.width, height = whole.height, frames = frames }
end

---Where rigmill would draw it wrongly, the paint program's own picture serves, if there is one and
---it shows the same layers.
local function picture_of(whole, file, options)
  local problems = document.problems(whole.layers)
  local as_saved = not options.hide_layers and not options.show_layers
  local merged = #problems > 0 and as_saved and document.FORMATS:find(file).merged(file)
  if not merged then
    document.warn(file, problems)
    return rm.layers.flatten(whole.layers)
  end
  local message = problems[1] .. ", so the merged picture in the file is used, not its layers"
  rm.finding { severity = "note", code = "layer", file = file, message = message }
  return merged:trim()
end

---In a step: a file as one frame, or with the option `parts` as a frame for each part.
---@param file rigmill.File
---@param options table
---@return art.Reel
function layers.read_reel(file, options)
  if options.parts then
    return parts_as_frames(file, options)
  end
  local whole = document.read(file, options)
  return {
    width = whole.width,
    height = whole.height,
    frames = { picture_of(whole, file, options) },
  }
end

return layers
