local Project = require "tests.support.project"
local doll = require "tests.support.doll"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local function frame(apart)
  return doll { canvas = { 60, 110 }, at = { 30, 105 }, apart = apart }
end

local function project_with(options, prelude)
  local PIPELINE = 'local rm = require "rigmill"\n%s\nreturn require "pipelines.sprites" { %s }'
  return Project {
    ["pipeline.lua"] = PIPELINE:format(prelude or "", options or ""),
    ["Idle_0.png"] = frame(3),
    ["attack_0.png"] = frame(4),
    ["walk_0.png"] = frame(5),
    ["walk_1.png"] = frame(6),
    ["walk_2.png"] = frame(7),
  }
end

-- The rig as a `finish` step is given it, with its clips by name.
local function rig_of(options, ...)
  local project = project_with(
    "finish = spy, " .. options,
    [[local spy = rm.step("spy", function(rig)
        rm.finding { severity = "note", code = "spy", message = rm.json.encode {
          clips = rig.clips, ground = rig.ground, shadow_width = rig.shadow_width, height = rig.height } }
        return rig
      end)]]
  )
  for _, finding in ipairs(project:build(...).findings) do
    if finding.code == "spy" then
      local rig = require("dkjson").decode(finding.message)
      for _, clip in ipairs(rig.clips) do
        rig[clip.name] = clip
      end
      return rig
    end
  end
end

local function drawn(project, pack, clip, number)
  local place = { "--clip=" .. clip, "--frame=" .. number, "--size=300x360", "--origin=150,320" }
  local result = project:run("render", pack, "-o", project.cache .. ".png", unpack(place))
  assert(result.status == 0, result.text)
  return png.decode(shell.read(project.cache .. ".png"))
end

-- How often each of this pipeline's steps ran in a build.
local function runs(project, ...)
  local result, counts = project:run("build", "--explain", ...), {}
  assert(result.status == 0, result.text)
  for step in result.text:gmatch "sprites%.(%a+)" do
    counts[step] = (counts[step] or 0) + 1
  end
  return counts
end

