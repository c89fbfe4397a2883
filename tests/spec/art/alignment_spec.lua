local Project = require "tests.support.project"
local doll = require "tests.support.doll"
local png = require "tests.support.png"

local IDLE = doll { canvas = { 40, 104 }, at = { 20, 102 } }
local LARGE_IDLE = doll { canvas = { 120, 320 }, at = { 60, 315 }, size = 3.1 }

local function feet(project, ...)
  return project:json("feet", ".", ...).animations
end

local function assert_anchor(clip, x, y, slack)
  assert.near(x, clip.anchor[1], slack or 0)
  assert.near(y, clip.anchor[2], slack or 0)
end

local function findings_of(summary, code)
  local found = {}
  for _, finding in ipairs(summary.findings) do
    if finding.code == code then
      table.insert(found, finding)
    end
  end
  return found
end

local function wide(pose)
  pose.canvas, pose.at = { 200, 160 }, pose.at or { 70, 130 }
  return doll(pose)
end

describe("the feet scan", function()
  local function scan(picture, ...)
    return feet(Project { ["a_0.png"] = picture:encode() }, "--set", "align=mean", ...).a.frames[1]
  end

  it("stops at the first row with 5% of the box's width above half alpha", function()
    local picture = png.picture(80, 40):fill(10, 2, 60, 36, 0, 0, 0, 127)
    picture:fill(20, 4, 2, 30, 9, 9, 9, 255):fill(30, 8, 1, 20, 9, 9, 9, 128)
    local frame = scan(picture)
    assert.same({ { 10, 2, 70, 38 }, 8, 28 }, { frame.box, frame.head_y, frame.feet_y })
    assert.equal(34, scan(picture, "--set", "feet_share=0.03").feet_y)
    assert.equal(38, scan(picture, "--set", "feet_alpha=0.4").feet_y)
  end)

  it("measures a trimmed piece as it does the whole canvas", function()
    local project = Project {
      ["a.png"] = doll { canvas = { 300, 400 }, at = { 170, 380 }, size = 3.1 },
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        local measure = rm.step("measure", function(file, trim)
          local canvas = rm.image.decode(file)
          local picture = trim and rm.image.trim(canvas) or canvas
          local scan = rm.feet.scan(picture)
          scan.figure = rm.align.reduce(picture, scan.box)
          scan.figure.image = rm.hash(scan.figure.image)
          return scan
        end)
        return function()
          rm.write("whole.json", measure(rm.file "a.png", false))
          rm.write("piece.json", measure(rm.file "a.png", true))
        end]],
    }
    project:build()
    assert.matches('"feet_y": ?380', project:read "out/piece.json")
    assert.equal(project:read "out/whole.json", project:read "out/piece.json")
  end)

  it("leaves blank and faint frames out of the means", function()
    local clip = feet(Project {
      ["hit_0.png"] = IDLE,
      ["hit_1.png"] = png.picture(40, 104):encode(),
      ["hit_2.png"] = png.picture(40, 104):fill(0, 0, 9, 9, 0, 0, 0, 50):encode(),
    }).hit
    assert.same({ 102, 100 }, { clip.feet_y, clip.height })
    assert.is_nil(clip.frames[2].box)
    assert.same({ 0, 0, 9, 9 }, clip.frames[3].box)
    assert.is_nil(clip.frames[3].feet_y)
  end)

  it("follows the formulas under align=mean", function()
    local project = Project { ["idle_0.png"] = IDLE, ["walk_0.png"] = wide { size = 1.25 } }
    local walk = feet(project, "--set", "align=mean", "--set", "scale=0.5").walk
    assert.near(0.5 * 100 / 125, walk.scale, 1e-9)
    assert.near(-(130 - 80) * 0.4, walk.offset_y, 1e-9)

    local kept = feet(project, "--set=align=mean", "--set=scale=0.5", "--set=reference_offset=-20")
    local feet_local_y = -20 + (102 - 52) * 0.5
    assert.near(-20, kept.idle.offset_y, 1e-9)
    assert.near(feet_local_y - (130 - 80) * 0.4, kept.walk.offset_y, 1e-9)
  end)
end)

