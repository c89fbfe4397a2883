local Project = require "tests.support.project"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local PACK = "out/game.rigpack"
local RIG = [[
return {
  pixel_art = true,
  bones = { { "body" }, { "tail", parent = "body" }, { "left" }, { "right" } },
  slots = { { "body" }, { "tail" }, { "boot", bone = "left" } },
  pixels = {
    palette = { o = "#000000", c = "#ff0000" },
    parts = {
      body = {
        pivot = { 0, 3 },
        "oc.",
        "cco",
        "ooo",
      },
      boot = { "o" },
    },
    characters = {
      { "red" },
      { "blue", palette = { c = "#0000ff" }, parts = { tail = { "c" }, ["body.hurt"] = { "o" } } },
    },
  },
  walk = { feet = { "left", "right" } },
  clips = {
    idle = { duration = 1, bones = { body = { y = 1 } } },
  },
}
]]

local function edited(old, new, files)
  local first, last = assert(RIG:find(old, 1, true))
  files = files or {}
  files["game.rig.lua"] = RIG:sub(1, first - 1) .. new .. RIG:sub(last + 1)
  return Project(files)
end

local function build(project)
  project:build("--set", "report=false", "--set", "verify=false")
  return project
end

local function render(project, skin)
  project:json("render", PACK, "--skin", skin, "-o", "a.png", "--size", "3x3", "--origin", "0,3")
  return png.decode(project:read "a.png")
end

local function images(project, ...)
  local by_slot = {}
  for _, part in ipairs(project:json("pose", PACK, ...).draw) do
    by_slot[part.slot] = part.image
  end
  return by_slot
end

describe("pixel characters", function()
  it("are their grids at their pivots, each in its palette, with shared parts once", function()
    local project = build(edited("", ""))
    local red, blue = render(project, "red"), render(project, "blue")
    assert.same({ 255, 0, 0, 255 }, { red:get(1, 0) })
    assert.same({ 0, 0, 255, 255 }, { blue:get(1, 0) })
    assert.same({ 0, 0, 0, 255 }, { blue:get(2, 1) })
    assert.equal(0, select(4, blue:get(2, 0)))
    assert.same({ body = "body", boot = "boot" }, images(project, "--skin", "red"))
    local own = { body = "blue/body", boot = "boot", tail = "blue/tail" }
    assert.same(own, images(project, "--skin", "blue"))
  end)

  it("swap the palette of a PNG too", function()
    local image = png.picture(3, 3, function(x)
      return x == 1 and 255 or 9, 0, 0, 255
    end)
    local rows = '"oc.",\n        "cco",\n        "ooo",'
    local project = build(edited(rows, 'image = "body.png",', { ["body.png"] = image:encode() }))
    local blue = render(project, "blue")
    assert.same({ 0, 0, 255, 255 }, { blue:get(1, 0) })
    assert.same({ 9, 0, 0, 255 }, { blue:get(0, 0) })
  end)

  it("have a left of their own where one is drawn, and views that show nothing", function()
    local views = 'boot = { down = { "o" }, right = { "oo" }, left = { "ooo" }, up = false }'
    local project = build(edited('boot = { "o" }', views))
    assert.equal("red-left/boot", images(project, "--skin", "blue", "--facing", "left").boot)
    assert.equal(1, project:json("pose", PACK, "--facing", "left").bones[1].matrix[1])
    assert.equal("nothing", images(project, "--facing", "up").boot)
  end)

  it("turn in the colours of the option `palettes` too", function()
    local project = edited('boot = { "o" }', 'boot = { down = { "o" }, right = { "oo" } }')
    project:build("--set=report=false", "--set=verify=false", "--set=palettes.pale.000000=808080")
    for _, skin in ipairs { "blue_pale", "pale" } do
      local worn = images(project, "--skin", skin, "--facing", "right")
      assert.equal("red-right/boot#pale", worn.boot)
    end
  end)

  it("let a clip move an extra that is marked optional", function()
    local project = build(edited("body = { y = 1 }", "tail = { y = 1, optional = true }"))
    assert.equal(1, project:json("pose", PACK, "--clip", "idle").bones[2].matrix[6])
  end)

  local BONES = "bones = { body = { y = 1 } }"
  for _, case in ipairs {
    { "a short row", '"cco"', '"cc"', 11, "row 2, column 3" },
    { "a long first row", '"oc."', '"oc.."', 10, "row 1, column 4" },
    { "an unknown letter", '"ooo"', '"oxo"', 12, 'row 3, column 2: "x"' },
    { "a letter that is not ASCII", '"ooo"', '"oé"', 12, 'row 3, column 2: "é"' },
    { "an unknown slot", 'boot = { "o" }', 'bot = { "o" }', 14, '"boot"' },
    { "an empty part", 'boot = { "o" }', "boot = {}", 14, "needs either rows" },
    { "a missing PNG", 'boot = { "o" }', 'boot = { image = "no.png" }', 14, "no.png" },
    { "a long letter", 'o = "#000000"', 'oo = "#000000"', 6, "one ASCII letter" },
    { "an unknown tool", '{ "red" }', '{ "red", holds = "axe" }', 17, 'no tool "axe"' },
    { "a foot with a parent", '{ "left" }', '{ "left", parent = "body" }', 21, "give a foot none" },
    {
      "a stride of 0",
      '"right" } },\n  clips',
      '"right" }, stride = 0 },\n  clips',
      21,
      "at least",
    },
    { "a clip on an extra", BONES, "bones = { tail = 5 }", 23, '"red" lacks' },
    { "a pose on an extra", BONES, "poses = { { 0, { tail = 5 } } }", 23, '"red" lacks' },
    { "a fade of an extra", BONES, "slots = { tail = { alpha = 0 } }", 23, '"red" lacks' },
    { "a look that one lacks", BONES, 'slots = { body = { look = "hurt" } }', 23, '"body.hurt"' },
  } do
    it("name the place of " .. case[1], function()
      local finding = edited(case[2], case[3]):fail()
      assert.same({ "game.rig.lua", case[4] }, { finding.file, finding.line })
      assert.matches(case[5], finding.message, 1, true)
    end)
  end

  it("build as the manual shows them", function()
    local manual = shell.read("docs/pixel-characters.md"):match "```lua\n(.-)```"
    local project = Project { ["game.rig.lua"] = manual }
    project:build("--strict", "--set", "report=false")
    assert.equal("tool.stick", images(project, "--skin", "bo", "--tool", "stick").tool)
  end)
end)
