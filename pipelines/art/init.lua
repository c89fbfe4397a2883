-- Finds the clips in a folder of art, however it was saved. docs/formats.md is its manual.
local Source = require "pipelines.art.source"
local atlases = require "pipelines.art.atlases"
local cast = require "pipelines.art.cast"
local companions = require "pipelines.art.companions"
local give_maps = require "pipelines.art.frame_maps"
local lists = require "pipelines.base.lists"
local reels = require "pipelines.art.reels"
local described = require "pipelines.art.containers"
local images = require "pipelines.art.images"
local names = require "pipelines.art.names"
local note_unread = require "pipelines.art.unread"
local paintings = require "pipelines.art.paintings"
local pixels = require "pipelines.art.pixels"
local props = require "pipelines.art.props"
local readers = require "pipelines.art.readers"
local rivals = require "pipelines.art.rivals"
local rm = require "rigmill"
local runs = require "pipelines.art.runs"
local sheet_options = require "pipelines.art.sheet_options"
local skeletons = require "pipelines.art.skeletons"
local sheets = require "pipelines.art.sheets"
local titles = require "pipelines.art.titles"
local vocabulary = require "pipelines.base.vocabulary"
local without_variants = require "pipelines.art.variants"

local art = {
  with_options = require "pipelines.art.options",
  load = pixels.load,
  load_for_scan = pixels.load_for_scan,
}

---Plain data, to pass to a step that calls art.load.
---@class art.Frame
---@field file string the path of the file that it comes from. Not a rigmill.File: a step that is
---given an unchanged frame of a changed file need not run again.
---@field name string unique in its source; for an image, its path there without the extension
---@field duration? number in seconds
---@field pivot? number[] x and y on the canvas
---@field boxes? { name: string, x: number, y: number, width: number, height: number }[]
---@field events? string[] what happens as it begins
---@field scan_differs? boolean whether art.load_for_scan gives another picture
---@field maps? atlas.MapSources
---@field background? sheets.Background to clear from `source`
---@field source? rigmill.File the image, if the frame is a whole file. Otherwise:
---@field width? integer of the canvas
---@field height? integer
---@field piece? art.Piece
---@field scan? art.Piece

---@class art.Clip
---@field name string
---@field loop? boolean only if the file says
---@field frames art.Frame[] in play order
---@field path string all that its folders and files are called
---@field is_nameless boolean nothing says what it shows, and no sheet's rows were searched for clips
---@field aliases table<string, true> longer names for it, by names.key
---@field container? art.Container the file of many frames that it is from

---@class art.Character
---@field name? string none if the source is taken as one character
---@field clips art.Clip[]

---An image that is named alone still has its data file.
local function data_files_of(file, options)
  local found = {}
  if not readers.is_image(file) or options.cell then
    return found
  end
  for extension, formats in pairs(readers.FORMATS.by_extension) do
    local data = formats[1].kind == "atlas" and atlases.namesake(file, extension)
    if data then
      table.insert(found, data)
    end
  end
  return found
end

local function all_runs(source, options)
  local known = lists.filter(skeletons.without(source.files, source.included), readers.kind_of)
  note_unread(source, known)
  local drawn, maps = companions.separate(without_variants(known, source), source, options)
  local painted, files = paintings.separate(drawn, source)
  if source.is_one_file then
    lists.append(files, data_files_of(source.files[1], options))
  end
  files = rivals.without_exports(files, source, options)
  local containers, loose, facts = described.open(files, options, source)
  containers = lists.map(containers, function(container)
    return images.as_sheet(container, sheet_options.of(container.file, source, options))
  end)
  local plain, of_images = sheet_options.sort(loose, source, options, containers, facts)
  described.add_pivots(plain, facts)
  lists.append(plain, paintings.runs(painted, source, options))
  local all = {}
  for _, container in ipairs(lists.append(containers, of_images)) do
    container.reel = rm.get(container.reel)
  end
  reels.assign_ranges(containers, options.ranges)
  sheet_options.assign_ranges(containers, source, options)
  if #containers == 0 then
    plain = reels.divide_longest(plain, options.ranges)
  end
  for _, container in ipairs(containers) do
    described.warn_if_unnamed(container)
    local own = sheet_options.of(container.file, source, options)
    lists.append(all, reels.runs(container, source, own))
  end
  give_maps(lists.append(plain, runs.join_single_frames(all)), maps, options)
  return plain