describe("align=auto", function()
  local function walk_of(...)
    local files = { ["idle_0.png"] = IDLE }
    for index, pose in ipairs { ... } do
      files[("walk_%d.png"):format(index)] = wide(pose)
    end
    return feet(Project(files)).walk
  end

  it("is not moved by a speck or a faint shadow, and gives a clip one anchor", function()
    local speck, shadow = { -8, 9, 3, 3, 30, 90, 40 }, { -30, -3, 60, 14, 0, 0, 0, 70 }
    local walk = walk_of({ over = { speck } }, { under = { shadow } }, { apart = 8 })
    assert_anchor(walk, 70, 130)
    for _, frame in ipairs(walk.frames) do
      assert.same(walk.anchor, frame.anchor)
    end
  end)

  it("sees through an opaque shadow", function()
    local rows = {}
    for y = -7, 6 do
      local half = math.floor(26 * math.sqrt(1 - ((y + 0.5) / 7) ^ 2))
      rows[#rows + 1] = { -half, y + 2, 2 * half, 1, 60, 60, 70 }
    end
    assert_anchor(walk_of({ under = rows }, { under = rows, apart = 8 }), 70, 130)
  end)

  it("keeps the torso still when an arm reaches out, and keeps the arm", function()
    local project = Project {
      ["idle_0.png"] = IDLE,
      ["punch_0.png"] = wide { apart = 6 },
      ["punch_1.png"] = wide { apart = 6, over = { { 11, -66, 100, 7, 240, 200, 160 } } },
    }
    project:build()
    local boxes = {}
    for frame = 0, 1 do
      local drawn = { "--clip=punch", "--frame=" .. frame, "--size=300x120", "--origin=100,110" }
      project:run("render", "out/game.rigpack", "-o", "out/drawn.png", unpack(drawn))
      boxes[frame] = png.decode(project:read "out/drawn.png"):box(255)
    end
    assert.same({ 87, 10, 114, 110 }, boxes[0])
    assert.same({ 87, 10, 211, 110 }, boxes[1])
  end)

  it("does not take a smear below the feet for the ground", function()
    local files = { ["idle_0.png"] = IDLE }
    for frame, depth in ipairs { 0, 25, 25, 12 } do
      local smear = { -20, -10, 45, 10 + depth, 255, 240, 255 }
      files[("attack_%d.png"):format(frame)] =
        wide { apart = 9, drop = 4, under = { depth > 0 and smear or nil } }
    end
    assert_anchor(feet(Project(files)).attack, 70, 130)
  end)

  it("rests a lying clip on the ground, at its own size", function()
    local lying = doll { canvas = { 400, 110 }, at = { 200, 100 }, size = 3.1, lying = true }
    local dead = feet(Project { ["idle_0.png"] = LARGE_IDLE, ["dead_0.png"] = lying }).dead
    assert.equal(1, dead.scale)
    assert.near(100, dead.anchor[2], 1)
  end)

  it("finds the size of a crouch from its head, and leaves one that was only crouching", function()
    local function crouch(size)
      return doll { canvas = { 200, 380 }, at = { 90, 370 }, size = size, drop = 20, apart = 12 }
    end
    local clips = feet(Project {
      ["idle_0.png"] = LARGE_IDLE,
      ["crouch_0.png"] = crouch(3.1),
      ["duck_0.png"] = crouch(3.1 * 1.1),
    })
    assert.equal(1, clips.crouch.scale)
    assert.near(1 / 1.1, clips.duck.scale, 0.012)
    assert_anchor(clips.duck, 90, 370, 2)
  end)

  it("doubts a size that it cannot measure only where other sizes differ", function()
    local lying = doll { canvas = { 400, 110 }, at = { 200, 100 }, size = 3.1, lying = true }
    local project = Project { ["idle_0.png"] = LARGE_IDLE, ["dead_0.png"] = lying }
    local function is_doubted()
      return table.concat(feet(project).dead.evidence, ", "):find "size unknown" ~= nil
    end
    assert.is_false(is_doubted())
    project:write("wave_0.png", doll { canvas = { 140, 380 }, at = { 70, 370 }, size = 3.5 })
    assert.is_true(is_doubted())
  end)

  it("gives a clip that it doubts the place of a surer one on the same canvas", function()
    local blot = png.picture(200, 160):fill(120, 110, 50, 20, 30, 200, 90, 255):encode()
    local clips =
      feet(Project { ["idle_0.png"] = IDLE, ["wave_0.png"] = wide {}, ["melt_0.png"] = blot })
    assert_anchor(clips.melt, 70, 130)
  end)

  it("never scales pixel art", function()
    assert.equal(1, walk_of({ size = 1.1 }).scale)
  end)

  it("places a mirrored clip by its mirrored body", function()
    local cloak = { { -45, -70, 34, 50, 200, 30, 30 } }
    local clips = feet(Project {
      ["idle_0.png"] = doll { canvas = { 70, 104 }, at = { 50, 102 }, under = cloak },
      ["turn_0.png"] = wide { under = cloak, mirrored = true },
    })
    assert.is_true(clips.turn.mirrored)
    assert_anchor(clips.turn, 70, 130)
  end)

  it("keeps the lift of a jump, and the flight of a run", function()
    local files = { ["idle_0.png"] = IDLE }
    for frame, y in ipairs { 150, 125, 110, 110, 125 } do
      files[("jump_%d.png"):format(frame)] = wide { at = { 70, y }, apart = 9, drop = 3 }
    end
    for frame, y in ipairs { 124, 124, 130, 124, 124, 130 } do
      files[("run_%d.png"):format(frame)] = wide { at = { 70, y }, apart = 14, lift = 9 }
    end
    local clips = feet(Project(files))
    assert_anchor(clips.jump, 70, 150)
    assert_anchor(clips.run, 70, 130)
  end)

  it("registers frames that were cropped one by one", function()
    local arm = { { 11, -66, 30, 7, 240, 200, 160 } }
    local walk = feet(Project {
      ["walk_0.png"] = doll { canvas = { 27, 100 }, at = { 13, 100 } },
      ["walk_1.png"] = doll {
        canvas = { 60, 98 },
        at = { 19, 98 },
        apart = 12,
        drop = 2,
        over = arm,
      },
      ["walk_2.png"] = doll { canvas = { 50, 109 }, at = { 30, 104 }, apart = 7 },
    }).walk
    for index, at in ipairs { { 13, 100 }, { 19, 98 }, { 30, 104 } } do
      assert_anchor(walk.frames[index], unpack(at))
    end
  end)

  it("places a clip by a pose that it shares with one already placed", function()
    local fallen = { lying = true, at = { 110, 130 } }
    local clips = feet(Project {
      ["idle_0.png"] = IDLE,
      ["die_0.png"] = wide {},
      ["die_1.png"] = wide(fallen),
      ["lie_0.png"] = doll { canvas = { 120, 40 }, at = { 60, 35 }, lying = true },
    })
    assert_anchor(clips.lie, 60 - 40, 35)
  end)

  -- A robe, with two unlike boots beneath it.
  local function robed(x, feet_drawn)
    local over = { { -11, -36, 22, 27, 40, 120, 200 }, unpack(feet_drawn) }
    return wide { at = { x, 130 }, legless = true, over = over }
  end

  local function boots(left, right)
    local first = { left, -9, 11, 9, 150, 20, 160 }
    return { first, { right, -9, 11, 9, 250, 140, 0 }, { left, -12, right - left + 11, 3, 0, 0, 0 } }
  end

  local function standing()
    local over = { { -11, -36, 22, 27, 40, 120, 200 }, unpack(boots(-14, 3)) }
    return doll { canvas = { 40, 104 }, at = { 20, 102 }, legless = true, over = over }
  end

  it("holds both feet still under a body that has swung ahead of them", function()
    local project =
      Project { ["idle_0.png"] = standing(), ["peck_0.png"] = robed(84, boots(-28, -11)) }
    local peck = feet(project).peck
    assert_anchor(peck, 70, 130)
    assert.equal("planted feet in frame 0", peck.evidence[1])
  end)

  it("warns when a planted foot and the body disagree", function()
    local lunge = boots(-44, 20)
    lunge[2] = { 20, -9, 11, 9, 20, 250, 250 } -- the foot that has stepped is redrawn
    local project = Project { ["idle_0.png"] = standing(), ["lunge_0.png"] = robed(100, lunge) }
    assert.equal(1, #findings_of(project:build(), "alignment"))
  end)

  it("begins the second blow on the feet that the first ends on, a step from the idle", function()
    local function stepped(x, boots_drawn)
      local over = { { -11, -36, 22, 27, 40, 120, 200 }, unpack(boots_drawn) }
      return doll { canvas = { 120, 110 }, at = { x, 104 }, legless = true, drop = 6, over = over }
    end
    local apart = { { -25, -9, 14, 9, 20, 250, 250 }, { 11, -9, 14, 9, 250, 250, 20 } }
    table.insert(apart, { -25, -12, 50, 3, 0, 0, 0 })
    local clips = feet(Project {
      ["idle_0.png"] = standing(),
      ["slash/0.png"] = robed(70, boots(-14, 3)),
      ["slash/1.png"] = robed(95, apart),
      ["stab/0.png"] = stepped(60, apart),
    })
    assert_anchor(clips.stab, 60 - 25, 104)
    assert.equal("feet of slash in its frame 1", clips.stab.evidence[1])
  end)

  it("keeps a walk on its flat foot when a toe dips below the ground", function()
    local files = { ["idle_0.png"] = LARGE_IDLE }
    for frame, dip in ipairs { 0, 4, 4, 4 } do
      local toe = { -2, -35, 3, 35 + dip, 30, 90, 40 }
      files[("walk_%d.png"):format(frame)] = doll {
        canvas = { 200, 380 },
        at = { 90, 340 },
        size = 3.1,
        apart = 9,
        lift = 20,
        under = { toe },
      }
    end
    local walk = feet(Project(files)).walk
    assert.near(340, walk.anchor[2], 3)
    assert.equal("flat foot", walk.evidence[2])
  end)

  it("stands between the feet, though the tip of a blade is on the ground", function()
    local blade = { { -60, -50, 50, 2, 220, 220, 230 }, { -60, -50, 3, 50, 220, 220, 230 } }
    assert_anchor(feet(Project { ["idle_0.png"] = wide { over = blade } }).idle, 70, 130)
  end)

  it("goes by a level body when the feet of a run dip below the ground", function()
    local files = { ["idle_0.png"] = IDLE }
    for frame, depth in ipairs { 6, -4, 2, -2, 4 } do
      local leg = { -4, -35, 8, 35 + depth, 30, 90, 40 }
      files[("run_%d.png"):format(frame)] = wide { legless = true, under = { leg } }
    end
    assert_anchor(feet(Project(files)).run, 70, 130)
  end)

  it("leaves one canvas alone, but warns of a clip that floats or grows", function()
    local project = Project {
      ["idle_0.png"] = wide {},
      ["jump_0.png"] = wide { at = { 90, 110 } },
      ["walk_0.png"] = wide { at = { 70, 120 } },
      ["stairs_0.png"] = wide { size = 1.15 },
    }
    for _, clip in pairs(feet(project)) do
      assert_anchor(clip, 70, 130)
      assert.equal(1, clip.scale)
    end
    local summary = project:build()
    local floats, grows = findings_of(summary, "floats"), findings_of(summary, "grows")
    assert.same({ 1, "walk", 10 }, { #floats, floats[1].clip, floats[1].value })
    assert.same({ 1, "stairs" }, { #grows, grows[1].clip })
  end)

  it("does not say that a side view floats or grows beside a front view", function()
    local project = Project {
      ["idle_down_0.png"] = wide {},
      ["walk_down_0.png"] = wide { at = { 70, 120 } },
      ["walk_left_0.png"] = wide { at = { 70, 120 }, size = 0.85 },
    }
    local summary = project:build()
    local floats = findings_of(summary, "floats")
    assert.same({ 1, "walk_down" }, { #floats, floats[1].clip })
    assert.same({}, findings_of(summary, "grows"))
  end)

  it("leaves the clips of one canvas alone when a stray clip has another", function()
    local clips = feet(Project {
      ["idle_0.png"] = wide {},
      ["lunge_0.png"] = wide { at = { 110, 130 } },
      ["roar_0.png"] = wide { size = 1.15 },
      ["wave_0.png"] = IDLE,
    })
    assert_anchor(clips.lunge, 70, 130)
    assert.equal(1, clips.roar.scale)
    assert_anchor(clips.wave, 20, 102)
  end)

  it("leaves a walk on the reference's canvas alone, however many clips have others", function()
    local function painted(pose)
      pose.canvas, pose.size = { 200, 380 }, 3.1
      return doll(pose)
    end
    local project = Project {
      ["idle_0.png"] = painted { at = { 90, 370 } },
      ["walk_0.png"] = painted { at = { 140, 370 }, drop = 10, apart = 12 },
      ["wave_0.png"] = LARGE_IDLE,
      ["win_0.png"] = LARGE_IDLE,
    }
    local clips = feet(project)
    assert.same({ clips.idle.anchor, 1 }, { clips.walk.anchor, clips.walk.scale })
  end)

  it("does not say that a walk which only stoops has shrunk", function()
    local pack = { { -24, -60, 13, 18, 90, 60, 20 } } -- as much as its legs have lost
    local walk = wide { drop = 10, over = pack }
    local summary = Project({ ["idle_0.png"] = wide {}, ["walk_0.png"] = walk }):build()
    assert.same({}, findings_of(summary, "grows"))
  end)

  it("keeps the size of a form that is called small", function()
    local small = doll { canvas = { 80, 220 }, at = { 40, 215 }, size = 2.1 }
    local clips = feet(Project { ["idle_0.png"] = LARGE_IDLE, ["small_walk_0.png"] = small })
    assert.equal(1, clips.small_walk.scale)
  end)

  it("takes a walk for the reference if there is no idle, else the commonest canvas", function()
    local project =
      Project { ["bite_0.png"] = IDLE, ["hit_0.png"] = wide {}, ["win_0.png"] = wide {} }
    assert.equal("hit", project:json("feet", ".").reference)
    project:write("walk_0.png", IDLE)
    assert.equal("walk", project:json("feet", ".").reference)
  end)

  it("finds the soles of a figure that flashes in other colours", function()
    local flash = { { -13, -75, 26, 40, 255, 0, 255 }, { -12, -35, 24, 35, 255, 0, 255 } }
    local project = Project { ["idle_0.png"] = IDLE, ["hurt_0.png"] = wide { over = flash } }
    local hurt = feet(project).hurt
    assert.equal(130, hurt.anchor[2])
  end)

  it("holds the body of a jump over the origin, wherever its feet are", function()
    local trailing = { { -45, -40, 36, 7, 150, 20, 160 }, { -45, -40, 8, 16, 150, 20, 160 } }
    local project =
      Project { ["idle_0.png"] = IDLE, ["jump_0.png"] = wide { legless = true, under = trailing } }
    assert.near(70, feet(project).jump.anchor[1], 1)
    assert.same({}, findings_of(project:build(), "alignment"))
  end)

  it("puts the origin of every clip as high as the reference's pivot has it", function()
    local FRAME = '{ "frames": { "idle_0": { "frame": { "x": 0, "y": 0, "w": 40, "h": 104 }, '
      .. '"pivot": { "x": 0.5, "y": 0.25 } } }, "meta": { "image": "idle.png" } }'
    local walk = wide { apart = 8 }
    local clips =
      feet(Project { ["idle.png"] = IDLE, ["idle.json"] = FRAME, ["walk_0.png"] = walk })
    assert_anchor(clips.idle, 20, 26)
    assert_anchor(clips.walk, 70, 130 - (102 - 26))
  end)

  it("keeps two clips of one canvas together, though they face opposite ways", function()
    local cloak = { { -45, -70, 34, 50, 200, 30, 30 } }
    local clips = feet(Project {
      ["idle_0.png"] = doll { canvas = { 70, 104 }, at = { 50, 102 }, under = cloak },
      ["walk_right_0.png"] = wide { under = cloak, apart = 8 },
      ["walk_left_0.png"] = wide { under = cloak, apart = 8, mirrored = true, at = { 80, 130 } },
    })
    assert.same(clips.walk_right.anchor, clips.walk_left.anchor)
  end)

  it("warns of a guess, with a command that settles it", function()
    local blob = png.picture(300, 90):fill(20, 30, 260, 50, 255, 0, 255, 255)
    local project = Project { ["idle_0.png"] = LARGE_IDLE, ["end_0.png"] = blob:encode() }
    local doubts = findings_of(project:build(), "alignment")
    assert.equal(1, #doubts)
    project:follow(doubts[1].message:match "`(rigmill set . clips.end.anchor=.-)`")
    assert.same({}, findings_of(project:build(), "alignment"))
  end)
end)

describe("the lock file", function()
  it("holds every anchor against new art, places new clips by it, and warns of drift", function()
    local project = Project { ["idle_0.png"] = IDLE, ["walk_0.png"] = wide {} }
    assert.equal(0, project:run("feet", ".", "--lock").status)
    assert.same({}, findings_of(project:build(), "drift"))
    local saved = project:read "anchors.lock"

    project:write("idle_0.png", doll { canvas = { 40, 104 }, at = { 20, 101 } })
    project:write("walk_0.png", wide { at = { 90, 130 } })
    project:write("stairs_0.png", wide {})
    local clips = feet(project)
    assert_anchor(clips.idle, 20, 102)
    assert_anchor(clips.walk, 70, 130)
    assert_anchor(clips.stairs, 70, 130)
    local drifts = findings_of(project:build(), "drift")
    assert.same({ 1, "walk" }, { #drifts, drifts[1].clip })
    assert_anchor(feet(project, "--set", "lock=false").walk, 90, 130)
    assert.equal(saved, project:read "anchors.lock")
  end)

  it("keeps what was added to it by hand, and the line of a clip that is missing", function()
    local project = Project { ["idle_0.png"] = IDLE, ["walk_0.png"] = wide {} }
    project:json("feet", ".", "--lock")
    local saved = project:read("anchors.lock"):gsub('",\n', '",\n  "note": "ask first",\n', 1)
    saved = saved:gsub(" }\n", ', "why": "stairs" }\n', 1)
    project:write("anchors.lock", saved)
    project:remove "walk_0.png"
    project:json("feet", ".", "--lock")
    assert.equal(saved, project:read "anchors.lock")
    project:json("feet", ".", "--lock", "--set", "lock=false", "--set", "anchor=1,1")
    assert.equal(saved, project:read "anchors.lock")
  end)

  it("keeps the origin that an earlier method took from a blade, for new clips too", function()
    local blade = { { -50, -50, 40, 4, 220, 220, 230 }, { -50, -50, 12, 50, 220, 220, 230 } }
    local project = Project {
      ["idle_0.png"] = doll { canvas = { 90, 104 }, at = { 60, 102 }, over = blade },
      ["walk_0.png"] = wide {},
      ["stairs_0.png"] = wide {},
      ["anchors.lock"] = [[{ "reference": "idle", "clips": {
        "idle": { "anchor": [40, 102], "scale": 1, "feet": [40, 102] },
        "walk": { "anchor": [50, 130], "scale": 1 } } }]],
    }
    for _ = 1, 2 do
      local clips = feet(project)
      assert_anchor(clips.idle, 40, 102)
      assert_anchor(clips.stairs, 50, 130)
      assert.same({}, findings_of(project:build(), "drift"))
      project:json("feet", ".", "--lock")
    end
  end)

  for canvases, other in pairs { ["its own canvas"] = IDLE, ["a shared canvas"] = wide {} } do
    it("blames only the reference when that moves on " .. canvases, function()
      local project = Project { ["idle_0.png"] = wide {}, ["walk_0.png"] = other }
      project:run("feet", ".", "--lock", "--set", "anchor=70,120")
      project:write("idle_0.png", wide { at = { 90, 140 } })
      project:write("stairs_0.png", other)
      project:run("feet", ".", "--lock")
      local clips, drifts = feet(project), findings_of(project:build(), "drift")
      assert_anchor(clips.idle, 70, 120)
      assert.same(clips.walk.anchor, clips.stairs.anchor)
      assert.same({ 1, "idle" }, { #drifts, drifts[1].clip })
    end)
  end

  for _, text in ipairs { "", "{", "[]", '{"clips": {"idle": {"anchor": [1], "scale": 1}}}' } do
    it("is refused by name when it reads " .. text, function()
      assert.equal(
        "anchors.lock",
        Project({ ["idle_0.png"] = IDLE, ["anchors.lock"] = text }):fail().file
      )
    end)
  end
end)

describe("frames of random noise, slivers and blanks", function()
  it("are placed at finite anchors, the same way every time", function()
    math.randomseed(9)
    local SIDES, NAMES = { 1, 2, 5, 40, 230, 700 }, { "idle", "walk", "run", "jump", "dead" }
    for _ = 1, 8 do
      local project = Project()
      for _, name in ipairs(NAMES) do
        for frame = 1, math.random(3) do
          local width, height = SIDES[math.random(#SIDES)], SIDES[math.random(#SIDES - 1)]
          local picture = png.picture(width, height)
          for _ = 1, math.random(0, 4) ^ 2 do
            local colour = {
              math.random(255),
              math.random(255),
              math.random(255),
              math.random(2) == 1 and 255 or math.random(255),
            }
            picture:fill(
              math.random(width) - 1,
              math.random(height) - 1,
              math.random(width),
              math.random(height),
              unpack(colour)
            )
          end
          project:write(("%s_%d.png"):format(name, frame), picture:encode())
        end
      end
      for _, painted in ipairs { "--set=pixel_art=false", "--set=pixel_art=true" } do
        local clips = feet(project, painted)
        for _, name in ipairs(NAMES) do
          local clip = clips[name]
          assert.is_true(clip.scale > 0 and math.abs(clip.anchor[1] + clip.anchor[2]) < 1e5)
        end
        assert.same(clips, feet(project, painted, "-j1", "--cache", project:path "../other"))
      end
    end
  end)
end)
