-- Sheets whose clips are not their rows, and what is no frame or no background on a sheet.
local Project = require "tests.support.project"
local art = require "tests.support.art"
local aseprite = require "tests.support.aseprite"
local json = require "dkjson"
local png = require "tests.support.png"
local sheets = require "tests.support.sheets"

local CELL = { 24, 30 }

local function outline_of(name, plan)
  plan.cell = CELL
  local clips, summary = sheets.find { [name .. " 24x30.png"] = sheets.grid(plan) }
  return art.outline(clips), sheets.warnings(summary)
end

local function facing(list, by)
  return function(pose, column, row)
    pose.facing, pose.step = list[column], by and by(column, row) or 0
    pose.is_back = list[column] == 0 and column == 2
  end
end

describe("a sheet's clips", function()
  it("run down its columns, if two of those mirror each other", function()
    local pose = facing({ 0, 0, -1, 1 }, function(_, row)
      return row % 2
    end)
    local expected = { walk_column1 = "0 4 8", walk_column2 = "1 5 9" }
    expected.walk_column3, expected.walk_column4 = "2 6 10", "3 7 11"
    assert.same({ expected, {} }, { outline_of("walk", { rows = { 4, 4, 4 }, pose = pose }) })
  end)

  it("start within a row, where the figure turns to the other side", function()
    local plan = { rows = { 7 }, pose = facing { -1, -1, -1, 0, 1, 1, 1 } }
    local expected = { part1 = "0 1 2", part2 = "3", part3 = "4 5 6" }
    assert.same({ expected, { "rows" } }, { outline_of("dude", plan) })
  end)

  it("are parted by blank cells, unless it is named for one action", function()
    local plan = { rows = { 7 } }
    function plan.pose(_, column)
      return column ~= 3
    end
    assert.same({ part1 = "0 1", part2 = "3 4 5 6" }, (outline_of("dude", plan)))
    assert.same({ hurt = "0 1 2 3 4 5 6" }, (outline_of("hurt", plan)))
  end)

  it("are not named by a view alone", function()
    assert.same({ "rows" }, select(2, outline_of("back", { rows = { 2, 4, 3 } })))
  end)

  it("do not end in a stray speck", function()
    local picture =
      sheets.grid { cell = { 48, 60 }, rows = { 2, 3 } }:fill(110, 9, 1, 1, 9, 9, 9, 255)
    local clips = sheets.find { ["dude 48x60.png"] = picture }
    assert.same({ row1 = "0 1", row2 = "2 3 4" }, art.outline(clips))
  end)
end)

describe("a background", function()
  local keyed = sheets.grid { cell = CELL, rows = { 2 }, paint = sheets.flat(255, 0, 255) }
  local bare = sheets.grid { cell = CELL, rows = { 1 } }

  it("is cleared from a sheet that a data file describes, unless an option keeps it", function()
    local frames = { walk_0 = { frame = { x = 0, y = 0, w = 24, h = 30 } } }
    local data = json.encode { frames = frames, meta = { image = "a.png" } }
    local project = art.project { ["a.png"] = keyed:encode(), ["a.json"] = data }
    assert.same(bare:box(), art.find(project).walk.frames[1].seen[1])
    assert.same({ 0, 0, 24, 30 }, art.find(project, "background=none").walk.frames[1].seen[1])
  end)

  it("is not a checkerboard if it only shades from one grey to another", function()
    local paper = png.picture(60, 60, function(x)
      local level = x < 30 and 235 or 200
      return level, level, level, 255
    end)
    local _, summary =
      sheets.find { ["idle.png"] = sheets.draw(paper, { x = 30, y = 54, height = 48, step = 0 }) }
    for _, finding in ipairs(summary.findings) do
      assert.is_nil(finding.message:find "checkerboard")
    end
  end)

  local function working_file(picture)
    local pixels = {}
    for y = 0, picture.height - 1 do
      for x = 0, picture.width - 1 do
        table.insert(pixels, string.char(picture:get(x, y)))
      end
    end
    local size = { width = picture.width, height = picture.height, pixels = table.concat(pixels) }
    local frame = { aseprite.layer {}, aseprite.cel(size) }
    return aseprite.file { width = size.width, height = size.height, frame }
  end

  it("is cleared from a working file", function()
    local drawn = sheets.grid { cell = CELL, rows = { 1 }, paint = sheets.flat(137, 93, 93) }
    local clips = art.find(art.project { ["idle.aseprite"] = working_file(drawn) })
    assert.same(bare:box(), clips.idle.frames[1].seen[1])
  end)

  it("stays in a lone picture on white, until an option clears it", function()
    local drawn = sheets.grid { cell = CELL, rows = { 1 }, paint = sheets.flat(255, 255, 255) }
    local project = art.project { ["idle.aseprite"] = working_file(drawn) }
    assert.same({ 0, 0, drawn.width, drawn.height }, art.find(project).idle.frames[1].seen[1])
    assert.same(bare:box(), art.find(project, "background=auto").idle.frames[1].seen[1])
  end)

  it("leaves a sheet, where that was drawn in one frame of a working file", function()
    local drawn = sheets.grid { cell = CELL, rows = { 4 }, paint = sheets.flat(255, 0, 255) }
    local project = Project { ["walk.aseprite"] = working_file(drawn) }
    project:build()
    assert.equal(4, project:json("inspect", "out/game.rigpack").clips[1].frames)
  end)
end)
