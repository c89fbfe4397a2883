local Project = require "tests.support.project"
local json = require "dkjson"
local doll = require "tests.support.doll"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

-- Three walks of a rig with two feet. A planted foot covers 60 in half a cycle, so the stride is 120.
local PIPELINE = [[
local pack = require "pipelines.pack"
local rm = require "rigmill"
local walks = require "pipelines.gait.walks"

local function walk(name, x, y, late, frames)
  local clip = { name = name, duration = frames / 30, loop = true, tracks = {} }
  clip.events = { { name = "step", time = late * clip.duration + 0.01 } }
  for half, bone in ipairs { "foot_left", "foot_right" } do
    local xs, ys = {}, {}
    for frame = 0, frames do
      local phase, time = (frame / frames - late + (half - 1) / 2) % 1, frame / 30
      local along = math.abs(phase - 0.5) * 120 - 30
      local lift = math.max(0, -8 * math.sin(2 * math.pi * phase))
      table.insert(xs, { time = time, value = along * x })
      table.insert(ys, { time = time, value = along * y - lift })
    end
    table.insert(clip.tracks, { bone = bone, channel = "x", keys = xs })
    table.insert(clip.tracks, { bone = bone, channel = "y", keys = ys })
  end
  return clip
end

return function()
  local plain = pack.write {
    name = "walker",
    bones = { { name = "hips", y = -80 }, { name = "foot_left", parent = "hips", y = 80 },
      { name = "foot_right", parent = "hips", y = 80 } },
    slots = {},
    skins = { { name = "default", parts = {} } },
    clips = { walk("walk_right", 1, 0, 0, 30), walk("walk_left", -1, 0, 0.37, 24),
      walk("walk_up", 0, -1, 0.5, 30) },
  }
  local rig = pack.read(plain):get()
  walks.finish(rig, { "walk_right", "walk_left", "walk_up" })
  local finished = pack.write(rig)
  rm.write("plain.rigpack", plain)
  rm.write("finished.rigpack", finished)
  rm.write("rig.json", pack.read(finished))
end
]]

