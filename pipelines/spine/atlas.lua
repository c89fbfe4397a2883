-- Reads the .atlas files that Spine exports, and cuts their regions out of their pages.
local limits = require "pipelines.base.limits"
local references = require "pipelines.base.references"
local rm = require "rigmill"

local atlas = {}

---@class spine.Page
---@field file rigmill.File
---@field size? integer[]
---@field premultiplied? boolean
---@field nearest? boolean whether it is to be magnified without smoothing

---@class spine.Region
---@field name string
---@field page spine.Page
---@field bounds integer[] x and y on the page; width and height when upright
---@field rotate integer degrees anticlockwise by which it is stored turned
---@field left integer of what is stored, within the whole image
---@field top integer
---@field width integer of the whole image
---@field height integer

local CUT_LIMIT = 2 ^ 28 -- pixels, in all the regions of a page, which may overlap
local BYTE_ORDER_MARK = "\239\187\191"
local TURNS = { ["false"] = 0, ["true"] = 90, ["0"] = 0, ["90"] = 90, ["180"] = 180, ["270"] = 270 }

local function text_of(file)
  local text = rm.read(file)
  if text:find "%z" then
    rm.fail { file = file, message = "it is not plain text; save it as UTF-8, or export it again" }
  end
  return (text:gsub("^" .. BYTE_ORDER_MARK, ""):gsub("\r\n?", "\n"))
end

