-- PixiJS: a sprite sheet for each page. NAME.json is the first, and loads the others.
local frames = require "pipelines.export.frames"
local rm = require "rigmill"
local texture_packer = require "pipelines.export.texture_packer"

---PixiJS looks for the frames of `animations` on that sheet alone, and reads no durations. So
---`clips`, on the first sheet, has every clip as a game needs it.
local function add_clip(sheets, book, clip)
  local keys, timed, home = {}, {}, sheets[clip.frames[1].page + 1]
  for index, frame in ipairs(clip.frames) do
    local sheet = sheets[frame.page + 1]
    sheet.frames[frame.key], keys[index] = texture_packer.frame(book, frame), frame.key
    timed[index] = { key = frame.key, time = texture_packer.milliseconds(frame.duration) }
    home = sheet == home and home or nil
  end
  if home then
    home.animations[clip.name] = keys
  end
  sheets[1].clips[clip.name] = { loop = clip.loop, frames = timed }
end

local write = rm.step("export.pixi", function(character)
  local book, sheets, others = frames.read(character), {}, {}
  for index, page in ipairs(book.pages) do
    sheets[index] = { frames = {}, animations = {}, meta = texture_packer.meta(page) }
  end
  sheets[1].clips = {}
  for _, clip in ipairs(book.clips) do
    add_clip(sheets, book, clip)
  end
  local files = frames.page_files(book.pages, "pixi")
  for index, sheet in ipairs(sheets) do
    local file = book.stem .. (index > 1 and "." .. index - 1 or "") .. ".json"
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
return { write = write, needs_frames = true }
