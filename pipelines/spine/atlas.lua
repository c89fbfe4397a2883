-- Reads the .atlas files that Spine exports, and cuts their regions out of their pages.
local rm = require "rigmill"

local atlas = {}

---@class spine.Page
---@field file rigmill.File
---@field size? integer[]
---@field premultiplied? boolean
---@field nearest? boolean whether it is to be magnified without smoothing

---@class spine.Region
---@field page spine.Page
---@field bounds integer[] x and y on the page; width and height when upright
---@field rotate integer degrees anticlockwise by which it is stored turned
---@field left integer of what is stored, within the whole image
---@field top integer
---@field width integer of the whole image
---@field height integer

local SIDE_LIMIT = 32768
local TURNS = { ["false"] = 0, ["true"] = 90, ["0"] = 0, ["90"] = 90, ["180"] = 180, ["270"] = 270 }

---A page or a region as written: a line with its name, then lines of `key: value`.
local function blocks_of(file)
  local blocks, number, starts_page = {}, 0, true
  local text = rm.read(file):gsub("^\239\187\191", ""):gsub("\r\n?", "\n")
  for line in (text .. "\n"):gmatch "([^\n]*)\n" do
    number, line = number + 1, line:match "%S.*%S" or line:match "%S"
    local key, value = (line or ""):match "^([^:%s]+)%s*:%s*(.*)"
    if key and #blocks > 0 then
      blocks[#blocks].fields[key] = value
    elseif line and not key then
      table.insert(
        blocks,
        { name = line, file = file, line = number, fields = {}, is_page = starts_page }
      )
    end
    starts_page = not line or starts_page and key ~= nil
  end
  return blocks
end

local function fail(block, problem)
  local message = ('"%s" %s; export the atlas again'):format(block.name, problem)
  return rm.fail { file = block.file, line = block.line, message = message }
end

---The whole numbers of some fields, in a row; nil if the first is missing.
local function numbers_of(block, count, ...)
  local numbers = {}
  for _, key in ipairs { ... } do
    for word in (block.fields[key] or ""):gmatch "[^,%s]+" do
      local number = word:find "^%d+$" and tonumber(word) or math.huge
      table.insert(numbers, number <= SIDE_LIMIT and number or fail(block, "has a bad " .. key))
    end
  end
  return #numbers > 0 and (#numbers == count and numbers or fail(block, "has a bad " .. ...)) or nil
end

---@return spine.Page
local function page_of(block)
  local page = { file = rm.file((block.file.path:match "^.*/" or "") .. block.name) }
  page.size, page.premultiplied = numbers_of(block, 2, "size"), block.fields.pma == "true"
  page.nearest = (block.fields.filter or ""):find "Nearest$" ~= nil
  return page
end

---Older exports spread bounds and offsets over two lines each. Offsets count from the bottom left.
---@return spine.Region
local function region_of(block, page)
  local bounds = numbers_of(block, 4, "bounds")
    or numbers_of(block, 4, "xy", "size")
    or fail(block, "has no bounds")
  local offsets = numbers_of(block, 4, "offsets") or numbers_of(block, 4, "offset", "orig")
  local left, bottom, width, height = unpack(offsets or { 0, 0, bounds[3], bounds[4] })
  local top = height - bottom - bounds[4]
  if top < 0 or left + bounds[3] > width or width * height == 0 then
    fail(block, "does not fit within its own offsets")
  end
  local region =
    { page = page, bounds = bounds, left = left, top = top, width = width, height = height }
  region.rotate = TURNS[block.fields.rotate or "0"] or fail(block, "is not turned by right angles")
  return region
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
  return (shared == #name and #wanted or 0) + shared + 1 / (#name + 1)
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
    local message = "its atlas has a region that lies off it; export the atlas again"
    rm.fail { file = page.file, message = message }
  end
  local stored = { rotate = region.rotate, premultiplied = page.premultiplied }
  local piece = { left = region.left, top = region.top }
  piece.image = width * height > 0 and rm.image.region(image, x, y, width, height, stored) or nil
  return piece
end

---@type fun(page: spine.Page, regions: spine.Region[]): rigmill.Future
atlas.cut = rm.step("spine.page", function(page, regions)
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
