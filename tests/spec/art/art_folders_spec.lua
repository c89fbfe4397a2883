local animations = require "tests.support.animations"
local art = require "tests.support.art"
local aseprite = require "tests.support.aseprite"
local png = require "tests.support.png"

local function picture(width, height)
  return png.picture(width, height):fill(1, 1, width - 2, height - 2, 9, 9, 9, 255):encode()
end

local FRAME = picture(8, 8)
local GIF = animations.gif { width = 8, height = 8, { 0, 0, 1, 1, indices = { 1 } } }

-- Its list is of paths, which each get a frame; other keys are files with their content.
local function project_of(files)
  local contents = {}
  for key, value in pairs(files) do
    contents[type(key) == "number" and value or key] = type(key) == "number" and FRAME or value
  end
  return art.project(contents)
end

local function counts(files, ...)
  local clips, summary = art.find(project_of(files), ...)
  for name, clip in pairs(clips) do
    clips[name] = #clip.frames
  end
  return clips, summary
end

describe("numbered images", function()
  it("play in numeric order", function()
    local paths, expected = {}, {}
    for number = 1, 100 do
      paths[number], expected[number] = ("run%d.png"):format(number), "run" .. number
    end
    assert.same({ run = table.concat(expected, " ") }, art.outline(art.find(project_of(paths))))
  end)

  for habit, case in pairs {
    ["brackets, in any case"] = { { "Walk (1).png", "walk (2).PNG" }, { Walk = 2 } },
    ["a shared prefix"] = { { "hero_run_1.png", "hero_idle.png" }, { run = 1, idle = 1 } },
    ["a prefix that is a whole name"] = { { "a_1.png", "a_b_1.png" }, { a = 1, a_b = 1 } },
    ["a shared action"] = { { "walk_up0.png", "walk_down0.png" }, { walk_up = 1, walk_down = 1 } },
    ["folders"] = { { "run/0.png", "run/1.png", "idle/PNG/frame_0.png" }, { run = 2, idle = 1 } },
    ["one name in two folders"] = { { "run/hero1.png", "idle/hero1.png" }, { run = 1, idle = 1 } },
    ["directions"] = { { "l/run1.png", "r/run1.png" }, { l_run = 1, r_run = 1 } },
    ["the number first"] = { { "01_run.png", "02_run.png" }, { run = 2 } },
    ["a first copy with no number"] = { { "run.png", "run (2).png" }, { run = 2 } },
    ["their own size"] = { { "run_8x8_1.png", "run_8x8_2.png" }, { run = 2 } },
    ["other scripts"] = {
      { "歩く 1.png", "défense_1.png" },
      { ["歩く"] = 1, ["défense"] = 1 },
    },
  } do
    it("are grouped with " .. habit, function()
      local clips, summary = counts(case[1])
      assert.same(case[2], clips)
      assert.same({}, summary.findings)
    end)
  end

  it("lie among files that are ignored", function()
    local files = { "run1.png", ["._run2.png"] = "x", ["__MACOSX/run3.png"] = "x" }
    files["notes.txt"], files["tsconfig.json"], files["level.xml"] = "x", "// x", "<x"
    local clips, summary = counts(files)
    assert.same({ { run = 1 }, {} }, { clips, summary.findings })
  end)

  it("warn of a gap and of a number used twice", function()
    local clips, summary = counts { "run1.png", "run01.png", "run4.png" }
    assert.same({ run = 2 }, clips)
    assert.matches("frames 2 to 3 are missing", art.finding(summary, "numbering").message)
    assert.equal("run01.png", art.finding(summary, "duplicate").file)
  end)

  it("are quiet where every second frame was exported, but for a hole in that count", function()
    local files = { "run1.png", "run3.png", "run5.png", "hit0.png", "hit2.png" }
    assert.same({}, select(2, counts(files)).findings)
    table.insert(files, "run9.png")
    assert.matches("frame 7 is missing", art.finding(select(2, counts(files)), "numbering").message)
  end)

  it("are quiet where they count on from 9 so as to sort as text", function()
    assert.same(
      {},
      select(2, counts { "a7.png", "a8.png", "a9.png", "a91.png", "a92.png" }).findings
    )
    local _, summary = counts { "a7.png", "a8.png", "a9.png", "a93.png", "a94.png" }
    assert.matches("frames 10 to 92", art.finding(summary, "numbering").message)
  end)

  it("are quiet where the numbers are times, or run on through the clips", function()
    assert.same(
      {},
      select(2, counts { "a0.png", "a1.png", "a4.png", "a9.png", "a15.png" }).findings
    )
    assert.same({}, select(2, counts { "run1.png", "run2.png", "hit3.png", "run4.png" }).findings)
  end)

  it("fail the build when one is half written, or when there are none", function()
    assert.equal(
      "run2.png",
      project_of({ "run1.png", ["run2.png"] = FRAME:sub(1, 50) }):fail().file
    )
    assert.matches("no frames in", project_of({ ["notes.txt"] = "" }):fail().message)
  end)
end)

