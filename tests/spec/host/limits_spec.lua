-- docs/limits.md, tried: a small file past a limit is refused in little memory and time, by one
-- line that names the file, the cause and the mend.
local Project = require "tests.support.project"
local aseprite = require "tests.support.aseprite"
local layered = require "tests.support.layered"
local oversize = require "tests.support.oversize"
local png = require "tests.support.png"
local shell = require "tests.support.shell"
local spine = require "tests.support.spine"

local joined, nested, groups = oversize.joined, oversize.nested, oversize.groups
local DOT = png.picture(8, 8):fill(0, 0, 8, 8, 1, 2, 3):encode()

-- By extension, where `extract` does not read the file. FILE stands for its name.
local COMMANDS = {
  rigpack = "inspect FILE",
  gltf = "clips FILE",
  bvh = "clips FILE",
  yaml = "cut dot.png --joints FILE -o parts",
  lua = "build",
}

local function run(name, content, command)
  local project = Project { [name] = content, ["dot.png"] = DOT }
  command = command or COMMANDS[name:match "%a+$"] or "extract FILE -o frames"
  local arguments = { "--memory", "256", "--timeout", "20" }
  for word in command:gsub("FILE", name):gmatch "%S+" do
    table.insert(arguments, word)
  end
  return project:run(unpack(arguments))
end

local function assert_refused(result, name, cause)
  assert.equal(1, result.status, result.text)
  assert.equal(1, select(2, result.stderr:gsub("error:", "")), result.text)
  local file, message = result.stderr:match "([^\n:]*)[:%d]*: error: ([^\n]*)"
  assert.equal(name, file, result.text)
  assert.matches(cause .. ".*; %l", message) -- the mend follows
  assert.not_matches("memory", message)
end

-- A frame of a few pixels, with so many slices and so many plays.
local function sprite(slices, passes)
  local chunks = { aseprite.layer {}, aseprite.cel { pixels = "\1\2\3\255" } }
  for index = 1, slices do
    table.insert(chunks, aseprite.slice("s" .. index, { 0, 0, 0, 1, 1 }))
  end
  table.insert(chunks, aseprite.tags({ "a", 0, 0, 0, passes }, { "b", 0, 0, 0, passes }))
  return oversize.aseprite(1, 1, chunks)
end

local function rig(bones, rest)
  return ("return { bones = { %s }, %s }"):format(bones, rest or "")
end

local function children_first(count)
  local bones = {}
  for index = 1, count do
    bones[index] = ('{ "b%d", parent = "b%d" },'):format(index, index + 1)
  end
  return rig(table.concat(bones) .. ('{ "b%d" }'):format(count + 1))
end

local function aliases(count)
  return ("a: &a [%s1]\nb: [%s1]"):format(("1,"):rep(count), ("*a,"):rep(count))
end

local BUILD, PARTS = "build --set source=FILE", "extract FILE -o frames --set parts=true"
local SKELETON = '{"skeleton":{"spine":"4.1.24"},"bones":[%s]}'
local RUN = oversize.bvh(1)