describe("2D locomotion", function()
  it("measures a rig's walks from its feet, shifts them and puts them on a ring", function()
    local project = Project { ["pipeline.lua"] = PIPELINE }
    project:build()
    local before = project:json("clips", "out/plain.rigpack", "--set", "reference=walk_right").clips
    assert.near(0.37, before[2].offset, 0.002)
    assert.near(-90, before[2].heading_deg, 0.01)
    local after = project:json("clips", "out/finished.rigpack", "--set", "reference=walk_right")
    for _, clip in ipairs(after.clips) do
      assert.near(0, clip.offset, 0.001)
    end
    local rig = json.decode(project:read "out/rig.json")
    assert.near(120, rig.clips[2].stride, 1)
    assert.near(0.01, rig.clips[2].events[1].time, 0.002)
    local spokes = rig.optional.spoke
    assert.same(
      { "walk_left", "walk_up", "walk_right" },
      { spokes[1].clip, spokes[2].clip, spokes[3].clip }
    )
  end)

  it("measures a rig that has no feet from the tips of its legs", function()
    local legs = PIPELINE:gsub("foot_", "leg_")
      :gsub('"hips", y = 80', '"hips", rotation = 90, length = 80')
    local project = Project { ["pipeline.lua"] = legs }
    project:build()
    local clip = project:json("clips", "out/plain.rigpack").clips[1]
    assert.near(120, clip.speed, 1)
    assert.near(math.sqrt(80 ^ 2 + 30 ^ 2), clip.leg_length, 0.1)
  end)

  it("measures from the toes when the ankles roll over them", function()
    local rolling = PIPELINE:gsub('"hips", y = 80', '"hips", y = 80, length = 40'):gsub(
      "table.insert%(xs.-lift }%)",
      [[local turn = math.rad(35 + 35 * math.sin(8 * math.pi * phase))
      table.insert(xs, { time = time, value = along * x - 40 * math.cos(turn) })
      table.insert(ys, { time = time, value = along * y - lift - 40 * math.sin(turn) })
      table.insert(turns, { time = time, value = math.deg(turn) })]]
    )
    rolling = rolling:gsub(
      "local xs, ys = {}, {}",
      [[local xs, ys, turns = {}, {}, {}
      table.insert(clip.tracks, { bone = bone, channel = "rotation", keys = turns })]]
    )
    rolling = rolling:gsub("1, 0, 0, 30", "1, 0, 0, 240"):gsub("walks.finish%b()", "")
    local project = Project { ["pipeline.lua"] = rolling }
    project:build()
    assert.near(120, project:json("clips", "out/plain.rigpack").clips[1].stride, 2)
  end)

  it("measures legs that have no length from their art, as the duelist's", function()
    local project = Project()
    local quick = { "--set", "bake=false", "--set", "verify=false", "--set", "report=false" }
    project:build(shell.root .. "/samples/duelist", "--out", "out", unpack(quick))
    local strides = {}
    for _, clip in ipairs(project:json("clips", "out/duelist.rigpack").clips) do
      strides[clip.clip] = clip.stride
    end
    assert.near(380, strides.walk, 4) -- as clips/moving.lua makes them
    assert.near(620, strides.run, 6)
    assert.is_nil(strides.guard)
  end)

  it("shifts a clip inside a curve or a step, and every pose moves with it", function()
    local project = Project {
      ["pipeline.lua"] = [[
        local pack, rm = require "pipelines.pack", require "rigmill"
        local function clip(name)
          return { name = name, duration = 1, loop = true, tracks = {
            { bone = "root", channel = "x", keys = {
              { time = 0, value = 0, curve = { 0.3, 90, 0.4, -20 } },
              { time = 0.6, value = 50, curve = { 0.7, 80, 0.9, -30 } }, { time = 1, value = 0 } } },
            { bone = "root", channel = "y", keys = {
              { time = 0, value = 3, curve = "step" }, { time = 0.5, value = 7 },
              { time = 0.8, value = 9 } } } } }
        end
        return function()
          local shifted = clip "shifted"
          assert(require "pipelines.gait.rotate"(shifted, 0.25) == 0)
          rm.write("a.rigpack", pack.write { name = "a", bones = { { name = "root" } }, slots = {},
            skins = { { name = "default", parts = {} } }, clips = { clip "plain", shifted } })
        end]],
    }
    project:build()
    local function place(clip, time)
      local pose = project:json("pose", "out/a.rigpack", "--clip", clip, "--time", tostring(time))
      return pose.bones[1].matrix
    end
    for time = 0.02, 1, 0.12 do
      local was, is = place("plain", (time + 0.25) % 1), place("shifted", time)
      assert.near(was[5], is[5], 0.01)
      assert.near(was[6], is[6], 0.01)
    end
  end)

  it("measures a folder of frames, and says that left and right are undecided", function()
    for _, clip in ipairs(Project():json("clips", shell.root .. "/samples/walker/art").clips) do
      local heading = ({ walk_right = 90, walk_left = -90, walk_back = 0, walk_front = 180 })[clip.clip]
      assert.same({ heading, heading and "undecided" }, { clip.heading_deg, clip.sides })
    end
  end)

  it("turns a sprite walk that begins two frames late, and stores its stride", function()
    local project = Project()
    for path, bytes in pairs(shell.tree "samples/walker/art") do
      local side, number = path:match "walk_(%a+)%D*(%d+)%.png$"
      if side == "left" or side == "right" then
        number = (number + (side == "left" and 2 or 0)) % 8
        project:write(("walk_%s/%d.png"):format(side, number), bytes)
      end
    end
    local function offset(...)
      project:build("--set", "scale=0.2", "--set", "report=false", "--set", "verify=false", ...)
      local clips = project:json("clips", "out/game.rigpack", "--set", "reference=walk_right").clips
      return math.abs(clips[1].offset)
    end
    assert.near(0.25, offset(), 0.02)
    assert.near(0, offset("--set", "ring=walk_right,walk_left"), 0.02)
    -- The sole swings 210 pixels each way, at most pi / 2 times as fast as its mean.
    local stride = project:json("inspect", "out/game.rigpack").clips[1].stride / 0.2
    assert.is_true(stride >= 420 and stride <= 420 * math.pi / 2, tostring(stride))
  end)

  it("counts the frames of a finding as they play once a ring has shifted them", function()
    local project = Project()
    for number = 0, 11 do
      for clip, late in pairs { walk_right = 0, walk_left = 2 } do
        local apart = 10 + 7 * math.cos((number - late) * math.pi / 3)
        local picture = png.decode(doll { canvas = { 80, 140 }, at = { 40, 135 }, apart = apart })
        if clip == "walk_left" and number == 6 then
          picture:fill(30, 10, 20, 40, 200, 0, 0)
        end
        project:write(("%s_%d.png"):format(clip, number), picture:encode())
      end
    end
    local function tall_frame(summary)
      for _, finding in ipairs(summary.findings) do
        if finding.code == "pop" and finding.severity == "warning" then
          return finding.frame
        end
      end
    end
    assert.equal(6, tall_frame(project:build()))
    assert.equal(4, tall_frame(project:build("--set", "ring=walk_right,walk_left")))
    assert.equal(4, tall_frame(project:json("verify", "out/game.rigpack")))
  end)
end)
