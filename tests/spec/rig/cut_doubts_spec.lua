-- Drawings that do not suit the body plan: nothing is mangled, and nothing goes into the ground.
local Project = require "tests.support.project"
local figures = require "tests.support.figures"
local manikin = require "tests.support.manikin"
local png = require "tests.support.png"

local STEEL, SHIRT, SKIN, BOOT =
  { 150, 160, 170 }, { 200, 50, 50 }, { 240, 200, 160 }, { 60, 40, 20 }
local X, Y = 5, 6 -- in a matrix

local function cut(strokes, ...)
  local picture = figures.draw(png.picture(200, 200), strokes)
  for shade = 0, 299 do -- so that it is not taken for pixel art
    local x, y = 94 + shade % 12, 106 + math.floor(shade / 12)
    picture:set(x, y, 200 - shade % 12, 50 + math.floor(shade / 12), 50, 254)
  end
  local project, joints = Project { ["a.png"] = picture:encode() }, {}
  local result = project:json("cut", "a.png", "-o", "hero", ...)
  for _, joint in ipairs(result.body.joints) do
    joints[joint.name] = joint.at
  end
  return project, joints, result.findings
end

local function warning_about(findings, bone)
  for _, finding in ipairs(findings) do
    if finding.bone == bone and finding.severity == "warning" then
      return finding.message
    end
  end
  return "none"
end

describe("a squat figure with a sword held low", function()
  local project, joints, findings

  setup(function()
    project, joints, findings = cut {
      { BOOT, 6, 86, 165, 86, 186 },
      { BOOT, 6, 112, 165, 112, 186 },
      { SHIRT, 36, 99, 132, 99, 138 },
      { SKIN, 42, 100, 56, 100, 57 },
      { STEEL, 4, 66, 150, 6, 176 },
      { SKIN, 9, 64, 150, 58, 153 },
    }
    manikin.build(project, "--set", "verify=false")
  end)

  it("has legs that begin under its belly, and a doubt about its arm", function()
    assert.is_true(joints.hip_left[2] > 158 and joints.hip_right[2] > 158)
    assert.near(6, joints.held_right_tip[1], 6)
    assert.matches('"elbow_right"', warning_about(findings, "shoulder_right"))
  end)

  it("strikes towards the sword, and keeps its point above the ground", function()
    local idle = manikin.pose(project, "idle", 0)
    assert.is_true(manikin.pose(project, "attack", 0.45).hips[X] < idle.hips[X] - 15)
    for clip, times in pairs { attack = { 0.4, 0.48 }, jump = { 0.2 }, die = { 9 } } do
      for _, time in ipairs(times) do
        assert.is_true(manikin.pose(project, clip, time).held_right_tip[Y] < 2, clip)
      end
    end
  end)
end)

describe("rigmill cut", function()
  it("gives the hand all of a staff that touches a foot", function()
    local staff = { STEEL, 2, 190, 14, 140, 184 }
    local _, joints = cut { staff, unpack(figures.BIPED) }
    local ends = { joints.held_left_tip[2], joints.held_left_end[2] }
    assert.is_true(math.min(unpack(ends)) < 25 and math.max(unpack(ends)) > 165)
  end)

  it("doubts a lock of hair, and gives the command that moves its joints", function()
    local strokes = { { BOOT, 5, 82, 68, 60, 84, 44, 112 }, unpack(figures.BIPED) }
    table.remove(strokes, 5) -- the arm on that side
    table.insert(strokes, { BOOT, 11, 92, 20, 108, 20 })
    local project, joints, findings = cut(strokes, "--rigid")
    local message = warning_about(findings, "shoulder_right")
    assert.matches("may be hair", message)

    local command = message:match "`(rigmill set hero .-)`"
    local place = ("joints.elbow_right=%d,%d"):format(unpack(joints.elbow_right))
    project:follow((command:gsub(place, "joints.elbow_right=61,83")))
    assert.matches('"elbow_right":%s*%[%s*61,%s*83', project:read "hero/rigmill.json")
  end)

  it("doubts a head that is held up beside the body", function()
    local strokes = {
      { BOOT, 6, 92, 140, 86, 190 },
      { BOOT, 6, 108, 140, 114, 190 },
      { SHIRT, 17, 100, 92, 100, 132 },
      { SKIN, 7, 100, 68, 100, 69 },
      { SHIRT, 6, 110, 92, 128, 74, 132, 50 },
      { STEEL, 13, 133, 34, 133, 35 },
    }
    local _, _, findings = cut(strokes, "--rigid")
    assert.matches("held up", warning_about(findings, "head"))
  end)

  it("doubts wings, and does not fold them down as arms", function()
    local strokes = {
      { STEEL, 7, 92, 112, 50, 96, 22, 60, 14, 14 },
      { STEEL, 7, 108, 112, 150, 96, 178, 60, 186, 14 },
      { BOOT, 4, 94, 150, 90, 190 },
      { BOOT, 4, 106, 150, 110, 190 },
      { SHIRT, 13, 100, 118, 100, 144 },
      { SKIN, 13, 100, 90, 100, 91 },
    }
    local project, _, findings = cut(strokes)
    assert.matches("wing", warning_about(findings, "shoulder_left"))
    local give = project:read("hero/hero.rig.lua"):match '"hand_left", give = ([%d.]+)'
    assert.is_true(tonumber(give or 0) < 0.5)
  end)
end)