---A page or a region as written: a line with its name, then lines of `key: value`. A page is the
---first, or follows an empty line.
local function blocks_of(file)
  local blocks, number, starts_page = {}, 0, true
  for written in (text_of(file) .. "\n"):gmatch "([^\n]*)\n" do
    number = number + 1
    local line = written:match "%S.*%S" or written:match "%S" or ""
    local key, value = line:match "^([^:%s]+)%s*:%s*(.*)"
    if line == "" then
      starts_page = true
    elseif not key then
      local block = { name = line, file = file, line = number, fields = {}, is_page = starts_page }
      table.insert(blocks, block)
      starts_page = false
    elseif #blocks > 0 then
      blocks[#blocks].fields[key] = value
    end
  end
  return blocks
end

local function fail(block, problem)
  local message = ('"%s" %s; export the atlas again'):format(block.name, problem)
  return rm.fail { file = block.file, line = block.line, message = message }
end

---The whole numbers of a field, if it is there.
---@return integer[]?
local function numbers_of(block, key, count)
  local numbers = {}
  for word in (block.fields[key] or ""):gmatch "[^,%s]+" do
    local number = word:find "^%d+$" and tonumber(word) or math.huge
    table.insert(
      numbers,
      number <= limits.IMAGE_SIDE and number or fail(block, "has a bad " .. key)
    )
  end
  if #numbers > 0 and #numbers ~= count then
    fail(block, "has a bad " .. key)
  end
  return numbers[1] and numbers
end

---Older exports spread a rectangle over two lines.
---@return integer[]?
local function rectangle_of(block, key, corner_key, size_key)
  local rectangle = numbers_of(block, key, 4)
  local corner, size = numbers_of(block, corner_key, 2), numbers_of(block, size_key, 2)
  if rectangle or not (corner or size) then
    return rectangle
  elseif corner and size then
    return { corner[1], corner[2], size[1], size[2] }
  end
  return fail(block, "has no " .. (corner and size_key or corner_key))
end

---@return spine.Page
local function page_of(block)
  return {
    file = references.resolve(block.file, block.name)
      or references.refuse(block.file, block.name, block.line),
    size = numbers_of(block, "size", 2),
    premultiplied = block.fields.pma == "true",
    nearest = (block.fields.filter or ""):find "Nearest$" ~= nil,
  }
end

---Offsets count from the bottom left.
---@return spine.Region
local function region_of(block, page)
  local bounds = rectangle_of(block, "bounds", "xy", "size") or fail(block, "has no bounds")
  local offsets = rectangle_of(block, "offsets", "offset", "orig")
  local left, bottom, width, height = unpack(offsets or { 0, 0, bounds[3], bounds[4] })
  local top = height - bottom - bounds[4]
  if top < 0 or left + bounds[3] > width or width * height == 0 then
    fail(block, "does not fit within its own offsets")
  elseif width * height > limits.IMAGE_PIXELS then
    fail(block, ("is past the limit of %d pixels"):format(limits.IMAGE_PIXELS))
  end
  return {
    name = block.name,
    page = page,
    bounds = bounds,
    rotate = TURNS[block.fields.rotate or "0"] or fail(block, "is not turned by right angles"),
    left = left,
    top = top,
    width = width,
    height = height,
  }
end

---@param file rigmill.File
---@return table<string, spine.Region> by name
function atlas.read(file)
  local regions, page = {}, nil
  for _, block in ipairs(blocks_of(file)) do
    if block.is_page then
      page = page_of(block)
    else
      regions[block.name] = regions[block.name] or region_of(block, page)
    end
  end
  return regions
end

---For hero-pro.json, hero.atlas is better than hero-pma.atlas, though that shares more letters.
local function likeness(file, skeleton)
  local name, wanted = file.name:lower():match "^(.*)%.atlas", skeleton.stem:lower()
  local shared = 0
  while shared < #name and name:byte(shared + 1) == wanted:byte(shared + 1) do
    shared = shared + 1
  end
  local whole_bonus, shorter_first = shared == #name and #wanted or 0, 1 / (#name + 1)
  return whole_bonus + shared + shorter_first
end

---Of the atlases beside a skeleton, the one whose name is most like its own.
---@param skeleton rigmill.File
---@return rigmill.File?
function atlas.beside(skeleton)
  local folder, best, best_score = rm.escape(skeleton.path:match "^.*/" or ""), nil, -math.huge
  for _, ending in ipairs { "*.atlas", "*.atlas.txt" } do
    for _, file in ipairs(rm.glob(folder .. ending)) do
      local score = likeness(file, skeleton)
      if score > best_score then
        best, best_score = file, score
      end
    end
  end
  return best
end

local function cut_region(image, page, region)
  local x, y, width, height = unpack(region.bounds)
  if region.rotate % 180 ~= 0 then
    width, height = height, width
  end
  if x + width > image.width or y + height > image.height then
    local MESSAGE = 'the region "%s" of its atlas lies off it; export the atlas again'
    rm.fail { file = page.file, message = MESSAGE:format(region.name) }
  end
  local stored = { rotate = region.rotate, premultiplied = page.premultiplied }
  local piece = { left = region.left, top = region.top }
  piece.image = width * height > 0 and rm.image.region(image, x, y, width, height, stored) or nil
  return piece
end

local function check_total(page, regions)
  local pixels = 0
  for _, region in ipairs(regions) do
    pixels = pixels + region.bounds[3] * region.bounds[4]
  end
  if pixels > CUT_LIMIT then
    local MESSAGE = "its regions are past the limit of %d pixels in all; export smaller pages"
    rm.fail { file = page.file, message = MESSAGE:format(CUT_LIMIT) }
  end
end

---@type fun(page: spine.Page, regions: spine.Region[]): rigmill.Future
atlas.cut = rm.step("spine.page", function(page, regions)
  check_total(page, regions)
  local image, pieces = rm.image.decode(page.file), {}
  local width, height = unpack(page.size or { 0, 0 })
  if width > 0 and (width ~= image.width or height ~= image.height) then
    local MESSAGE = "it is %dx%d, but its atlas says %dx%d; export them again, together"
    rm.fail { file = page.file, message = MESSAGE:format(image.width, image.height, width, height) }
  end
  for index, region in ipairs(regions) do
    pieces[index] = cut_region(image, page, region)
  end
  return pieces
end, "Cuts regions out of one page of a Spine atlas.") --[[@as function]]

return atlas
