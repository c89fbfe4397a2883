local Project = require "tests.support.project"
local json = require "dkjson"
local runner = require "samples.strafe.runner"
local shell = require "tests.support.shell"
local with_code = require "tests.support.with_code"

local function apart(one, other)
  return math.abs((one - other + 0.5) % 1 - 0.5)
end

-- The sample's animator, with a right foot that stands `step` of a cycle after the left.
local function limping(step, run)
  local text, count =
    shell.read("samples/strafe/runner.lua"):gsub("phase %+ half / 2", "phase - half * " .. step)
  assert.equal(1, count)
  return load(text)().bvh(run)
end

local function told_by(project, ...)
  local findings = project:build("--set", "report=false", ...).findings
  return json.decode(project:read "out/game.locomotion.json"), findings
end

-- Each clip's ankles at 200 moments of its cycle, from the written file.
local ANKLES = [[
local rm = require "rigmill"
return function()
  local motion, paths = rm.gltf.read(rm.file "a.glb"):get(), {}
  local body = require("pipelines.gait.legs").find(motion.bones)
  local times = {}
  for index = 1, 200 do
    times[index] = (index - 1) / 200 * 22 / 30
  end
  for _, clip in ipairs(motion.clips) do
    paths[clip.name] = { {}, {} }
    for index, joints in ipairs(rm.phase.joints(motion.bones, clip.tracks, times):get()) do
      paths[clip.name][1][index] = joints[body.left.ankle]
      paths[clip.name][2][index] = joints[body.right.ankle]
    end
  end
  rm.write("paths.json", paths)
end]]

local GROUND = 0.085 -- the animator's planted ankle is at 0.08

---@return number middle of the time on the ground
---@return number slide along z in that time, under a body that a game moves at `speed`
local function footprint(path, speed)
  local x, y, least, most = 0, 0, math.huge, -math.huge
  for index, point in ipairs(path) do
    local phase = (index - 1) / #path
    if point[2] < GROUND then
      x, y = x + math.cos(2 * math.pi * phase), y + math.sin(2 * math.pi * phase)
      local place = point[3] + speed * phase * 22 / 30
      least, most = math.min(least, place), math.max(most, place)
    end
  end
  return math.atan2(y, x) / (2 * math.pi), most - least
end

describe("two runs that limp on opposite feet", function()
  for _, in_place in ipairs { false, true } do
    it(
      "get both feet in step, and planted, " .. (in_place and "in place" or "travelling"),
      function()
        local project = Project {
          ["a.bvh"] = limping(0.46, { heading = 0, speed = 5, late = 0.25, in_place = in_place }),
          ["b.bvh"] = limping(0.54, { heading = 0, speed = 5, late = 0.6, in_place = in_place }),
        }
        local told, findings = told_by(project, "--set", "in_place=true")
        assert.same({}, findings)
        assert.near(0.35, told.stance_spread.before.left, 0.01)
        assert.near(0.43, told.stance_spread.before.right, 0.01)
        assert.is_true(told.stance_spread.after.right < 0.01)

        local reader =
          Project { ["a.glb"] = project:read "out/game.glb", ["pipeline.lua"] = ANKLES }
        reader:build()
        local paths = json.decode(reader:read "out/paths.json")
        for side = 1, 2 do
          local one, one_slide = footprint(paths.a[side], 5)
          local other, other_slide = footprint(paths.b[side], 5)
          assert.near(0, apart(one, other), 0.015)
          assert.near(0, math.max(one_slide, other_slide), 0.01)
        end
      end
    )
  end

  it("are only shifted under another marker, and the figure says so", function()
    local project = Project {
      ["a.bvh"] = limping(0.46, { heading = 0, speed = 5 }),
      ["b.bvh"] = limping(0.54, { heading = 0, speed = 5, late = 0.3 }),
    }
    assert.near(0.08, told_by(project, "--set", "marker=harmonic").stance_spread.after.right, 0.01)
  end)
end)

-- Runs some Lua in a plan, with a maker of gaits whose feet stand for `stance` of a cycle.
local function outcome(code)
  local project = Project {
    ["pipeline.lua"] = [[
local step = require "pipelines.gait.step"
local function gait(right, stance)
  local function foot(middle)
    return { mid_stance = middle, by_contact = middle, plant = middle - stance / 2, stance = stance,
      height = { 0, 1, 0 } }
  end
  return { left = foot(0.25), right = foot(0.25 + right), speed = 1, cycle_s = 1, heading_deg = 0 }
end
local function outcome() ]]
      .. code
      .. [[ end
return function() require("rigmill").write("a.json", { outcome() }) end]],
  }
  local findings = project:build().findings
  return json.decode(project:read "out/a.json")[1], findings
