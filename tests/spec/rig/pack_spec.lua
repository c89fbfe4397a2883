local Project = require "tests.support.project"
local json = require "dkjson"
local png = require "tests.support.png"

local PIPELINE = [[
local pack = require "pipelines.pack"
local rm = require "rigmill"

return function()
  local rig = {
    name = "robot",
    bones = { { name = "root", y = -10 }, { name = "arm", parent = "root", x = 4.25, rotation = 90 } },
    slots = { { name = "body", bone = "root", look = "plain" }, { name = "hand", bone = "arm", look = "open" } },
    skins = {
      { name = "default", parts = {
        { slot = "body", look = "plain", image = "tile" },
        { slot = "hand", look = "open", image = "tile", matrix = { 1, 0, 0, 1, 2, 0 } },
      } },
      { name = "ghost", parts = { { slot = "body", look = "plain", image = "blank" } } },
    },
    variants = { { name = "armless", off = { "arm" } } },
    marks = { { name = "grip", bone = "arm", x = 3 } },
    clips = { { name = "swing", duration = 1, loop = true, events = { { name = "hit", time = 0.5 } }, tracks = {
      { channel = "order", keys = { { time = 0.75, value = { "hand", "body" } } } },
      { channel = "look", slot = "hand", keys = { { time = 0.9, value = false } } },
      { channel = "x", bone = "root", keys = { { time = 0, value = 0, curve = { 0.25, 0, 0.75, 1 / 3 } }, { time = 1, value = 1 / 3 } } },
      { channel = "rotation", bone = "arm", keys = { { time = 0, value = 0 }, { time = 1, value = -180 } } },
    } } },
    images = {
      { name = "tile", page = 0, width = 2, height = 2, left = 1, full_width = 4, full_height = 2 },
      { name = "blank", full_width = 1, full_height = 1 },
    },
    pages = { { png = rm.blob(rm.read "page.png"), width = 2, height = 2 } },
  }
  local packed = pack.write(rig)
  rm.write("robot.rigpack", packed)
  rm.write("again.rigpack", pack.write(pack.read(packed)))
  rig.pages[1].maps = { normal = rm.blob "normals", mask = rm.blob "teams" }
  rig.pages[2] = { png = rig.pages[1].png, width = 2, height = 2, maps = { mask = rm.blob "more" } }
  rm.write("lit.rigpack", pack.write(rig))
  for index, page in ipairs(pack.read(pack.write(rig)):get().pages) do
    for name, png in pairs(page.maps) do
      rm.write(("maps/%d %s"):format(index, name), png)
    end
  end
  rm.write("keys.json", pack.read(packed):get().clips[1].tracks[1].keys)
end
]]

describe("a pack", function()
  local project

  setup(function()
    project = Project { ["pipeline.lua"] = PIPELINE, ["page.png"] = png.picture(2, 2):encode() }
    project:build()
  end)

  local function pose(...)
    return project:json("pose", "out/robot.rigpack", ...)
  end

  it("is written again, byte for byte, from what reading it gives", function()
    assert.equal(project:read "out/robot.rigpack", project:read "out/again.rigpack")
    assert.near(1 / 3, json.decode(project:read "out/keys.json")[2].value, 1e-7)
  end)

  it("keeps each page's maps, and is still of version 1", function()
    local maps = { ["1 normal"] = "normals", ["1 mask"] = "teams", ["2 mask"] = "more" }
    assert.same(maps, project:outputs "out/maps")
    assert.equal(1, project:json("inspect", "out/lit.rigpack").version)
  end)

  it("is listed by inspect", function()
    local listing = project:json("inspect", "out/robot.rigpack")
    assert.same({ 1, { "root", "arm" } }, { listing.version, listing.bones })
    assert.same({ "default", "ghost" }, listing.skins)
    assert.same(
      { "swing", 1, true },
      { listing.clips[1].name, listing.clips[1].duration, listing.clips[1].loop }
    )
  end)

  it("poses with y down, angles clockwise, and the corners of the untrimmed image", function()
    for index, expected in ipairs { 4.25, -8, 4.25, -4, 2.25, -4, 2.25, -8 } do
      assert.near(expected, pose().draw[2].corners[index], 1e-4)
    end
  end)

  it("follows keys, and clamps the time", function()
    assert.near(1, pose("--clip", "swing", "--time", "0.5").bones[2].matrix[1], 1e-5)
    assert.equal("hand", pose("--clip", "swing", "--time", "0.8").draw[1].slot)
    assert.same(pose("--clip", "swing", "--time", "1"), pose("--clip", "swing", "--time", "7.3"))
    assert.equal(1, #pose("--clip", "swing", "--time", "1").draw)
  end)

  it("falls back on the default skin, and leaves out what is off", function()
    local ghost = pose("--skin", "ghost").draw
    assert.same({ "blank", "tile" }, { ghost[1].image, ghost[2].image })
    assert.same(pose("--off", "arm"), pose("--variant", "armless"))
    assert.equal(1, #pose("--off", "arm").bones)
  end)

  it("is refused by name when it is newer, cut, damaged or something else", function()
    local whole = project:read "out/robot.rigpack"
    for words, bytes in pairs {
      ["format version 27"] = whole:sub(1, 8) .. "\27" .. whole:sub(10),
      ["cut short"] = whole:sub(1, -2),
      ["damaged"] = whole:sub(1, 40) .. "?" .. whole:sub(42),
      ["not a rig pack"] = "hello",
    } do
      project:write("bad.rigpack", bytes)
      local result = project:run("inspect", "bad.rigpack")
      assert.equal(1, result.status)
      assert.matches("^bad.rigpack: error: .*" .. words, result.stderr)
    end
  end)

  it("may hold an unknown optional chunk, but not an unknown required one", function()
    local whole = project:read "out/robot.rigpack"
    local function inspect_with(tag)
      project:write("more.rigpack", whole:sub(1, 12) .. tag .. ("\0"):rep(16) .. whole:sub(13))
      return project:run("inspect", "more.rigpack")
    end
    assert.equal(0, inspect_with("mesh").status)
    assert.matches("MESH: this is newer", inspect_with("MESH").stderr)
  end)
end)
