local art = require "tests.support.art"
local png = require "tests.support.png"
local sheets = require "tests.support.sheets"

local MAGENTA, WHITE = sheets.flat(255, 0, 255), sheets.flat(255, 255, 255)

local function checkerboard(x, y)
  local level = (math.floor(x / 7) + math.floor(y / 7)) % 2 == 0 and 255 or 204
  return level, level, level, 255
end

local function soft(pose)
  pose.is_soft = true
end

-- The most that two pictures differ in any channel, when both are laid on black.
local function difference(one, other)
  local most = 0
  for y = 0, one.height - 1 do
    for x = 0, one.width - 1 do
      local first, second = { one:get(x, y) }, { other:get(x, y) }
      for channel = 1, 3 do
        most =
          math.max(most, math.abs(first[channel] * first[4] - second[channel] * second[4]) / 255)
      end
    end
  end
  return most
end

describe("a background", function()
  local function first_frame(paint, pose)
    local picture = sheets.grid { cell = { 48, 64 }, rows = { 3 }, paint = paint, pose = pose }
    local frames = sheets.extract("walk_sheet.png", picture)
    assert.equal(3, #frames)
    return frames[1]
  end

  it("leaves hard edges exactly as they were drawn", function()
    for _, paint in ipairs { MAGENTA, WHITE, sheets.flat(0, 128, 128), checkerboard } do
      assert.equal(0, difference(first_frame(), first_frame(paint)))
    end
  end)

  it("leaves no fringe on soft edges", function()
    local clean = first_frame(nil, soft)
    for _, paint in ipairs { MAGENTA, sheets.flat(10, 245, 20) } do
      assert.near(0, difference(clean, first_frame(paint, soft)), 48) -- a fringe is over 200
    end
  end)

  it("is cleared from loose frames, unless the option keeps it", function()
    local frame = sheets.grid { cell = { 48, 64 }, rows = { 1 }, paint = MAGENTA }
    local files = { ["walk_1.png"] = frame, ["walk_2.png"] = frame }
    local clips, summary = sheets.find(files)
    assert.same(
      sheets.grid({ cell = { 48, 64 }, rows = { 1 } }):box(),
      clips.walk.frames[2].seen[1]
    )
    assert.matches("#ff00ff; background=none", art.finding(summary, "sheet").message)
    assert.same({ 0, 0, 48, 64 }, sheets.find(files, "background=none").walk.frames[1].seen[1])
  end)

  it("is cleared inside an outline, but not from the white of an eye", function()
    local picture = png.picture(32, 32, WHITE):fill(6, 4, 20, 24, 0, 0, 0, 255)
    picture:fill(8, 6, 16, 10, 230, 180, 140, 255):fill(12, 9, 3, 3, 255, 255, 255, 255)
    picture:fill(12, 19, 6, 6, 255, 255, 255, 255)
    local frame = sheets.extract("a_sheet.png", picture)[1]
    assert.same({ 255, 0 }, { select(4, frame:get(13, 10)), (select(4, frame:get(14, 21))) })
  end)

  it("is not seen in a block with a face", function()
    local block = png.picture(32, 32, sheets.flat(240, 200, 40)):fill(13, 9, 6, 2, 0, 0, 0, 255)
    assert.same({ 0, 0, 32, 32 }, sheets.find({ ["idle.png"] = block }).idle.frames[1].seen[1])
  end)
end)

describe("a generated sheet", function()
  local ACROSS, DOWN = { 5, -6, 2, 7, -4, 3, -7, 0 }, { -3, 2, 3, -2, 1, -4, 3, -1 }
  local SIZES = { 1.05, 0.96, 1, 0.95, 1.04, 0.97, 1.05, 1 }
  local BOB, JUMP = { 0, 3, 9, 14, 16, 14, 9, 3 }, { 0, 0, 25, 42, 42, 25, 0, 0 }

  local function drawn(paint, lifts, wander, spacing)
    return sheets.grid {
      cell = { 90, 150 },
      rows = { 8 },
      paint = paint,
      pose = function(pose, column)
        pose.is_soft, pose.height = true, 90 * (wander and SIZES[column] or 1)
        pose.x = pose.x + (wander and ACROSS[column] or 0) + (spacing and spacing[column] or 0)
        pose.y = pose.y - 6 - (lifts and lifts[column] or 0) + (wander or 0) * DOWN[column]
      end,
    }
  end

  -- How far one measure of the frames' boxes ranges.
  local function range(frames, measure)
    local values = {}
    for index, frame in ipairs(frames) do
      values[index] = measure(frame:box(128), index)
    end
    assert.equal(8, #values)
    return math.max(unpack(values)) - math.min(unpack(values))
  end

  local function feet_against(lifts)
    return function(box, index)
      return box[4] + (lifts and lifts[index] or 0)
    end
  end

  local function nose(box)
    return box[3]
  end

  local function height(box)
    return box[4] - box[2]
  end

  it("is steadied in place and size", function()
    for _, paint in ipairs { false, MAGENTA, checkerboard } do
      local frames = sheets.extract("walk_sheet.png", drawn(paint or nil, nil, 1))
      assert.equal(0, range(frames, feet_against()))
      assert.is_true(range(frames, nose) <= 2) -- of 14
      assert.is_true(range(frames, height) <= 3) -- of 9
    end
  end)

  it("is cut where its figures lie, however unevenly", function()
    local picture = drawn(MAGENTA, nil, 1, { -20, -40, -70, -40, 10, -10, 30, 10 })
    assert.is_true(range(sheets.extract("walk_sheet.png", picture), nose) <= 2)
  end)

  it("keeps a bob and a jump", function()
    local bobbing = sheets.extract("idle_sheet.png", drawn(MAGENTA, BOB, 0))
    assert.is_true(range(bobbing, feet_against(BOB)) <= 2)
    assert.is_true(range(bobbing, nose) <= 2)
    local jumping = sheets.extract("a_sheet.png", drawn(MAGENTA, JUMP, 1))
    assert.is_true(range(jumping, feet_against(JUMP)) <= 7) -- its wander, in the air
    assert.equal(jumping[1]:box(128)[4], jumping[8]:box(128)[4])
  end)

  it("is not what an artist drew, nor one that the option leaves alone", function()
    for _, case in ipairs {
      { drawn() },
      { drawn(nil, BOB) },
      { drawn(nil, JUMP) },
      { drawn(nil, nil, 1), "steady=false" },
    } do
      local third = sheets.extract("walk_strip8.png", unpack(case))[3]
      local cell = png.picture(90, 150, function(x, y)
        return case[1]:get(180 + x, y)
      end)
      assert.same({ 90, 150, 0 }, { third.width, third.height, difference(cell, third) })
    end
  end)
end)
