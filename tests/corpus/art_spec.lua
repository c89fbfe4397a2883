-- Reads third-party art, and compares it with the pictures that its own programs exported.
local Project = require "tests.support.project"
local art = require "tests.support.art"
local json = require "dkjson"
local lfs = require "lfs"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local root = shell.corpus .. "/art/"

local function names_in(folder)
  local names = {}
  for name in lfs.dir(root .. folder) do
    names[#names + 1] = name:match "^[^.].*"
  end
  table.sort(names)
  return names
end

local function extract(path, ...)
  return art.extract(Project {}, root .. path, ...)
end

local function find(path)
  return art.find(art.project {}, "source=" .. root .. path)
end

local function reference(path)
  return png.decode(shell.read(root .. path))
end

local function assert_same_frames(expected, actual)
  assert.equal(#expected, #actual)
  for index, frame in ipairs(expected) do
    assert.equal(0, frame:difference(actual[index]), "frame " .. index)
  end
end

describe("folders of frames", function()
  for _, set in ipairs(names_in "frames") do
    it("groups " .. set, function()
      local folder, expected, found = root .. "frames/" .. set, {}, {}
      for name, clip in pairs(json.decode(shell.read(folder .. "/expected.json")).animations) do
        expected[name] = clip.files
      end
      for name, clip in pairs(find("frames/" .. set)) do
        found[name] = {}
        for index, frame in ipairs(clip.frames) do
          found[name][index] = frame.file:sub(#folder + 2)
        end
      end
      assert.same(expected, found)
    end)
  end
end)

describe("Aseprite files", function()
  local FOLDER = "aseprite/asefile-tests/"
  -- These pictures are of a tileset, a strip, or a processed copy, not of a frame.
  local NOT_FRAMES = { tileset = true, layers_and_tags = true, util_extrude = true }

  for _, name in ipairs(names_in(FOLDER)) do
    local stem, number = name:match "^(.*)_(%d%d)%.png$"
    stem = stem or name:match "^(.*)%.png$"
    if stem and shell.read(root .. FOLDER .. stem .. ".aseprite") then
      if number or not NOT_FRAMES[stem] then
        it("draws " .. name, function()
          local frame = extract(FOLDER .. stem .. ".aseprite")[tonumber(number) or 1]
          assert.equal(0, reference(FOLDER .. name):difference(frame))
        end)
      end
    end
  end

  for _, stem in ipairs { "aseprite/beetle/beetle", "aseprite/deliveryman/16x16Deliveryman" } do
    it("agrees with its exported sheet and JSON: " .. stem, function()
      assert_same_frames(extract(stem .. ".json"), extract(stem .. ".aseprite"))
      local function timing_of(extension)
        local clips = find(stem .. extension)
        for _, clip in pairs(clips) do
          for index, frame in ipairs(clip.frames) do
            clip.frames[index] = frame.duration
          end
        end
        return clips
      end
      assert.same(timing_of ".json", timing_of ".aseprite")
    end)
  end

  it("holds every cell of the warrior's sheet", function()
    local frames = extract "aseprite/warrior/Warrior_Blue.aseprite"
    table.remove(frames, 1) -- a model, which the sheet leaves out
    assert_same_frames(extract("aseprite/warrior/Warrior_Blue.png", "cell=auto"), frames)
  end)

  it("reports the mimic's misnamed sheet, and finds its true cells", function()
    local _, summary = find "aseprite/mimic"
    assert.matches("231x172.*213x172", art.finding(summary, "cell").message)
    assert.equal(213, extract("aseprite/mimic/sprite-sheet-231x172.png")[1].width)
  end)
end)

describe("sheets", function()
  for path, grid in pairs {
    ["boar/sprite-sheet-239x178.png"] = { 239, 178, 35 },
    ["paladin/sprite-sheet-249x100.png"] = { 249, 100, 40 },
    ["caveman/caverman.png"] = { 97, 71, 40, "cell=auto" },
    ["chameleon/Run (84x38).png"] = { 84, 38, 8 },
    ["chameleon/Attack (84x38).png"] = { 84, 38, 10, "cell=auto" },
  } do
    it("cuts " .. path, function()
      local width, height, count, option = unpack(grid)
      local sheet, cells = reference("sheets/" .. path), {}
      local columns = sheet.width / width
      for index = 0, count - 1 do
        local left, top = index % columns * width, math.floor(index / columns) * height
        cells[index + 1] = png.picture(width, height, function(x, y)
          return sheet:get(left + x, top + y)
        end)
      end
      assert_same_frames(cells, extract("sheets/" .. path, option))
    end)
  end

  it("gives back the fox's frames from their atlas", function()
    local frames, listing = extract "sheets/sunny-land-array/entities.json"
    local compared = 0
    for index, entry in ipairs(listing.frames) do
      local name = entry.name:match "#player/(.*)$"
      if name then
        local original = extract("frames/fox/" .. name .. ".png")[1]
        assert.equal(0, original:difference(frames[index]), name)
        compared = compared + 1
      end
    end
    assert.equal(19, compared)
  end)
end)

describe("every set", function()
  for _, kind in ipairs { "aseprite/", "sheets/" } do
    for _, set in ipairs(names_in(kind)) do
      it("gives clips with no configuration: " .. kind .. set, function()
        assert.truthy(next((find(kind .. set))))
      end)
    end
  end
end)
