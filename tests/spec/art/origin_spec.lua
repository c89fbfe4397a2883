local Project = require "tests.support.project"
local doll = require "tests.support.doll"
local png = require "tests.support.png"

local X, Y = 110, 130
local STEEL, TROUSERS = { 220, 220, 230 }, { 30, 90, 40 }

local function figure(pose)
  pose.canvas, pose.at = { 220, 160 }, { X, Y }
  return doll(pose)
end

local function rectangle(colour, ...)
  local fields = { ... }
  fields[5], fields[6], fields[7] = unpack(colour)
  return fields
end

-- An arm out to the right, and something that it holds down to `depth` below the soles.
local function holding(colour, away, width, depth)
  return {
    rectangle(STEEL, 11, -66, away - 11 + width, 5),
    rectangle(colour, away, -66, width, 66 + depth),
  }
end

describe("the origin", function()
  -- align=mean places each clip by its own feet, so one run measures them all.
  local function anchors_of(poses)
    local files = {}
    for name, pose in pairs(poses) do
      files[name .. "/0.png"] = figure(pose)
    end
    return Project(files):json("feet", ".", "--set", "align=mean").animations
  end

  it("is between the feet, whatever else stands on the ground", function()
    math.randomseed(17)
    local poses = {}
    for letter in ("abcdefghijkl"):gmatch "." do
      local apart = math.random(2, 10)
      poses["pose" .. letter] = {
        apart = apart,
        mirrored = math.random(2) == 1,
        over = holding(STEEL, apart + math.random(12, 60), math.random(2, 12), -math.random(0, 3)),
      }
    end
    local found = anchors_of(poses)
    for name in pairs(poses) do
      assert.equal(X, found[name].anchor[1], name)
    end
  end)

  it("tells a staff in the colour of the legs by the hand that holds it", function()
    local staff = { rectangle(STEEL, 11, -90, 20, 5), rectangle(TROUSERS, 24, -90, 7, 90) }
    assert.equal(X, anchors_of({ idle = { over = staff } }).idle.anchor[1])
  end)

  it("is under a robe, and not halfway to its staff", function()
    local over = holding(STEEL, 25, 3, 0)
    table.insert(over, rectangle(TROUSERS, -14, -36, 28, 36))
    assert.equal(X, anchors_of({ idle = { legless = true, over = over } }).idle.anchor[1])
  end)

  it("is between all four feet of a beast with a heavy head", function()
    local beast = { rectangle(TROUSERS, -70, -60, 140, 30), rectangle(STEEL, 50, -90, 50, 55) }
    for _, left in ipairs { -70, -50, 40, 60 } do
      table.insert(beast, rectangle(TROUSERS, left, -30, 10, 30))
    end
    assert.equal(X, anchors_of({ idle = { legless = true, over = beast } }).idle.anchor[1])
  end)

  for _, depth in ipairs { 4, 12, 25 } do
    it(("stays on the soles when a blade hangs %d px below them"):format(depth), function()
      local over = holding(STEEL, 40, 5, depth - 3)
      table.insert(over, rectangle(STEEL, 42, depth - 3, 1, 3))
      local idle = Project({ ["idle_0.png"] = figure { over = over } }):json("feet", ".")
      assert.same({ X, Y }, idle.animations.idle.anchor)
    end)
  end
end)

describe("pixels too faint to see", function()
  local function project_with(spoil)
    local poses = {
      ["idle_0.png"] = { canvas = { 400, 400 }, at = { 200, 250 } },
      ["walk_0.png"] = { canvas = { 420, 380 }, at = { 180, 240 }, apart = 8 },
      ["walk_1.png"] = { canvas = { 420, 380 }, at = { 180, 240 }, apart = 5 },
    }
    local files = {}
    for name, pose in pairs(poses) do
      local picture = png.decode(doll(pose))
      spoil(picture)
      files[name] = picture:encode()
    end
    return Project(files)
  end

  local function outcome_of(spoil)
    local project = project_with(spoil)
    local found = project:json("feet", ".")
    assert.same({}, project:build().findings)
    local page = project:json("inspect", "out/game.rigpack").pages[1]
    local walk = found.animations.walk
    return {
      found.pixel_art,
      found.animations.idle.anchor,
      walk.anchor,
      walk.height,
      page.width * page.height,
    }
  end

  local function haze(picture, x, y, alpha)
    if select(4, picture:get(x, y)) == 0 then
      picture:set(x, y, x % 256, y % 256, 40, alpha)
    end
  end

  local clean

  setup(function()
    clean = outcome_of(function() end)
    assert.same({ true, { 200, 250 }, { 180, 240 }, 100 }, { unpack(clean, 1, 4) })
  end)

  it("move nothing and cost no atlas, in the corners", function()
    local spoilt = outcome_of(function(picture)
      for _, x in ipairs { 0, picture.width - 1 } do
        haze(picture, x, 0, 2)
        haze(picture, x, picture.height - 1, 2)
      end
    end)
    assert.same(clean, spoilt)
  end)

  it("move nothing and cost no atlas, all over the canvas", function()
    local spoilt = outcome_of(function(picture)
      for y = 0, picture.height - 1 do
        for x = 0, picture.width - 1 do
          haze(picture, x, y, 1 + (x + y) % 7)
        end
      end
    end)
    assert.same(clean, spoilt)
  end)

  it("stay where they are the end of a soft edge", function()
    local glow = png.picture(100, 100)
    for ring, alpha in ipairs { 1, 2, 4, 30, 255 } do
      glow:fill(30 + ring, 30 + ring, 40 - 2 * ring, 40 - 2 * ring, 250, 200, 0, alpha)
    end
    glow:set(2, 97, 0, 0, 0, 3)
    local found = Project({ ["idle_0.png"] = glow:encode() }):json("feet", ".")
    assert.same({ 31, 31, 69, 69 }, found.animations.idle.frames[1].box)
  end)
end)
