local Project = require "tests.support.project"
local json = require "dkjson"
local runner = require "samples.strafe.runner"
local shell = require "tests.support.shell"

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
    local told = told_by(project)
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
