local Project = require "tests.support.project"
local art = require "tests.support.art"
local png = require "tests.support.png"
local sheets = require "tests.support.sheets"

-- That a file gives so many frames, quietly, with each figure whole and in one place.
local function assert_frames(count, name, picture, others)
  others = others or {}
  others[name] = picture
  local clips, summary = sheets.find(others)
  local frames = clips[name:match "^%a+"].frames
  assert.equal(count, #frames)
  for _, frame in ipairs(frames) do
    assert.same(frames[1].seen[1], frame.seen[1])
  end
  assert.same({}, sheets.warnings(summary))
  return frames[1].seen[1], summary
end

describe("a sheet's cells", function()
  local CELL = { 32, 40 }
  local LAYOUTS = {
    ["have gaps"] = { pitch = { 33, 41 }, size = { 131, 81 } },
    ["have gaps and a margin"] = { pitch = { 35, 43 }, origin = { 3, 3 }, size = { 143, 89 } },
    ["are padded to a power of two"] = { size = { 256, 128 } },
    ["do not divide its size"] = { pitch = { 33.5, 41.5 }, size = { 134, 83 } },
    ["start anywhere"] = { origin = { 45, 27 }, size = { 181, 113 } },
  }
  for name, plan in pairs(LAYOUTS) do
    it("are found where they " .. name, function()
      plan.cell, plan.rows = CELL, { 4, 4 }
      assert_frames(8, "walk.png", sheets.grid(plan))
    end)
  end

  it("are not the finest that cut nothing, but those that keep the figure still", function()
    local box = assert_frames(10, "idle.png", sheets.grid { cell = { 162, 30 }, rows = { 10 } })
    assert.equal(76, box[1])
  end)

  it("are found for seeded sizes and counts", function()
    math.randomseed(17)
    local files, expected, found = {}, {}, {}
    for _, name in ipairs { "idle", "walk", "run", "jump", "attack", "hurt", "swim", "climb" } do
      local height, count = math.random(24, 48), math.random(3, 9)
      local cell = { math.random(height - 4, 2 * height), height }
      files[name .. ".png"], expected[name] = sheets.grid { cell = cell, rows = { count } }, count
    end
    for name, clip in pairs((sheets.find(files))) do
      found[name] = #clip.frames
    end
    assert.same(expected, found)
  end)

  it("lie between ruled lines, on any background", function()
    for _, paint in ipairs { false, sheets.flat(255, 0, 255), sheets.flat(255, 255, 255) } do
      local plan = { cell = CELL, rows = { 3, 3 }, pitch = { 33, 41 }, origin = { 1, 1 } }
      plan.size, plan.paint = { 100, 83 }, paint or nil
      local picture = sheets.grid(plan)
      for index = 0, 3 do
        picture:fill(index * 33, 0, 1, 83, 0, 0, 0, 255)
        picture:fill(0, math.min(index, 2) * 41, 100, 1, 0, 0, 0, 255)
      end
      assert.equal(4, assert_frames(6, "walk.png", picture)[2])
    end
  end)

  it("leave out filler, a banner and credits", function()
    local filled =
      sheets.grid { cell = { 32, 32 }, rows = { 4, 1 } }:fill(32, 32, 96, 32, 0, 0, 0, 255)
    assert_frames(5, "walk.png", filled)

    local plan = { cell = CELL, rows = { 4, 4 }, origin = { 0, 11 }, size = { 128, 103 } }
    local picture = sheets.grid(plan):fill(0, 0, 128, 11, 250, 220, 0, 255)
    for letter = 0, 11 do
      picture:fill(20 + 5 * letter, 94, 4, 7, 0, 0, 0, 255)
    end
    local _, summary = assert_frames(8, "walk.png", picture)
    assert.matches("left out a banner and lines of text", summary.findings[2].message)
  end)

  it("do not take small frames for text", function()
    local picture = sheets.grid {
      cell = CELL,
      rows = { 6, 6 },
      pose = function(pose, _, row)
        pose.height = row == 2 and 12 or pose.height
      end,
    }
    assert.equal(12, #sheets.extract("a_32x40.png", picture))
  end)

  it("may be counted by its name, across or down", function()
    assert_frames(8, "walk-sheet-4x2.png", sheets.grid { cell = CELL, rows = { 4, 4 } })
    assert_frames(4, "walk_strip4.png", sheets.grid { cell = CELL, rows = { 1, 1, 1, 1 } })
  end)

  it("keep their time when they are blank, though ranges does not count them", function()
    local strip = sheets.grid {
      cell = CELL,
      rows = { 5 },
      pose = function(_, column)
        return column ~= 2 and column ~= 5
      end,
    }
    local frames = sheets.find({ ["hurt_strip5.png"] = strip }).hurt.frames
    assert.same({ 5, false, false }, { #frames, frames[2].seen[1], frames[5].seen[1] })
    assert.same({ hurt = "0 1 2 3" }, art.outline(sheets.find { ["hurt.png"] = strip }))
    assert.same({ a = "0 2 3" }, art.outline(sheets.find({ ["hurt.png"] = strip }, "ranges.a=0-2")))
  end)

  it("hold one figure each, though the figures touch and two would make a square", function()
    local picture = png.picture(64, 128)
    for top = 0, 96, 32 do
      for left = 0, 48, 16 do
        picture:fill(left + 3, top + 6, 10, 22, 40, 70, 160, 255)
        picture:fill(left, top + 16, 16, 4, 230, 180, 140, 255)
      end
    end
    local files = { ["walk.png"] = picture }
    files["attack.png"] = sheets.grid { cell = { 32, 32 }, rows = { 4 } }
    local count = 0
    for name, clip in pairs((sheets.find(files))) do
      count = count + (name:find "walk" and #clip.frames or 0)
    end
    assert.equal(16, count)
  end)

  it("are not seen in a figure beside its bullet", function()
    local pose = sheets.draw(png.picture(64, 40), { x = 16, y = 38, height = 34 })
    local clips, summary = sheets.find { ["shoot.png"] = pose:fill(46, 16, 4, 3, 9, 9, 9, 255) }
    assert.same({ { shoot = "shoot" }, {} }, { art.outline(clips), summary.findings })
  end)
end)

describe("a sheet's rows", function()
  local function facing(order)
    return function(pose, _, row)
      local way = order[(row - 1) % 4 + 1]
      pose.facing, pose.is_back = ({ left = -1, right = 1 })[way] or 0, way == "up"
    end
  end

  it("are clips if they differ in length, with a warning that they have no names", function()
    local files = { ["hero.png"] = sheets.grid { cell = { 32, 40 }, rows = { 2, 4, 3 } } }
    local clips, summary = sheets.find(files)
    assert.same({ row1 = "0 1", row2 = "2 3 4 5", row3 = "6 7 8" }, art.outline(clips))
    assert.matches(
      "idle,walk, run `rigmill set . sheets%.%w+%.rows=row1,row2,row3`",
      art.finding(summary, "rows").message
    )
    assert.is_nil(art.finding(select(2, sheets.find(files, "rows=idle,walk,hit")), "rows"))
  end)

  it("are one clip if the name gives an action, unless they mirror each other", function()
    local function outline(pose)
      local picture = sheets.grid { cell = { 32, 40 }, rows = { 3, 3 }, pose = pose }
      return art.outline(sheets.find { ["walk.png"] = picture })
    end
    local function crouched(pose, _, row)
      pose.height = pose.height - 3 * row
    end
    assert.same({ walk = "0 1 2 3 4 5" }, outline(crouched))
    assert.same({ walk_row1 = "0 1 2", walk_row2 = "3 4 5" }, outline(facing { "left", "right" }))
  end)

  it("are RPG Maker's directions, played to and fro", function()
    local pose = facing { "down", "left", "right", "up" }
    local picture = sheets.grid { cell = { 32, 32 }, rows = { 3, 3, 3, 3 }, pose = pose }
    local clips, summary = sheets.find { ["hero.png"] = picture }
    assert.same({
      walk_down = "0 1 2 1",
      walk_left = "3 4 5 4",
      walk_right = "6 7 8 7",
      walk_up = "9 10 11 10",
    }, art.outline(clips))
    assert.same({}, sheets.warnings(summary))
  end)

  it("are a pack for each character of a full RPG Maker sheet", function()
    local turn = facing { "down", "left", "right", "up" }
    local picture = sheets.grid {
      cell = { 24, 32 },
      rows = { 12, 12, 12, 12, 12, 12, 12, 12 },
      pose = function(pose, column, row)
        turn(pose, column, row)
        pose.coat = { math.floor((column - 1) / 3) % 2 * 250, row > 4 and 250 or 0, 0 }
      end,
    }
    local packs = 0
    local summary = Project { ["Actor.png"] = picture:encode() }:build()
    for _, output in ipairs(summary.outputs) do
      packs = packs + ((output.path or output):find "%.rigpack$" and 1 or 0)
    end
    assert.equal(8, packs)
  end)

  it("are LPC's directions, and its actions", function()
    local pose = facing { "up", "left", "down", "right" }
    local slash = sheets.grid { cell = { 64, 64 }, rows = { 2, 2, 2, 2 }, pose = pose }
    local expected = { idle_up = "0 1", idle_left = "2 3", idle_down = "4 5", idle_right = "6 7" }
    assert.same(expected, art.outline(sheets.find { ["idle.png"] = slash }))

    local rows = { 7, 7, 7, 7, 8, 8, 8, 8, 9, 9, 9, 9, 6, 6, 6, 6, 13, 13, 13, 13, 6 }
    local clips = sheets.find { ["hero.png"] = sheets.grid { cell = { 64, 64 }, rows = rows } }
    assert.same({ 9, true }, { #clips.walk_left.frames, clips.walk_left.loop })
    assert.same({ 13, 6 }, { #clips.shoot_right.frames, #clips.hurt.frames })
  end)
end)
