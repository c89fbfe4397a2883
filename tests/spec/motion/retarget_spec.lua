local Project = require "tests.support.project"
local acting = require "tests.support.acting"
local animator = require "samples.troupe.maker.animator"
local gltf = require "tests.support.gltf"
local json = require "dkjson"
local shell = require "tests.support.shell"
local skeletons = require "tests.support.skeletons"
local with_code = require "tests.support.with_code"

local SAMPLE = shell.sample "troupe"
local GNOME, ROBOT = SAMPLE["characters/gnome.glb"], SAMPLE["characters/robot.glb"]
local RUN, RUN_LEFT, IDLE =
  SAMPLE["clips/run.bvh"], SAMPLE["clips/run_left.bvh"], SAMPLE["clips/idle.bvh"]

-- Gives the joints of a written file by name, at rest and in each clip at some times.
local JOINTS = [[
local rm = require "rigmill"
local joints = rm.step("joints", function(file)
  local motion, found = rm.gltf.read(file), {}
  table.insert(motion.clips, { name = "rest" })
  for _, clip in ipairs(motion.clips) do
    found[clip.name] = {}
    for index, pose in ipairs(rm.phase.joints(motion.bones, clip.tracks, { 0, 0.05, 0.25 })) do
      found[clip.name][index] = {}
      for number, bone in ipairs(motion.bones) do
        found[clip.name][index][bone.name] = pose[number]
      end
    end
  end
  return found
end)
return function() rm.write("joints.json", joints(rm.file "a.glb")) end]]

local function joints_of(project)
  local reader = Project { ["pipeline.lua"] = JOINTS, ["a.glb"] = project:read "out/game.glb" }
  reader:build()
  return json.decode(reader:read "out/joints.json")
end

local function distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
end

local function build(files, ...)
  local project = Project(files)
  local summary = project:build("--set", "report=false", ...)
  return project, json.decode(project:read "out/game.locomotion.json"), summary
end

local function warnings_of(summary)
  local messages = {}
  for _, finding in ipairs(summary.findings) do
    if finding.severity ~= "note" then
      table.insert(messages, finding.message)
    end
  end
  return messages
end

local function written_clips(project)
  local named = {}
  for _, clip in ipairs(project:json("clips", "out/game.glb").clips) do
    named[clip.clip] = clip
  end
  return named
end

-- Adds a .glb to some files as a .gltf, with its armature changed.
local function add_changed(files, glb, changes)
  local document, binary = gltf.split(glb)
  for field, value in pairs(changes) do
    document.nodes[document.scenes[1].nodes[1] + 1][field] = value
  end
  document.buffers[1].uri = "hero.bin"
  files["hero.gltf"], files["hero.bin"] = json.encode(document), binary
  return files
end

describe("the troupe sample", function()
  it("holds what its makers make", function()
    for name in pairs(animator.CLIPS) do
      assert(animator.bvh(name) == SAMPLE["clips/" .. name .. ".bvh"], name)
    end
    assert(require "samples.troupe.maker.gnome"():glb() == GNOME)
    assert(require "samples.troupe.maker.robot"():glb() == ROBOT)
  end)
end)

