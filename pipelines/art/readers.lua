-- Reads a file that holds many frames: once, by one step, into a reel.
local formats = require "pipelines.base.formats"
local grids = require "pipelines.art.grids"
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
---@field source? rigmill.File in place of a piece: it is this whole image
---@field keys? string[] what animations call it, if not by its label
---@field moment? integer its frame on the timeline that slices go by, from 0, if not its place
---@field events? string[] what happens as it begins
---@field column? integer

---@class art.Piece
---@field image? rigmill.Image all that shows; nil if nothing does
---@field left? integer
---@field top? integer

---A clip that a file spells out.
---@class art.List
---@field [integer] integer places in the reel's `frames`
---@field name string
---@field loop? boolean
---@field is_titled? boolean its name is tidied as that of a file would be
---@field durations? number[] of each, in seconds, where the clip and not the picture has them

---What a data file says of an image that it does not cut.
---@class art.Fact
---@field pivot? number[]
---@field is_one_figure? boolean

---@class art.Reel
---@field width? integer
---@field height? integer
---@field frames art.Picture[]
---@field tags? art.Tag[]
---@field slices? art.Slice[]
---@field lists? art.List[]
---@field endless? boolean whether it plays more than once, if the file says
---@field notes? art.Note[] only as the Aseprite plugin gives it
---@field sheets? string[] the paths of the images that it was cut from
---@field props? string[] the paths of images that it uses, but in no clip
---@field animations? art.Animation[] they become `lists` once every file has been read
---@field is_listed? boolean its frames' names make no clips beside those lists
---@field is_scene? boolean its file is one object of the game, with all its clips
---@field is_centred? boolean its engine draws each frame about its middle, unless told otherwise
---@field is_partly_repeated? boolean another file has the clips of its other frames
---@field related? rigmill.File[] the data files of its other pages
---@field family? string reels that share this are one atlas
---@field scale? number at which its frames were packed
---@field stands_for? string the path that names its clips, in place of its own file's
---@field is_unnamed? boolean its frames are only cells, whatever their labels
---@field cells? art.Picture[] those frames, less the blanks at the ends of rows
---@field is_fallback? boolean it holds only if no other file describes its sheet
---@field fact? art.Fact of the image that it stands for, if that is read alone
---@field is_tentative? boolean it holds only if an animation uses it; else its image is read alone

---@alias art.Kind "source"|"painting"|"images"|"atlas"|"grid"|"animation"

---@class art.Format: base.Format
---@field kind art.Kind formats that share an extension are of one kind
---@field read? fun(file: rigmill.File, options: table): art.Reel? in a step; for "images", an animated one
---@field overruled_by? string[] options with which the user cuts the sheet, so that it is not read
---@field second_to? string an extension; beside such a file of its own name it is only a copy
---@field options? string[] those that it uses; a change to any other does not read the file again

readers.FORMATS = formats.of("art", "layers"):where(function(format)
  return not format.refused
end)

local function read_painting(file, options)
  return require("pipelines.layers").read_reel(file, options)
end

local PAINTING =
  { kind = "painting", read = read_painting, options = { "hide_layers", "show_layers", "parts" } }

---@alias art.Way "grid"|"islands"|"apng"

local function read_animated(file)
  local read = readers.FORMATS:by_name_of(file).read or rm.apng.read
  return read(file)
end

---The ways to read an image that has turned out to hold many frames.
local WAYS = {
  grid = { kind = "grid", read = grids.read, options = grids.OPTIONS },
  islands = PAINTING,
  apng = { kind = "animation", read = read_animated },
}

---@param file rigmill.File
---@return art.Kind? kind none if it has no reader
function readers.kind_of(file)
  local format = readers.FORMATS:by_name_of(file)
  return format and format.kind
end

---@param file rigmill.File
---@return boolean
function readers.is_image(file)
  return readers.kind_of(file) == "images"
end

local function reader_for(format)
  return format and format.kind == "painting" and PAINTING or format
end

local function is_overruled(format, options)
  for _, name in ipairs(format.overruled_by or {}) do
    local value = options[name]
    if value and (type(value) ~= "table" or next(value)) then
      return true
    end
  end
  return false
end

---In a step: all the frames of one file, or nil if its content is of no format.
---@param file rigmill.File
---@param options table
---@param way? art.Way
---@return art.Reel?
function readers.read(file, options, way)
  local reader = WAYS[way] or reader_for(readers.FORMATS:find(file))
  if not reader and file.extension ~= "json" and rm.read(file) == "" then
    local message = "it is empty, so what it says of the art is not used; save it again"
    rm.finding { code = "ignored", file = file, message = message }
  end
  return reader and not is_overruled(reader, options) and reader.read(file, options) or nil
end

local read_art = rm.step("read_art", function(file, options, way)
  return readers.read(file, options, way)
end, "Reads all the frames of one file.")

---A file that holds many frames.
---@class art.Container
---@field file rigmill.File
---@field kind art.Kind
---@field reel art.Reel a future at first; then nil for a data file that is no atlas
---@field ranges? table<string, (string|integer)[]> its clips, if the user has spelt them out
---@field decision? art.Decision of its grid, if that was found from its pixels

---@param file rigmill.File
---@param options table
---@param way? art.Way
---@return art.Container
function readers.open(file, options, way)
  local reader, used = WAYS[way] or reader_for(readers.FORMATS:by_name_of(file)), {}
  for _, format in ipairs(way and { reader } or readers.FORMATS.by_extension[file.extension]) do
    format = reader_for(format)
    for _, name in ipairs(format.options or format.overruled_by or {}) do
      used[name] = options[name]
    end
  end
  if reader.kind == "atlas" then
    used.background = options.background
  end
  return { file = file, kind = reader.kind, reel = read_art(file, used, way) }
end

return readers
