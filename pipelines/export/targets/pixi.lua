-- PixiJS: a sprite sheet for each page. NAME.json is the first, and loads the others.
local copy = require "pipelines.base.copy"
local frames = require "pipelines.export.frames"
local lists = require "pipelines.base.lists"
local pages = require "pipelines.export.pages"
local rm = require "rigmill"
local texture_packer = require "pipelines.export.texture_packer"

---PixiJS shows a sheet of any resolution at the usual size.
local function marks_of(book, frame)
  return lists.map(frame.marks, function(mark)
    local shown = copy(mark)
    for field in ("x y width height"):gmatch "%a+" do
      shown[field] = frames.tidy(mark[field] / (book.character.resolution or 1))
    end
    return shown
  end)
end

---PixiJS looks for the frames of `animations` on that sheet alone, reads no durations, and mirrors
---none. So `clips`, on the first sheet, has every clip as a game needs it.
local function add_clip(sheets, book, clip)
  local keys, timed, home = {}, {}, sheets[clip.frames[1].page + 1]
  for index, frame in ipairs(clip.frames) do
    local sheet = sheets[frame.page + 1]
    sheet.frames[frame.key], keys[index] = texture_packer.frame(book, frame), frame.key
    sheet.frames[frame.key].mirror = frame.mirror
    timed[index] = { key = frame.key, time = texture_packer.milliseconds(frame.duration) }
    timed[index].mirror, timed[index].events = frame.mirror, frame.events
    timed[index].marks = frame.marks and marks_of(book, frame)
    home = sheet == home and not frame.mirror and home or nil
  end
  if home then
    home.animations[clip.name] = keys
  end
  sheets[1].clips[clip.name] = { loop = clip.loop, frames = timed }
end

local write = rm.step("export.pixi", function(character)
  local book, sheets, others = frames.read(character), {}, {}
  for index, page in ipairs(book.pages) do
    sheets[index] = { frames = {}, animations = {}, meta = texture_packer.meta(book, page) }
  end
  sheets[1].clips = {}
  for _, clip in ipairs(book.clips) do
    add_clip(sheets, book, clip)
  end
  local files = frames.page_files(book.pages, "pixi")
  for index, sheet in ipairs(sheets) do
    local file = book.stem
      .. (index > 1 and "." .. index - 1 or "")
      .. pages.ending(character)
      .. ".json"
    sheet.frames, sheet.animations = rm.json.object(sheet.frames), rm.json.object(sheet.animations)
    files["pixi/" .. file] = sheet
    if index > 1 then
      table.insert(others, file)
    end
  end
  sheets[1].meta.related_multi_packs = others[1] and others
  return files
end, "Writes sprite sheets for PixiJS.")

---@type export.Target
return { write = write, needs_frames = true, has_resolutions = true }
