-- Finds and reads the files that hold 3D clips.
local formats = require "pipelines.base.formats"
local legs = require "pipelines.gait.legs"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local sources = {}

---@class locomotion.Source
---@field file rigmill.File
---@field bones table[]
---@field body gait.Body
---@field clips locomotion.Clip[]
---@field meshes? integer only a glTF file has this

---@class locomotion.Clip
---@field name string
---@field index integer its place in its file, from 0
---@field tracks rigmill.Blob
---@field source? locomotion.Source
---@field gait? gait.Gait

---@class locomotion.Format: base.Format
---@field read fun(file: rigmill.File): table as plugins/lib/motion/motion.h describes
---@field nameless? boolean it has no place for a clip's name

sources.FORMATS = formats.of "locomotion"

-- What exporters call a take that nobody named.
local STOCK_NAMES = { "mixamo%.com", "^take ?%d+$", "^unreal take$", "^animstack", "layer0$" }

---@param file rigmill.File
---@return boolean
local function has_reader(file)
  return sources.FORMATS:by_name_of(file) ~= nil
end

---@param source string a file or a folder
---@return rigmill.File[]
function sources.find(source)
  if has_reader(rm.file(source)) and rm.exists(source) then
    return { rm.file(source) }
  end
  return lists.filter(rm.glob(rm.escape(source) .. "/**/*"), has_reader)
end

local function name_of(clip, file, is_alone)
  local is_stock = not clip.name and sources.FORMATS:find(file).nameless
  for _, pattern in ipairs(STOCK_NAMES) do
    is_stock = is_stock or clip.name and clip.name:lower():find(pattern) ~= nil
  end
  if is_stock then
    return is_alone and file.stem or ("%s %d"):format(file.stem, clip.index)
  end
  return clip.name or tostring(clip.index)
end

---Finds the legs of a motion, and which way it stands. Call it in a step.
---@param motion table what a reader gave
---@param feet? string[]
---@return gait.Body?
function sources.body(motion, feet)
  local body, tracks = legs.find(motion.bones, feet), {}
  for index, clip in ipairs(motion.clips) do
    tracks[index] = clip.tracks
  end
  if body then
    local bearing = rm.phase.orient(body, tracks)
    body.up, body.facing = bearing.up, bearing.facing
  end
  return body
end

---A file with no clips may lack a body: it is a prop, or a character for other files' clips.
---@type fun(file: rigmill.File, feet: string[]?): locomotion.Source
sources.read = rm.step("locomotion.read", function(file, feet)
  local format = sources.FORMATS:find(file)
  if not format then
    local message = ("clips are read from %s; export one"):format(sources.FORMATS:extensions())
    rm.fail { file = file, message = message }
  end
  local source = format.read(file)
  source.file, source.body = file, sources.body(source, feet)
  if not source.body and #source.clips > 0 then
    local MESSAGE = "its %d bones hold no pair of legs with feet; name the ankles: feet=LEFT,RIGHT"
    rm.fail { code = "feet", file = file, message = MESSAGE:format(#source.bones) }
  end
  for number, clip in ipairs(source.clips) do
    clip.index = number - 1
    clip.name = name_of(clip, file, #source.clips == 1)
    if (clip.unresolved or 0) > 0 then
      local MESSAGE = '%d tracks of "%s" move no bone, and baking drops them; key bones instead'
      local message = MESSAGE:format(clip.unresolved, clip.name)
      rm.finding { code = "track", file = file, clip = clip.name, message = message }
    end
  end
  return source
end, "Reads the bones and clips of a 3D file, and finds its legs.") --[[@as function]]

---Reads and measures every clip of some files.
---@param files rigmill.File[]
---@param options { feet: string[]?, window: number[]? }
---@return locomotion.Clip[]
---@return locomotion.Source[]
function sources.measure(files, options)
  local read, clips = {}, {}
  for index, file in ipairs(files) do
    read[index] = sources.read(file, options.feet)
  end
  read = rm.get(read)
  for _, source in ipairs(read) do
    for _, clip in ipairs(source.clips) do
      local gait = rm.phase.measure(source.body, clip.tracks, { window = options.window })
      local entry = { name = clip.name, index = clip.index, tracks = clip.tracks }
      entry.source, entry.gait = source, gait
      clips[#clips + 1] = entry
    end
  end
  for _, clip in ipairs(clips) do
    clip.gait = rm.get(clip.gait)
  end
  return clips, read
end

return sources