describe("the sprites pipeline", function()
  it("needs no configuration, and draws each frame as it was, feet on the origin", function()
    local project = project_with()
    project:remove "pipeline.lua"
    project:build()
    local wanted = png.decode(doll { canvas = { 300, 360 }, at = { 150, 320 }, apart = 6 })
    assert.equal(0, wanted:difference(drawn(project, "out/game.rigpack", "walk", 1)))
  end)

  it("enlarges pixel art without blurring it", function()
    local project = project_with "scale = 3"
    project:build()
    local wanted =
      png.decode(doll { canvas = { 300, 360 }, at = { 150, 320 }, apart = 6, size = 3 })
    assert.equal(0, wanted:difference(drawn(project, "out/game.rigpack", "walk", 1)))
  end)

  it("loops by name, by a list or by override", function()
    local function loops(rig)
      return { rig.Idle.loop, rig.walk.loop, rig.attack.loop }
    end
    assert.same({ true, true, false }, loops(rig_of ""))
    assert.same({ false, false, true }, loops(rig_of("", "--set", "loop=attack")))
    assert.same({ false, false, false }, loops(rig_of("", "--set", "loop=")))
    assert.same(
      { true, false, true },
      loops(rig_of "loop = true, clips = { walk = { loop = false } }")
    )
  end)

  it("times frames by fps and holds, and fires events as their frames begin", function()
    local options =
      "fps = 8, clips = { walk = { fps = 4, events = { step = { 2, 0 }, dust = 2 } } }"
    local rig = rig_of(options, "--set", "clips.walk.holds.1=3")
    assert.same({ 0.125, 8 }, { rig.Idle.duration, rig.Idle.fps })
    assert.same({ 1.25, 3, 4 }, { rig.walk.duration, rig.walk.frames, rig.walk.fps })
    assert.equal(1, rig.walk.tracks[1].keys[3].time)
    local events =
      { { name = "step", time = 0 }, { name = "dust", time = 1 }, { name = "step", time = 1 } }
    assert.same(events, rig.walk.events)
  end)

  it("puts a box on the frames that give it, from the canvas's pixels to the pack's", function()
    local project = project_with "scale = 2, anchor = { 25, 55 }"
    project:build("--set", "clips.Idle.boxes.hit.0=30,5,10,20")
    local function marks(clip)
      return project:json("pose", "out/game.rigpack", "--clip", clip).marks
    end
    assert.same({ 10, -100, 30, -100, 30, -60, 10, -60 }, marks("Idle")[1].corners)
    assert.same({}, marks "walk")
  end)

  it("records the ground, the height and a shadow's width", function()
    local rig = rig_of "scale = 2"
    assert.same({ { 0, 0 }, 200, 60 }, { rig.ground, rig.height, rig.shadow_width })
    rig = rig_of "scale = 2, anchor = { 25, 55 }, shadow_width = 7"
    assert.same({ { 10, 100 }, 7 }, { rig.ground, rig.shadow_width })
  end)

  it("takes a clip's scale and anchor from its override", function()
    local project =
      project_with "clips = { walk = { scale = 2, anchor_y = 95 }, attack = { offset_y = 0 } }"
    project:build()
    assert.same({ 124, 140, 178, 340 }, drawn(project, "out/game.rigpack", "walk", 0):box(255))
    assert.equal(320 - 55 + 5, drawn(project, "out/game.rigpack", "attack", 0):box(255)[2])
  end)

  it("takes durations and pivots from the art", function()
    local FRAME = '"walk_%d": { "frame": { "x": %d, "y": 0, "w": 10, "h": 20 }, "duration": %d, '
      .. '"pivot": { "x": %g, "y": 0.5 } }'
    local frames = FRAME:format(0, 0, 100, 0.2) .. "," .. FRAME:format(1, 10, 400, 0.7)
    local project = Project {
      ["hero.png"] = png.picture(20, 20):fill(0, 0, 20, 20, 9, 9, 9, 255):encode(),
      ["hero.json"] = ('{ "frames": { %s }, "meta": { "image": "hero.png" } }'):format(frames),
    }
    project:build()
    local clip = project:json("inspect", "out/game.rigpack").clips[1]
    assert.equal(0.5, clip.duration)
    assert.same({ 148, 310, 158, 330 }, drawn(project, "out/game.rigpack", clip.name, 0):box(255))
    assert.same({ 143, 310, 153, 330 }, drawn(project, "out/game.rigpack", clip.name, 1):box(255))
  end)

  it("turns boxes in the art into marks, scaled and about the origin", function()
    local project = Project {
      ["art/hero.png"] = frame(3),
      ["art/hero.json"] = [[{ "frames": { "a": { "frame": { "x": 0, "y": 0, "w": 60, "h": 110 }, "duration": 100 } },
        "meta": { "app": "https://www.aseprite.org/", "image": "hero.png", "slices": [
          { "name": "hurt", "keys": [ { "frame": 0, "bounds": { "x": 20, "y": 5, "w": 25, "h": 30 } } ] } ] } }]],
      ["pipeline.lua"] = [[local rm = require "rigmill"
        local spy = rm.step("spy", function(rig)
          local mark = rig.marks[1]
          rm.fail(table.concat({ mark.name, mark.x, mark.y, mark.width, mark.height }, " "))
        end)
        return require "pipelines.sprites" { source = "art", scale = 2, finish = spy }]],
    }
    assert.matches("hurt -20 -200 50 60", project:fail().message, 1, true)
  end)

  it("runs users' steps before the scan and after scaling", function()
    local project = project_with(
      "scale = 2, before_scan = { stilts }, after_scale = frame",
      [[local stilts = rm.step("stilts", function(image, about)
          if about.clip == "Idle" then
            image:paste(rm.image.new(20, 4, { 30, 90, 40 }), 20, 105)
          end
          return image
        end)
        local frame = rm.step("frame", function(image)
          local framed = rm.image.new(image.width + 6, image.height + 6, { 0, 0, 0, 9 })
          framed:paste(image, 3, 3)
          return framed
        end)]]
    )
    project:build()
    local picture = drawn(project, "out/game.rigpack", "walk", 0)
    assert.equal(320 - 8, picture:box(255)[4])
    assert.same({ 150 - 63, 320 - 221, 150 + 63, 320 + 5 }, picture:box(1))
  end)

  it("checks the frames just as it would check the finished pack", function()
    local KEEP = 'local keep = rm.step("keep", function(rig) return rig end)'
    local function report_of(options)
      local project = project_with("name = 'doll', scale = 2.5, " .. options, KEEP)
      project:write("walk_3.png", png.picture(60, 110):encode())
      assert.equal("empty", project:build().findings[1].code)
      return project:outputs()
    end
    for _, atlas in ipairs { "atlas = {}", "atlas = { trim = false, size = 300 }" } do
      assert.same(report_of("finish = keep, " .. atlas), report_of(atlas))
    end
  end)

  it("decodes a frame once, and again only when it or what it is cut by changes", function()
    local project = project_with()
    assert.same({ scan = 5, stand = 1, stride = 1 }, runs(project))
    local same_cuts = { "--set=fps=5", "--set=align=none", "--set=atlas.padding=4" }
    assert.same({ stride = 1 }, runs(project, unpack(same_cuts)))
    assert.same({ scan = 3, stride = 1 }, runs(project, "--set=clips.walk.scale=2"))
    project:write("walk_1.png", frame(9))
    assert.same({ scan = 1, stride = 1 }, runs(project))
  end)

  for options, words in pairs {
    ['reference = "idel"'] = { '"idel"', '"Idle"' },
    ["clips = { wakl = { fps = 3 } }"] = { '"wakl"', '"walk"' },
    ['loop = { "run" }'] = { '"loop"', '"run"' },
    ["clips = { walk = { holds = { [3] = 2 } } }"] = { "frame 3", "0 to 2" },
    ["clips = { walk = { events = { step = 7 } } }"] = { "frame 7", "0 to 2" },
    ["clips = { walk = { boxes = { hit = { [3] = { 0, 0, 1, 1 } } } } }"] = {
      "boxes.hit",
      "0 to 2",
    },
    ["clips = { walk = { boxes = { hit = { { 0, 0, 1 } } } } }"] = { "four numbers" },
    ["anchor = 3"] = { '"anchor"', "two numbers" },
    ["scale = 0"] = { '"scale"' },
    ['lock = "gone.lock"'] = { "" },
    ['finish = rm.step("lossy", function() end)'] = { '"lossy"', "return the rig" },
  } do
    it("refuses " .. options, function()
      local message = project_with(options):fail().message
      for _, word in ipairs(words) do
        assert.truthy(message:find(word, 1, true), message)
      end
    end)
  end

  it("names a damaged frame, and keeps the last good pack", function()
    local project = project_with()
    project:build()
    local good = project:read "out/game.rigpack"
    for _, bytes in ipairs { frame(6):sub(1, 90), "version https://git-lfs.github.com/spec/v1\n" } do
      project:write("walk_1.png", bytes)
      assert.equal("walk_1.png", project:fail().file)
      assert.equal(good, project:read "out/game.rigpack")
    end
  end)
end)

