local png = require "tests.support.png"
local puppet = require "tests.support.puppet"

local function solid(side, ...)
  return png.picture(side, side):fill(0, 0, side, side, ...)
end

local function render(project, ...)
  local about = project:json("render", "out/puppet.rigpack", "-o", "pose.png", ...)
  return png.decode(project:read "pose.png"), about
end

local function built(given)
  local project = puppet(given)
  project:build()
  return project
end

local function colours_of(picture)
  local colours = {}
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      colours[table.concat({ picture:get(x, y) }, ",")] = true
    end
  end
  return colours
end

describe("render", function()
  it("gives back every colour at every alpha, on whole pixels", function()
    local picture = png.picture(256, 256, function(x, y)
      return x, 255 - x, x * 7 % 256, y
    end)
    local project = built { parts = { { name = "art", x = -37, y = -301, picture = picture } } }
    local drawn, about = render(project)
    assert.equal(0, drawn:difference(picture))
    assert.same({ 37, 301 }, about.origin)
  end)

  it("puts the origin where it is told, and clips to the size", function()
    local project = built { parts = { { name = "art", y = -4, picture = solid(4, 9, 9, 9) } } }
    assert.same({ 5, 0, 7, 3 }, render(project, "--size", "7x9", "--origin", "5,3"):box())
    assert.is_nil(render(project, "--size", "7x9", "--origin", "-500,3"):box())
  end)

  it("tints, and blends in all four modes", function()
    for blend, expected in pairs {
      normal = { 200, 50, 0, 255 },
      additive = { 255, 150, 100, 255 },
      multiply = { 78, 20, 0, 255 },
      screen = { 222, 130, 100, 255 },
    } do
      local above = { name = "above", picture = solid(1, 200, 100, 50), blend = blend }
      above.colour = { 1, 0.5, 0, 1 }
      local below = { name = "below", picture = solid(1, 100, 100, 100) }
      assert.same(expected, { render(built { parts = { below, above } }):get(0, 0) }, blend)
    end
  end)

  it("leaves no dark fringe on a turned white part", function()
    local white = png.picture(9, 9):fill(2, 2, 5, 5, 255, 255, 255)
    local project = built { parts = { { name = "art", rotation = 33, picture = white } } }
    for colour in pairs(colours_of(render(project))) do
      assert(colour:find "^255,255,255," or colour == "0,0,0,0", colour)
    end
  end)

  it("averages fine stripes when it shrinks them", function()
    local stripes = png.picture(200, 200, function(x)
      return x % 2 * 255, 0, 0
    end)
    local project = built { parts = { { name = "art", picture = stripes } } }
    for _, scale in ipairs { "0.07", "0.13", "0.25" } do
      local drawn = render(project, "--scale", scale)
      for x = 2, drawn.width - 3 do
        assert.near(128, drawn:get(x, 5), 20)
      end
    end
  end)

  describe("of pixel art", function()
    local art, project

    setup(function()
      art = png.picture(12, 7, function(x, y)
        return x > y and 200 or 10, (x + y) % 5 == 0 and 90 or 0, 0
      end)
      project = built {
        pixel_art = true,
        parts = { { name = "art", picture = art } },
        clips = { puppet.clip("turn", 360, false, { ["art.rotation"] = { 0, 0, 360, 360 } }) },
      }
    end)

    for _, sampling in ipairs { "nearest", "rotsprite" } do
      it("adds no colour and is exact at right angles, with " .. sampling, function()
        local turned = art
        for angle = 90, 270, 90 do
          local before = turned
          turned = png.picture(before.height, before.width, function(x, y)
            return before:get(y, before.height - 1 - x)
          end)
          local drawn = render(project, "--clip=turn", "--time=" .. angle, "--sampling", sampling)
          assert.equal(0, drawn:difference(turned))
        end
        local known = colours_of(art)
        local strip = render(project, "--clip=turn", "--strip=24", "--sampling", sampling)
        for colour in pairs(colours_of(strip)) do
          assert(known[colour] or colour == "0,0,0,0", colour)
        end
      end)
    end

    it("smooths diagonals with rotsprite", function()
      local nearest = render(project, "--clip=turn", "--time=30", "--scale=4")
      local smooth =
        render(project, "--clip=turn", "--time=30", "--scale=4", "--sampling=rotsprite")
      assert.is_true(nearest:difference(smooth) > 0)
    end)

    it("names the flags to lower when no image could hold the picture", function()
      for _, flag in ipairs { "--size=40000x1", "--size=20000x20000", "--origin=40000,9" } do
        local result = project:run("render", "out/puppet.rigpack", "-o", "x.png", flag)
        assert.equal(1, result.status)
        assert.matches("past the limit .*; give a smaller %-%-scale", result.stderr)
      end
    end)

    it("refuses wrong flags as wrong usage", function()
      for flag in ("--size=0x4 --origin=1 --scale=0 --background=x --strip=4"):gmatch "%S+" do
        local result = project:run("render", "out/puppet.rigpack", "-o", "x.png", flag)
        assert.equal(2, result.status, flag)
        assert.matches(flag:match "^[^=]*", result.stderr, 1, true)
      end
    end)
  end)
end)
