local Project = require "tests.support.project"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local SAMPLE, PACK = shell.root .. "/samples/duelist", "out/duelist.rigpack"
local SOLES = { foot_near = { 11, 40 }, foot_far = { 8, 40 } }

describe("samples/duelist", function()
  local project

  setup(function()
    project = Project()
    project:build(SAMPLE, "--out", project:path "out", "--strict", "--set", "report=false")
  end)

  local function pose(clip, time, ...)
    local posed = project:json("pose", PACK, "--clip", clip, "--time", tostring(time), ...)
    for _, bone in ipairs(posed.bones) do
      posed[bone.name] = bone.matrix
    end
    return posed
  end

  local function sole(posed, leg)
    local matrix, x, y = posed[leg], unpack(SOLES[leg])
    return matrix[1] * x + matrix[2] * y + matrix[5], matrix[3] * x + matrix[4] * y + matrix[6]
  end

  it("has thirteen clips, four of them loops", function()
    local clips, loops, seconds = project:json("inspect", PACK).clips, 0, 0
    for _, clip in ipairs(clips) do
      loops, seconds = loops + (clip.loop and 1 or 0), seconds + clip.duration
    end
    assert.same({ 13, 4 }, { #clips, loops })
    assert.near(16.6, seconds, 0.2)
  end)

  it("bakes 39 sheets, which are over thirty times the size of its pack", function()
    local count, bytes = 0, 0
    for path, content in pairs(project:outputs "out/sheets") do
      if path:find "%.png$" then
        count, bytes = count + 1, bytes + #content
      end
    end
    assert.equal(39, count)
    assert.is_true(bytes >= 30 * #project:read(PACK))
  end)

  it("is its drawing at rest", function()
    project:run("render", PACK, "-o", "rest.png", "--size", "720x720", "--origin", "310,690")
    local drawing = png.decode(shell.read(SAMPLE .. "/art/duelist.png"))
    assert.equal(0, png.decode(project:read "rest.png"):difference(drawing))
  end)

  it("has eleven parts, and loses forearm and sword with the elbow", function()
    assert.equal(11, #pose("idle", 0).draw)
    assert.equal(9, #pose("idle", 0, "--off", "elbow_near").draw)
    assert.equal(9, #pose("sheathe", 1.6, "--variant", "one_armed").draw)
  end)

  it("has a cape that streams behind a run, and ripples", function()
    local function lift(clip, time)
      local hem = pose(clip, time).cape_4
      return math.deg(math.atan2(hem[3], hem[1])) % 360 - 106 -- as it was drawn
    end
    local lifts = { lift("run", 0), lift("run", 0.08), lift("run", 0.16), lift("run", 0.24) }
    table.sort(lifts)
    assert.is_true(lifts[1] > 10 and lifts[4] > lifts[1] + 15)
    assert.near(0, lift("thrust", 0.9), 1)
  end)

  it("breathes with no leg motion and no sideways shift", function()
    local out, full = pose("idle", 0), pose("idle", 1.7)
    assert.same({ out.leg_near, out.leg_far }, { full.leg_near, full.leg_far })
    assert.same({ out.torso[5], out.head[5] }, { full.torso[5], full.head[5] })
    assert.is_true(full.head[6] < out.head[6] - 8)
  end)

  it("keeps the rear foot planted through a lunge", function()
    for time = 0, 0.9, 0.113 do
      local x, y = sole(pose("thrust", time), "foot_far")
      assert.near(-70, x, 1)
      assert.near(0, y, 1)
    end
  end)

  it("bends its knees as it runs", function()
    local posed = pose("run", 0.4)
    local thigh, shin = posed.leg_near, posed.knee_near
    assert.is_true(math.deg(math.atan2(shin[3], shin[1]) - math.atan2(thigh[3], thigh[1])) > 45)
  end)

  it("moves a planted foot at the speed of the ground", function()
    for time = 0, 0.5, 0.123 do
      local x, y = sole(pose("walk", time), "foot_near")
      assert.near(sole(pose("walk", 0), "foot_near") - 380 * time, x, 1)
      assert.near(0, y, 1)
    end
  end)
end)