-- The file, its content, the cause, and any other command.
local PAST = {
  { "wide.png", oversize.png(32769, 1), "32768 pixels a side" },
  { "large.png", oversize.png(11586, 11586), "134217728 in all" },
  { "hollow.png", oversize.png(11000, 11000), "too few pixels" },
  { "dots.png", oversize.dots(65), "limit of 4096", PARTS },
  { "scans.jpg", oversize.jpeg(shell.read "tests/data/gradient.jpg", 257), "limit of 256 scans" },
  { "large.gif", oversize.gif(65535, 1), "32768 pixels a side" },
  { "hollow.gif", oversize.gif(1, 1, 11000), "too few pixels" },
  { "frames.gif", oversize.gif(1, 20001), "limit of 20000 frames" },
  { "canvases.gif", oversize.gif(4096, 257), "canvases are past the limit of 4295 million" },
  { "large.apng", oversize.apng(11586, 1), "134217728 in all" },
  { "canvases.apng", oversize.apng(4096, 257), "canvases are past the limit" },
  { "large.ase", oversize.aseprite(65535, 1), "32768 pixels a side" },
  { "frames.ase", oversize.aseprite(1, 20001), "20001 frames" },
  { "canvases.ase", oversize.aseprite(11000, 36), "canvases are past the limit" },
  { "layers.ase", oversize.aseprite_layers(4097), "limit of 4096 layers" },
  { "deep.ase", oversize.aseprite_layers(66, true), "64 groups deep" },
  { "tilesets.ase", oversize.aseprite_tilesets(1025), "limit of 1024 tilesets" },
  { "played.ase", sprite(0, 10001), "limit of 20000 frames", BUILD },
  { "slices.ase", sprite(251, 500), "limit of 250000", BUILD },
  { "large.psd", oversize.psd(30000, 1), "134217728 in all" },
  { "layers.psd", oversize.psd(1, 10001), "more than 10000 layers" },
  { "deep.psd", layered.psd(1, 1, groups(65)), "more than 64 deep" },
  { "large.kra", layered.kra(90000, 90000, groups(0)), "32768 pixels a side" },
  { "deep.kra", layered.kra(1, 1, groups(49)), "more than 100 deep" },
  { "deep.ora", layered.ora(1, 1, groups(65)), "more than 64 deep" },
  { "layers.ora", oversize.ora(("<stack/>"):rep(10001)), "more than 10000 layers" },
  { "entry.ora", oversize.zip_entry(2 ^ 30 + 1), "limit of 1 GiB" },
  { "hollow.ora", oversize.zip_entry(2 ^ 30), "does not unpack" },
  { "frames.json", oversize.atlas(20001, 1), "limit of 20000 frames" },
  { "canvas.json", oversize.atlas(1, 11586), "limit of 134217728 pixels" },
  { "canvases.json", oversize.atlas(36, 11000), "4294967296 on their canvases" },
  { "deep.json", '{"frames":' .. nested(100, "[", "1", "]") .. "}", "more than 100 deep" },
  { "deep.xml", nested(101, "<TextureAtlas>", "", "</TextureAtlas>"), "more than 100 deep" },
  { "far.json", (spine.SKELETON:gsub('"x": 10', '"x": 1e8')), "limit of ten million", "build" },
  { "deep.yaml", nested(101, "[", "1", "]"), "more than 100 deep" },
  { "aliases.yaml", aliases(1024), "limit of 1048576" },
  { "joints.yaml", joined(1001, "j%d: [1, 2]\n"), "more than 1000 joints" },
  { "long.bvh", oversize.bvh(86402), "limit of a day" },
  { "chain.bvh", oversize.bvh(1, 1000), "1000 in one chain" },
  { "frames.bvh", (RUN:gsub("Frames: 3", "Frames: 16777217")), "up to 16777216" },
  { "hollow.bvh", (RUN:gsub("Frames: 3", "Frames: 16777216")), "cut short" },
  { "deep.gltf", ("["):rep(1e5), "depth" },
  { "nodes.gltf", oversize.gltf(65536, 1, 1), "over 65535 nodes" },
  { "keys.gltf", oversize.gltf(1, 1, 2 ^ 28 + 1), "limit of 1 GiB" },
  { "hollow.gltf", oversize.gltf(1, 3, 2 ^ 24), "limit of 4194304 numbers" },
  { "large.rigpack", oversize.pack(2e9), "past the limits" },
  { "tables.rigpack", oversize.pack(2 ^ 27 + 1), "past the limits" },
  { "far.rig.lua", rig '{ "a", x = 1000001 }', "is 1000001" },
  { "long.rig.lua", rig('{ "a" }', "clips = { a = { duration = 601 } }"), "600 seconds" },
  { "deep.rig.lua", children_first(1002), "over 1000 deep" },
  { "bones.json", SKELETON:format(joined(65536, '{"name":"%d"}', ",")), "limit of 65535", "build" },
}

