local Project = require "tests.support.project"
local ffi = require "ffi"
local shell = require "tests.support.shell"

ffi.cdef [[
uint16_t *stbi_load_16_from_memory(const char *, int, int *, int *, int *, int);
uint8_t *stbi_load_from_memory(const char *, int, int *, int *, int *, int);
void stbi_image_free(void *);
]]

local stb = ffi.load "libstb.so.0"

local PIPELINE = [[
local rm = require "rigmill"
local pixels = rm.step("pixels", function(file)
  return rm.blob(rm.image.decode(file):bytes())
end)
return function(options)
  for _, file in ipairs(rm.glob(options.folder .. "/**/*.png")) do
    rm.write(file.path:sub(#options.folder + 2), pixels(file))
  end
end]]

-- By Debian's own build of stb_image, rounded from 16 bits.
local function reference(bytes)
  local size, is_deep = ffi.new "int[3]", bytes:byte(25) == 16
  local load = is_deep and stb.stbi_load_16_from_memory or stb.stbi_load_from_memory
  local levels = load(bytes, #bytes, size, size + 1, size + 2, 4)
  local count, narrow = size[0] * size[1] * 4, ffi.cast("uint8_t *", levels)
  for index = 0, is_deep and count - 1 or -1 do
    narrow[index] = math.floor(levels[index] / 257 + 0.5)
  end
  local pixels = ffi.string(narrow, count)
  stb.stbi_image_free(levels)
  return pixels
end

local function decode_all(folder)
  local project, count = Project { ["pipeline.lua"] = PIPELINE }, 0
  folder = shell.corpus .. "/art/" .. folder
  project:build("--set", "folder=" .. folder)
  local decoded = project:outputs()
  decoded[".rigmill"] = nil
  for path, pixels in pairs(decoded) do
    assert.is_true(pixels == reference(shell.read(folder .. "/" .. path)), path)
    count = count + 1
  end
  return count, decoded
end

describe("PNG decoding", function()
  it("gets all of PngSuite right, interlaced or not", function()
    local count, decoded = decode_all "png/pngsuite"
    assert.equal(161, count)
    for name, pixels in pairs(decoded) do
      assert.is_true(pixels == decoded[name:gsub("^basi", "basn")], name)
    end
  end)

  it("agrees with stb_image on real art", function()
    assert.is_true(decode_all "frames" + decode_all "sheets" > 400)
  end)
end)