describe("an ambiguous folder", function()
  local source = aseprite.file {
    { aseprite.layer {}, aseprite.tags { "idle", 0, 0 }, aseprite.cel { pixels = "\1\1\1\255" } },
  }

  it("leaves out a prop, and says how to keep it", function()
    local files = { "run1.png", "taunt.png", ["sword.png"] = picture(4, 40) }
    local clips, summary = counts(files)
    assert.same({ run = 1, taunt = 1 }, clips)
    assert.matches("include%+=sword.png`", art.finding(summary, "ignored").message)
    assert.same({ run = 1, sword = 1 }, (counts(files, "include=sword.png", "exclude=tau*")))
  end)

  it("prefers a working file to its exports, and says how to choose otherwise", function()
    local files = { "hero1.png", "hero2.png", "heroine_run1.png", ["hero.aseprite"] = source }
    files["idle.gif"] = GIF
    local clips, summary = counts(files)
    assert.same({ idle = 1, run = 1 }, clips)
    assert.matches(
      "hero1.png, hero2.png.*exclude%+=hero.aseprite`",
      art.finding(summary, "ignored").message
    )
    assert.same({ hero = 2, heroine_run = 1, idle = 1 }, (counts(files, "exclude=hero.aseprite")))
  end)

  it("gives commands that take the art which gave way, instead or as well", function()
    local project = project_of { "hero1.png", "hero2.png", ["hero.aseprite"] = source }
    local offers = art.finding(select(2, art.find(project)), "ignored").settle
    for index, wanted in ipairs { { hero = true }, { hero = true, idle = true } } do
      project:follow(offers[index].command)
      local found = {}
      for name in pairs((art.find(project))) do
        found[name] = true
      end
      assert.same(wanted, found)
      project:remove "rigmill.json"
    end
  end)

  it("prefers frames to their preview, but keeps a GIF of another clip", function()
    local files =
      { "run1.png", "run2.png", ["run.gif"] = GIF, ["preview.gif"] = GIF, ["jump.gif"] = GIF }
    assert.same({ run = 2, jump = 1 }, (counts(files)))
  end)

  it("prefers a frame to its copy at @2x", function()
    assert.same({ run = "run1" }, art.outline(art.find(project_of { "run1.png", "run1@2x.png" })))
  end)

  it("tells the same tag in two files apart", function()
    local clips, summary = counts { ["cat.ase"] = source, ["dog.ase"] = source }
    assert.same({ cat_idle = 1, dog_idle = 1 }, clips)
    assert.matches("`rigmill set . characters=true`", art.finding(summary, "merged").message)
  end)
end)

describe("art in a format with no reader", function()
  local function note_for(name)
    local frame = png.picture(4, 4):fill(1, 1, 2, 2, 1, 2, 3, 255):encode()
    local files = { ["run1.png"] = frame, ["run2.png"] = frame, [name] = "x" }
    return select(2, art.find(art.project(files))).findings[1]
  end

  it("is named in a note, unless its export is there", function()
    assert.matches("left out.*run3.Tiff", note_for("run3.Tiff").message)
    assert.equal("run1.tpsheet", note_for("run1.tpsheet").file)
    assert.is_nil(note_for "run1.svg")
    assert.is_nil(note_for "licence.txt")
  end)
end)
