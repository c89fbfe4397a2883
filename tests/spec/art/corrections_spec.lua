-- The options with which the report page corrects one sheet, or one character's clip.
local Project = require "tests.support.project"
local png = require "tests.support.png"

local function strip(count, side, red)
  local picture = png.picture(count * side, side)
  for index = 0, count - 1 do
    picture:fill(index * side + 4, 2 + index % 2, side - 8, side - 4, red or 200, index, 0, 255)
  end
  return picture:encode()
end

local function clips_of(project, pack)
  local clips = {}
  for _, clip in ipairs(project:json("inspect", "out/" .. (pack or "game") .. ".rigpack").clips) do
    clips[clip.name] = { clip.frames, clip.loop }
  end
  return clips
end

local function build(project, ...)
  local words = { "--set", "report=false" }
  for _, setting in ipairs { ... } do
    table.insert(words, "--set")
    table.insert(words, setting)
  end
  return project:build(unpack(words))
end

describe("sheets.NAME", function()
  it("cuts and divides one sheet, and leaves the others", function()
    local project = Project { ["idle.png"] = strip(4, 16), ["walk.png"] = strip(6, 16) }
    build(project, "sheets.walk.cell=32x16")
    assert.same({ idle = { 4, true }, walk = { 3, true } }, clips_of(project))
    build(project, "sheets.idle.ranges.hurt=0-2", "sheets.idle.ranges.run=3")
    assert.same({ hurt = { 3, false }, run = { 1, true }, walk = { 6, true } }, clips_of(project))
    local finding = build(project, "sheets.wlak.cell=none").findings[1]
    assert.matches('"wlak".*walk', finding.message)
  end)
end)

describe("name", function()
  it("may not be blank, in any pipeline", function()
    local project = Project { ["idle.png"] = strip(4, 16) }
    for pipeline, name in pairs { sprites = "", rig = " ", locomotion = "heroes/" } do
      local result = project:run("build", "--pipeline", pipeline, "--set", "name=" .. name)
      assert.matches("a name that is not blank", result.stderr)
    end
    assert.equal(2, project:run("set", "name=").status)
  end)
end)

describe("clips.NAME", function()
  it("renames a clip, which keeps its options and its lock, and loops by its new name", function()
    local project = Project { ["idle.png"] = strip(4, 16), ["attack.png"] = strip(6, 16) }
    project:json("feet", ".", "--lock")
    local summary = build(project, "clips.attack.name=run", "reference=attack", "clips.run.fps=3")
    assert.same({ idle = { 4, true }, run = { 6, true } }, clips_of(project))
    for _, finding in ipairs(summary.findings) do
      assert.equal("note", finding.severity)
    end
    local finding = project:fail("--set", "clips.attack.name=idle")
    assert.matches('would both be called "idle"', finding.message)
  end)

  it("aligns no clip again for a choice that does not bear on that", function()
    local project =
      Project { ["idle_strip4.png"] = strip(4, 16), ["run_strip4.png"] = strip(4, 20) }
    local function aligns(setting)
      local words = { "build", "--explain", "--set", "report=false", "--set", setting }
      local text = project:run(unpack(words)).stdout
      return text:find "ran sprites.register" ~= nil
    end
    assert.is_true(aligns "fps=10")
    assert.is_false(aligns "clips.run.anchor=3,4")
    assert.is_false(aligns "clips.idle.boxes.hit.0=1,1,4,4")
    assert.is_true(aligns "clips.run.airborne=true")
  end)

  it("reaches one character of several", function()
    local project = Project()
    for name, red in pairs { bat = 20, boss = 250 } do
      project:write(name .. "_idle.png", strip(4, 16, red))
      project:write(name .. "_walk.png", strip(4, 16, red))
    end
    build(project, "clips.bat/walk.loop=false")
    assert.same({ 4, false }, clips_of(project, "bat").walk)
    assert.same({ 4, true }, clips_of(project, "boss").walk)
    build(project, "clips.bat/walk.loop=true", "clips.walk.loop=false")
    assert.same({ 4, true }, clips_of(project, "bat").walk)
    assert.same({ 4, false }, clips_of(project, "boss").walk)
  end)
end)
