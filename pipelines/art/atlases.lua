-- Cuts the frames out of sheets that a data file describes.
local atlas_data = require "pipelines.art.atlas_data"
local limits = require "pipelines.base.limits"
local references = require "pipelines.base.references"
local rm = require "rigmill"

local atlases = {}

local REGION_LIMIT = 20000
local STORED_LIMIT = 2 ^ 28 -- pixels, in all frames
local DRAWN_LIMIT = 2 ^ 32 -- the same, on their canvases
local UNDO_CLOCKWISE = 270

local refuse = atlas_data.refuse

---The file at a path, in any letter case.
---@param path string
---@return rigmill.File?
local function in_any_case(path)
  if not path:find "[^/]$" then
    return nil
  end
  local pattern = rm.escape(path)
  local exact, wanted = rm.glob(pattern)[1], path:match("[^/]*$"):lower()
  if exact then
    return exact
  end
  for _, candidate in ipairs(rm.glob(pattern .. "*")) do -- only a wildcard ignores letter case
    if candidate.name:lower() == wanted then
      return candidate
    end
  end
end

---The file that has another's name, in any letter case, and this extension.
---@param file rigmill.File
---@param extension string
---@return rigmill.File?
function atlases.namesake(file, extension)
  return in_any_case((file.path:match "^.*/" or "") .. file.stem .. "." .. extension)
end

local function named_in(file, written)
  local sheet = references.resolve(file, written)
  return sheet and in_any_case(sheet.path)
end

---Files get moved and renamed after export, and some programs write a path on the artist's own
---disk. So the name alone is tried too, and then the data file's own.
local function sheet_of(file, named)
  local sheet = named and (named_in(file, named) or named_in(file, named:match "[^/\\]*$"))
    or atlases.namesake(file, "png")
  if sheet then
    return sheet
  end
  local leaves = named and not references.resolve(file, named)
  local cause = leaves and ", since a path that leaves the project is not followed" or ""
  local MESSAGE = 'its sheet "%s" is missing%s; put it beside this file'
  return rm.fail(MESSAGE:format(named or file.stem .. ".png", cause))
end

---@param region art.Region
local function cut(sheet, region)
  local x, y, width, height = unpack(region.stored)
  local left, top, canvas_width, canvas_height = unpack(region.place)
  if math.min(x, y) < 0 or x + width > sheet.width or y + height > sheet.height then
    refuse('frame "%s" lies outside its %dx%d sheet', region.label, sheet.width, sheet.height)
  end
  local frame = {}
  if width > 0 and height > 0 then
    local turn = region.rotated and UNDO_CLOCKWISE or 0
    local image = sheet:region(x, y, width, height, { rotate = turn })
    frame = rm.image.trim { image = image, left = left, top = top }
  end
  frame.width, frame.height = math.max(canvas_width, 1), math.max(canvas_height, 1)
  frame.label, frame.pivot, frame.duration = region.label, region.pivot, region.duration
  return frame
end

local function check_limits(pages)
  local count, stored, drawn = 0, 0, 0
  for _, page in ipairs(pages) do
    for _, region in ipairs(page.regions) do
      local width, height = unpack(region.stored, 3)
      local canvas_width, canvas_height = unpack(region.place, 3)
      if math.min(width, height, canvas_width, canvas_height) < 0 then
        refuse('frame "%s" has a size below zero', region.label)
      elseif canvas_width * canvas_height > limits.IMAGE_PIXELS then
        refuse(
          'frame "%s" has a canvas past the limit of %d pixels',
          region.label,
          limits.IMAGE_PIXELS
        )
      end
      count = count + 1
      stored, drawn = stored + width * height, drawn + canvas_width * canvas_height
    end
  end
  if count > REGION_LIMIT or stored > STORED_LIMIT or drawn > DRAWN_LIMIT then
    local MESSAGE = "it is past the limit of %d frames, of %d pixels in them, or of %d on their "
      .. "canvases; split it"
    rm.fail(MESSAGE:format(REGION_LIMIT, STORED_LIMIT, DRAWN_LIMIT))
  end
end

local function listed_clips(animations, frames)
  local places, lists = {}, {}
  for place, frame in ipairs(frames) do
    places[frame.label] = place
  end
  for index, animation in ipairs(animations) do
    lists[index] = { name = animation.name }
    for order, label in ipairs(animation.labels) do
      lists[index][order] = places[label]
        or refuse('animation "%s" has no frame "%s"', animation.name, label)
    end
  end
  return lists
end

---Other programs' data lies among art too, and may not even parse. A file that is cut short
---must still be refused, so it is enough that it has a sheet's name or begins like an atlas.
---@param file rigmill.File
---@param signs string[] Lua patterns, of which any in its text marks it as an atlas
---@return boolean
function atlases.may_describe_sheet(file, signs)
  local text = rm.read(file):gsub("%z", "") -- as UTF-16 has them
  for _, sign in ipairs(signs) do
    if text:find(sign) then
      return true
    end
  end
  return atlases.namesake(file, "png") ~= nil
end

---In a step: the frames that a data file describes, if any.
---@param file rigmill.File
---@param atlas? art.AtlasData what it says
---@return art.Reel?
function atlases.cut(file, atlas)
  if not atlas then
    return nil
  end
  check_limits(atlas.pages)
  local reel = { frames = {}, sheets = {}, tags = atlas.tags, slices = atlas.slices }
  for index, page in ipairs(atlas.pages) do
    local sheet_file = sheet_of(file, page.image)
    local sheet = rm.image.decode(sheet_file)
    reel.sheets[index] = sheet_file.path
    for _, region in ipairs(page.regions) do
      table.insert(reel.frames, cut(sheet, region))
    end
  end
  reel.lists = listed_clips(atlas.animations or {}, reel.frames)
  return reel
end

return atlases
