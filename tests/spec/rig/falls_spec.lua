-- However a figure is built, `die` leaves it lying on the ground.
local Project = require "tests.support.project"
local manikin = require "tests.support.manikin"
local png = require "tests.support.png"

local Y = 6 -- in a matrix

-- A trunk and a head, each a box { left, top, right, bottom }, on two pegs. The ground is at 100.
local function fallen(trunk, head, roles)
  local function corners(box)
    local left, top, right, bottom = unpack(box)
    local FORM = "{ { %d, %d }, { %d, %d }, { %d, %d }, { %d, %d } }"
    return FORM:format(left, top, right, top, right, bottom, left, bottom)
  end
  local RIG = [[
    local moves = require "pipelines.rig.moves"
    return {
      origin = { 100, 100 },
      bones = {
        { "hips", at = { 100, 85 } },
        { "head", parent = "hips", at = { %d, %d } },
        { "crown", parent = "head", at = { %d, %d } },
        { "a", parent = "hips", at = { 94, 88 } }, { "a_foot", parent = "a", at = { 94, 100 } },
        { "b", parent = "hips", at = { 106, 88 } }, { "b_foot", parent = "b", at = { 106, 100 } },
      },
      slots = { { "hips", bone = "hips", image = "dot.png" } },
      clips = { die = moves {
        hips = "hips", head = "head", legs = { { "a", "a_foot" }, { "b", "b_foot" } }, %s
        outlines = { hips = %s, head = %s },
      }.die },
    }]]
  local middle = (head[1] + head[3]) / 2
  local project = Project {
    ["hero/dot.png"] = png.picture(4, 4):fill(0, 0, 4, 4, 9, 9, 9, 255):encode(),
    ["hero/hero.rig.lua"] = RIG:format(
      middle,
      head[4],
      middle,
      head[2],
      roles or "",
      corners(trunk),
      corners(head)
    ),
  }
  manikin.build(project, "--set", "verify=false")
  local pose = manikin.pose(project, "die", 9)
  local function lowest(bone, box, x, y)
    local matrix, most = pose[bone], -math.huge
    for _, corner in ipairs { { 1, 2 }, { 3, 2 }, { 3, 4 }, { 1, 4 } } do
      local across, down = box[corner[1]] - x, box[corner[2]] - y
      most = math.max(most, matrix[3] * across + matrix[4] * down + matrix[Y])
    end
    return most
  end
  return pose, lowest("hips", trunk, 100, 85), lowest("head", head, middle, head[4])
end

describe("die", function()
  it("lays a big head and its small body both on the ground", function()
    local pose, trunk, head = fallen({ 88, 55, 112, 90 }, { 75, 5, 125, 55 })
    assert.near(0, head, 4)
    assert.near(0, math.max(trunk, pose.a_foot[Y]), 2)
    assert.is_true(pose.hips[1] < math.cos(math.rad(65)))
  end)

  it("falls forwards if a load on its back would prop it up", function()
    local pose = fallen({ 45, 45, 110, 88 }, { 90, 10, 110, 45 })
    assert.is_true(pose.crown[5] > pose.hips[5] + 50)
    assert.is_true(pose.crown[Y] > -20)
  end)

  it("throws a long, low figure on its back, whatever its plan", function()
    for _, plan in ipairs { "biped", "quadruped" } do
      local roles = ("plan = %q,"):format(plan)
      local pose, trunk = fallen({ 50, 68, 135, 98 }, { 135, 70, 160, 95 }, roles)
      assert.near(-1, pose.hips[1], 0.02)
      assert.near(0, trunk, 2)
      assert.is_true(pose.a_foot[Y] < pose.hips[Y])
    end
  end)
end)
