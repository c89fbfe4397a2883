local Project = require "tests.support.project"
local json = require "dkjson"
local lfs = require "lfs"
local shell = require "tests.support.shell"

local ROOT = shell.corpus .. "/motion/"

local function apart(one, other, period)
  return math.abs((one - other + period / 2) % period - period / 2)
end

local measured = {}

local function clip_of(set, wanted)
  local path = ROOT .. set .. "/" .. wanted.file
  measured[path] = measured[path] or Project():json("clips", path).clips
  for _, clip in ipairs(measured[path]) do
    if clip.clip == tostring(wanted.clip) then
      return clip
    end
  end
  error(("%s has no clip %s"):format(path, wanted.clip))
end

-- The fields of a clip that are outside their tolerances, in words.
local function misses(clip, wanted)
  local found, tolerance = {}, wanted.tolerance or { duration_s = 0.001 }
  local function hold(field, got, value, limit, period)
    local off = got and value and (period and apart(got, value, period) or math.abs(got - value))
    if value and not (off and off <= limit) then
      found[#found + 1] = ("%s %s, not %s +- %.3g"):format(field, got, value, limit or 0)
    end
  end
  if clip.loop ~= wanted.loop or clip.in_place ~= wanted.in_place then
    found[1] = ("loop %s, in place %s"):format(clip.loop, clip.in_place)
  end
  hold("duration", clip.duration_s, wanted.duration_s, tolerance.duration_s)
  hold("key rate", clip.key_rate_hz, wanted.key_rate_hz, 0.1)
  hold("cycle", clip.cycle_s, wanted.cycle_s, tolerance.cycle_s or 0.001)
  hold("speed", clip.speed, wanted.speed, wanted.speed and wanted.speed * tolerance.speed_fraction)
  hold("heading", clip.heading_deg, wanted.heading_deg, tolerance.heading_deg, 360)
  hold("along", clip.swing_along, wanted.swing_along, tolerance.swing_length)
  hold("across", clip.swing_across, wanted.swing_across, tolerance.swing_length)
  for _, side in ipairs { "left", "right" } do
    for _, field in ipairs(wanted[side] and { "plant", "mid_stance" } or {}) do
      hold(side .. " " .. field, clip[side][field], wanted[side][field], tolerance[field], 1)
    end
    for _, time in ipairs(wanted[side .. "_plants_s"] or {}) do
      local plant = clip[side].plant and clip[side].plant * clip.cycle_s
      hold(side .. " plant", plant, time, tolerance.plant_s, clip.cycle_s)
    end
  end
  return found
end

local function each_set(visit)
  for set in lfs.dir(ROOT) do
    local text = shell.read(ROOT .. set .. "/expected.json")
    if text then
      visit(set, json.decode(text))
    end
  end
end

describe("the motion corpus", function()
  it("has nine in ten clips within every tolerance", function()
    local total, missed = 0, {}
    each_set(function(set, expected)
      for _, wanted in ipairs(expected.clips) do
        local found = misses(clip_of(set, wanted), wanted)
        total = total + 1
        missed[#missed + 1] = found[1] and wanted.clip .. ": " .. table.concat(found, "; ")
      end
    end)
    print(("\n%d of %d clips\n%s"):format(total - #missed, total, table.concat(missed, "\n")))
    assert.is_true(total > 0 and #missed <= total / 10)
  end)

  it("has every offset within its tolerance", function()
    each_set(function(set, expected)
      for _, wanted in ipairs(expected.offsets or {}) do
        local offset = clip_of(set, wanted).left.by_harmonic
          - clip_of(set, wanted.reference).left.by_harmonic
        assert(apart(offset, wanted.by_correlation, 1) <= wanted.tolerance, wanted.clip)
      end
    end)
  end)

  it("finds a gait in the knight's eight walks and runs, and in none of the rest", function()
    for _, clip in ipairs(Project():json("clips", ROOT .. "kaykit-knight/Knight.glb").clips) do
      local is_gait = clip.clip:find "^Walking" or clip.clip:find "^Running"
      assert.equal(is_gait ~= nil, clip.speed ~= nil, clip.clip)
    end
  end)

  it("takes a sword lunge for no gait, and a slow push for one", function()
    local function speed(clip)
      return clip_of("quaternius-ual", { file = "anim-library.glb", clip = clip }).speed
    end
    assert.is_nil(speed "Rig|Sword_Attack_RM")
    assert.is_number(speed "Rig|Push_Loop")
  end)

  it("follows STEP, LINEAR and CUBICSPLINE tracks", function()
    local files = shell.tree(ROOT .. "khronos-samples")
    files["pipeline.lua"] = [[
      local rm = require "rigmill"
      return function()
        local motion, got = rm.gltf.read(rm.file "interpolation_test.gltf"):get(), {}
        local find = require "pipelines.base.find_named"
        for index, case in ipairs(rm.json.decode(rm.file "expected.json").interpolation) do
          local bone = find(motion.bones, case.node, "node")
          local poses = rm.phase.joints(motion.bones, find(motion.clips, case.clip).tracks, case.times_s)
          for number, other in ipairs(motion.bones) do
            got[index] = other == bone and { poses = poses, bone = number } or got[index]
          end
        end
        rm.write("got.json", got)
      end]]
    local project = Project(files)
    project:build()
    local got = json.decode(project:read "out/got.json")
    for index, case in ipairs(json.decode(files["expected.json"]).interpolation) do
      for pose, position in ipairs(case.world_positions) do
        for axis, wanted in ipairs(position) do
          assert.near(wanted, got[index].poses[pose][got[index].bone][axis], case.tolerance)
        end
      end
    end
  end)

  it("bakes a walk, a jog and a run into step with both feet", function()
    local project = Project { ["a.fbx"] = shell.read(ROOT .. "pab-fbx/locomotions.fbx") }
    project:build()
    local spread = json.decode(project:read "out/game.locomotion.json").stance_spread
    assert.is_true(spread.before.right > 0.07)
    assert.is_true(math.max(spread.after.left, spread.after.right) <= 0.02)
  end)

  it("finds the witch's Run_Left half a cycle out, and bakes it into phase", function()
    local project = Project { ["Witch.gltf"] = shell.read(ROOT .. "quaternius-witch/Witch.gltf") }
    local function offset_in(file, suffix)
      local reference = "reference=Run" .. suffix
      local clips = project:json("clips", file, "--set", reference, "--set", "marker=stance").clips
      for _, clip in ipairs(clips) do
        if clip.clip == "Run_Left" .. suffix then
          return clip.offset
        end
      end
    end
    assert.is_true(apart(offset_in("Witch.gltf", ""), 0.5, 1) < 0.01)
    project:build()
    assert.equal(offset_in("Witch.gltf", ""), offset_in("out/game.glb", ""))
    assert.near(0, offset_in("out/game.glb", "_ring"), 0.001)
  end)
end)