end

describe("the step of a set", function()
  it("is one that a lone gait can reach, however many others agree", function()
    local shared = outcome [[
      local set = { gait(0.545, 0.4) }
      for index = 2, 12 do set[index] = gait(0.5, 0.4) end
      return step.shared(set)]]
    assert.near(0.52, shared, 0.005)
  end)

  it("is reached by one handover, if warping the other undoes that", function()
    local reached = outcome [[
      local _, warped = step.find_warp(gait(0.48, 0.4), 0.5, function(warp)
        local first, second = math.log(warp.parts[1].factor), math.log(warp.parts[2].factor)
        return gait(0.48 - 0.04 * first - 0.04 * second, 0.4)
      end)
      return warped.right.mid_stance - warped.left.mid_stance]]
    assert.near(0.5, reached, 0.003)
  end)

  it("gives a warning if two clips are apart, though each is near the reference", function()
    local spread, findings = outcome [[
      local rows, baked, after = { { name = "a" }, { name = "b" }, { name = "c" } }, {}, {}
      for index, offset in ipairs { 0, 0.015, -0.015 } do
        after[index] = gait(0.5, 0.4)
        after[index].right.by_contact = 0.75 + offset
        baked[index] = { before = after[index], shift = 0 }
      end
      return require("pipelines.locomotion.phases").judge(rows, baked, after, "stance").after]]
    assert.near(0.03, spread.right, 1e-6)
    assert.same({ 1, "phase" }, { #findings, findings[1].code })
    assert.matches(
      '"b" bears on its right foot 0.030 of a cycle later than "c"',
      findings[1].message
    )
  end)
end)

describe("a ring", function()
  it("is led by a plain run, and not by its variant", function()
    local run = runner.bvh { heading = 0, speed = 4 }
    local told = told_by(Project { ["drunk_run.bvh"] = run, ["run.bvh"] = run })
    assert.same({ "run", "run" }, { told.reference, told.ring.spokes[1].clip })
  end)
end)

describe("walks beside runs", function()
  local project = Project {
    ["run.bvh"] = runner.bvh { heading = 0, speed = 4 },
    ["left.bvh"] = runner.bvh { heading = -90, speed = 3.5, late = 0.2, keys = 20 },
    ["amble.bvh"] = runner.bvh { heading = 90, speed = 1.1, late = 0.1, keys = 36 },
    ["walk.bvh"] = runner.bvh { heading = 0, speed = 1.3, late = 0.4, keys = 32 },
  }

  local function summary(ring)
    local words = { ring.name, ("%.0f"):format(ring.cycle_s * 30) }
    for _, spoke in ipairs(ring.spokes) do
      table.insert(words, spoke.clip)
    end
    return table.concat(words, " ")
  end

  it("get a ring each, slowest first, at their own lengths and in step", function()
    local told, findings = told_by(project)
    local notes = with_code({ findings = findings }, "ring")
    assert.matches('ring "walk".*ring "run"', notes[1].message .. notes[2].message)
    assert.same({ "walk 32 walk amble", "run 22 left run" }, {
      summary(told.rings[1]),
      summary(told.rings[2]),
    })
    assert.same(told.rings[2], told.ring)
    local clips = project:json("clips", "out/game.glb").clips
    for _, clip in ipairs(clips) do
      local is_walk = clip.clip == "walk" or clip.clip == "amble"
      assert.near((is_walk and 32 or 22) / 30, clip.cycle_s, 1e-4)
      assert.is_true(apart(clip.left.by_harmonic, clips[1].left.by_harmonic) < 0.02)
      assert.is_true(apart(clip.right.by_harmonic, clips[1].right.by_harmonic) < 0.02)
    end
  end)

  it("get one ring if `warp` names one kind, and one length from `cycle`", function()
    local told = told_by(project, "--set", "warp=walk,amble", "--set", "cycle=0.8")
    assert.same({ 1, "game 24 walk amble" }, { #told.rings, summary(told.ring) })
    assert.near(0.8, told.clips[1].cycle_s, 1e-4)
  end)
end)
