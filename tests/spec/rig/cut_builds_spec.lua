-- Figures as games draw them: squat, under a hat, on a shadow, or with their hands on their thighs.
local Project = require "tests.support.project"
local figures = require "tests.support.figures"
local manikin = require "tests.support.manikin"
local png = require "tests.support.png"

local SHIRT, SKIN, BOOT, INK = { 200, 50, 50 }, { 240, 200, 160 }, { 60, 90, 20 }, { 10, 10, 10 }
local X, Y = 5, 6 -- in a matrix

local function cut(picture, strokes, ...)
  figures.draw(picture, strokes)
  for shade = 0, 299 do -- so that it is not taken for pixel art
    local x, y = 94 + shade % 12, 100 + math.floor(shade / 12)
    picture:set(x, y, 200 - shade % 12, 50 + math.floor(shade / 12), 50, 254)
  end
  local project, joints = Project { ["a.png"] = picture:encode() }, {}
  local body = project:json("cut", "a.png", "-o", "hero", ...).body
  for _, joint in ipairs(body.joints) do
    joints[joint.name] = joint.at
  end
  return project, joints, body
end

describe("a squat figure on a painted shadow", function()
  local picture, project, joints = png.picture(200, 200), nil, nil

  local function render(...)
    local origin = project:read("hero/hero.rig.lua"):match("origin = { (%d+, %d+)"):gsub(" ", "")
    local PACK = "hero/out/hero.rigpack"
    project:run("render", PACK, "-o", "r.png", "--size", "200x200", "--origin", origin, ...)
    return png.decode(project:read "r.png")
  end

  setup(function()
    project, joints = cut(picture:fill(45, 180, 110, 12, 0, 0, 0, 70), {
      { BOOT, 10, 72, 176, 84, 176, 80, 160 },
      { BOOT, 10, 116, 176, 128, 176, 120, 160 },
      { SHIRT, 42, 100, 118, 100, 126 },
      { SKIN, 36, 100, 48, 100, 49 },
    })
    manikin.build(project, "--set", "verify=false")
  end)

  it("is its drawing at rest, and leaves the whole shadow behind as it jumps", function()
    assert.equal(0, render():difference(picture))
    local jumping = render("--clip", "jump", "--time", "0.54")
    for _, x in ipairs { 50, 78, 100, 122 } do
      assert.same({ 0, 0, 0, 70 }, { jumping:get(x, 183) })
    end
  end)

  it("has upright legs in the middle of its boots, which stay rigid", function()
    assert.near(78, joints.hip_right[1], 3)
    assert.near(122, joints.foot_left[1], 3)
    local pose = manikin.pose(project, "run", 0.1)
    for index = 1, X - 1 do
      assert.near(pose.hip_left[index], pose.foot_left[index], 1e-4)
    end
    assert.is_true(math.abs(pose.foot_left[Y] - pose.foot_right[Y]) > 3)
  end)
end)

describe("rigmill cut", function()
  it("sets a lizard on four legs, though they sprawl", function()
    local _, _, body = cut(png.picture(200, 200), {
      { BOOT, 4, 60, 116, 8, 126 },
      { BOOT, 7, 72, 120, 76, 134, 88, 137 },
      { BOOT, 7, 124, 120, 130, 134, 142, 137 },
      { BOOT, 18, 66, 112, 132, 112 },
      { SKIN, 15, 156, 108, 178, 110 },
    }, "--rigid")
    assert.same({ "quadruped", "right" }, { body.plan, body.facing })
  end)

  it("puts the neck below the eyes, and not under a hat", function()
    local _, joints = cut(png.picture(200, 200), {
      { BOOT, 7, 88, 140, 86, 190 },
      { BOOT, 7, 112, 140, 114, 190 },
      { SHIRT, 27, 100, 100, 100, 124 },
      { SKIN, 26, 100, 66, 100, 76 },
      { BOOT, 19, 100, 21, 100, 25 },
      { INK, 3, 90, 66, 90, 67 },
      { INK, 3, 110, 66, 110, 67 },
    }, "--rigid")
    assert.is_true(joints.head[2] > 76)
  end)

  it("takes fists that hang beside the feet for no more legs", function()
    local _, _, body = cut(png.picture(200, 200), {
      { BOOT, 13, 84, 120, 76, 184 },
      { BOOT, 13, 116, 120, 124, 184 },
      { SKIN, 14, 60, 56, 26, 100, 20, 168 },
      { SKIN, 14, 140, 56, 174, 100, 180, 168 },
      { SHIRT, 34, 82, 62, 118, 62 },
      { SHIRT, 28, 100, 44, 100, 112 },
    }, "--rigid")
    assert.equal("biped", body.plan)
  end)

  it("lifts an arm whose hand touches a thigh", function()
    local project = manikin.cut { shoulder_right = { 62, 58, 46, 84, 52, 112, 57, 119 } }
    assert.matches('{ "shoulder_right", bend = ', project:read "hero/hero.rig.lua")
  end)
end)
