local Project = require "tests.support.project"
local gltf = require "tests.support.gltf"
local json = require "dkjson"
local runner = require "samples.strafe.runner"
local shell = require "tests.support.shell"

local function near_on_circle(wanted, got, limit, period)
  period = period or 1
  assert.near(0, (got - wanted + period / 2) % period - period / 2, limit)
end

local function by_name(clips)
  local named = {}
  for _, clip in ipairs(clips) do
    named[clip.clip] = clip
  end
  return named
end

local function measure(text, ...)
  return Project({ ["a.bvh"] = text }):json("clips", "a.bvh", ...).clips[1]
end

local function clips_with(code, findings)
  local clips = {}
  for _, finding in ipairs(findings) do
    clips[#clips + 1] = finding.code == code and finding.clip or nil
  end
  table.sort(clips)
  return clips
end

local function refusal(files, path)
  local result = Project(files):run("clips", path)
  assert.equal(1, result.status, result.text)
  assert.matches(path, result.text, 1, true)
  return result.text
end

local RUN = runner.bvh { heading = 0, speed = 4 }

local function run_as_glb()
  local project = Project { ["run.bvh"] = RUN }
  project:build("--set", "report=false")
  return project:read "out/game.glb"
end

describe("the strafe sample", function()
  local files = shell.tree "samples/strafe/clips"

  it("holds what its animator makes", function()
    for name, run in pairs(runner.CLIPS) do
      assert.equal(runner.bvh(run), files[name .. ".bvh"], name)
    end
  end)

  it("gives back each offset, heading and speed, and shows its faults", function()
    local result = Project(files):json("clips", ".", "--set", "reference=run_forward")
    assert.equal(8, #result.clips)
    for name, clip in pairs(by_name(result.clips)) do
      near_on_circle(runner.CLIPS[name].late or 0, clip.offset, 0.002)
      near_on_circle(runner.CLIPS[name].heading, clip.heading_deg, 0.1, 360)
      assert.near(runner.CLIPS[name].speed, clip.speed, 0.01)
    end
    assert.same({ "run_back_left", "run_back_right" }, clips_with("heading", result.findings))
    assert.same({ "run_forward_left", "run_forward_right" }, clips_with("shuffle", result.findings))
  end)

  it("warns when the heights of the feet disagree with the marker", function()
    local EARLY_LIFT = "LIFT * math.sin(math.pi * math.min(3 * t, 1)) + 0.02 * arc,"
    local other = load((shell.read("samples/strafe/runner.lua"):gsub("LIFT %* arc,", EARLY_LIFT)))()
    local project = Project { ["a.bvh"] = RUN, ["b.bvh"] = other.bvh { heading = 90, speed = 4 } }
    assert.same({ "b" }, clips_with("phase", project:build("--set", "report=false").findings))
    assert.same({}, clips_with("phase", Project(files):build("--set", "report=false").findings))
  end)

  for marker, field in pairs { harmonic = "by_harmonic", plant = "plant" } do
    it("bakes into phase by the " .. marker .. ", in place and at one length", function()
      local project = Project(files)
      project:build("--set", "marker=" .. marker, "--set", "in_place=true", "--set", "cycle=0.8")
      local clips = by_name(project:json("clips", "out/game.glb").clips)
      for name, run in pairs(runner.CLIPS) do
        near_on_circle(clips.run_forward.left[field], clips[name].left[field], 0.001)
        assert.same({ "closed", true }, { clips[name].loop, clips[name].in_place })
        assert.near(0.8, clips[name].cycle_s, 1e-6)
        assert.near(run.speed * (run.keys or 22) / 30 / 0.8, clips[name].speed, 0.1)
      end
    end)
  end

  it("tells the ring's gap, and a speed that the clips cannot keep up with", function()
    local project = Project(files)
    local four = "clips=run_forward,run_right,run_back,run_left"
    local findings = project:build("--set", four, "--set", "speed=5").findings
    local ring = json.decode(project:read "out/game.locomotion.json").ring
    assert.near(90, ring.widest_gap_deg, 0.1)
    assert.near(5.9, ring.worst_error_deg, 0.05)
    assert.same({ "run_back" }, clips_with("rate", findings))
    findings = project:build("--set", four, "--set", "speed=8.5", "--set", "rate_cap=2").findings
    assert.equal(4, #clips_with("cadence", findings))
  end)
end)

describe("a clip that gets no place on the ring", function()
  local function left_off(project, ...)
    local found = {}
    for _, finding in ipairs(project:build("--set", "report=false", ...).findings) do
      if finding.code == "spoke" then
        table.insert(found, finding.clip .. " " .. finding.severity)
      end
    end
    return found
  end

  it("is told, and is a warning if it was asked for", function()
    local project = Project { ["a.bvh"] = RUN, ["b.bvh"] = runner.bvh { heading = 5, speed = 3 } }
    assert.same({}, left_off(project, "--set", "reference=a"))
    assert.matches(
      '"b" is not on the blend ring',
      project:run("build", "--set", "reference=a").text
    )
    assert.same({ "b warning" }, left_off(project, "--set", "reference=a", "--set", "warp=a,b"))
  end)

  it("is a warning if the ring is full", function()
    local PLAN = [[return function()
      local spokes = {}
      for index = 1, 33 do
        spokes[index] = { clip = "c" .. index, heading_deg = index * 10.5, speed = 1 }
      end
      require("pipelines.gait.ring").make("ring", spokes, { cycle_s = 1, rate_cap = 2 })
    end]]
    local findings = Project({ ["pipeline.lua"] = PLAN }):build().findings
    assert.same({ 1, "c33", "warning" }, { #findings, findings[1].clip, findings[1].severity })
  end)
end)

describe("measuring", function()
  it("finds the cycle with a closing key, without one, and among several", function()
    for frames, loop in pairs { [23] = "closed", [22] = "open", [67] = "closed", [80] = "no" } do
      local clip = measure(runner.bvh { heading = 0, speed = 4, late = 0.3, frames = frames })
      assert.equal(loop, clip.loop)
      assert.near(22 / 30, clip.cycle_s, 0.002)
      assert.near(4, clip.speed, 0.04)
      near_on_circle(0.3, clip.left.mid_stance, 0.02)
      near_on_circle(0.8, clip.right.mid_stance, 0.02)
    end
  end)

  it("finds the cycle of a take that is only a little longer, wherever it begins", function()
    local files = {}
    for tenth = 0, 9 do
      files[tenth .. ".bvh"] = runner.bvh { heading = 0, speed = 4, late = tenth / 10, frames = 28 }
    end
    for _, clip in ipairs(Project(files):json("clips", ".").clips) do
      assert.near(22 / 30, clip.cycle_s, 0.005)
      near_on_circle(clip.clip / 10, clip.left.mid_stance, 0.02)
    end
  end)

  it("takes the whole leg, past twist bones", function()
    local TWIST = "JOINT %1Roll\n{\nOFFSET 0 -0.24 0\nJOINT %1\n{\nOFFSET 0 -0.24 0"
    local twisted = RUN:gsub("JOINT (%a+tLeg)\n{\nOFFSET 0 %-0.48 0", TWIST)
      :gsub("0 %-0.06 0.16\n}\n", "%0}\n")
    local plain, clip = measure(RUN), measure(twisted)
    assert.near(plain.leg_length, clip.leg_length, 1e-6)
    assert.near(plain.left.plant, clip.left.plant, 1e-6)
  end)

  it("reads speed and heading from the feet of a clip in place", function()
    local clip = measure(runner.bvh { heading = -120, speed = 3, in_place = true })
    assert.is_true(clip.in_place)
    assert.near(3, clip.speed, 0.06)
    assert.near(-120, clip.heading_deg, 1)
  end)

  it("leaves out a T-pose first frame", function()
    for _, held in ipairs { 1, 3 } do
      local rows = (("0 "):rep(21) .. "\n"):rep(held)
      local clip = measure((RUN:gsub("23\n(Frame Time: %S+\n)", 23 + held .. "\n%1" .. rows)))
      assert.same({ true, "closed" }, { clip.stray_first_frame, clip.loop })
      assert.near(22 / 30, clip.cycle_s, 1e-4)
    end
  end)

  it("gives the same for a file saved on Windows, with other names or with none", function()
    local count = 0
    local unnamed = RUN:gsub("JOINT %a+", function()
      count = count + 1
      return "JOINT j" .. count
    end)
    local biped = RUN:gsub("JOINT Left", "JOINT Bip01 L "):gsub("JOINT Right", "JOINT Bip01 R ")
    local plain = measure(RUN)
    for _, text in ipairs { "\239\187\191" .. RUN:gsub("\n", "\r\n"), biped, unnamed } do
      local clip = measure(text)
      assert.same({ plain.left, plain.heading_deg }, { clip.left, clip.heading_deg })
    end
  end)

  it("takes the feet that it is told", function()
    local swapped = measure(RUN, "--set", "feet=RightFoot,LeftFoot")
    near_on_circle(0.5, swapped.left.mid_stance, 0.02)
  end)

  it("takes the bones that it is told, and refuses one that no file has", function()
    local project = Project { ["a.bvh"] = RUN:gsub("RightFoot", "Peg"):gsub("LeftFoot", "Stump") }
    local told = { "--set", "bones.left_foot=Peg", "--set", "bones.right_foot=Stump" }
    assert.same({ "Peg", "Stump" }, project:json("clips", "a.bvh", unpack(told)).clips[1].feet)
    assert.matches("Stump", project:run("clips", "a.bvh", "--set", "bones.left_foot=Stmup").text)
  end)

  it("gives the same in another unit, with z up, and facing x", function()
    local document, binary = gltf.split(run_as_glb())
    local top = document.nodes[#document.nodes]
    top.rotation, top.scale = { 0.5, 0.5, 0.5, 0.5 }, { 100, 100, 100 }
    document.buffers[1].uri = "a.bin"
    local project = Project { ["a.gltf"] = json.encode(document), ["a.bin"] = binary }
    local clip = project:json("clips", "a.gltf").clips[1]
    assert.near(400, clip.speed, 0.1)
    assert.near(0, clip.heading_deg, 0.1)
    assert.near(measure(RUN).left.plant, clip.left.plant, 0.001)
  end)

  it("faces ahead under a negative scale", function()
    local document, binary = gltf.split(run_as_glb())
    document.nodes[#document.nodes].scale, document.buffers[1].uri = { -1, 1, 1 }, "a.bin"
    local project = Project { ["a.gltf"] = json.encode(document), ["a.bin"] = binary }
    assert.near(0, project:json("clips", "a.gltf").clips[1].heading_deg, 0.1)
  end)

  it("invents no number for a clip with no gait", function()
    local head, row = RUN:match "^(.*Frame Time: %S+\n)([^\n]*\n)"
    local clip = measure(head .. row:rep(23))
    assert.same({ 0, nil, nil, {} }, { clip.confidence, clip.speed, clip.heading_deg, clip.left })
  end)
end)

describe("baking", function()
  it("finds opposite feet half a cycle apart, and mends them", function()
    local other = runner.bvh { heading = 0, speed = 4, late = 0.5 }
    local project = Project { ["a.bvh"] = RUN, ["b.bvh"] = other }
    near_on_circle(0.5, project:json("clips", ".", "--set", "reference=a").clips[2].offset, 0.001)
    project:build()
    local told = json.decode(project:read "out/game.locomotion.json").clips[2]
    assert.near(0, told.offset_after, 0.001)
    assert.near(0, told.check_after, 0.005)
    for _, difference in ipairs(told.differences) do
      assert.near(0, difference.distance, 1e-4)
    end
    assert.equal(13, #told.swings)
  end)

  it("cuts a closed cycle from a take, and keeps its travel", function()
    local project = Project { ["take.bvh"] = runner.bvh { heading = 0, speed = 3, frames = 100 } }
    project:build()
    local clip = project:json("clips", "out/game.glb").clips[1]
    assert.same({ "take", "closed", false }, { clip.clip, clip.loop, clip.in_place })
    assert.near(3, clip.speed, 0.03)
  end)

  it("stands up and scales a clip from a file with another up axis and unit", function()
    local glb = run_as_glb()
    local document, binary = gltf.split(glb)
    local top = document.nodes[#document.nodes]
    top.rotation, top.scale = { 0.5, 0.5, 0.5, 0.5 }, { 100, 100, 100 }
    document.buffers[1].uri = "b.bin"
    local project =
      Project { ["a.glb"] = glb, ["b.gltf"] = json.encode(document), ["b.bin"] = binary }
    assert.same({}, project:build().findings)
    local clip = project:json("clips", "out/game.glb").clips[2]
    assert.near(4, clip.speed, 0.001)
    assert.near(0, clip.heading_deg, 0.1)
  end)

  it("merges clips onto a glTF character by bone name, and keeps its meshes", function()
    local files = gltf.dressed(run_as_glb(), "\137PNG")
    files["left.bvh"] =
      runner.bvh({ heading = -90, speed = 3, late = 0.2 }):gsub("JOINT ", "%0rig:")
    local project = Project(files)
    project:build()
    local document = gltf.split(project:read "out/game.glb")
    assert.same({ "cloth", 1 }, { document.materials[1].name, #document.meshes })
    assert.same({ nil, "image/png" }, { document.images[1].uri, document.images[1].mimeType })
    local clips = project:json(
      "clips",
      "out/game.glb",
      "--set",
      "reference=run",
      "--set",
      "marker=stance"
    ).clips
    assert.same({ "run", "run_ring", "left" }, { clips[1].clip, clips[2].clip, clips[3].clip })
    assert.near(0, clips[3].offset, 0.001)
    assert.near(-90, clips[3].heading_deg, 0.1)
  end)
end)

describe("bad input", function()
  it("names a cut file", function()
    local glb = run_as_glb()
    assert.matches("cut short", refusal({ ["a.glb"] = glb:sub(1, -100) }, "a.glb"))
    assert.matches("cut short", refusal({ ["a.bvh"] = RUN:sub(1, -100) }, "a.bvh"))
    assert.matches("cut short", refusal({ ["a.fbx"] = "Kaydara FBX Binary  \0\26\0" }, "a.fbx"))
  end)

  it("names a file whose content never arrived", function()
    for _, name in ipairs { "a.glb", "a.gltf", "a.bvh", "a.fbx" } do
      local pointer = "version https://git-lfs.github.com/spec/v1\n"
      assert.matches("git lfs pull", refusal({ [name] = pointer }, name))
      assert.matches("it is empty", refusal({ [name] = "" }, name))
    end
  end)

  it("refuses an accessor out of range, and a buffer outside the project", function()
    local document, binary = gltf.split(run_as_glb())
    for _, uri in ipairs { "../a.bin", "/a.bin", "b/%2E%2E/../a.bin", "file:///a.bin" } do
      document.buffers[1].uri = uri
      assert.matches(
        "leaves the project",
        refusal({ ["a.gltf"] = json.encode(document) }, "a.gltf")
      )
    end
    document.buffers[1].uri, document.accessors[1].count = "a.bin", 9999
    local files = { ["a.gltf"] = json.encode(document), ["a.bin"] = binary }
    assert.matches("out of range", refusal(files, "a.gltf"))
  end)

  it("says when a skeleton has no feet", function()
    local text = "HIERARCHY ROOT a\n{ OFFSET 0 0 0 CHANNELS 1 Xrotation }\n"
      .. "MOTION Frames: 1 Frame Time: 1 0"
    assert.matches("feet=LEFT,RIGHT", refusal({ ["a.bvh"] = text }, "a.bvh"))
  end)
end)
