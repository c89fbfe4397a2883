local Project = require "tests.support.project"
local ffi = require "ffi"
local shell = require "tests.support.shell"

ffi.cdef [[
uint16_t *stbi_load_16_from_memory(const char *, int, int *, int *, int *, int);
void stbi_image_free(void *);
]]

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
  local stb, size = ffi.load "libstb.so.0", ffi.new "int[3]"
  local levels = stb.stbi_load_16_from_memory(bytes, #bytes, size, size + 1, size + 2, 4)
  local count = size[0] * size[1] * 4
  local rounded = ffi.new("uint8_t[?]", count)
  for index = 0, count - 1 do
    rounded[index] = math.floor(levels[index] / 257 + 0.5)
  end
  stb.stbi_image_free(levels)
  return ffi.string(rounded, count)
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
