-- What the files beside a sheet say of it, and what its own pixels must not be taken for.
local art = require "tests.support.art"
local json = require "dkjson"
local png = require "tests.support.png"
local sheets = require "tests.support.sheets"

local CELL = { 24, 30 }
local FACINGS = { 0, -1, 1, 0 }

local function strip(count)
  return sheets.grid { cell = CELL, rows = { count } }
end

local function counts_of(clips)
  local counts = {}
  for name, frames in pairs(art.outline(clips)) do
    counts[name] = select(2, frames:gsub("%S+", ""))
  end
  return counts
end

local function turning(pose, _, row)
  pose.facing, pose.is_back = FACINGS[row], row == 4
end

describe("the rows of a sheet", function()
  it("are the directions of the sheets beside it, though its own do not show them", function()
    local files = { ["hurt.png"] = sheets.grid { cell = CELL, rows = { 3, 3, 3, 2 } } }
    assert.same({ hurt = 11 }, counts_of(sheets.find(files)))
    files["walk.png"] = sheets.grid { cell = CELL, rows = { 4, 4, 4, 4 }, pose = turning }
    local clips, summary = sheets.find(files)
    local expected = { hurt_down = 3, hurt_left = 3, hurt_right = 3, hurt_up = 2 }
    expected.walk_down, expected.walk_left, expected.walk_right, expected.walk_up = 4, 4, 4, 4
    assert.same({ expected, {} }, { counts_of(clips), sheets.warnings(summary) })
  end)

  it("are clips if they keep time with each other", function()
    local function lunge(pose, column, row)
      pose.step, pose.is_back = 0, row % 2 == 0
      pose.height = column == 3 and 14 or pose.height
    end
    local picture = sheets.grid { cell = CELL, rows = { 6, 6, 6, 6, 6 }, pose = lunge }
    assert.equal(6, counts_of(sheets.find { ["attack 24x30.png"] = picture }).attack_row5)
  end)

  it("are one clip if they are full and leave one frame over", function()
    local function turning_away(pose, _, row)
      pose.step, pose.is_back = 0, row == 4
    end
    local picture = sheets.grid { cell = CELL, rows = { 5, 5, 5, 1 }, pose = turning_away }
    assert.same({ north = 16 }, counts_of(sheets.find { ["north.png"] = picture }))
  end)

  it("are no text, though two of them touch and so look twice as tall", function()
    local picture = sheets.grid { cell = CELL, rows = { 6, 6, 6 } }
    picture:fill(11, 57, 2, 9, 9, 9, 9, 255)
    for column = 0, 5 do
      picture:fill(24 * column + 3, 14, 18, 2, 9, 9, 9, 255)
      picture:fill(24 * column + 12, 76, column % 3 < 2 and 24 or 1, 1, 9, 9, 9, 255)
    end
    assert.equal(18, #sheets.extract("walk 24x30.png", picture))
  end)
end)

describe("a sheet among files that are named for actions", function()
  it("is not one action if it has only the character's name", function()
    local function green(pose)
      pose.coat = { 20, 200, 20 }
    end
    local whole = sheets.grid { cell = CELL, rows = { 20 }, pose = green }
    local _, summary = sheets.find { ["zed.png"] = whole, ["zed_death.png"] = strip(3) }
    assert.same({ "rows" }, sheets.warnings(summary))
  end)

  it("is cut, though the others of its number are single poses", function()
    local files = { ["hit1.png"] = strip(1), ["hit2.png"] = strip(1), ["hit3.png"] = strip(4) }
    assert.same({ hit1 = 1, hit2 = 1, hit3 = 4 }, counts_of(sheets.find(files)))
  end)
end)

describe("an atlas", function()
  local function data(height)
    local frames = { walk_0 = { frame = { x = 0, y = 0, w = 24, h = height } } }
    return json.encode { frames = frames }
  end

  it("finds its sheet in a folder nearby, unless two are as near", function()
    local files = { ["data/a.json"] = data(30), ["images/hero/a.png"] = strip(2):encode() }
    assert.same({ walk = 1 }, counts_of(art.find(art.project(files))))
    files["images/foe/a.png"] = strip(1):encode()
    assert.matches("is missing", art.project(files):fail().message)
  end)

  it("may pass its sheet's edge a little, with a warning", function()
    local files = { ["a.json"] = data(32), ["a.png"] = strip(1):encode() }
    assert.same({ "sheet" }, sheets.warnings(select(2, art.find(art.project(files)))))
    files["a.json"] = data(40)
    assert.matches("lies outside", art.project(files):fail().message)
  end)

  it("has a short strip cut, beside a long one", function()
    local page = sheets.grid { cell = CELL, rows = { 5, 2 } }
    local text = "a.png\nwalk\nbounds:0,0,120,30\njump\nbounds:0,30,48,30\n"
    local clips = art.find(art.project { ["a.atlas"] = text, ["a.png"] = page:encode() })
    assert.same({ walk = 5, jump = 2 }, counts_of(clips))
  end)

  it("says nothing of a sheet that is its only region", function()
    local page = sheets.grid { cell = CELL, rows = { 2, 3, 2 } }
    local text = "a.png\nsize:72,90\na\nbounds:0,0,72,90\n"
    local clips = art.find(art.project { ["a.atlas"] = text, ["a.png"] = page:encode() })
    assert.same({ row1 = 2, row2 = 3, row3 = 2 }, counts_of(clips))
  end)
end)

describe("figures that touch on every side", function()
  it("are cut where one cell repeats the next, though they are few", function()
    local picture = png.picture(40, 60)
    for index = 0, 3 do
      local x, y = index % 2 * 20, math.floor(index / 2) * 30
      sheets.draw(picture, { x = x + 9, y = y + 30, height = 30, step = index % 2 })
      picture:fill(x, y + 25, 20, 5, 90, 90, 90, 255)
    end
    local clips, summary = sheets.find { ["idle.png"] = picture }
    assert.same({ { idle = 4 }, {} }, { counts_of(clips), sheets.warnings(summary) })
  end)
end)

describe("a small figure in cells that fill the sheet", function()
  it("is not steadied, however it leaps about", function()
    local picture = png.picture(8 * 48, 48)
    for index = 0, 7 do
      local pose = { x = 48 * index + 16 + index * 7 % 15, y = 32 + index * 5 % 13 }
      pose.height, pose.is_soft = 22 + index * 3 % 5, true
      sheets.draw(picture, pose)
    end
    local frame = sheets.find({ ["walk 48x48.png"] = picture }).walk.frames[1]
    assert.same(
      png
        .picture(48, 48, function(x, y)
          return picture:get(x, y)
        end)
        :box(),
      frame.seen[1]
    )
  end)
end)
