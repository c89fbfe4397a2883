-- Phaser: a multi-atlas, however many pages it has, and its animations.
local frames = require "pipelines.export.frames"
local pages = require "pipelines.export.pages"
local rm = require "rigmill"
local texture_packer = require "pipelines.export.texture_packer"

local FOR_EVER = -1

---A game's animations share one set of keys, so each begins with its character's name.
local function animation_of(book, clip)
  local timed = {}
  for index, frame in ipairs(clip.frames) do
    local duration = texture_packer.milliseconds(frame.duration)
    timed[index] = { key = book.stem, frame = frame.key, duration = duration }
  end
  return {
    key = book.stem .. "/" .. clip.name,
    type = "frame",
    frames = timed,
    duration = texture_packer.milliseconds(clip.duration),
    ["repeat"] = clip.loop and FOR_EVER or 0,
  }
end

local write = rm.step("export.phaser", function(character)
  local book, textures, animations = frames.read(character), {}, {}
  if pages.have_normals(book) then -- Phaser's lights do not mirror a flipped sprite's normals
    pages.copy_mirrored(book)
  end
  for index, page in ipairs(book.pages) do
    textures[index] = texture_packer.meta(book, page)
    textures[index].frames, textures[index].normalMap = {}, (page.map_files or {}).normal
  end
  for index, clip in ipairs(book.clips) do
    animations[index] = animation_of(book, clip)
    for _, frame in ipairs(clip.frames) do
      local entry = texture_packer.frame(book, frame)
      entry.filename, entry.mirror = frame.key, frame.mirror
      entry.events, entry.marks = frame.events, frame.marks
      table.insert(textures[frame.page + 1].frames, entry)
    end
  end
  local files, path = frames.page_files(book.pages, "phaser"), "phaser/" .. book.stem
  files[path .. pages.ending(character) .. ".json"] =
    { textures = textures, meta = { app = "rigmill" } }
  if not character.resolution then -- every resolution plays the same animations
    files[path .. ".anims.json"] = { anims = animations }
  end
  return files
end, "Writes an atlas and animations for Phaser.")

---@type export.Target
return { write = write, needs_frames = true, has_resolutions = true }
