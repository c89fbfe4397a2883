-- Parses the text of an .atlas file, which libGDX and Spine share, in the old layout and the new.
local limits = require "pipelines.base.limits"
local rm = require "rigmill"

local atlas_text = {}

---@class art.TextPage
---@field name string the path of its image, as written
---@field line integer
---@field size? integer[]
---@field premultiplied? boolean nil if it does not say
---@field nearest boolean whether it is to be magnified without smoothing
---@field regions art.TextRegion[]

---@class art.TextRegion
---@field name string
---@field line? integer
---@field index? integer the number that the packer took off the end of its name
---@field bounds integer[] x and y on the page; width and height when upright
---@field rotate integer degrees anticlockwise by which it is stored turned
---@field left integer of what is stored, within the whole image
---@field top integer
---@field width integer of the whole image
---@field height integer

local BYTE_ORDER_MARK = "\239\187\191"
local TURNS = { ["false"] = 0, ["true"] = 90, ["0"] = 0, ["90"] = 90, ["180"] = 180, ["270"] = 270 }
local MAY_BE_NEGATIVE = { offset = true, offsets = true }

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

---@param file rigmill.File
---@param block { name: string, line: integer? }
---@param problem string
---@return any never
function atlas_text.refuse(file, block, problem)
  local message = ('"%s" %s; export the atlas again'):format(block.name, problem)
  return rm.fail { file = file, line = block.line, message = message }
end

local function fail(block, problem)
  return atlas_text.refuse(block.file, block, problem)
end

---The whole numbers of a field, if it is there.
---@return integer[]?
local function numbers_of(block, key, count)
  local numbers, form = {}, MAY_BE_NEGATIVE[key] and "^%-?%d+$" or "^%d+$"
  for word in (block.fields[key] or ""):gmatch "[^,%s]+" do
    if not word:find(form) or math.abs(tonumber(word) or 0) > limits.IMAGE_SIDE then
      fail(block, "has a bad " .. key)
    end
    table.insert(numbers, tonumber(word))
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

---@return art.TextPage
local function page_of(block)
  local page = { name = block.name, line = block.line, regions = {} }
  page.size = numbers_of(block, "size", 2)
  page.premultiplied = block.fields.pma and block.fields.pma == "true"
  page.nearest = (block.fields.filter or ""):find "Nearest$" ~= nil
  return page
end

---Offsets count from the bottom left.
---@return art.TextRegion
local function region_of(block)
  local bounds = rectangle_of(block, "bounds", "xy", "size") or fail(block, "has no bounds")
  local offsets = rectangle_of(block, "offsets", "offset", "orig")
  local left, bottom, width, height = unpack(offsets or { 0, 0, bounds[3], bounds[4] })
  if width * height > limits.IMAGE_PIXELS then
    fail(block, ("is past the limit of %d pixels"):format(limits.IMAGE_PIXELS))
  end
  return {
    name = block.name,
    line = block.line,
    index = tonumber((block.fields.index or ""):match "^%d+$" or ""),
    bounds = bounds,
    rotate = TURNS[block.fields.rotate or "0"] or fail(block, "is not turned by right angles"),
    left = left,
    top = height - bottom - bounds[4],
    width = width,
    height = height,
  }
end

---@param file rigmill.File
---@return art.TextPage[]
function atlas_text.read(file)
  local pages = {}
  for _, block in ipairs(blocks_of(file)) do
    if block.is_page then
      table.insert(pages, page_of(block))
    else
      table.insert(pages[#pages].regions, region_of(block))
    end
  end
  return pages
end

return atlas_text
