local json = require "dkjson"
local png = require "tests.support.png"
local puppet = require "tests.support.puppet"

local function rig(reach)
  local art = png.picture(21, 30, function(x, y)
    return x * 12, y * 8, 90, x == 0 and 70 or 255
  end)
  return {
    parts = {
      { name = "body", picture = art, pivot = { 10, 30 } },
      {
        name = "arm",
        parent = "body",
        y = -20,
        picture = png.picture(14, 2):fill(0, 0, 14, 2, 9, 9, 9),
      },
    },
    variants = { { name = "armless", off = { "arm" } } },
    clips = {
      puppet.clip("sway", 0.5, true, { ["body.rotation"] = { 0, 0, 0.25, 20, 0.5, 0 } }),
      puppet.clip("a/b", 0.52, false, { ["body.x"] = { 0, 0, 0.52, reach or 8 } }),
    },
  }
end

local function frame_of(project, data, index)
  local at = data.frames[index + 1]
  local sheet = png.decode(project:read("out/sheets/puppet/" .. data.sheets[at.sheet + 1]))
  return png.picture(data.width, data.height, function(x, y)
    return sheet:get(at.x + x, at.y + y)
  end)
end

local function render(project, pack, data, ...)
  local size, origin = data.width .. "x" .. data.height, table.concat(data.origin, ",")
  project:json("render", "out/" .. pack, "-o", "pose.png", "--size", size, "--origin", origin, ...)
  return png.decode(project:read "pose.png")
end

describe("baking", function()
  local project, sway, step

  setup(function()
    project = puppet(rig())
    local outputs = "bake.outputs=sheets,frames,previews,flipbook"
    project:build("--set", outputs, "--set", "bake.fps=20", "--set", "bake.sheet_size=80")
    sway = json.decode(project:read "out/sheets/puppet/sway.json")
    step = json.decode(project:read "out/sheets/puppet/a%2Fb.json")
  end)

  it("holds the duration; a loop stops short and a one-shot ends on its last pose", function()
    assert.same({ 10, 10 }, { #sway.frames, #step.frames })
    assert.near(0.052, step.frames[1].duration, 1e-6)
    local last = render(project, "puppet.rigpack", sway, "--clip=sway", "--time=0.45")
    assert.equal(0, last:difference(frame_of(project, sway, 9)))
    last = render(project, "puppet.rigpack", step, "--clip=a/b", "--time=9")
    assert.equal(0, last:difference(frame_of(project, step, 9)))
  end)

  it("gives the same frames on sheets, in folders and in the flipbook", function()
    local frame = frame_of(project, sway, 7)
    assert.is_true(#sway.sheets > 1)
    assert.equal(0, frame:difference(png.decode(project:read "out/frames/puppet/sway/0007.png")))
    local flipped = render(project, "puppet.flipbook.rigpack", sway, "--clip=sway", "--frame=7")
    assert.equal(0, frame:difference(flipped))
  end)

  it("writes a preview that holds every frame", function()
    local preview = project:read "out/previews/puppet/sway.armless.png"
    assert.truthy(preview:find("acTL" .. png.u32(10) .. png.u32(0), 1, true))
    assert.equal(9, select(2, preview:gsub("fdAT", "")))
  end)

  it("fits a size, and redoes only the clip that was edited", function()
    local sized = puppet(rig())
    assert.same({}, sized:build("--set", "bake.size=64").findings)
    local before = sized:outputs()
    sized:write("rig.json", puppet.files(rig(7.9))["rig.json"])
    -- The pack is written and read, and two takes are measured and drawn.
    assert.is_true(sized:build("--set", "bake.size=64").ran <= 7)
    assert.equal(before["sheets/puppet/sway.png"], sized:read "out/sheets/puppet/sway.png")
    assert.not_equal(before["sheets/puppet/a%2Fb.png"], sized:read "out/sheets/puppet/a%2Fb.png")
  end)

  it("bakes the whole character alone for an empty list of variants", function()
    local whole = puppet(rig())
    whole:build("--set", "bake.variants=", "--set", "bake.skins=", "--set", "bake.clips=sway")
    local names = {}
    for path in pairs(whole:outputs "out/sheets/puppet") do
      table.insert(names, path)
    end
    table.sort(names)
    assert.same({ "sway.json", "sway.png" }, names)
  end)

  it("fails on a canvas that cuts the art, and on a clip that does not exist", function()
    local small = puppet(rig())
    local result = small:run("build", "--json", "--set", "bake.size=20", "--set", "bake.scale=1")
    assert.same({ 1, "clipped" }, { result.status, result.json.findings[1].code })
    assert.matches("sway", small:fail("--set", "bake.clips=swya").message)
  end)

  it("says once which option to lower when no image could hold a frame", function()
    local tall = rig()
    tall.parts[1].picture = png.picture(1, 600):fill(0, 0, 1, 600, 9, 9, 9)
    assert.matches("; lower bake.scale", puppet(tall):fail("--set", "bake.scale=64").message)
  end)

  it("draws the same pixels with and without vector extensions", function()
    project:write(
      "both.lua",
      [[
      local rm = require "rigmill"
      return function()
        for _, portable in ipairs { true, false } do
          local poses = { clip = "sway", times = { 0, 0.07, 0.2, 0.31 } }
          local canvas = { width = 151, height = 160, origin = { 60.3, 140 }, scale = 3.7 }
          canvas.portable = portable
          local sheets = rm.bake.draw(rm.file "copy.rigpack", poses, canvas):get()
          rm.write(tostring(portable) .. ".png", sheets[1])
        end
      end]]
    )
    project:write("copy.rigpack", project:read "out/puppet.rigpack")
    project:build("--pipeline", "both.lua", "--out", "both")
    assert.truthy(png.decode(project:read "both/true.png"):box())
    assert.equal(project:read "both/true.png", project:read "both/false.png")
  end)
end)
