-- Meshes, clipping and dark tints, as the baker draws them.
local bending = require "tests.support.bending"
local png = require "tests.support.png"

local function built(change)
  local project = bending(change)
  project:build "--set=verify=false"
  return project
end

local function render(project, ...)
  local about = project:json("render", "out/bending.rigpack", "-o", "pose.png", ...)
  return png.decode(project:read "pose.png"), about
end

local function only(slot)
  return ([[
    for _, slot in ipairs(rig.slots) do
      if not (%q):find(slot.name) then slot.look = nil end
    end ]]):format(slot)
end

---The area that a picture covers, and its pixels that are fainter than all of their neighbours.
local function survey(picture)
  local area, faint, partial = 0, 0, 0
  local function alpha(x, y)
    local is_inside = x >= 0 and y >= 0 and x < picture.width and y < picture.height
    return is_inside and select(4, picture:get(x, y)) or 0
  end
  local full = 0
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      local here = alpha(x, y)
      local across = math.min(alpha(x - 2, y), alpha(x + 2, y))
      local down = math.min(alpha(x, y - 2), alpha(x, y + 2))
      area, full = area + here, math.max(full, here)
      faint = faint + (here < math.min(across, down) and 1 or 0)
      partial = partial + (here > 0 and here < 255 and 1 or 0)
    end
  end
  return { area = area / 255, faint = faint, partial = partial, full = full }
end

describe("drawing a mesh", function()
  it("gives back its image exactly while it is at rest", function()
    local expected = png.picture(40, 8):fill(0, 0, 40, 8, 220, 30, 0):fill(0, 0, 40, 2, 0, 30, 220)
    local project = built(only "arm")
    for _, sampling in ipairs { "bilinear", "nearest", "rotsprite" } do
      assert.equal(0, render(project, "--sampling", sampling):difference(expected), sampling)
    end
  end)

  it("has no seam where it is translucent, at any size", function()
    local project = built(only "arm" .. "rig.slots[1].colour = { 1, 1, 1, 0.5 }")
    for _, scale in ipairs { "1", "2.37", "4" } do
      for _, sampling in ipairs { "bilinear", "nearest" } do
        local flags = { "--clip=bend", "--time=0.8", "--scale", scale, "--sampling", sampling }
        local found = survey(render(project, unpack(flags)))
        assert.same({ 0, 128 }, { found.faint, found.full }, scale .. sampling)
      end
    end
  end)

  it("softens its outline by the area in each pixel, unless sampling is nearest", function()
    local project = built(only "arm" .. "rig.bones[2].rotation = 25")
    local found = survey(render(project))
    assert.near(40 * 8, found.area, 0.5)
    assert.is_true(found.partial > 80)
    assert.equal(0, survey(render(project, "--sampling", "nearest")).partial)
  end)

  it("draws a fold over what it folds back on", function()
    local project = built(only "arm" .. "rig.bones[3].rotation = 180")
    local picture = render(project, "--size", "40x8", "--origin", "0,44")
    assert.same({ 220, 30, 0, 255 }, { picture:get(4, 0) })
    assert.same({ 0, 30, 220, 255 }, { picture:get(4, 7) })
  end)

  it("draws the same pixels where the canvas cuts it off", function()
    local project = built()
    local flags = { "--clip=bend", "--time=0.6", "--scale=2" }
    local whole = render(project, "--size=140x110", "--origin=50,105", unpack(flags))
    local part = render(project, "--size=23x17", "--origin=-20,90", unpack(flags))
    assert.is_true(1 >= part:difference(png.picture(23, 17, function(x, y)
      return whole:get(x + 70, y + 15)
    end)))
  end)

  it("leaves out what follows a bone that is off", function()
    local _, about = render(built(only "arm"), "--off", "lower")
    assert.same({ 10, 8 }, { about.width, about.height })
  end)
end)

describe("drawing what is clipped", function()
  it("keeps what is within the outline, with a soft edge", function()
    local picture = render(built(only "window panel"))
    assert.same({ 255, 128, 0 }, {
      (select(4, picture:get(9, 10))),
      (select(4, picture:get(10, 10))),
      (select(4, picture:get(11, 10))),
    })
  end)

  it("has no seam within a concave outline, and fits the picture to what is left", function()
    local project = built(only "window panel" .. [[
      rig.slots[3].colour = { 1, 1, 1, 0.5 }
      rig.meshes[2].vertices = { corner(-18, -18), corner(-10, -18), corner(-10, -10),
        corner(-2, -10), corner(-2, -2), corner(-18, -2) }]])
    local picture, about = render(project)
    assert.same({ 16, 16 }, { about.width, about.height })
    local found = survey(picture)
    assert.same({ 3 * 64 * 128 / 255, 128 }, { found.area, found.full })
  end)
end)

describe("a dark tint", function()
  it("colours the image's black, as the tint does its white", function()
    local picture = render(built(only "badge"), "--clip", "bend", "--time", "1")
    assert.same({ 0, 0, 255, 255 }, { picture:get(1, 4) })
    assert.same({ 255, 255, 0, 255 }, { picture:get(6, 4) })
  end)
end)

describe("the commands, given meshes,", function()
  it("list them as text", function()
    local project = built()
    assert.matches("meshes +arm, window", project:run("inspect", "out/bending.rigpack").stdout)
    local text = project:run("pose", "out/bending.rigpack").stdout
    assert.matches("0.00, +%-44.00 +40.00, +%-36.00  mesh of 10 vertices", text)
    text = project:run("pose", "out/bending.rigpack", "--off", "lower").stdout
    assert.matches("0.00, +%-44.00 +10.00, +%-36.00  mesh of 10 vertices", text)
  end)

  it("check and bake them", function()
    local project = bending()
    assert.same({}, project:build("--set=bake=true").findings)
  end)
end)
