-- How figures of an awkward build face, stand and leave the ground.
local Project = require "tests.support.project"
local figures = require "tests.support.figures"
local manikin = require "tests.support.manikin"
local png = require "tests.support.png"

local FUR = { 150, 110, 60 }
local X, Y = 5, 6 -- in a matrix

-- A project whose rig has these bones, each a name, a parent and a place, and one of the clips.
local function moving(bones, roles, clip)
  local RIG = [[return {
    origin = { 50, 100 },
    bones = { { "hips", at = { 40, 50 } }, { "head", parent = "hips", at = { 40, 0 } }, %s },
    slots = { { "hips", image = "a.png" } },
    clips = { %s = require("pipelines.rig.moves") { hips = "hips", %s }.%s },
  }]]
  local lines = {}
  for index, bone in ipairs(bones) do
    lines[index] = ("{ %q, parent = %q, at = { %d, %d } }"):format(unpack(bone))
  end
  return Project {
    ["hero/a.png"] = png.picture(100, 100):fill(0, 0, 100, 100, 9, 9, 9, 255):encode(),
    ["hero/hero.rig.lua"] = RIG:format(table.concat(lines, ", "), clip, roles, clip),
  }
end

describe("a beast", function()
  it("whose head is lower than its rump faces the way of its toes", function()
    local picture = figures.draw(png.picture(200, 200), {
      { FUR, 7, 50, 120, 50, 172, 68, 174 },
      { FUR, 7, 126, 120, 126, 172, 144, 174 },
      { FUR, 30, 52, 96, 118, 102 },
      { FUR, 17, 140, 108, 152, 110 },
    })
    local project = Project { ["a.png"] = picture:encode() }
    local body = project:json("cut", "a.png", "--plan", "quadruped", "--rigid", "-o", "hero").body
    assert.equal("right", body.facing)
  end)

  it("whose hind foot is drawn further back stands on a straight foreleg", function()
    local project = moving(
      {
        { "thigh", "hips", 30, 54 },
        { "shin", "thigh", 30, 69 },
        { "foot", "shin", 30, 84 },
        { "arm", "hips", 70, 66 },
        { "forearm", "arm", 70, 83 },
        { "paw", "forearm", 70, 100 },
      },
      [[plan = "quadruped", arms = { { "arm", "forearm", "paw" } },
      legs = { { "thigh", "shin", "foot", sole = { { 28, 84 }, { 32, 84 } } } }]],
      "idle"
    )
    manikin.build(project, "--set", "verify=false")
    local pose = manikin.pose(project, "idle", 0)
    assert.near(pose.arm[X], pose.forearm[X], 4)
    assert.near(0, pose.paw[Y], 0.1)
    assert.near(-6, pose.foot[Y], 0.1)
  end)
end)

describe("a leg that may shrink", function()
  it("crouches from the front without throwing its knee out, and keeps its foot", function()
    local function crouched(shrink)
      local project = moving(
        {
          { "thigh", "hips", 50, 60 },
          { "shin", "thigh", 50, 80 },
          { "foot", "shin", 50, 100 },
        },
        ('view = "front", legs = { { "thigh", "shin", "foot", shrink = %g } }'):format(shrink),
        "jump"
      )
      manikin.build(project, "--set", "verify=false")
      local pose = manikin.pose(project, "jump", 0.2)
      assert.near(0, pose.foot[Y], 0.2)
      return pose.shin[X] - (pose.thigh[X] + pose.foot[X]) / 2
    end
    assert.is_true(math.abs(crouched(0.3)) < 0.5 * math.abs(crouched(0)))
  end)
end)

describe("pixel art", function()
  it("hops with its feet on the same whole pixels as its hips", function()
    local project = moving({
      { "thigh", "hips", 40, 70 },
      { "shin", "thigh", 41, 85 },
      { "foot", "shin", 40, 100 },
    }, 'pixel = 1, legs = { { "thigh", "shin", "foot" } }', "wave")
    manikin.build(project, "--set", "verify=false")
    local height = -manikin.pose(project, "wave", 0.4).foot[Y]
    assert.is_true(height > 3)
    assert.near(math.floor(height + 0.5), height, 0.05)
  end)
end)
