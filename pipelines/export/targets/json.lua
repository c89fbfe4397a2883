-- The plain measurements, for any engine: pixels from the origin, and seconds.
local frames = require "pipelines.export.frames"
local names = require "pipelines.export.names"
local pack = require "pipelines.pack"
local rings = require "pipelines.export.rings"
local rm = require "rigmill"

local function pick(source, fields)
  local picked = {}
  for field in fields:gmatch "%S+" do
    picked[field] = source[field]
  end
  return picked
end

local function tidy(value)
  if type(value) == "number" then
    return value % 1 == 0 and value or frames.tidy(value)
  end
  for key, item in pairs(type(value) == "table" and value or {}) do
    value[key] = tidy(item)
  end
  return value
end

local function marks_by_look(rig)
  local marks = {}
  for _, mark in ipairs(rig.marks) do
    if mark.look then
      marks[mark.look] = marks[mark.look] or {}
      table.insert(marks[mark.look], pick(mark, "name shape x y rotation width height"))
    end
  end
  return marks
end

local function describe_frames(book, clip, marks)
  local described = {}
  for index, frame in ipairs(clip.frames) do
    local entry = pick(frame, "page x y width height duration blank")
    entry.offset = { frame.left - book.origin[1], frame.top - book.origin[2] }
    entry.marks = marks[frame.look]
    described[index] = entry
  end
  return described
end

local write = rm.step("export.json", function(character)
  local source = pack.read(character.pack)
  local book = character.flipbook and frames.read(character)
  local rig, pages = book and book.rig or source, book and book.pages or {}
  local data, marks = pick(rig, "pixel_art ground height shadow_width"), marks_by_look(rig)
  data.name, data.rings, data.pages, data.clips = character.name, rings(source), {}, {}
  data.canvas = book and pick(book, "width height origin")
  for index, page in ipairs(pages) do
    data.pages[index] = pick(page, "file width height")
  end
  for index, clip in ipairs(book and book.clips or rig.clips) do
    data.clips[index] = pick(clip, "name duration loop stride events")
    data.clips[index].frames = book and describe_frames(book, clip, marks)
  end
  local files = frames.page_files(pages, "json")
  files["json/" .. names.file(character.name) .. ".json"] = tidy(data)
  return files
end, "Writes a character's measurements as plain JSON.")

---@type export.Target
return { write = write }
