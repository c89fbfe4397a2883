-- Aseprite's JSON, in its array form. A file has one image and a tag cannot leave its file, so
-- each clip goes with the page that holds it.
local frames = require "pipelines.export.frames"
local rm = require "rigmill"
local texture_packer = require "pipelines.export.texture_packer"

local LARGEST_SHEET = { size = 8192, padding = 2, border = 1 }

local function is_on_one_page(clip)
  for _, frame in ipairs(clip.frames) do
    if frame.page ~= clip.frames[1].page then
      return false
    end
  end
  return true
end

---Copies a clip's frames to a new page.
local function gather(book, clip, decoded)
  local layouts, places = rm.atlas.arrange(clip.frames, LARGEST_SHEET), {}
  if #layouts > 1 then
    local MESSAGE = 'clip "%s" does not fit the one image of an Aseprite sheet, even at %d pixels '
      .. "a side; scale it down, or export it as json"
    local message = MESSAGE:format(clip.name, LARGEST_SHEET.size)
    rm.fail { code = "export", clip = clip.name, message = message }
  end
  for index, place in ipairs(layouts[1].places) do
    local frame = clip.frames[place.index]
    decoded[frame.page] = decoded[frame.page] or rm.image.decode(book.pages[frame.page + 1].png)
    local image = rm.image.crop(decoded[frame.page], frame.x, frame.y, frame.width, frame.height)
    places[index] = { image = image, x = place.x, y = place.y }
    frame.page, frame.x, frame.y = #book.pages, place.x, place.y
  end
  local page = { width = layouts[1].width, height = layouts[1].height }
  local layout = { width = page.width, height = page.height, places = places }
  page.png = rm.atlas.page(layout, { bleed = 1 })
  page.file = ("%s.%d.png"):format(book.stem, #book.pages)
  table.insert(book.pages, page)
end

local function new_sheet(book, page)
  local bounds = { x = 0, y = 0, w = book.width, h = book.height }
  local key = { frame = 0, bounds = bounds, pivot = { x = book.origin[1], y = book.origin[2] } }
  local meta = texture_packer.meta(page)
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
    local stem = #used == 1 and book.stem or page.file:gsub("%.png$", "")
    files["aseprite/" .. stem .. ".json"] = sheets[page]
  end
  return files
end, "Writes sheets with Aseprite's JSON.")

---@type export.Target
return { write = write, needs_frames = true }
