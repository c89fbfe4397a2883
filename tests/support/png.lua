-- PNG for tests, owing nothing to the product's own code. It reads 8-bit files, not interlaced.
local ffi = require "ffi"

ffi.cdef [[
unsigned long crc32(unsigned long, const char *, unsigned);
int compress(char *, unsigned long *, const void *, unsigned long);
int uncompress(void *, unsigned long *, const char *, unsigned long);
]]
local zlib = ffi.load "libz.so.1"

local png = {}

png.SIGNATURE = "\137PNG\r\n\26\n"

local Picture = {}
Picture.__index = Picture

-- `paint(x, y)` gives r, g, b and a; or nothing, for a transparent pixel.
function png.picture(width, height, paint)
  local picture = { width = width, height = height }
  picture.pixels = ffi.new("uint8_t[?]", width * height * 4)
  setmetatable(picture, Picture)
  for y = 0, paint and height - 1 or -1 do
    for x = 0, width - 1 do
      picture:set(x, y, paint(x, y))
    end
  end
  return picture
end

function Picture:get(x, y)
  if x < 0 or y < 0 or x >= self.width or y >= self.height then
    return 0, 0, 0, 0
  end
  local pixel = self.pixels + (y * self.width + x) * 4
  return pixel[0], pixel[1], pixel[2], pixel[3]
end

function Picture:set(x, y, red, green, blue, alpha)
  if red and x >= 0 and y >= 0 and x < self.width and y < self.height then
    local pixel = self.pixels + (y * self.width + x) * 4
    pixel[0], pixel[1], pixel[2], pixel[3] = red, green, blue, alpha or 255
  end
end

function Picture:fill(left, top, width, height, ...)
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      self:set(x, y, ...)
    end
  end
  return self
end

-- { x0, y0, x1, y1 }, half-open, around the pixels with at least this alpha; nil if none has.
function Picture:box(least_alpha)
  local box
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      if self.pixels[(y * self.width + x) * 4 + 3] >= (least_alpha or 1) then
        box = box or { x, y, x + 1, y + 1 }
        box[1], box[3], box[4] = math.min(box[1], x), math.max(box[3], x + 1), y + 1
      end
    end
  end
  return box
end

-- The largest difference in any channel. The colour of a transparent pixel does not count.
function Picture:difference(other)
  assert(self.width == other.width and self.height == other.height, "the sizes differ")
  local worst, left, right = 0, self.pixels, other.pixels
  for index = 0, self.width * self.height * 4 - 1 do
    local alpha = index - index % 4 + 3
    if index == alpha or (left[alpha] > 0 and right[alpha] > 0) then
      worst = math.max(worst, math.abs(left[index] - right[index]))
    end
  end
  return worst
end

function png.u32(number)
  local bytes = {}
  for index = 1, 4 do
    bytes[index] = math.floor(number / 256 ^ (4 - index)) % 256
  end
  return string.char(unpack(bytes))
end

function png.crc(bytes)
  return tonumber(zlib.crc32(0, bytes, #bytes))
end

function png.chunk(tag, content)
  return png.u32(#content) .. tag .. content .. png.u32(png.crc(tag .. content))
end

function png.deflate(bytes)
  local size = ffi.new("unsigned long[1]", #bytes * 1.01 + 64)
  local stream = ffi.new("char[?]", size[0])
  assert(zlib.compress(stream, size, bytes, #bytes) == 0)
  return ffi.string(stream, size[0])
end

local function inflate(stream, size)
  local bytes, length = ffi.new("uint8_t[?]", size + 1), ffi.new("unsigned long[1]", size)
  assert(zlib.uncompress(bytes, length, stream, #stream) == 0)
  return bytes, length[0]
end

function png.inflate(stream, size)
  return ffi.string(inflate(stream, size))
end

function Picture:encode()
  local rows, stride = {}, self.width * 4
  for y = 0, self.height - 1 do
    rows[y + 1] = "\0" .. ffi.string(self.pixels + y * stride, stride)
  end
  local header = png.u32(self.width) .. png.u32(self.height) .. "\8\6\0\0\0"
  local data = png.chunk("IDAT", png.deflate(table.concat(rows)))
  return png.SIGNATURE .. png.chunk("IHDR", header) .. data .. png.chunk("IEND", "")
end

local function read_u32(bytes, at)
  local a, b, c, d = bytes:byte(at, at + 3)
  return ((a * 256 + b) * 256 + c) * 256 + d
end

local function predict(filter, left, above, corner)
  if filter == 3 then
    return math.floor((left + above) / 2)
  elseif filter < 3 then
    return filter == 1 and left or filter == 2 and above or 0
  end
  local to_left, to_above = math.abs(above - corner), math.abs(left - corner)
  local to_corner = math.abs(left + above - 2 * corner)
  if to_left <= to_above and to_left <= to_corner then
    return left
  end
  return to_above <= to_corner and above or corner
end

local function unfilter(data, height, stride, step)
  for y = 0, height - 1 do
    local row = data + y * (stride + 1) + 1
    for index = 0, row[-1] > 0 and stride - 1 or -1 do
      local left = index >= step and row[index - step] or 0
      local above = y > 0 and row[index - stride - 1] or 0
      local corner = y > 0 and index >= step and row[index - stride - 1 - step] or 0
      row[index] = (row[index] + predict(row[-1], left, above, corner)) % 256
    end
  end
end

function png.decode(bytes)
  assert(bytes and bytes:sub(1, 8) == png.SIGNATURE, "not a PNG")
  local chunks, at = {}, 9
  while at < #bytes do
    local size, tag = read_u32(bytes, at), bytes:sub(at + 4, at + 7)
    chunks[tag] = (chunks[tag] or "") .. bytes:sub(at + 8, at + 7 + size)
    at = at + size + 12
  end
  local width, height = read_u32(chunks.IHDR, 1), read_u32(chunks.IHDR, 5)
  local depth, kind, _, _, interlaced = chunks.IHDR:byte(9, 13)
  assert(depth == 8 and interlaced == 0, "only plain 8-bit PNGs are read")
  local step = ({ [0] = 1, [2] = 3, [3] = 1, [4] = 2, [6] = 4 })[kind]
  local data = inflate(chunks.IDAT, height * (width * step + 1))
  unfilter(data, height, width * step, step)
  return png.picture(width, height, function(x, y)
    local pixel = data + y * (width * step + 1) + 1 + x * step
    if kind == 3 then
      local red, green, blue = chunks.PLTE:byte(pixel[0] * 3 + 1, pixel[0] * 3 + 3)
      return red, green, blue, (chunks.tRNS or ""):byte(pixel[0] + 1)
    elseif step <= 2 then
      return pixel[0], pixel[0], pixel[0], step == 2 and pixel[1] or 255
    end
    return pixel[0], pixel[1], pixel[2], step == 4 and pixel[3] or 255
  end)
end

return png
