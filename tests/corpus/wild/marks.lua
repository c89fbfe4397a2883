-- A frame's mark: a few numbers that tell one drawing from another, and say where it stands.
local png = require "tests.support.png"

local marks = {}

local SOLID = 128
local CHECKSUMS = 0x10000
local LOSSY_PIXELS, LOSSY_SHARE = 2, 0.05

local BLANK = { blank = true, width = 0, height = 0, area = 0, checksum = 0 }

-- The mark of a picture whose corner is at x, y.
function marks.measure(picture, x, y)
  local box = picture:box(SOLID)
  if not box then
    return BLANK
  end
  local pixels, area = {}, 0
  for row = box[2], box[4] - 1 do
    for column = box[1], box[3] - 1 do
      local red, green, blue, alpha = picture:get(column, row)
      pixels[#pixels + 1] = alpha >= SOLID and string.char(red, green, blue, 1) or "\0\0\0\0"
      area = area + (alpha >= SOLID and 1 or 0)
    end
  end
  return {
    x = x + box[1],
    y = y + box[2],
    width = box[3] - box[1],
    height = box[4] - box[2],
    area = area,
    checksum = png.crc(table.concat(pixels)) % CHECKSUMS,
  }
end

-- Reads "X,Y WIDTHxHEIGHT AREA CHECKSUM", or "blank".
function marks.parse(text)
  if text == "blank" then
    return BLANK
  end
  local x, y, width, height, area, checksum = text:match "^(%S+),(%S+) (%d+)x(%d+) (%d+) (%x+)$"
  assert(x, "not a frame's mark: " .. text)
  return {
    x = tonumber(x),
    y = tonumber(y),
    width = tonumber(width),
    height = tonumber(height),
    area = tonumber(area),
    checksum = tonumber(checksum, 16),
  }
end

local function near(wanted, found)
  return math.abs(wanted - found) <= math.max(LOSSY_PIXELS, wanted * LOSSY_SHARE)
end

-- Whether two marks are of one drawing. Of lossy art, only the size and the area can be compared.
function marks.same(wanted, found, lossy)
  if lossy then
    return near(wanted.width, found.width)
      and near(wanted.height, found.height)
      and near(wanted.area, found.area)
  end
  return wanted.checksum == found.checksum
    and wanted.width == found.width
    and wanted.area == found.area
end

return marks
