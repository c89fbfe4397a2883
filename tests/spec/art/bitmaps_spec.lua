local Project = require "tests.support.project"
local animations = require "tests.support.animations"
local art = require "tests.support.art"
local bitmaps = require "tests.support.bitmaps"
local json = require "dkjson"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

-- For each image: its reds, or why it is refused, and how many of its cuts are accepted.
local PIPELINE = [[
local rm = require "rigmill"

local describe = rm.step("describe", function(file)
  local is_read, image = pcall(rm.image.decode, file)
  if not is_read then
    return false
  end
  local size, whole, reds, cuts = rm.image.size(file), rm.read(file), {}, 0
  for y = 0, image.height - 1 do
    for x = 0, image.width - 1 do
      local red, _, _, alpha = image:get(x, y)
      table.insert(reds, alpha == 255 and red or -1)
    end
  end
  for length = 0, #whole - 1 do
    cuts = cuts + (pcall(rm.image.decode, rm.blob(whole:sub(1, length))) and 1 or 0)
  end
  return { width = size.width, height = size.height, reds = reds, cuts = cuts }
end)

return function()
  local results = {}
  for _, file in ipairs(rm.glob "images/*") do
    results[file.name] = describe(file)
  end
  rm.write("results.json", rm.json.encode(results))
end
]]

local function describe_all(files)
  local project = Project { ["pipeline.lua"] = PIPELINE }
  for name, content in pairs(files) do
    project:write("images/" .. name, content)
  end
  project:build()
  return json.decode(project:read "out/results.json")
end

local BLINK = bitmaps.animated_webp {
  width = 4,
  height = 1,
  { 0, 0, 1, 1, red = 1, milliseconds = 40 },
  { 2, 0, 2, 1, red = 2, milliseconds = 10 },
}

describe("BMP, TGA and WebP", function()
  it("give the same pixels in every form, and are refused when cut anywhere", function()
    local results = describe_all(bitmaps.FORMS)
    for name in pairs(bitmaps.FORMS) do
      assert.same({ width = 2, height = 2, reds = { 1, 2, 3, 4 }, cuts = 0 }, results[name], name)
    end
    results = describe_all { still = bitmaps.webp(2, 1, 7), animated = BLINK }
    assert.same({ width = 2, height = 1, reds = { 7, 7 }, cuts = 0 }, results.still)
    assert.same({ width = 4, height = 1, reds = { 1, -1, -1, -1 }, cuts = 0 }, results.animated)
  end)

  it("are frames, unless a PNG of their name is there", function()
    local files =
      { ["run1.bmp"] = bitmaps.FORMS["plain.bmp"], ["run2.TGA"] = bitmaps.FORMS["plain.tga"] }
    files["run3.webp"], files["run3.png"] =
      bitmaps.webp(2, 2, 7), png.picture(2, 2):fill(0, 0, 2, 2, 1, 2, 3):encode()
    local clips, summary = art.find(art.project(files))
    assert.same({ run = "run1 run2 run3" }, art.outline(clips))
    assert.same({ "run3.png", {} }, { clips.run.frames[3].file, summary.findings })
  end)
end)

describe("an animation", function()
  it("in WebP is put together and timed as a browser does", function()
    assert.same({ "1 . . .", "1 . 2 2" }, art.reds_of("blink.webp", BLINK))
    local clip = art.find(art.project { ["blink.webp"] = BLINK }).blink
    assert.same(
      { true, 0.04, 0.1 },
      { clip.loop, clip.frames[1].duration, clip.frames[2].duration }
    )
  end)

  it("in GIF loops if it plays more than once, and takes 10 ms for 100", function()
    local dot, files = { 0, 0, 1, 1, indices = { 1 }, delay = 1 }, {}
    for name, loops in pairs { ["walk.gif"] = 3, ["run.gif"] = 1 } do
      files[name] = animations.gif { width = 2, height = 2, loops = loops, dot, dot }
    end
    local clips = art.find(art.project(files))
    assert.same(
      { true, false, 0.1 },
      { clips.walk.loop, clips.run.loop, clips.walk.frames[1].duration }
    )
  end)
end)

describe("a JPEG", function()
  it("is turned as its EXIF orientation says", function()
    local files = {}
    for orientation = 1, 8 do
      files["o" .. orientation] =
        bitmaps.with_orientation(shell.read "tests/data/gradient.jpg", orientation)
    end
    local results = describe_all(files)
    local stored = results.o1
    local last_x, last_y = stored.width - 1, stored.height - 1
    -- Where the stored picture's top left, and the pixel at the end of that row, are shown.
    local shown = {
      o2 = { last_x, 0, 0, 0 },
      o3 = { last_x, last_y, 0, last_y },
      o4 = { 0, last_y, last_x, last_y },
      o5 = { 0, 0, 0, last_x },
      o6 = { last_y, 0, last_y, last_x },
      o7 = { last_y, last_x, last_y, 0 },
      o8 = { 0, last_x, 0, 0 },
    }
    assert.are_not.equal(stored.reds[1], stored.reds[stored.width])
    for name, at in pairs(shown) do
      local result = results[name]
      local seen = {
        result.reds[at[2] * result.width + at[1] + 1],
        result.reds[at[4] * result.width + at[3] + 1],
      }
      assert.same({ stored.reds[1], stored.reds[stored.width] }, seen, name)
      assert.equal(name >= "o5" and stored.height or stored.width, result.width)
    end
  end)
end)

describe("a PNG", function()
  it("is read if only a chunk with no pixels is damaged", function()
    local whole, HEADER_END = png.picture(1, 1):fill(0, 0, 1, 1, 9, 0, 0, 255):encode(), 33
    local function with(tag, from, to)
      local chunk = png.chunk(tag, "profile"):gsub(from, to)
      return whole:sub(1, HEADER_END) .. chunk .. whole:sub(HEADER_END + 1)
    end
    local results = describe_all {
      profile = with("iCCP", "profile", "prefile"),
      transparency = with("tRNS", "profile", "prefile"),
      disguised = with("tRNS", "tRNS", "tRNT"),
    }
    assert.same({ 9 }, results.profile.reds)
    assert.same({ false, false }, { results.transparency, results.disguised })
  end)
end)
