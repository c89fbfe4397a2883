-- Public motion on public rigs. Under busted, it prints the figures of docs/motion-on-drawings.md.
local Project = require "tests.support.project"
local acting = require "tests.support.acting"
local json = require "dkjson"
local shell = require "tests.support.shell"

local MOTION = {
  ["stroll.bvh"] = "cmu-bvh-motionbuilder/walk_01.bvh",
  ["amble.bvh"] = "cmu-bvh-daz/walk.bvh",
  ["hurry.fbx"] = "cmu-fbx/09_11_cmu.fbx",
  ["sprint.fbx"] = "pab-fbx/run.fbx",
  ["library.glb"] = "quaternius-ual/anim-library.glb",
  ["knight.glb"] = "kaykit-knight/Knight.glb",
}
local CLIPS = {
  jog = { file = "library.glb", take = "Jog_Fwd_Loop" },
  jab = { file = "library.glb", take = "Punch_Jab" },
  dance = { file = "library.glb", take = "Dance_Loop" },
  hop = { file = "knight.glb", take = "Jump_Full_Short" },
}
local GAITS = { stroll = true, amble = true, hurry = true, sprint = true, jog = true }

-- The hip, the knee and the ankle of each rig's near leg, which faces right.
local SPINE = {
  ["spineboy-ess"] = { "front-thigh", "front-shin", "front-foot" },
  ["spineboy-pro"] = { "front-thigh", "front-shin", "front-foot" },
  ["goblins-ess"] = { "right-upper-leg", "right-lower-leg", "right-foot" },
  ["goblins-pro"] = { "right-upper-leg", "right-lower-leg", "right-foot" },
  ["stretchyman-pro"] = { "front-leg1", "front-leg5", "front-foot1" },
}
local CUT_LEG = { "hip_right", "knee_right", "foot_right" }

local function distance(frame, from, to)
  return math.sqrt((frame[to][5] - frame[from][5]) ^ 2 + (frame[to][6] - frame[from][6]) ^ 2)
end

-- How far a sole moves over the ground, in legs, while its ankle is at its lowest. A foot that rolls
-- moves its ankle, and not its sole.
local function slide_of(clip, leg)
  local frames, landing = clip.frames, nil
  local period, pace = #frames - 1, clip.stride / (#frames - 1)
  for _, event in ipairs(clip.events) do
    landing = event.text == "right" and math.floor(event.time / clip.duration * period + 0.5)
      or landing
  end
  local length = distance(frames[1], leg[1], leg[2]) + distance(frames[1], leg[2], leg[3])
  local flat, rolled, before = {}, 0, nil
  for step = 0, period / 2 do
    local foot = frames[(landing + step) % period + 1][leg[3]]
    local angle = math.atan2(foot[3], foot[1])
    local turn = (angle - (before or angle) + math.pi) % (2 * math.pi) - math.pi
    rolled, before = rolled + turn * foot[6], angle
    table.insert(flat, { x = foot[5] + rolled + pace * step, y = foot[6] })
  end
  local _, lowest = acting.range(flat, function(place)
    return place.y
  end)
  local least, most = acting.range(flat, function(place)
    return place.y > lowest - 0.005 * length and place.x or nil
  end)
  return (most - least) / length
end

local function check(name, project, leg)
  for file, path in pairs(MOTION) do
    project:write(file, shell.read(shell.corpus .. "/motion/" .. path))
  end
  local summary =
    project:build("--set", "report=false", "--set", "motion.clips=" .. json.encode(CLIPS))
  local faults, slide, keys, samples = {}, 0, 0, 0
  for _, finding in ipairs(summary.findings) do
    if finding.severity ~= "note" and (GAITS[finding.clip] or CLIPS[finding.clip]) then
      table.insert(faults, finding.clip .. ":" .. finding.code)
    end
  end
  local clips = acting.clips(project:read "out/game.rigpack")
  for clip in pairs(CLIPS) do
    assert.equal(GAITS[clip] or false, clips[clip].stride > 0, clip)
  end
  for gait in pairs(GAITS) do
    local clip = clips[gait]
    assert.same({ true, 2 }, { clip.loop, #clip.events }, gait)
    slide = math.max(slide, slide_of(clip, leg))
    keys, samples = keys + acting.key_count(clip), samples + #clip.tracks * #clip.frames
    local _, knee = acting.range(clip.frames, function(frame)
      local thigh = acting.heading(frame, leg[1], leg[2])
      return (acting.heading(frame, leg[2], leg[3]) - thigh + 180) % 360 - 180
    end)
    assert(knee < 2, ("%s bends a knee back by %g"):format(gait, knee))
  end
  local LINE = "%s: slides %.1f%% of a leg; %d keys a gait, %.0f%% of the samples; %s"
  print(LINE:format(name, 100 * slide, keys / 5, 100 * keys / samples, table.concat(faults, " ")))
  assert(slide < 0.02, slide)
  return faults
end

describe("public motion", function()
  it("of a beast is refused", function()
    local project = Project(acting.figure())
    project:write("fox.glb", shell.read(shell.corpus .. "/motion/khronos-fox/Fox.glb"))
    assert.matches("stands on four legs", project:fail().message)
  end)

  for name, leg in pairs(SPINE) do
    it("drives " .. name, function()
      local project = Project(shell.tree(shell.corpus .. "/rigs/" .. name))
      assert.same({}, check(name, project, leg))
    end)
  end

  for _, name in ipairs { "char1", "char3", "char5" } do
    it("drives the drawing " .. name, function()
      local project = Project()
      project:json("cut", ("%s/art/drawings/%s/texture.png"):format(shell.corpus, name), "-o", ".")
      assert.same({}, check(name, project, CUT_LEG))
    end)
  end
end)
