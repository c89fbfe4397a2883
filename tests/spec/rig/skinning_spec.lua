-- A new cut: its parts, and the clips that it comes with.
local manikin = require "tests.support.manikin"
local png = require "tests.support.png"

local X, Y = 5, 6 -- in a matrix

local function rest_of(project)
  local origin = project:read("hero/hero.rig.lua"):match("origin = { (%d+, %d+)"):gsub(" ", "")
  local size = manikin.WIDTH .. "x" .. manikin.HEIGHT
  project:run("render", "hero/out/hero.rigpack", "-o", "r.png", "--size", size, "--origin", origin)
  return png.decode(project:read "r.png")
end

local function count_of(picture, colour)
  local count = 0
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      if table.concat({ picture:get(x, y) }, " ") == table.concat(colour, " ") then
        count = count + 1
      end
    end
  end
  return count
end

describe("a figure in a T, with one leg raised,", function()
  local project, drawing, clips

  setup(function()
    project, drawing = manikin.cut { hip_left = { 90, 104, 112, 116, 116, 140, 124, 141 } }
    assert.equal("", manikin.build(project))
    clips = manikin.clips(project)
  end)

  it("is its drawing at rest, in a body that bends and a rigid head", function()
    assert.equal(0, rest_of(project):difference(drawing))
    local text = project:read "hero/hero.rig.lua"
    local bend = text:match '{ "body", bend = (%b{})'
    assert.truthy(bend:find "elbow_left" and bend:find "knee_right")
    assert.matches('{ "head" }', text)
  end)

  it("stands on both feet with its arms down", function()
    local posed = manikin.pose(project, "idle", 0.7)
    assert.near(posed.foot_right[Y], posed.foot_left[Y], 1.5)
    assert.is_true(posed.hand_left[Y] > posed.shoulder_left[Y] + 25)
  end)

  it("moves a planted foot at the speed of its stride", function()
    for name, shares in pairs { walk = { 0.16, 0.33 }, run = { 0.09, 0.2 } } do
      local clip = clips[name]
      local from = manikin.pose(project, name, shares[1] * clip.duration).foot_right
      local to = manikin.pose(project, name, shares[2] * clip.duration).foot_right
      assert.near((shares[2] - shares[1]) * clip.stride, from[X] - to[X], 0.3)
      assert.near(from[Y], to[Y], 0.3)
    end
  end)

  it("keeps its feet still through a blow, and returns to where it idles", function()
    local idle = manikin.pose(project, "idle", 0)
    for _, name in ipairs { "attack", "hit", "wave" } do
      assert.near(idle.foot_left[X], manikin.pose(project, name, 0.35).foot_left[X], 0.3)
      assert.near(idle.hand_left[Y], manikin.pose(project, name, 9).hand_left[Y], 0.3)
    end
  end)

  it("crouches before it jumps, and ends on the ground when it dies", function()
    local idle = manikin.pose(project, "idle", 0)
    assert.is_true(manikin.pose(project, "jump", 0.2).hips[Y] > idle.hips[Y] + 8)
    assert.is_true(manikin.pose(project, "jump", 0.55).foot_left[Y] < idle.foot_left[Y] - 30)
    assert.near(-20, manikin.pose(project, "die", 9).head_tip[Y], 15)
  end)

  it("takes options, and a clip of the user's own", function()
    manikin.edit(project, "stride = 1,", 'stride = 0.5, hand = "right",')
    manikin.edit(project, "energy = 1,", "energy = 2,")
    manikin.edit(project, "clips = {", "clips = { hit = { duration = 5 }, jump = false,")
    manikin.build(project, "--set", "verify=false")
    local changed, waving = manikin.clips(project), manikin.pose(project, "wave", 0.7)
    assert.near(clips.walk.stride / 2, changed.walk.stride, 0.01)
    assert.is_true(changed.walk.duration < clips.walk.duration)
    assert.same({ 5 }, { changed.hit.duration, changed.jump })
    assert.is_true(waving.hand_right[Y] < waving.hand_left[Y] - 30)
  end)

  it("refuses an option that is out of range, at its line", function()
    manikin.edit(project, "energy = %d,", "energy = 9,")
    assert.matches(
      'hero.rig.lua:%d+.*"energy" is 9; it must be from',
      project:run("build", "hero").text
    )
  end)
end)

describe("an arm that lies over the body", function()
  it("is lifted whole, and what it hid is filled", function()
    local arm = { 68, 58, 62, 78, 76, 90, 82, 92 }
    local project, drawing = manikin.cut({ shoulder_right = arm }, "--facing", "right")
    assert.equal("", manikin.build(project))
    assert.equal(0, rest_of(project):difference(drawing))
    local lifted = png.decode(project:read "hero/parts/shoulder_right.png")
    local body = png.decode(project:read "hero/parts/body.png")
    assert.is_true(count_of(lifted, manikin.SKIN) > 380)
    assert.is_true(count_of(lifted, manikin.SHIRT) < 40)
    assert.is_true(count_of(body, manikin.SHIRT) > count_of(drawing, manikin.SHIRT) + 300)
  end)
end)

describe("a figure on four legs", function()
  it("walks on all of them, and has every clip", function()
    local project = manikin.cut({
      spine = { 40, 104, 100, 98, 114, 92, 142, 76 },
      shoulder_left = { 108, 108, 112, 132, 114, 154, 120, 156 },
      shoulder_right = { 90, 108, 88, 132, 88, 154, 94, 156 },
      hip_left = { 54, 108, 56, 132, 58, 154, 64, 156 },
      hip_right = { 36, 108, 32, 132, 30, 154, 36, 156 },
    }, "--plan", "quadruped", "--facing", "right")
    manikin.build(project, "--set", "verify=false")
    local clips = manikin.clips(project)
    for name in ("idle walk run jump attack hit die wave"):gmatch "%a+" do
      assert.truthy(clips[name], name)
    end
    local from, to = manikin.pose(project, "walk", 0.42), manikin.pose(project, "walk", 0.6)
    assert.near(0.18 * clips.walk.stride, from.hand_right[X] - to.hand_right[X], 0.3)
  end)
end)
