-- The formats that hold many frames in one file. Each is read once, by one step, into a reel.
local atlases = require "pipelines.art.atlases"
local grids = require "pipelines.art.grids"
local layers = require "pipelines.art.layers"
local rm = require "rigmill"

local readers = {}

---@class art.Picture: art.Piece
---@field duration? number in seconds
---@field width? integer of its canvas, where the reel has no one size
---@field height? integer
---@field scan? art.Piece what the feet scan should see, if that differs
---@field pivot? number[]
---@field label? string its name in an atlas
---@field row? integer of a grid, from 1

---@class art.Piece
---@field image? rigmill.Image all that shows; nil if nothing does
---@field left? integer
---@field top? integer

---@class art.Reel
---@field width? integer
---@field height? integer
---@field frames art.Picture[]
---@field tags? art.Tag[]
---@field slices? art.Slice[]
---@field lists? { name: string, [integer]: integer }[] clips, as places in `frames`
---@field endless? boolean whether it plays for ever, if the file says
---@field sheets? string[] the paths of the images that it was cut from

---@alias art.Kind "source"|"painting"|"images"|"atlas"|"grid"|"animation"

---@class art.Reader
---@field kind art.Kind
---@field read fun(file: rigmill.File, options: table): art.Reel? in a step
---@field options? string[] those that it uses; a change to any other does not read the file again

local LAYER_OPTIONS = { "hide_layers", "show_layers", "unscanned_layers" }

---A file that an artist works in, for a plugin with the steps that layers.read_reel needs.
local function layered(plugin)
  local function read(file, options)
    return layers.read_reel(plugin, file, options)
  end
  return { kind = "source", read = read, options = LAYER_OPTIONS }
end

local function animation(plugin)
  local function read(file)
    return plugin.read(file)
  end
  return { kind = "animation", read = read }
end

local function read_painting(file, options)
  return require("pipelines.layers").read_reel(file, options)
end

local painting =
  { kind = "painting", read = read_painting, options = { "hide_layers", "show_layers", "parts" } }

---By extension. An image is read as ".grid" or "apng" once it is known to be one.
---@type table<string, art.Reader>
readers.formats = {
  ase = layered(rm.aseprite),
  aseprite = layered(rm.aseprite),
  psd = painting,
  psb = painting,
  ora = painting,
  kra = painting,
  [".islands"] = painting,
  apng = animation(rm.apng),
  gif = animation(rm.gif),
  json = { kind = "atlas", read = atlases.read },
  xml = { kind = "atlas", read = atlases.read },
  [".grid"] = {
    kind = "grid",
    read = grids.read,
    options = { "cell", "cell_margin", "cell_spacing" },
  },
}

readers.IMAGES = { png = true, jpg = true, jpeg = true }

---@param file rigmill.File
---@return art.Kind? kind none if it has no reader
function readers.kind_of(file)
  local reader = readers.formats[file.extension]
  return readers.IMAGES[file.extension] and "images" or reader and reader.kind
end

local read_art = rm.step("read_art", function(file, format, options)
  return readers.formats[format].read(file, options)
end, "Reads all the frames of one file.")

---A file that holds many frames.
---@class art.Container
---@field file rigmill.File
---@field kind art.Kind
---@field reel art.Reel a future at first; then nil for a data file that is no atlas
---@field ranges? table<string, (string|integer)[]> its clips, if the user has spelt them out
---@field guessed? boolean only its gutters say that it is a sheet

---@param file rigmill.File
---@param format string a key of readers.formats
---@param options table
---@return art.Container
function readers.open(file, format, options)
  local reader, used = readers.formats[format], {}
  for _, name in ipairs(reader.options or {}) do
    used[name] = options[name]
  end
  return { file = file, kind = reader.kind, reel = read_art(file, format, used) }
end

return readers