end

local ARCHIVES = { zip = true, rar = true, ["7z"] = true, unitypackage = true }

---@param source art.Source
local function why_empty(path, source)
  local opening = ("no frames in %s; "):format(path == "." and "the folder" or '"' .. path .. '"')
  for _, file in ipairs(source.files) do
    if ARCHIVES[file.extension] then
      return opening .. ("unpack %s first"):format(file.name)
    end
  end
  if path ~= "." and #source.files == 0 then
    return opening .. "it is empty or missing, so check its name and letter case, or put art there"
  end
  local MEND = "put art such as walk_1.png there (%s), or set source=FOLDER"
  return opening .. MEND:format(readers.FORMATS:extensions())
end

---The runs of one character that are clips, with its sheets divided.
---@param is_called fun(run: art.Run): boolean whether an option names it
---@return art.Run[]
local function sifted(all, source, is_called)
  return sheets.finish(props.remove(rivals.without_previews(all, source), source, is_called))
end

---@param member art.Part
---@return art.Clip[]
local function clips_of(member, source)
  local all = member.runs
  rivals.note_shared_tags(all, source)
  local clips = {}
  for index, name in ipairs(titles.of(all, source:name(), member.name)) do
    local run = all[index]
    clips[index] = { name = name, loop = run.loop, frames = run.frames, path = names.path(run) }
    local is_sheet = run.container and run.container.kind == "grid"
    local is_named = run.tagged or vocabulary.names_a_clip(name .. "/" .. names.path(run))
    clips[index].is_nameless = not (is_named or is_sheet)
    clips[index].aliases = titles.aliases(run)
    clips[index].container = run.container
  end
  return clips
end

---In a plan: the characters in a folder or a file, with their clips. Fails if there are none.
---@param path string relative to the project, or absolute
---@param options table
---@param wanted? boolean|string[] true to look for several, or their names; by default it is one
---@param called? string[] the clips that options name, which are clips whatever they look like
---@return art.Character[]
function art.characters(path, options, wanted, called)
  local source = Source.open(path, options)
  local all = all_runs(source, options)
  if #all == 0 then
    rm.fail { code = "empty", message = why_empty(path, source) }
  end
  local keys, characters = lists.set(lists.map(called or {}, names.key)), {}
  local function is_called(run)
    return next(keys) ~= nil and titles.is_called(run, keys)
  end
  all = props.remove_combined(all, source, is_called)
  local parts = { { runs = all } }
  if wanted == true then
    parts = cast.guess(all, source:name())
  elseif type(wanted) == "table" and #wanted > 0 then
    parts = cast.as_listed(all, wanted)
  end
  for _, part in ipairs(parts) do
    part.runs = sifted(part.runs, source, is_called)
    for _, member in ipairs(wanted and cast.members(part, source:name()) or { part }) do
      table.insert(characters, { name = member.name, clips = clips_of(member, source) })
    end
  end
  return characters
end

---In a plan: the clips in a folder or a file, as one character's. Fails if there are none.
---@param path string relative to the project, or absolute
---@param options? table
---@return art.Character
function art.find(path, options)
  return art.characters(path, options or {})[1]
end

---In a plan: every frame of one file, in the file's order. An image is split only if its name, a
---data file or an option says so.
---@param file rigmill.File
---@param options table
---@return art.Frame[]
function art.frames_of(file, options)
  if not readers.kind_of(file) then
    local message = "it is not art that rigmill reads: " .. readers.FORMATS:extensions()
    rm.fail { file = file, message = message }
  end
  local with_data = lists.append({ file }, data_files_of(file, options))
  local container = described.open(with_data, options)[1]
  local way = readers.is_image(file) and not container and images.way_of(file, options)
  if way then
    container = readers.open(file, options, way)
  end
  if container then
    container.reel = rm.get(container.reel)
    return reels.frames(container, file.name)
  elseif not readers.is_image(file) then
    rm.fail { file = file, message = "it describes no frames; give an atlas's data file" }
  end
  return { { file = file.path, name = file.stem, source = file } }
end

---A few words on the art in a folder, or nil if it has none. Reads no file.
---@param path string
---@return string?
function art.fits(path)
  local found = lists.filter(Source.open(path, {}).files, function(file)
    return (readers.kind_of(file) or "atlas") ~= "atlas"
  end)
  return #found > 0 and lists.some_of(lists.pluck(found, "name")) or nil
end

return art
