-- The checks on a whole figure: each finds a fault of a rigid cut, and is silent on a control.
local manikin = require "tests.support.manikin"

local BIPED = [[require "pipelines.rig.biped" {
  hips = "hips", thigh = { "hip_right", "hip_left" }, shin = { "knee_right", "knee_left" },
  foot = { "foot_right", "foot_left" },
}]]

-- Cuts a figure into rigid parts, and gives it only these clips.
local function rigid(changes, clips)
  local project = manikin.cut(changes, "--rigid")
  manikin.edit(project, "clips = {.*", "clips = { " .. clips .. " } }")
  return project
end

local function turn(bone, degrees)
  return ("turn = { duration = 0.3, bones = { %s = { { 0.3, %d } } } }"):format(bone, degrees)
end

describe("verify, on a figure,", function()
  it("finds a limb that comes away from a pivot outside it, but not one that is thrown", function()
    local project = rigid({}, turn("elbow_left", 40))
    assert.equal("", manikin.build(project))
    manikin.edit(
      project,
      '{ "elbow_left" }',
      '{ "elbow_left", bone = "far", rectangle = { 114, 40, 46, 40 } }'
    )
    manikin.edit(project, '{ "hand_left" },', "")
    manikin.edit(project, "bones = {", 'bones = { { "far", parent = "chest", at = { 70, 150 } },')
    manikin.edit(project, "elbow_left = {", "far = {")
    assert.matches("apart:turn", manikin.build(project))
    manikin.edit(project, "far = { { 0.3, 40 } }", "far = { x = { { 0.3, 40 } } }")
    assert.not_matches("apart", manikin.build(project))
  end)

  it("finds the debris of a polygon that takes a piece of the foot", function()
    local project = rigid({}, turn("shoulder_left", -40))
    local shape =
      "polygon = { { 114, 40 }, { 160, 40 }, { 160, 170 }, { 104, 170 }, { 104, 80 }, { 114, 80 } }"
    manikin.edit(project, '{ "elbow_left" }', '{ "elbow_left", ' .. shape .. " }")
    assert.matches("debris:turn", manikin.build(project))
  end)

  it("takes a speck that was drawn beside the figure as meant", function()
    local short = { spine = { 80, 100, 80, 56, 80, 44, 80, 30 } } -- so that it is checked unscaled
    local project, picture = manikin.cut(short, "--rigid")
    local swing = "turn = { duration = 1, bones = { elbow_left = { { 0, 0 }, { 1, -30 } } } }"
    manikin.edit(project, "clips = {.*", "clips = { " .. swing .. " } }")
    picture:set(140, 72, unpack(manikin.INK))
    project:write("hero/drawing.png", picture:encode())
    assert.not_matches("debris", manikin.build(project))
  end)

  it("finds an outline that breaks at a joint", function()
    local project = rigid({}, turn("chest", 35))
    manikin.edit(project, '{ "chest" }', '{ "chest", rectangle = { 60, 45, 40, 35 } }')
    assert.matches("outline:turn", manikin.build(project))
    assert.not_matches("outline", manikin.build(project, "--set", "verify.outline=0.5"))
  end)

  local function walking(stride)
    local clip =
      "walk = function(rig) local clip = (%s).walk(rig); clip.stride = clip.stride * %g; return clip end"
    return clip:format(BIPED, stride)
  end

  it("finds feet that slide under a wrong stride", function()
    assert.not_matches("slide", manikin.build(rigid({}, walking(1))))
    assert.matches("slide:walk", manikin.build(rigid({}, walking(1.5))))
  end)

  it("finds a foot that never lands", function()
    local raised = { hip_left = { 90, 104, 112, 112, 114, 132, 122, 133 } }
    assert.matches("float:walk", manikin.build(rigid(raised, walking(1))))
  end)
end)