describe("retargeting", function()
  it("scales travel by the legs, and stands planted feet on the floor", function()
    local project, told, summary =
      build { ["hero.glb"] = GNOME, ["run.bvh"] = RUN, ["idle.bvh"] = IDLE }
    assert.same({}, warnings_of(summary))
    local SOURCE_LEG, SOURCE_SPEED, LEG = 86, 230 / (22 / 30), 0.3
    assert.near(SOURCE_SPEED * LEG / SOURCE_LEG, told.clips[1].speed, 0.005)
    local joints = joints_of(project)
    for _, name in ipairs { "foot.L", "toe.L" } do
      assert.near(joints.rest[1][name][2], joints.idle[1][name][2], 0.01 * LEG)
      assert.near(0, distance(joints.idle[1][name], joints.idle[3][name]), 0.002 * LEG)
    end
    -- The left foot's mid-stance is 0.11 s into the run.
    assert.near(0, distance(joints.run[1]["toe.L"], joints.run[2]["toe.L"]), 0.03 * LEG)
    assert.is_true(joints.idle[1]["hand.L"][2] < joints.rest[1]["hand.L"][2] - 0.2)
  end)

  for what, changes in pairs {
    ["turned round"] = { rotation = { 0, 1, 0, 0 } },
    ["with z up, in centimetres"] = { rotation = { 0.5, 0.5, 0.5, 0.5 }, scale = { 100, 100, 100 } },
    mirrored = { scale = { -1, 1, 1 } },
  } do
    it("keeps headings on a character that is " .. what, function()
      local project, _, summary = build(add_changed({ ["left.bvh"] = RUN_LEFT }, ROBOT, changes))
      assert.same({}, warnings_of(summary))
      assert.near(-90, written_clips(project).left.heading_deg, 0.5)
    end)
  end

  it("copies keys onto the same skeleton, whatever its prefix, and turns them with it", function()
    local files = { ["left.bvh"] = RUN_LEFT:gsub("mixamorig:", "mixamorig_") }
    local bare = build({ ["run.bvh"] = RUN }):read "out/game.glb"
    local project, told =
      build(add_changed(files, bare, { rotation = { 0, 1, 0, 0 } }), "--set", "character=hero")
    local clips = written_clips(project)
    assert.equal("copied", told.retargeted[1].keys)
    assert.near(-90, clips.left.heading_deg, 0.1)
    assert.near(0, clips.run_ring.heading_deg, 0.1)
  end)

  it("carries along the bones that hang beside the body in an export of Rigify", function()
    local files = { ["hero.gltf"] = skeletons.gltf "rigify", ["run.bvh"] = RUN }
    local project, _, summary = build(files, "--set", "character=hero.gltf")
    assert.same({}, warnings_of(summary))
    local joints = joints_of(project)
    for bone, part in pairs { ["DEF-breast.L"] = "DEF-spine.003", ["DEF-thigh.R"] = "DEF-spine" } do
      local rest, moving = joints.rest[1], joints.run[3]
      assert.is_true(distance(rest[bone], moving[bone]) > 0.5)
      assert.near(distance(rest[bone], rest[part]), distance(moving[bone], moving[part]), 1e-4)
    end
  end)

  it("leaves the character's own clips as they were, and gives the ring copies", function()
    local hero = build({ ["hero.glb"] = GNOME, ["run.bvh"] = RUN }):read "out/game.glb"
    local project, told =
      build({ ["hero.glb"] = hero, ["a/run.bvh"] = RUN_LEFT }, "--set", "cycle=0.5")
    assert.same(
      gltf.split(hero).animations[1],
      gltf.split(project:read "out/game.glb").animations[1]
    )
    local clips = written_clips(project)
    assert.near(22 / 30, clips.run.cycle_s, 1e-4)
    assert.near(0.5, clips.run_ring.cycle_s, 1e-4)
    assert.same({ "run 2", "run_ring" }, { told.ring.spokes[1].clip, told.ring.spokes[2].clip })
  end)

  it("needs no gait, and takes for the character a model that has no motion", function()
    local dressed = build({ ["robot.glb"] = ROBOT, ["idle.bvh"] = IDLE }):read "out/game.glb"
    local _, told, summary = build { ["a.glb"] = dressed, ["hero.glb"] = GNOME }
    assert.same({}, warnings_of(summary))
    assert.same({ "a.glb", "idle" }, { told.retargeted[1].file, told.retargeted[1].clips[1].name })
  end)

  it("takes a VRM file for the character", function()
    local project = build { ["hero.vrm"] = GNOME, ["idle.bvh"] = IDLE }
    assert.same(gltf.split(GNOME).meshes, gltf.split(project:read "out/game.glb").meshes)
  end)

  it("cuts a T-pose from the start of a clip that is no gait, but no sudden blow", function()
    local function after(first_pose)
      return acting.bvh(1, function(time)
        return time < 0.09 and first_pose or { RightArm = { ahead = 90 + 60 * time } }
      end)
    end
    local project = build {
      ["hero.glb"] = GNOME,
      ["reach.bvh"] = after { LeftArm = { left = 90 }, RightArm = { left = -90 } },
      ["zeros.bvh"] = after {},
      ["blow.bvh"] = after { RightForeArm = { ahead = 100 } },
    }
    local clips = written_clips(project)
    assert.near(0.9, clips.reach.duration_s, 1e-4)
    assert.near(0.9, clips.zeros.duration_s, 1e-4)
    assert.is_true(project:json("clips", "blow.bvh").clips[1].stray_first_frame)
    assert.near(1, clips.blow.duration_s, 1e-4)
  end)

  it("finds a clip that strays, in the written file", function()
    local files = { ["hero.glb"] = GNOME, ["run.bvh"] = RUN }
    local _, _, summary = build(files, "--set", "bones.left_hand=hand.R")
    local finding = with_code(summary, "retarget")[1]
    assert.same({ "run", 10 }, { finding.clip, finding.threshold })
    assert.matches("arm", finding.bone)
  end)

  it("names the bones that are missing, and a correction that names none", function()
    local project = Project { ["hero.glb"] = GNOME, ["run.bvh"] = RUN:gsub("Right%a*Leg", "Strut") }
    local finding = project:fail()
    assert.equal("run.bvh", finding.file)
    assert.matches("right_thigh, right_shin, right_foot", finding.message)
    local mend = { "--set", "report=false", "--set", "bones.right_foot=RightFoot" }
    assert.same({}, warnings_of(project:build(unpack(mend))))
    assert.matches("hand.L", project:fail("--set", "bones.left_hand=hnad.L", unpack(mend)).message)
  end)
end)
