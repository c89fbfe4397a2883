-- A flipbook as engines want it: every frame is a region of a page, and lies on one canvas that
-- all of the character's frames share. So one anchor serves them all.
local blanks = require "pipelines.export.blanks"
local names = require "pipelines.export.names"
local pack = require "pipelines.pack"
local rm = require "rigmill"

local frames = {}

---@class export.Frames
---@field name string
---@field stem string the name, made fit for files and keys
---@field width integer of the canvas; even
---@field height integer
---@field origin integer[] on the canvas. x is its middle, so a flip keeps the feet in place.
---@field pages export.Page[]
---@field clips export.Clip[]
---@field rig pack.Rig the flipbook

---@class export.Page
---@field file string a name for it
---@field png rigmill.Blob
---@field width integer
---@field height integer

---@class export.Clip: pack.Clip
---@field frames export.Frame[]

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

local function is_untinted(colour)
  return colour[1] == 1 and colour[2] == 1 and colour[3] == 1 and colour[4] == 1
end

local function is_still(bone)
  local is_placed = bone.x ~= 0 or bone.y ~= 0 or bone.scale_x ~= 1 or bone.scale_y ~= 1
  return not is_placed and bone.rotation == 0 and bone.shear_x == 0 and bone.shear_y == 0
end

---Whether a rig does nothing but show one picture after another, each as it was drawn.
---@param rig pack.Rig as pack.read gives it
---@return boolean
function frames.is_flipbook(rig)
  if #rig.bones ~= 1 or #rig.slots ~= 1 or #rig.skins ~= 1 or #rig.clips == 0 then
    return false
  end
  for _, clip in ipairs(rig.clips) do
    if clip.frames == 0 or #clip.tracks ~= 1 or clip.tracks[1].channel ~= "look" then
      return false
    end
  end
  for _, part in ipairs(rig.skins[1].parts) do
    local a, b, c, d = unpack(part.matrix)
    if a ~= 1 or b ~= 0 or c ~= 0 or d ~= 1 or part.mesh or not is_untinted(part.colour) then
      return false
    end
  end
  local slot = rig.slots[1]
  local is_plain = is_untinted(slot.colour) and math.max(unpack(slot.dark)) == 0
  return is_plain and is_still(rig.bones[1]) and #rig.skins[1].absent == 0
end

---Each look's image, and where that image's corner is from the origin.
local function place_looks(rig)
  local images, looks = {}, {}
  for _, image in ipairs(rig.images) do
    images[image.name] = image
  end
  for _, part in ipairs(rig.skins[1].parts) do
    local x, y = math.floor(part.matrix[5] + 0.5), math.floor(part.matrix[6] + 0.5)
    looks[part.look] = { image = images[part.image], x = x, y = y }
  end
  return looks
end

---Around the untrimmed images, so that redrawing a frame does not move the rest.
local function fit_canvas(book, looks)
  local reach, above, below = 1, 1, 1
  for _, look in pairs(looks) do
    reach = math.max(reach, -look.x, look.x + look.image.full_width)
    above, below = math.max(above, -look.y), math.max(below, look.y + look.image.full_height)
  end
  book.width, book.height, book.origin = 2 * reach, above + below, { reach, above }
end

local function frame_of(book, look)
  local image, x, y = look and look.image, unpack(book.origin)
  if not image or not image.page then
    return { blank = true, width = 1, height = 1, left = x, top = y }
  end
  local frame = { page = image.page, x = image.x, y = image.y }
  frame.width, frame.height = image.width, image.height
  frame.left, frame.top = x + look.x + image.left, y + look.y + image.top
  return frame
end

local function clip_of(book, source, looks)
  local clip, keys = { frames = {} }, source.tracks[1].keys
  for field in ("name duration loop fps stride events"):gmatch "%a+" do
    clip[field] = source[field]
  end
  for index, key in ipairs(keys) do
    local frame = frame_of(book, looks[key.value])
    frame.key = ("%s/%s/%d"):format(book.stem, clip.name, index - 1)
    frame.look, frame.time = key.value or nil, key.time
    frame.duration = (keys[index + 1] and keys[index + 1].time or clip.duration) - key.time
    clip.frames[index] = frame
  end
  return clip
end

---@param pages table[] as a pack has them
---@param stem string
---@return export.Page[]
function frames.name_pages(pages, stem)
  for index, page in ipairs(pages) do
    page.file = ("%s.%d.png"):format(stem, index - 1)
  end
  return pages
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
  book.pages = frames.name_pages(#rig.pages > 0 and rig.pages or { blanks.empty_page() }, book.stem)
  local looks = place_looks(rig)
  fit_canvas(book, looks)
  for index, clip in ipairs(rig.clips) do
    book.clips[index] = clip_of(book, clip, looks)
  end
  blanks.place(book)
  return book
end

---The files that an exporter begins with.
---@param pages export.Page[]
---@param folder string
---@return table<string, any>
function frames.page_files(pages, folder)
  local files = {}
  for _, page in ipairs(pages) do
    files[folder .. "/" .. page.file] = page.png
  end
  return files
end

---A pack's numbers are 32-bit floats: this drops the noise in their last digits.
---@param number number
---@return number
function frames.tidy(number)
  return tonumber(("%.6g"):format(number)) --[[@as number]]
end

return frames
