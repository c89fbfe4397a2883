-- A flipbook as engines want it: every frame is a region of a page, and lies on one canvas that
-- all of the character's frames share. So one anchor serves them all.
local blanks = require "pipelines.export.blanks"
local lists = require "pipelines.base.lists"
local names = require "pipelines.export.names"
local pack = require "pipelines.pack"
local pages = require "pipelines.export.pages"
local rm = require "rigmill"

local frames = {}

---@class export.Frames
---@field name string
---@field stem string the name, made fit for files and keys
---@field width integer of the canvas; even
---@field height integer
---@field origin integer[] on the canvas. x is its middle, so a flip keeps the feet in place.
---@field pages export.Page[]
---@field clips export.Clip[] those of the first skin, and then of each other
---@field rig pack.Rig the flipbook
---@field character export.Character

---@class export.Clip: pack.Clip
---@field frames export.Frame[]
---@field skin? string unless it is the first; then its name is "walk.skin-blue"
---@field plain_name string "walk"

---@class export.Frame
---@field key string no other frame's, of any character
---@field look? string
---@field time number when it begins, in seconds
---@field duration number
---@field page integer from 0
---@field x integer on the page
---@field y integer
---@field width integer
---@field height integer
---@field left integer on the canvas
---@field top integer
---@field blank? boolean its region is one transparent pixel
---@field mirror? boolean the whole canvas is to be drawn in a mirror
---@field marks? table[] its points and boxes, from the origin and as they are seen
---@field events? table[] those of the clip that happen while it shows

-- Seconds: times are 32-bit floats, so an event may be a hair before the frame that it is on.
local TIME_SLACK = 1e-5

local function is_untinted(colour)
  return colour[1] == 1 and colour[2] == 1 and colour[3] == 1 and colour[4] == 1
end

local function is_still(bone)
  local is_placed = bone.x ~= 0 or bone.y ~= 0 or bone.scale_x ~= 1 or bone.scale_y ~= 1
  return not is_placed and bone.rotation == 0 and bone.shear_x == 0 and bone.shear_y == 0
end

---@param skin pack.Skin
local function is_upright(skin)
  for _, part in ipairs(skin.parts) do
    local a, b, c, d = unpack(part.matrix)
    local is_square = math.abs(a) == 1 and b == 0 and c == 0 and d == 1
    if not is_square or part.mesh or not is_untinted(part.colour) then
      return false
    end
  end
  return #skin.absent == 0
end

---Whether a rig does nothing but show one picture after another, as it was drawn or in a mirror.
---@param rig pack.Rig as pack.read gives it
---@return boolean
function frames.is_flipbook(rig)
  if #rig.bones ~= 1 or #rig.slots ~= 1 or #rig.clips == 0 then
    return false
  end
  for _, clip in ipairs(rig.clips) do
    if clip.frames == 0 or #clip.tracks ~= 1 or clip.tracks[1].channel ~= "look" then
      return false
    end
  end
  local slot = rig.slots[1]
  local is_plain = is_untinted(slot.colour) and math.max(unpack(slot.dark)) == 0
  return is_plain and is_still(rig.bones[1]) and #lists.filter(rig.skins, is_upright) == #rig.skins
end

---Each look's image, and where that image's corner is from the origin, before any mirror.
local function place_looks(rig, skin)
  local images, looks = lists.by_name(rig.images), {}
  for _, worn in ipairs(skin == rig.skins[1] and { skin } or { rig.skins[1], skin }) do
    for _, part in ipairs(worn.parts) do
      local side, _, _, _, x, y = unpack(part.matrix)
      x, y = math.floor(side * x + 0.5), math.floor(y + 0.5)
      looks[part.look] = { image = images[part.image], x = x, y = y, mirror = side < 0 or nil }
    end
  end
  return looks
end

---Around the untrimmed images, so that redrawing a frame does not move the rest.
local function fit_canvas(book, looks_by_skin)
  local reach, above, below = 1, 1, 1
  for _, looks in ipairs(looks_by_skin) do
    for _, look in pairs(looks) do
      reach = math.max(reach, -look.x, look.x + look.image.full_width)
      above, below = math.max(above, -look.y), math.max(below, look.y + look.image.full_height)
    end
  end
  book.width, book.height, book.origin = 2 * reach, above + below, { reach, above }
