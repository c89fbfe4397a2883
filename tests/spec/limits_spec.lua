-- A small file that claims to be huge is refused by name, in little memory and time.
local Project = require "tests.support.project"
local animations = require "tests.support.animations"
local aseprite = require "tests.support.aseprite"
local layered = require "tests.support.layered"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local function png_of_size(width, height)
  local header = png.chunk("IHDR", png.u32(width) .. png.u32(height) .. "\8\6\0\0\0")
  return png.SIGNATURE .. header .. png.chunk("IDAT", png.deflate "\0") .. png.chunk("IEND", "")
end

local function pack_of_size(size)
  local function little(number)
    return png.u32(number):reverse()
  end
  local chunk = "KEYS" .. little(1) .. little(4e6) .. little(size) .. little(0) .. ("\0"):rep(4e6)
  return "\137RIG\r\n\26\n" .. little(1) .. chunk
end

local LAYER = { { name = "a", box = { 0, 0, 1, 1 }, colour = { 1, 2, 3 } } }
local psd = layered.psd(1, 1, LAYER)

local CASES = {
  { "wide.png", png_of_size(40000, 1), "limit" },
  { "large.png", png_of_size(20000, 20000), "limit" },
  { "hollow.png", png_of_size(11000, 11000), "too few pixels" },
  {
    "large.gif",
    animations.gif { width = 65535, height = 65535, { 0, 0, 1, 1, indices = { 1 } } },
    "limit",
  },
  {
    "large.aseprite",
    aseprite.file { width = 65535, height = 65535, { aseprite.layer {} } },
    "limit",
  },
  { "large.psd", psd:sub(1, 14) .. png.u32(30000) .. png.u32(30000) .. psd:sub(23), "limit" },
  { "large.kra", layered.kra(90000, 90000, LAYER), "limit" },
  { "large.rigpack", pack_of_size(2e9), "limit", command = "inspect" },
  { "deep.gltf", ("["):rep(1e5), "depth", command = "clips" },
}

describe("past a limit", function()
  local function assert_refused(project, name, words, command)
    local arguments = command and { command, name } or { "extract", name, "-o", "frames" }
    local result = project:run("--memory", "128", "--timeout", "20", unpack(arguments))
    assert.equal(1, result.status)
    assert.matches("^" .. name .. ": error: [^\n]*" .. words .. "[^\n]*\n$", result.stderr)
  end

  for _, case in ipairs(CASES) do
    it(case[1] .. " is refused", function()
      assert_refused(Project { [case[1]] = case[2] }, case[1], case[3], case.command)
    end)
  end

  it("a file of 2 GiB is refused unread", function()
    local project = Project()
    shell.must({ "truncate", "--size=2G", "huge.png" }, project.folder)
    assert_refused(project, "huge.png", "1 GiB")
  end)
end)
