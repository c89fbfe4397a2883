local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local acting = require "tests.support.acting"
local runner = require "samples.strafe.runner"

local PACK = "out/game.rigpack"
local RUN = runner.bvh { heading = 0, speed = 3.6, frames = 62 }
local range, heading = acting.range, acting.heading

local function project_of(figure, motion)
  local files = acting.figure(figure)
  for name, text in pairs(motion) do
    files[name] = text
  end
  return Project(files)
end

local function clips_of(project, ...)
  project:build("--set", "report=false", "--set", "verify=false", ...)
  return acting.clips(project:read(PACK))
end

-- Degrees from straight down, towards the right, of a bone that was drawn hanging.
local function hanging(frame, bone)
  return math.deg(math.atan2(frame[bone][2], frame[bone][4]))
end

local function shortest(degrees)
  return (degrees + 180) % 360 - 180
end

local function bend_of(frame, upper, lower)
  return shortest(hanging(frame, lower) - hanging(frame, upper))
end

local function sole_of(frame, foot, way)
  local m, lowest = frame[foot], -math.huge
  for _, x in ipairs { -6 * way, 18 * way } do
    lowest = math.max(lowest, m[3] * x + m[4] * 8 + m[6])
  end
  return lowest
end

local function order_keys(clip)
  for _, track in ipairs(clip.tracks) do
    if track.channel == "order" then
      return track.keys
    end
  end
  return {}
end

local POINT = acting.bvh(1, function(time)
  return { RightArm = { ahead = 90 * math.min(2 * time, 1) }, RightForeArm = { ahead = 40 } }
end)

local built

local function side_clips()
  if not built then
    local project = project_of({}, {
      ["run.bvh"] = RUN,
      ["jump.bvh"] = acting.jump(),
      ["point.bvh"] = POINT,
      ["late.bvh"] = acting.bvh(0.5, function(time) -- after three frames of a T-pose
        local spread = { LeftArm = { left = 90 }, RightArm = { left = -90 } }
        return time < 0.09 and spread or { RightArm = { ahead = 60 * time } }
      end),
      ["stir.bvh"] = acting.bvh(2, function(time) -- a leg, about the line to the viewer
        local angle = 4 * math.pi * time
        local stirred = { turn = 8 * math.cos(angle), left = -90 + 8 * math.sin(angle) }
        return { RightUpLeg = stirred, z = time }
      end),
      ["snap.bvh"] = acting.bvh(0.5, function(time)
        return { RightForeArm = { ahead = -120 * time }, LeftLeg = { ahead = 100 * time } }
      end),
      ["twirl.bvh"] = acting.bvh(2, function(time)
        return { Hips = { turn = 180 * time }, RightArm = { ahead = 60 } }
      end),
      ["idle.bvh"] = acting.bvh(1, function(time)
        return { RightArm = { ahead = 10 * time } }
      end),
    })
    project:build("--strict", "--set", "report=false")
    built = acting.clips(project:read(PACK))
  end
  return built
end