end

local function frame_of(book, look)
  local image, x, y = look and look.image, unpack(book.origin)
  if not image or not image.page then
    return { blank = true, width = 1, height = 1, left = x, top = y }
  end
  local frame = { page = image.page, x = image.x, y = image.y, mirror = look.mirror }
  frame.width, frame.height = image.width, image.height
  frame.left, frame.top = x + look.x + image.left, y + look.y + image.top
  return frame
end

---@return table<string|false, table[]> by look; under false, those that are always there
local function marks_by_look(rig)
  local marks = {}
  for _, mark in ipairs(rig.marks) do
    local told = { name = mark.name, shape = mark.shape }
    for field in ("x y rotation width height"):gmatch "%a+" do
      told[field] = frames.tidy(mark[field])
    end
    marks[mark.look or false] = lists.append(marks[mark.look or false] or {}, { told })
  end
  return marks
end

local function share_out_events(clip)
  local index = 1
  for _, event in ipairs(clip.events) do
    while clip.frames[index + 1] and clip.frames[index + 1].time <= event.time + TIME_SLACK do
      index = index + 1
    end
    local told = { name = event.name, number = frames.tidy(event.number), text = event.text or "" }
    clip.frames[index].events = lists.append(clip.frames[index].events or {}, { told })
  end
end

---@param skin? string
local function clip_of(book, source, skin, looks, marks)
  local clip, keys = { frames = {}, skin = skin, plain_name = source.name }, source.tracks[1].keys
  for field in ("duration loop fps stride events"):gmatch "%a+" do
    clip[field] = source[field]
  end
  clip.name = skin and source.name .. ".skin-" .. skin or source.name
  for index, key in ipairs(keys) do
    local frame = frame_of(book, looks[key.value])
    frame.key = ("%s/%s/%d"):format(book.stem, clip.name, index - 1)
    frame.look, frame.time = key.value or nil, key.time
    frame.duration = (keys[index + 1] and keys[index + 1].time or clip.duration) - key.time
    local own =
      lists.append(lists.append({}, frame.look and marks[frame.look] or {}), marks[false] or {})
    clip.frames[index], frame.marks = frame, own[1] and own
  end
  share_out_events(clip)
  return clip
end

---@param character export.Character
function frames.refuse_if_none(character)
  if not character.flipbook then
    local MESSAGE = '"%s" has no art or no clips, so it has no frames to export; '
      .. "of the formats, only json, godot3 and godot4 need none"
    rm.fail { code = "export", message = MESSAGE:format(character.name) }
  end
end

---In a step.
---@param character export.Character
---@return export.Frames
function frames.read(character)
  frames.refuse_if_none(character)
  local rig = pack.read(character.flipbook)
  local book = { name = character.name, stem = names.file(character.name), rig = rig, clips = {} }
  book.character, book.pages = character, #rig.pages > 0 and rig.pages or { blanks.empty_page() }
  pages.name(book.pages, book.stem, character)
  local marks, looks = marks_by_look(rig), {}
  for index, skin in ipairs(rig.skins) do
    looks[index] = place_looks(rig, skin)
  end
  fit_canvas(book, looks)
  for index, skin in ipairs(rig.skins) do
    for _, clip in ipairs(rig.clips) do
      table.insert(
        book.clips,
        clip_of(book, clip, index > 1 and skin.name or nil, looks[index], marks)
      )
    end
  end
  blanks.place(book)
  if character.atlas.copy_mirrored then
    pages.copy_mirrored(book)
  end
  return book
end

---The files that an exporter begins with.
---@param list export.Page[]
---@param folder string
---@return table<string, any>
function frames.page_files(list, folder)
  return pages.files(list, folder .. "/")
end

---A pack's numbers are 32-bit floats: this drops the noise in their last digits.
---@param number number
---@return number
function frames.tidy(number)
  return tonumber(("%.6g"):format(number)) --[[@as number]]
end

return frames