describe("samples/walker", function()
  -- By the scan's own rule, on the picture as a game would draw it.
  local function lines_of(picture)
    local box, head, feet = picture:box(1), nil, nil
    for y = box[2], box[4] - 1 do
      local count = 0
      for x = box[1], box[3] - 1 do
        count = count + (select(4, picture:get(x, y)) >= 128 and 1 or 0)
      end
      if count * 20 >= box[3] - box[1] then
        head, feet = head or y, y + 1
      end
    end
    return head, feet
  end

  it("has every clip's feet within 1 px of the origin, and one height within 1.5 px", function()
    local project, lowest, highest = Project(), math.huge, 0
    project:build(
      shell.root .. "/samples/walker",
      "--out",
      project:path "out",
      "--set=report=false"
    )
    local FRAMES = {
      idle_left = 6,
      idle_right = 6,
      walk_back = 8,
      walk_front = 8,
      walk_left = 8,
      walk_right = 8,
    }
    for clip, count in pairs(FRAMES) do
      local height = 0
      for number = 0, count - 1 do
        local head, feet = lines_of(drawn(project, "out/walker.rigpack", clip, number))
        assert.near(320, feet, 1, clip)
        height = height + (feet - head) / count
      end
      lowest, highest = math.min(lowest, height), math.max(highest, height)
    end
    assert.near(280, lowest, 1.5)
    assert.near(lowest, highest, 1.5)
  end)
end)

describe("samples/custom-step", function()
  it("builds its plugin, and dyes and outlines the slime", function()
    local project = Project()
    shell.must { "cp", "-r", shell.root .. "/samples/custom-step/.", project.folder }
    shell.must(
      { "make", "-B", "RIGMILL_INCLUDE=" .. shell.root .. "/host/include" },
      project.folder
    )
    project:build "--set=report=false"
    local picture = drawn(project, "out/slime.rigpack", "idle", 0)
    assert.same({ 29, 27, 58, 255 }, { picture:get(150, 321) })
    local _, green, blue = picture:get(150, 305)
    assert.is_true(blue > green)
  end)
end)