describe("motion on a figure that is seen from the side", function()
  local clips

  setup(function()
    clips = side_clips()
  end)

  it("points each bone as the actor's points, and keeps its length", function()
    local last = clips.point.frames[#clips.point.frames]
    assert.near(90, hanging(last, "arm_a"), 2)
    assert.near(130, hanging(last, "forearm_a"), 2)
    assert.near(0, hanging(last, "arm_b"), 2)
    assert.near(40, last.forearm_a[5] - last.arm_a[5], 0.1)
  end)

  it("cuts a gait to one cycle that loops, with its stride and its steps", function()
    local run = clips.run
    assert.is_true(run.loop)
    assert.near(22 / 30, run.duration, 0.02)
    assert.near(3.6 * 22 / 30 * 80 / 0.96, run.stride, 11)
    assert.same(
      { "step", "left", 0 },
      { run.events[1].name, run.events[1].text, run.events[1].time }
    )
    assert.same({ 2, "right" }, { #run.events, run.events[2].text })
    assert.near(run.duration / 2, run.events[2].time, 0.02)
    for bone, first in pairs(run.frames[1]) do
      for index, number in ipairs(first) do
        assert.near(number, run.frames[#run.frames][bone][index], 0.02)
      end
    end
  end)

  it("keeps a planted foot on the ground, and in step with it", function()
    local frames = clips.run.frames
    local pace = clips.run.stride / (#frames - 1)
    for _, foot in ipairs { "foot_a", "foot_b" } do
      local _, lowest = range(frames, function(frame)
        return sole_of(frame, foot, 1)
      end)
      assert.near(0, lowest, 1)
    end
    local planted = { unpack(frames, 3, 11) }
    local least, most = range(planted, function(frame, index)
      assert.near(0, sole_of(frame, "foot_b", 1), 1)
      return frame.foot_b[5] + pace * index
    end)
    assert.near(least, most, 1.6)
  end)

  it("plays another take once, with its rise, and its feet still until then", function()
    local frames = clips.jump.frames
    assert.same({ false, 0, 1.5 }, { clips.jump.loop, clips.jump.stride, clips.jump.duration })
    assert.near(-0.3 * 80 / acting.LEG, sole_of(frames[46], "foot_a", 1), 2)
    assert.near(80 * (1 - math.cos(math.rad(40))), frames[16].hips[6] + 88, 2)
    for index = 1, 26 do
      assert.near(0, sole_of(frames[index], "foot_a", 1), 1)
      assert.near(frames[1].foot_a[5], frames[index].foot_a[5], 1)
    end
  end)

  it("leaves out a T-pose that is held on the first frames", function()
    assert.near(0.4, clips.late.duration, 1e-4)
  end)

  it("keeps the travel of a take", function()
    assert.near(2 * 80 / acting.LEG, clips.stir.frames[#clips.stir.frames].hips[5], 3)
  end)

  it("loops an idle, and mends its seam", function()
    local frames = clips.idle.frames
    assert.is_true(clips.idle.loop)
    assert.near(hanging(frames[1], "arm_a"), hanging(frames[#frames], "arm_a"), 0.1)
  end)

  it("does not spin a limb that points at the viewer", function()
    local least, most = range(clips.stir.frames, function(frame)
      return hanging(frame, "thigh_a")
    end)
    assert.near(least, most, 30) -- its true angle goes round four times
  end)

  it("bends no knee and no elbow backwards", function()
    for name, clip in pairs(clips) do
      for _, side in ipairs { "_a", "_b" } do
        local elbow = range(clip.frames, function(frame)
          return bend_of(frame, "arm" .. side, "forearm" .. side)
        end)
        local _, knee = range(clip.frames, function(frame)
          return bend_of(frame, "thigh" .. side, "shin" .. side)
        end)
        assert(elbow > -1.5 and knee < 1.5, name)
      end
    end
  end)

  it("goes round with an actor who turns his back", function()
    assert.near(60, hanging(clips.twirl.frames[61], "arm_a"), 15)
  end)

  it("fits few keys", function()
    assert.is_true(acting.key_count(clips.point) < #clips.point.frames / 2)
    assert.is_true(acting.key_count(clips.run) < #clips.run.tracks * #clips.run.frames / 2)
  end)
end)

describe("motion on a figure", function()
  local IN_FRONT = "for _ = 1, 2 do table.insert(slots, table.remove(slots, 4)) end"

  it("that faces left is mirrored, with the actor's left side near", function()
    local clips = clips_of(project_of({ way = -1 }, { ["point.bvh"] = POINT, ["run.bvh"] = RUN }))
    assert.near(-90, hanging(clips.point.frames[61], "arm_b"), 2)
    assert.is_true(clips.run.frames[10].foot_a[5] > clips.run.frames[3].foot_a[5] + 20)
    assert.is_true(range(clips.run.frames, function(frame)
      return bend_of(frame, "thigh_a", "shin_a")
    end) > 0)
  end)

  it(
    "from the front spreads its arms, and puts one behind its back for as long as it is",
    function()
      local clips = clips_of(project_of({ is_frontal = true, more = IN_FRONT }, {
        ["spread.bvh"] = acting.bvh(0.2, function()
          return { LeftArm = { left = 90 }, RightArm = { left = -120 } }
        end),
        ["hide.bvh"] = acting.bvh(3, function(time)
          local back = 45 * math.sin(math.pi * time / 3) ^ 4 + 4 * math.sin(40 * time)
          return { LeftArm = { left = -20, ahead = 15 - 1.5 * back } }
        end),
      }))
      assert.near(90, hanging(clips.spread.frames[1], "arm_b"), 2)
      assert.near(-120, hanging(clips.spread.frames[1], "arm_a"), 2)
      assert.same({}, order_keys(clips.spread))
      local keys = order_keys(clips.hide)
      assert.equal(2, #keys)
      assert.matches("forearm_b hips", table.concat(keys[1].value, " "))
      assert.is_true(keys[1].time < 1.3 and keys[2].time > 1.7 and not keys[2].value)
    end
  )

  it("finds bones by their shape, if their names tell nothing", function()
    local names = { 'hips = "n0"', 'head = "n1"' }
    for index, part in ipairs { "thigh", "shin", "foot", "arm", "forearm" } do
      table.insert(names, ('%s_a = "a%d", %s_b = "b%d"'):format(part, index, part, index))
    end
    local motion, plain = { ["run.bvh"] = RUN }, side_clips().run.frames[9]
    local shaped = clips_of(project_of({ names = table.concat(names, ", ") }, motion)).run.frames[9]
    assert.same({ plain.head, plain.forearm_a, plain.foot_b }, { shaped.n1, shaped.a5, shaped.b3 })
  end)

  it("carries feet that hang from the root, and swings springs in the wind of a gait", function()
    local MORE = [[
      for _, bone in ipairs(bones) do
        if bone[1]:find "foot" then
          bone.parent, bone.x, bone.y = nil, bone[1] == "foot_a" and -1 or 1, -8
        end
      end
      add("tail", "hips", -10, -20)
      bones[#bones].spring = true
      table.insert(bones, { "tail_end", parent = "tail", y = 40 })]]
    local frames = clips_of(project_of({ more = MORE }, { ["run.bvh"] = RUN })).run.frames
    for _, frame in ipairs(frames) do
      local shin = frame.shin_a
      assert.near(shin[5] + 40 * shin[2], frame.foot_a[5], 1.5)
      assert.near(shin[6] + 40 * shin[4], frame.foot_a[6], 1.5)
      assert.is_true(heading(frame, "tail", "tail_end") < -12)
    end
  end)
end)

describe("a motion file", function()
  local STARTERS = [[clips = {
    require("pipelines.rig.biped") { hips = "hips", thigh = { "thigh_a", "thigh_b" } },
    bow = { duration = 1, bones = { head = 20 } },
  }]]

  local ONE_BONE = "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 1 Xrotation\n}\n"
    .. "MOTION\nFrames: 2\nFrame Time: 1\n0\n9\n"

  it("replaces a starter clip, but none of the rig's own, and no other file's", function()
    local project = project_of({ more = STARTERS }, { ["wave.bvh"] = POINT, ["Bow.bvh"] = POINT })
    local error = project:fail()
    assert.equal("Bow.bvh", error.file)
    assert.matches('it.rig.lua already has a clip "bow" of its own; rename', error.message)
    project:rename("Bow.bvh", "Wave.bvh")
    assert.matches("and so would [Ww]ave.bvh", project:fail().message)
    local clips = clips_of(project, "--set", "motion.clips.Wave=false")
    assert.same({ 1, 1, true }, { clips.wave.duration, clips.bow.duration, clips.walk.loop })
  end)

  it("of several takes gives them all, or the one that is named", function()
    local maker = Project {
      ["fast.bvh"] = runner.bvh { heading = 0, speed = 4 },
      ["slow.bvh"] = runner.bvh { heading = 0, speed = 3 },
    }
    maker:build("--set", "report=false")
    local glb = maker:read "out/game.glb"
    local project = project_of({}, { ["runs.glb"] = glb, ["Slow.glb"] = glb, ["spare.glb"] = glb })
    local clips = clips_of(project, "--set", 'motion.clips.dash={"file":"spare.glb","take":"fast"}')
    local strides = {}
    for name, clip in pairs(clips) do
      strides[name] = clip.stride > 0.9 * clips.runs_fast.stride
    end
    assert.same({ runs_fast = true, runs_slow = false, Slow = false, dash = true }, strides)
  end)

  it("takes a window, a loop, a view and bones from options", function()
    local motion = { ["moves/dance.bvh"] = RUN, ["moves/point.bvh"] = POINT }
    local project = project_of({}, motion)
    local note = project:build("--set", "report=false").findings[1]
    assert.same({ "note", true }, { note.severity, note.message:find "motion.source=moves" ~= nil })
    project:write(
      "pipeline.lua",
      [[return require "pipelines.rig" { motion = {
        source = "moves", facing = "left", view = "side",
        bones = { right_arm = { "arm_b", "forearm_b" } },
        clips = { dance = { window = { 0.5, 2 }, in_place = true }, point = { loop = true } },
      } }]]
    )
    local clips = clips_of(project)
    assert.same({ false, 1.5, true }, { clips.dance.loop, clips.dance.duration, clips.point.loop })
    assert.near(0, clips.dance.frames[91].hips[5], 8)
    assert.is_true(hanging(clips.point.frames[31], "arm_b") < -30)
  end)

  it("that cannot be matched is one error, as is a rig", function()
    local project = project_of({}, { ["wag.bvh"] = ONE_BONE })
    local error = project:fail()
    assert.equal("wag.bvh", error.file)
    assert.matches("shows no left_thigh, .* motion.actor.left_thigh=BONE", error.message)
    project:write("wag.bvh", POINT)
    assert.matches("from 0 to 1 s", project:fail("--set", "motion.clips.wag.window=4,5").message)
    assert.matches('"wag"', project:fail("--set", "motion.clips.wig.loop=true").message)
    assert.matches('"Hed"', project:fail("--set", "motion.actor.head=Hed").message)
    assert.matches("carries the limb", project:fail("--set", "motion.bones.head=hips").message)
    project:write(
      "it.rig.lua",
      'return { bones = { { "a" } }, slots = { { "a", image = "bar.png" } } }'
    )
    error = project:fail()
    assert.equal("it.rig.lua", error.file)
    assert.matches("two legs, and this rig shows none", error.message)
    project:build("--set", "motion=false", "--set", "report=false", "--set", "verify=false")
  end)

  it("is noticed by a watcher", function()
    local project = project_of({}, {})
    local watcher = Watcher(project, "--set", "report=false", "--set", "verify=false")
    finally(function()
      watcher:stop()
    end)
    watcher:next_build()
    project:write("point.bvh", POINT)
    watcher:next_build(function(build)
      return #build.written > 0
    end)
    assert.equal("point", project:json("inspect", PACK).clips[1].name)
  end)
end)
