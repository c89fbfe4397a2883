-- Each check finds a seeded defect at the right frame, and is silent on a clean control.
local Project = require "tests.support.project"
local png = require "tests.support.png"
local puppet = require "tests.support.puppet"

-- "code@frame:bone" for each finding, or for each of one code.
local function listed(summary, code)
  local found = {}
  for _, finding in ipairs(summary.findings) do
    local text = finding.code .. "@" .. (finding.frame or "rest")
    local bone = finding.bone and ":" .. finding.bone or ""
    found[#found + 1] = (not code or finding.code == code) and text .. bone or nil
  end
  table.sort(found)
  return table.concat(found, " ")
end

local function block(width, height, red)
  return png.picture(width, height):fill(0, 0, width, height, red or 200, 90, 60)
end

describe("verify, on a folder of frames,", function()
  local function figure(x, width, height)
    height = height or 30
    return png.picture(80, 64):fill(x, 50 - height, width or 20, height, 200, 90, 60)
  end

  local function check(changed, ...)
    local files = {}
    for frame = 0, 11 do
      local picture = changed[frame] or figure(26 + math.abs(frame - 6))
      files[("art/walk_%d.png"):format(frame)] = picture:encode()
    end
    return Project(files):run("verify", "art", "--json", ...)
  end

  it("is silent on clean frames", function()
    assert.equal("", listed(check({}, "--set", "loop=walk").json))
  end)

  it("fails on an empty frame, and on a clipped one", function()
    local result = check { [4] = png.picture(80, 64) }
    assert.same({ 1, "empty@4" }, { result.status, listed(result.json) })
    result = check { [7] = figure(27, 20, 50) }
    assert.same({ 1, "clipped@7" }, { result.status, listed(result.json, "clipped") })
  end)

  it("only warns of clipping where the canvas was cropped to the art", function()
    local function touching(height)
      local frames = {}
      for frame = 0, 11 do
        frames[frame] = figure(20 + frame, 20, height)
      end
      frames[2]:fill(0, 40, 30, 1, 0, 0, 0)
      frames[5]:fill(30, 40, 50, 1, 0, 0, 0)
      frames[8]:fill(30, 0, 1, 40, 0, 0, 0)
      local result = check(frames)
      return { result.status, listed(result.json, "clipped") }
    end
    assert.same({ 1, "clipped@2 clipped@5 clipped@8" }, touching(30))
    assert.same({ 0, "clipped@2 clipped@5 clipped@8" }, touching(48))
  end)

  it("takes the options for reading art", function()
    assert.equal(0, check({ [4] = png.picture(80, 64) }, "--set", "exclude=walk_4.png").status)
  end)

  it("says where frames could not be compared", function()
    local wider = png.picture(90, 64):fill(29, 20, 20, 30, 200, 90, 60)
    assert.equal("size@3", listed(check({ [3] = wider }).json))
  end)

  it("finds lost coverage, by a threshold that is an option", function()
    local thin = { [5] = figure(27, 16) }
    local finding = check(thin).json.findings[1]
    assert.same({ "coverage", "walk", 5 }, { finding.code, finding.clip, finding.frame })
    assert.same({ 0.2, 0.14 }, { finding.value, finding.threshold })
    assert.equal("", listed(check(thin, "--set", "coverage=0.25").json, "coverage"))
  end)

  it("finds a pop, a stall and a flicker of height", function()
    assert.equal("pop@3 pop@4", listed(check({ [3] = figure(45) }).json))
    assert.equal("stall@9", listed(check({ [9] = figure(28) }).json))
    assert.equal("pop@3", listed(check({ [3] = figure(29, 20, 33) }).json))
  end)

  it("takes a few drawings that are held evenly for no pop and no stall", function()
    local function held(places, ...)
      local files = {}
      for frame, x in ipairs(places) do
        files[("art/walk_%d.png"):format(frame)] = figure(x):encode()
      end
      return listed(Project(files):json("verify", "art", ...))
    end
    assert.equal("", held { 20, 20, 26, 26, 32, 32 })
    assert.equal("", held({ 20, 20, 26, 26, 32, 32 }, "--set", "loop=walk"))
    assert.equal("", held({ 20, 26, 26, 26, 20, 20 }, "--set", "loop=walk"))
    assert.equal("", held { 20, 20, 20, 26, 26, 32, 32, 32, 32, 32, 32 })
    assert.equal("pop@6", held { 20, 20, 21, 21, 22, 22, 40, 40, 41, 41, 42, 42 })
    assert.matches("^pop@3 pop@4", held { 20, 20, 20, 32, 20, 20, 20 })
  end)

  it("finds a figure that pops back upright", function()
    local fall = {}
    for frame = 6, 10 do
      fall[frame] = figure(15 + frame, 40, 15)
    end
    assert.matches("pops back upright", check(fall).stdout)
  end)

  it("checks the wrap-around pair of a loop alone", function()
    local drift = {}
    for frame = 0, 11 do
      drift[frame] = figure(20 + frame)
    end
    assert.equal("", listed(check(drift).json))
    assert.equal("pop@0", listed(check(drift, "--set", "loop=walk").json))
    assert.equal("stall@0", listed(check({ [11] = figure(32) }, "--set", "loop=walk").json))
    assert.matches("no such clip", check({}, "--set", "loop=wlak").stdout)
  end)
end)

describe("verify, on a rig,", function()
  local function check(parts, tracks, more, ...)
    local rig = more or {}
    rig.parts, rig.clips = parts, { puppet.clip("move", 1, rig.loop, tracks) }
    return (puppet(rig):build(...))
  end

  local function knight()
    return {
      { name = "body", picture = block(40, 60), pivot = { 20, 60 } },
      { name = "sword", parent = "body", x = 19, y = -30, picture = block(30, 2, 20) },
      { name = "belt", parent = "body", x = 19, y = -10 },
    }
  end

  it("allows a fast swing, a full spin, a hold and stepped keys", function()
    for _, keys in ipairs {
      { 0, 0, 0.5, 0, 0.55, -100, 1, -100 },
      { 0, 0, 1, 720 },
      { 0, 0, 0.25, 40, 0.5, -40, 0.75, 20, curve = "step" },
    } do
      assert.equal("", listed(check(knight(), { ["sword.rotation"] = keys })))
    end
  end)

  it("finds a stray key and a jump, on a bone that is otherwise still", function()
    local stray = { 29 / 60, 0, 0.5, 40, 31 / 60, 0 }
    assert.equal("joint@30:sword", listed(check(knight(), { ["sword.rotation"] = stray })))
    local slower = { 28 / 60, 0, 0.5, 40, 32 / 60, 0 }
    assert.equal("joint@30:sword", listed(check(knight(), { ["sword.rotation"] = slower })))
    local jump = { 0.49, 0, 0.495, 12 }
    assert.equal("joint@30:body", listed(check(knight(), { ["body.x"] = jump }), "joint"))
  end)

  it("names a stray key's own frame in a fast swing, either way", function()
    for _, stray in ipairs { 25, -25, 33, -33 } do
      local keys = { 0, 0, 29 / 60, -232, 0.5, -240 + stray, 31 / 60, -248, 1, -480 }
      assert.equal("joint@30:sword", listed(check(knight(), { ["sword.rotation"] = keys })))
    end
  end)

  it("finds a stray key at the end of a one-shot, but not a hard start", function()
    local function turning(keys)
      return listed(check(knight(), { ["sword.rotation"] = keys }))
    end
    assert.equal("joint@60:sword", turning { 0, 30, 59 / 60, 0, 1, 40 })
    assert.equal("joint@59:sword", turning { 58 / 60, 0, 59 / 60, 40, 1, 0 })
    assert.equal("", turning { 0, 0, 1 / 60, 30, 0.2, 50 })
  end)

  it("finds a stray key on a one-shot's first frame, but not a start from its last pose", function()
    local function turning(keys)
      return listed(check(knight(), { ["sword.rotation"] = keys }))
    end
    assert.equal("joint@0:sword", turning { 0, 40, 1 / 60, 0, 1, -30 })
    assert.equal("joint@0:sword", turning { 0, 20, 2 / 60, 60, 1, 90 })
    assert.equal("", turning { 0, 20, 1 / 60, 60, 1, 20 })
    assert.equal("", turning { 0, 40, 0.1, 0, 1, -30 })
  end)

  it("judges motion at the clip's own rate when few frames are baked", function()
    local function baked(keys)
      return listed(check(knight(), { ["sword.rotation"] = keys }, nil, "--set", "bake.fps=10"))
    end
    assert.equal("", baked { 0.46, 0, 0.54, -100 })
    assert.equal("joint@30:sword", baked { 29 / 60, 0, 0.5, 40, 31 / 60, 0 })
  end)

  it("finds a loop that does not close", function()
    local tracks = { ["sword.rotation"] = { 0, 0, 1, 40 } }
    assert.equal("joint@0:sword", listed(check(knight(), tracks, { loop = true })))
  end)

  it("finds a thin part that goes, and a clip that moves nothing", function()
    local blink = { 0.49, false, 0.54, "sword" }
    assert.equal("coverage@30:sword", listed(check(knight(), { ["sword.look"] = blink })))
    assert.equal("stall@1", listed(check(knight(), { ["belt.x"] = { 0, 0, 1, 5 } })))
  end)

  it("is silent on a head that bursts, with shards that leap about and a flash", function()
    local parts = knight()
    table.insert(parts, { name = "head", parent = "body", y = -90, picture = block(30, 30) })
    local tracks = { ["head.look"] = { 0.7, false } }
    for index = 1, 3 do
      local name = "shard" .. index
      table.insert(parts, { name = name, parent = "body", y = -90, picture = block(25, 25, 9) })
      parts[#parts].hidden = true
      tracks[name .. ".look"] = { 0.7, name, 0.9, false }
      tracks[name .. ".x"] = { 0.745, 0, 0.748, 40 * index - 20 }
    end
    table.insert(parts, { name = "flash", picture = block(50, 50), blend = "additive" })
    tracks["flash.scale_x"] = { 0, 0.02, 0.295, 0.02, 0.298, 1 }
    assert.equal("", listed(check(parts, tracks)))
    parts[7].hidden = false
    assert.equal("joint@45:shard3", listed(check(parts, tracks), "joint"))
  end)

  it("lets a part that the rest pose lacks twinkle, but not drop out for a frame or two", function()
    local parts = knight()
    parts[2].hidden = true
    local function off_until(time)
      return listed(check(parts, { ["sword.look"] = { 0, "sword", 0.49, false, time, "sword" } }))
    end
    assert.equal("", off_until(0.7))
    assert.equal("coverage@30:sword", off_until(0.52))
  end)

  it("is silent on a figure that grows from a speck or turns edge on, but not on a leap", function()
    local function widths(keys)
      return listed(check(knight(), { ["body.scale_x"] = keys }), "coverage")
    end
    assert.equal("", widths { 0, 1, 0.4, 1, 0.48, 0.05, 0.56, 1 })
    assert.equal("coverage@30", widths { 0, 1, 0.49, 1, 0.495, 0.6, 0.59, 0.6, 0.595, 1 })
    assert.equal("coverage@29", widths { 28 / 60, 1, 0.5, 0.5, 32 / 60, 1 })
    local grow, vine = { 0, 0.02, 0.02, 0.07, 1, 1 }, { name = "vine", picture = block(120, 150) }
    assert.equal("", listed(check({ vine }, { ["vine.scale_x"] = grow, ["vine.scale_y"] = grow })))
  end)

  it("finds a part that jumps as it is handed over", function()
    local parts, tracks = knight(), { ["sword.holder"] = { 0.5, "belt" } }
    assert.equal("joint@30:belt", listed(check(parts, tracks)))
    parts[3].y = parts[2].y
    assert.equal("", listed(check(parts, tracks)))
  end)

  it("finds a straight cut that opens either way, but not a round overlap", function()
    local rounded = png.picture(38, 16, function(x, y)
      return (x >= 8 or (x - 7.5) ^ 2 + (y - 7.5) ^ 2 <= 64) and 200 or nil, 90, 60
    end)
    for _, degrees in ipairs { 90, -90 } do
      local lower = { name = "elbow", parent = "upper", x = 30, picture = block(30, 16) }
      local parts = { { name = "upper", picture = block(30, 16), pivot = { 0, 8 } }, lower }
      local tracks = { ["elbow.rotation"] = { 0, 0, 0.5, degrees, curve = "step" } }
      lower.pivot = { 0, 8 }
      assert.equal("gap@30:elbow", listed(check(parts, tracks), "gap"))
      lower.picture, lower.pivot = rounded, { 8, 8 }
      assert.equal("", listed(check(parts, tracks), "gap"))
    end
  end)

  it("finds a hole behind a part that is off or moved, unless it is filled", function()
    local body = { name = "body", picture = block(40, 60):fill(15, 10, 10, 30, 0, 0, 0, 0) }
    local parts = { body, { name = "arm", parent = "body", x = 15, y = 10 } }
    parts[2].picture = block(10, 30, 20)
    local tracks = { ["arm.x"] = { 0, 0, 0.5, 12, curve = "step" } }
    local more = { variants = { { name = "armless", off = { "arm" } } } }
    assert.equal("hole@30:arm hole@rest:arm", listed(check(parts, tracks, more), "hole"))
    body.picture = block(40, 60)
    assert.equal("", listed(check(parts, tracks, more)))
  end)

  it("reports one-pixel details that nearest sampling loses; rotsprite keeps them", function()
    local shield = block(15, 15):fill(3, 4, 1, 1, 0, 0, 255):fill(11, 9, 1, 1, 255, 255, 255)
    local parts = { { name = "shield", picture = shield, pivot = { 7, 7 } } }
    local tracks = { ["shield.rotation"] = { 0, 0, 1, 360 } }
    local clips = { puppet.clip("a", 1, false, tracks), puppet.clip("b", 1, false, tracks) }
    local project = puppet { parts = parts, clips = clips, pixel_art = true }
    for _, summary in ipairs {
      project:build("--set", "bake.sampling=nearest"),
      project:json("verify", "out/puppet.rigpack"),
    } do
      assert.equal(1, #summary.findings)
      assert.matches("blink out in frames %d.*in 1 more", summary.findings[1].message)
    end
    assert.equal("", listed(project:build("--set", "bake.sampling=rotsprite")))
    assert.equal("", listed(project:build("--set", "export=pixi")))
  end)

  it("notes a part that is lost on the game's background", function()
    local function on(colour)
      return listed(check(knight(), {}, nil, "--set", "verify.background=" .. colour))
    end
    assert.equal("readability@rest:body", on "c85a3c")
    assert.equal("", on "white")
  end)

  it("reports how far each bone of a pack swings", function()
    local clip = puppet.clip("move", 1, false, { ["sword.rotation"] = { 0, 0, 1, 400 } })
    local project = puppet { parts = knight(), clips = { clip } }
    project:build()
    local swing = project:json("verify", "out/puppet.rigpack", "--set", "swings=true").findings[2]
    assert.same({ "sword", 400 }, { swing.bone, swing.value })
  end)
end)
