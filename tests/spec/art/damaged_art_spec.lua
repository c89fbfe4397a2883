-- Feeds each reader cut and altered files, in one process, so that a sanitizer sees them all.
local Project = require "tests.support.project"
local animations = require "tests.support.animations"
local aseprite = require "tests.support.aseprite"
local json = require "dkjson"
local png = require "tests.support.png"

local SWEEP = [[
local rm = require "rigmill"

local sweep = rm.step("sweep", function(read, file)
  local whole, accepted_cuts, refused_changes = rm.read(file), {}, 0
  read(rm.blob(whole))
  for size = 0, #whole - 1 do
    accepted_cuts[#accepted_cuts + 1] = pcall(read, rm.blob(whole:sub(1, size))) and size or nil
    for _, byte in ipairs { "\0", "\3", "\255" } do
      local changed = whole:sub(1, size) .. byte .. whole:sub(size + 2)
      refused_changes = refused_changes + (pcall(read, rm.blob(changed)) and 0 or 1)
    end
  end
  return rm.json.encode { accepted_cuts = accepted_cuts, refused_changes = refused_changes }
end)

return function(options)
  rm.write("sweep.json", sweep(rm[options.plugin][options.step], rm.file "sample"))
end
]]

local ATLAS_SWEEP = [[
local readers = require "pipelines.art.readers"
local rm = require "rigmill"

local sweep = rm.step("sweep", function()
  local accepted = {}
  for _, file in ipairs(rm.glob "cuts/*") do
    local is_accepted = file.extension ~= "png" and pcall(readers.read, file)
    accepted[#accepted + 1] = is_accepted and file.stem or nil
  end
  return rm.json.encode(accepted)
end)

return function()
  rm.write("accepted.json", sweep())
end
]]

local REGION = '"frame":{"x":0,"y":0,"w":2,"h":1},"rotated":true'
local ATLASES = {
  ["hash.json"] = ('{"frames":{"a\\u00e9":{%s}},"meta":{"image":"a.png"}}'):format(REGION),
  ["array.json"] = ('{"meta":{"image":"a.png"},"frames":[{"filename":"a",%s}]}'):format(REGION),
  ["starling.xml"] = '<TextureAtlas imagePath="a.png">'
    .. '<SubTexture name="a" x="0" y="0" width="2" height="1"/></TextureAtlas>',
}

local cel, layer = aseprite.cel, aseprite.layer
local patch = { 0, 0, 2, 1, indices = { 1, 0 }, colour = "\1\2\3\4", disposal = 2 }

local SAMPLES = {
  ["aseprite.read"] = aseprite.file {
    depth = 8,
    flags = 3,
    {
      aseprite.palette("\0\0\0\0", "\1\2\3\200"),
      aseprite.tileset(2, 1, 2, "\0\0\1\1"),
      layer { group = true },
      layer { level = 1, mode = 12 },
      layer { tileset = 0 },
      aseprite.tags { "idle", 0, 1 },
      aseprite.slice("feet", { 0, 0, 0, 1, 1, 0, 0 }),
      cel { layer = 1, width = 2, pixels = "\1\1" },
      cel { layer = 2, width = 2, tiles = { 1, 0x20000001 } },
    },
    { cel { layer = 1, pixels = "\1", raw = true }, cel { layer = 2, link = 0 } },
  },
  ["gif.read"] = animations.gif { width = 2, height = 2, loops = 0, patch, patch },
  ["apng.read"] = animations.apng { width = 2, height = 1, patch, patch },
  ["xml.decode"] = '<TextureAtlas imagePath="a.png"><SubTexture name="a" x="0"/></TextureAtlas>',
}

local function refusal(name, content, ...)
  local result = Project({ [name] = content }):run("extract", name, "-o", "out", "--json", ...)
  assert.equal(1, result.status, result.text)
  assert.equal(name, result.json.findings[1].file)
  return result.json.findings[1].message
end

describe("a reader", function()
  for name, sample in pairs(SAMPLES) do
    it("refuses every cut, and survives every changed byte: " .. name, function()
      local project = Project { ["pipeline.lua"] = SWEEP, sample = sample }
      project:build("--set", "plugin=" .. name:match "^%a+", "--set", "step=" .. name:match "%a+$")
      local outcome = json.decode(project:read "out/sweep.json")
      assert.same({}, outcome.accepted_cuts)
      assert.is_true(outcome.refused_changes > 0)
    end)
  end

  for name, text in pairs(ATLASES) do
    it("refuses every cut of an atlas: " .. name, function()
      local files = { ["pipeline.lua"] = ATLAS_SWEEP }
      files["cuts/a.png"] = png.picture(2, 2):fill(0, 0, 2, 2, 1, 2, 3, 255):encode()
      for size = 0, #text do
        local stem = "cuts/" .. size
        files[stem .. name:match "%..*"], files[stem .. ".png"] = text:sub(1, size), ""
      end
      local project = Project(files)
      project:build()
      assert.same({ tostring(#text) }, json.decode(project:read "out/accepted.json"))
    end)
  end

  it("names an empty file, a Git LFS pointer and a file of another kind", function()
    for _, name in ipairs { "a.ase", "a.gif", "a.apng" } do
      assert.matches("it is empty", refusal(name, ""))
      assert.matches("git lfs pull", refusal(name, "version https://git-lfs.github.com/spec/v1\n"))
      assert.matches("it is not an? %u", refusal(name, "some other kind of file"))
    end
    assert.matches("not art that rigmill reads: .*aseprite", refusal("a.txt", "x"))
    assert.matches("not valid JSON", refusal("a.json", '{"frames": [{"frame": {"x'))
    assert.matches('no usable "w"', refusal("a.json", '{"frames": [{"frame": {"x": 0, "y": 0}}]}'))
  end)

  it("refuses what is inconsistent", function()
    local function sprite(...)
      return aseprite.file { { layer {}, ... } }
    end
    assert.matches("linked to one that does not", refusal("a.ase", sprite(cel { link = 0 })))
    assert.matches("group that does not exist", refusal("a.ase", sprite(layer { level = 1 })))
    assert.matches("do not inflate", refusal("a.ase", sprite(cel { pixels = "\1" })))
    local two_frames = aseprite.file { { layer {} }, {} }
    assert.matches(
      "do not fill",
      refusal("a.ase", two_frames:sub(1, 6) .. "\1" .. two_frames:sub(8))
    )
    local short = animations.apng { width = 2, height = 1, count = 2, patch }
    assert.matches("1 of its 2 frames", refusal("a.png", short))
    local narrow = animations.apng { width = 1, height = 1, patch }
    assert.matches("outside the canvas", refusal("a.png", narrow))
  end)

  it("refuses what is past a limit before it allocates", function()
    local vast = cel { width = 65535, height = 65535, pixels = "\0" }
    assert.matches("limit", refusal("a.ase", aseprite.file { { layer {}, vast } }))
    assert.matches("65535", refusal("a.gif", animations.gif { width = 65535, height = 65535 }))
    assert.matches("100 deep", refusal("a.xml", "<TextureAtlas>" .. ("<a>"):rep(200)))
    local speckled = png.picture(200, 200):fill(0, 0, 200, 200, 1, 1, 1, 255):encode()
    assert.matches("limit of 20000 frames", refusal("a.png", speckled, "--set", "cell=1x1"))
  end)
end)
