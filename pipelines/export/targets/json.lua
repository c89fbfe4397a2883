-- The plain measurements, for any engine: pixels from the origin, and seconds.
local frames = require "pipelines.export.frames"
local names = require "pipelines.export.names"
local pack = require "pipelines.pack"
local pages = require "pipelines.export.pages"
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

local function describe_frames(book, clip)
  local described = {}
  for index, frame in ipairs(clip.frames) do
    local entry = pick(frame, "page x y width height duration blank mirror marks")
    local left = frame.mirror and book.width - frame.left - frame.width or frame.left
    entry.offset = { left - book.origin[1], frame.top - book.origin[2] }
    described[index] = entry
  end
  return described
end

local function rings_at(source, resolution)
  local all = rings(source)
  for _, ring in ipairs(all) do
    for _, spoke in ipairs(ring.spokes) do
      spoke.speed = spoke.speed * resolution
    end
  end
  return all
end

local write = rm.step("export.json", function(character)
  local source = pack.read(character.pack)
  local book = character.flipbook and frames.read(character)
  local rig, all_pages = book and book.rig or source, book and book.pages or {}
  local data = pick(rig, "pixel_art ground height shadow_width")
  data.name, data.resolution, data.pages, data.clips = character.name, character.resolution, {}, {}
  data.rings = rings_at(source, character.resolution or 1)
  data.canvas = book and pick(book, "width height origin")
  for index, page in ipairs(all_pages) do
    data.pages[index] = pick(page, "file width height")
    data.pages[index].maps = page.map_files
  end
  for index, clip in ipairs(book and book.clips or rig.clips) do
    data.clips[index] = pick(clip, "name skin duration loop stride events")
    data.clips[index].frames = book and describe_frames(book, clip)
  end
  local files = frames.page_files(all_pages, "json")
  files["json/" .. names.file(character.name) .. pages.ending(character) .. ".json"] = tidy(data)
  return files
end, "Writes a character's measurements as plain JSON.")

---@type export.Target
return { write = write, has_resolutions = true }