describe("past a limit", function()
  for _, case in ipairs(PAST) do
    it(case[1] .. " is refused", function()
      assert_refused(run(case[1], case[2], case[4]), case[1], case[3])
    end)
  end

  it("a file of 2 GiB is refused unread", function()
    local project = Project()
    shell.must({ "truncate", "--size=2G", "huge.png" }, project.folder)
    local result = project:run("extract", "huge.png", "-o", "frames", "--memory", "128")
    assert_refused(result, "huge.png", "1 GiB")
  end)
end)

describe("a limit that can be known beforehand", function()
  local function ran_before(cause, files, ...)
    local arguments = {}
    for _, setting in ipairs { ... } do
      table.move({ "--set", setting }, 1, 2, #arguments + 1, arguments)
    end
    local result = Project(files):run("build", "--explain", unpack(arguments))
    assert.equal(1, result.status, result.text)
    assert.matches(cause, result.text)
    return result.text
  end

  it("is refused before a frame is scanned or packed", function()
    for cause, settings in pairs {
      ["16 frames of 8192x8192"] = { "bake.size=8192", "bake.fps=8", "fps=1" },
      ["more than 100000 frames"] = { "bake.fps=1000", "fps=0.01" },
      ["atlas.rotate cannot"] = { "atlas.rotate=true" },
      ["no such file"] = { "report.background=sky.png" },
    } do
      local text =
        ran_before(cause, { ["idle/0.png"] = DOT, ["idle/1.png"] = DOT }, unpack(settings))
      assert.not_matches("ran sprites%.", text)
    end
  end)

  it("is refused before a rig's images are read", function()
    local slots = ("slots = { %s }"):format(
      joined(4097, '{ "s%d", bone = "a", image = "dot.png" },')
    )
    local files = { ["dot.png"] = DOT, ["a.rig.lua"] = rig('{ "a" }', slots) }
    local text = ran_before("Godot can order only 4096", files, "export=godot4")
    assert.not_matches("ran rig%.picture", text)
  end)

  it("is refused before the first frame of a file is drawn", function()
    -- Drawing would refuse the first frame as having too few pixels.
    assert_refused(run("a.gif", oversize.gif(4096, 257, 11000)), "a.gif", "canvases are past")
  end)
end)

describe("at a limit", function()
  for _, case in ipairs {
    { "scans.jpg", oversize.jpeg(shell.read "tests/data/gradient.jpg", 256) },
    { "canvases.gif", oversize.gif(4096, 256), "run gif.read FILE" },
    { "layers.ase", oversize.aseprite_layers(4096) },
    { "deep.ase", oversize.aseprite_layers(64, true) },
    { "tilesets.ase", oversize.aseprite_tilesets(1024) },
    { "deep.psd", layered.psd(1, 1, groups(64)) },
    { "deep.ora", layered.ora(1, 1, groups(64)) },
    { "deep.kra", layered.kra(1, 1, groups(48)) },
    { "aliases.yaml", aliases(100), "run yaml.decode FILE" },
    { "day.bvh", oversize.bvh(86400, 990) },
  } do
    it(case[1] .. " is read", function()
      local result = run(unpack(case))
      assert.equal(0, result.status, result.text)
    end)
  end

  -- AddressSanitizer needs terabytes of address space, so workers have no cap under it.
  if not shell.rigmill:find "sanitize" then
    it("a command that reads a file itself names it when memory runs out", function()
      local project = Project { ["zeros.gltf"] = oversize.gltf(1, 1, 2 ^ 20) }
      local result = project:run("clips", "zeros.gltf", "--memory", "32")
      assert.equal(1, result.status)
      assert.matches("^zeros.gltf: error: [^\n]*out of memory[^\n]*%-%-memory", result.stderr)
    end)
  end
end)
