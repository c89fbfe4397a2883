-- Aseprite's JSON, in its array form. A file has one image and a tag cannot leave its file, so
-- each clip goes with the page that holds it. Nor can it mirror a frame, so those are copied.
local atlas = require "pipelines.atlas"
local frames = require "pipelines.export.frames"
local pages = require "pipelines.export.pages"
local rm = require "rigmill"
local texture_packer = require "pipelines.export.texture_packer"

local LARGEST_SHEET = 8192

local function is_on_one_page(clip)
  for _, frame in ipairs(clip.frames) do
    if frame.page ~= clip.frames[1].page then
      return false
    end
  end
  return true
end

local function gather(book, clip, decoded)
  if pages.gather(book, clip.frames, atlas.settle { size = LARGEST_SHEET }, decoded) > 1 then
    local MESSAGE = 'clip "%s" does not fit the one image of an Aseprite sheet, even at %d pixels '
      .. "a side; scale it down, or export it as json"
    local message = MESSAGE:format(clip.name, LARGEST_SHEET)
    rm.fail { code = "export", clip = clip.name, message = message }
  end
end

local function new_sheet(book, page)
  local bounds = { x = 0, y = 0, w = book.width, h = book.height }
  local key = { frame = 0, bounds = bounds, pivot = { x = book.origin[1], y = book.origin[2] } }
  local meta = texture_packer.meta(book, page)
  meta.frameTags, meta.layers = {}, {}
  meta.slices = { { name = "origin", color = "#0000ffff", keys = { key } } }
  return { frames = {}, meta = meta }
end

---Durations are whole milliseconds. Rounding each frame's end keeps the clip's length.
local function add_clip(sheet, book, clip)
  local tag, elapsed = { name = clip.name, from = #sheet.frames, direction = "forward" }, 0
  for _, frame in ipairs(clip.frames) do
    local entry = texture_packer.frame(book, frame)
    local ends = math.floor(texture_packer.milliseconds(frame.time + frame.duration) + 0.5)
    entry.filename, entry.duration = tostring(#sheet.frames), math.max(ends - elapsed, 1)
    elapsed = elapsed + entry.duration
    table.insert(sheet.frames, entry)
  end
  tag.to = #sheet.frames - 1
  if not clip.loop then
    tag["repeat"] = "1"
  end
  table.insert(sheet.meta.frameTags, tag)
end

local write = rm.step("export.aseprite", function(character)
  local book, sheets, used, decoded = frames.read(character), {}, {}, {}
  pages.copy_mirrored(book)
  for _, clip in ipairs(book.clips) do
    if not is_on_one_page(clip) then
      gather(book, clip, decoded)
    end
    local page = book.pages[clip.frames[1].page + 1]
    if not sheets[page] then
      sheets[page], used[#used + 1] = new_sheet(book, page), page
    end
    add_clip(sheets[page], book, clip)
  end
  local files = frames.page_files(used, "aseprite")
  for _, page in ipairs(used) do
    local stem = #used == 1 and book.stem .. pages.ending(character) or page.stem
    files["aseprite/" .. stem .. ".json"] = sheets[page]
  end
  return files
end, "Writes sheets with Aseprite's JSON.")

---@type export.Target
return { write = write, needs_frames = true, has_resolutions = true }
