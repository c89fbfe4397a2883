local Project = require "tests.support.project"
local animations = require "tests.support.animations"
local art = require "tests.support.art"
local json = require "dkjson"
local png = require "tests.support.png"

-- Cells with a figure in each of the first `used`, whose red is its number from 1.
local function sheet(columns, rows, width, height, used)
  local picture = png.picture(columns * width, rows * height)
  for index = 0, (used or columns * rows) - 1 do
    local x, y = index % columns * width, math.floor(index / columns) * height
    picture:fill(x + width / 2 + 1, y + 1, width / 2 - 2, height - 2, index + 1, 0, 0, 255)
  end
  return picture:encode()
end

local function sizes(name, content, ...)
  local frames = art.extract(Project { [name] = content }, name, ...)
  return ("%d of %dx%d"):format(#frames, frames[1].width, frames[1].height)
end

describe("a grid", function()
  local grid = sheet(3, 2, 20, 10, 5)

  it("leaves the word sheet out of a clip's name", function()
    local strip, found = sheet(4, 1, 16, 16), {}
    local files = { ["Run-Sheet.png"] = strip, ["idle sprite sheet 16x16.png"] = strip }
    files["jump_strip.png"], files["Attack-01-Sheet.png"] = strip, strip
    for name, clip in pairs((art.find(art.project(files)))) do
      found[name] = #clip.frames
    end
    assert.same({ Run = 4, idle = 4, jump = 4, ["Attack-01"] = 4 }, found)
  end)

  it("says when an earlier extract has left more frames", function()
    local project = Project { ["a_20x10.png"] = grid, ["b.png"] = grid }
    assert.is_nil(project:run("extract", "a_20x10.png", "-o", "frames").text:find "warning")
    assert.matches("0001.png: warning", project:run("extract", "b.png", "-o", "frames").text)
  end)

  it("is split by extract only when its name or an option says so", function()
    assert.equal("1 of 60x20", sizes("hero.png", grid))
    assert.equal("5 of 20x10", sizes("hero.png", grid, "cell=20x10"))
    assert.equal("5 of 20x10", sizes("hero.png", grid, "cell=auto"))
    assert.equal("1 of 60x20", sizes("Run (20x10).png", grid, "cell=none"))
    for _, name in ipairs { "Run (20x10).png", "a_(20 x 10).PNG", "20×10 b.png", "c-Sheet.png" } do
      assert.equal("5 of 20x10", sizes(name, grid))
    end
    assert.equal("4 of 10x12", sizes("run_strip4.png", sheet(4, 1, 10, 12)))
  end)

  it("may have a margin and spacing", function()
    local spaced = png.picture(7, 3):fill(1, 1, 2, 1, 1, 0, 0, 255):fill(4, 1, 2, 1, 2, 0, 0, 255)
    local options = { "cell=2x1", "cell_margin=1", "cell_spacing=1" }
    assert.same({ "1 1", "2 2" }, art.reds_of("a.png", spaced:encode(), unpack(options)))
  end)

  it("is found from its gutters in a build, which says so", function()
    local clips, summary = art.find(art.project { ["hero.png"] = grid })
    assert.same({ hero = "0 1 2 3 4" }, art.outline(clips))
    assert.matches("20x10.*cell=", art.finding(summary, "sheet").message)
  end)

  it("has square cells although some figures touch", function()
    local strip = png.decode(sheet(4, 1, 16, 16))
    strip:fill(14, 5, 12, 1, 9, 0, 0, 255):fill(46, 5, 12, 1, 9, 0, 0, 255)
    assert.equal("4 of 16x16", sizes("hero.png", strip:encode(), "cell=auto"))
  end)

  it("lends its cells to a strip whose frames touch", function()
    local touching = png.picture(32, 16):fill(0, 2, 32, 10, 1, 0, 0, 255):encode()
    local files = { ["Idle.png"] = sheet(4, 1, 16, 16), ["Dash.png"] = touching }
    files["Attack1.png"], files["Attack2.png"] = sheet(3, 1, 16, 16), sheet(4, 1, 16, 16)
    local expected = { Idle = "0 1 2 3", Dash = "0 1", Attack1 = "0 1 2", Attack2 = "0 1 2 3" }
    assert.same(expected, art.outline(art.find(art.project(files))))
  end)

  it("is divided into clips by rows or by ranges", function()
    local project = art.project { ["hero_20x10.png"] = grid }
    project:write(
      "hit.gif",
      animations.gif { width = 1, height = 1, { 0, 0, 1, 1, indices = { 1 } } }
    )
    assert.same({ idle = "0 1 2", run = "3 4" }, art.outline(art.find(project, "rows=idle,run")))
    local clips = art.find(project, "ranges.a=0-1,4", "ranges.b=3-2", "ranges.c=1")
    assert.same({ a = "0 1 4", b = "3 2", c = "1" }, art.outline(clips))
    assert.matches("1 names, but .* 2 rows", project:fail("--set", "rows=idle").message)
    assert.matches("within frames 0 to 4", project:fail("--set", "ranges.a=3-5").message)
  end)

  it("gives way to named GIFs that hold all of the character", function()
    local dot = { 0, 0, 1, 1, indices = { 1 } }
    local gif = animations.gif { width = 2, height = 2, dot, dot }
    local project = art.project { ["hero_20x10.png"] = grid, ["idle.gif"] = gif }
    assert.same({ hero = "0 1 2 3 4" }, art.outline(art.find(project)))
    project:write("run.gif", gif)
    local clips, summary = art.find(project)
    assert.same({ idle = "0 1", run = "0 1" }, art.outline(clips))
    assert.matches("include%+=hero_20x10.png`", art.finding(summary, "ignored").message)
  end)

  it("reports a size that does not fit", function()
    local project = art.project { ["hero-25x10.png"] = grid }
    local clips, summary = art.find(project)
    assert.equal(5, #clips.hero.frames)
    assert.matches(
      "25x10 do not fit this 60x20 sheet; using 20x10",
      art.finding(summary, "cell").message
    )
    assert.matches("suggest cell=20x10", project:fail("--set", "cell=17x10").message)
    assert.matches("such as 32x48", project:fail("--set", "cell=big").message)
  end)
end)

describe("an atlas", function()
  -- A frame of 1 2 3 / 4 5 6, turned clockwise, and beside it a frame of one 7.
  local STORED = { { 4, 1, 7 }, { 5, 2 }, { 6, 3 } }
  local page = png.picture(3, 3, function(x, y)
    return STORED[y + 1][x + 1] or 0, 0, 0, STORED[y + 1][x + 1] and 255 or 0
  end)
  local FRAMES = { ". 1 2 3 / . 4 5 6", "7" }

  local turned = json.encode {
    filename = "walk_10.png",
    frame = { x = 0, y = 0, w = 3, h = 2 },
    rotated = true,
    spriteSourceSize = { x = 1, y = 0, w = 3, h = 2 },
    sourceSize = { w = 4, h = 2 },
    pivot = { x = 0.5, y = 1 },
  }
  local plain = json.encode { filename = "walk_9.png", frame = { x = 2, y = 0, w = 1, h = 1 } }
  local META = ',\n"meta": {"image": "C:\\\\art\\\\Page.png"}}\n'
  local DATA = {
    ["hash.json"] = ('{"frames": {"walk_10.png": %s,\n"walk_9.png": %s}'):format(turned, plain)
      .. META,
    ["array.JSON"] = ('{"frames": [%s,\n%s]'):format(turned, plain) .. META,
    ["starling.XML"] = [[<?xml version="1.0"?>
      <TextureAtlas imagePath="page.png">
        <SubTexture name="walk_10" x="0" y="0" width="2" height="3" rotated="true"
          frameX="-1" frameY="0" frameWidth="4" frameHeight="2" pivotX="2" pivotY="2"/>
        <SubTexture name="walk_9" x="2" y="0" width="1" height="1"/>
      </TextureAtlas>]],
  }

  local function reds_of(files, name)
    local frames = art.extract(Project(files), name)
    return { art.reds(frames[1]), art.reds(frames[2]) }
  end

  local function on_canvas(width, height, count)
    local frames = {}
    for index = 1, count or 1 do
      frames[index] =
        { frame = { x = 0, y = 0, w = 2, h = 3 }, sourceSize = { w = width, h = height } }
    end
    return json.encode { frames = frames, meta = { image = "" } }
  end

  it("takes a canvas of no size as untrimmed", function()
    local xml = [[<TextureAtlas><SubTexture name="a" x="0" y="0" width="2" height="3"
      frameX="0" frameY="0" frameWidth="0" frameHeight="0"/></TextureAtlas>]]
    for name, text in pairs { ["a.xml"] = xml, ["a.json"] = on_canvas(0, 0) } do
      local frame = art.extract(Project { [name] = text, ["a.png"] = page:encode() }, name)[1]
      assert.same({ 2, 3 }, { frame.width, frame.height })
    end
  end)

  it("refuses canvases that are below zero, or too large together", function()
    local project = art.project { ["a.json"] = on_canvas(-4, 4), ["a.png"] = page:encode() }
    assert.matches("size below zero", project:fail().message)
    project:write("a.json", on_canvas(8192, 8192, 65))
    assert.matches("4294967296 on their canvases", project:fail().message)
  end)

  it("keeps a Starling pivot that lies between pixels", function()
    local xml = '<TextureAtlas><SubTexture name="a" x="0" y="0" width="2" height="3" pivotY="2.5"/>'
    local files = { ["a.xml"] = xml .. "</TextureAtlas>", ["a.png"] = page:encode() }
    assert.same({ 0, 2.5 }, art.find(art.project(files)).a.frames[1].pivot)
  end)

  for name, text in pairs(DATA) do
    it("undoes trimming and turning, however its text was saved: " .. name, function()
      for _, saved in ipairs {
        text,
        "\239\187\191" .. text:gsub("\n", " \r\n"),
        "\n" .. text .. "\n\n",
      } do
        assert.same(FRAMES, reds_of({ [name] = saved, ["page.png"] = page:encode() }, name))
      end
    end)

    it("makes clips of its frames' names, and no frame of its sheet: " .. name, function()
      local clips, summary = art.find(art.project { [name] = text, ["page.png"] = page:encode() })
      assert.matches("^walk_9.* walk_10", art.outline(clips).walk)
      assert.is_nil(next(clips, "walk"))
      assert.same({ 2, 2 }, clips.walk.frames[2].pivot)
      assert.same({}, summary.findings)
    end)
  end

  it("is used when its sheet is named", function()
    local files = { ["hero.json"] = DATA["hash.json"], ["hero.png"] = page:encode() }
    assert.same(FRAMES, reds_of(files, "hero.png"))
  end)

  it("is read when it is saved as UTF-16", function()
    local function wide(name)
      local text = "\255\254" .. DATA[name]:gsub(".", "%0\0")
      return art.project { [name] = text, ["page.png"] = page:encode() }
    end
    assert.equal(2, #art.find(wide "starling.XML").walk.frames)
    assert.equal(2, #art.find(wide "hash.json").walk.frames)
  end)

  it("is refused when its sheet is missing or too small", function()
    local project = art.project { ["hero.json"] = DATA["hash.json"] }
    assert.matches("its sheet .* is missing", project:fail().message)
    project:write("page.png", png.picture(2, 2):encode())
    assert.matches('"walk_10.png" lies outside its 2x2 sheet', project:fail().message)
  end)

  it("keeps its tags on their frames when a tool has sorted its keys", function()
    local frame = json.encode { frame = { x = 2, y = 0, w = 1, h = 1 } }
    local meta = json.encode { frameTags = { { name = "idle", from = 0, to = 0 } } }
    local text = ('{"frames": {"a 10.ase": %s, "a 9.ase": %s}, "meta": %s}'):format(
      frame,
      frame,
      meta
    )
    local clips = art.find(art.project { ["a.json"] = text, ["a.png"] = page:encode() })
    assert.same({ idle = "a 9.ase" }, art.outline(clips))
  end)

  it("has Aseprite's tags, durations and slices", function()
    local frame, bounds =
      { frame = { x = 2, y = 0, w = 1, h = 1 }, duration = 40 }, { x = 0, y = 0, w = 1, h = 1 }
    local meta = {
      frameTags = { { name = "bob", from = 0, to = 2, direction = "pingpong", ["repeat"] = "2" } },
      slices = {
        { name = "feet", keys = { { frame = 0, bounds = bounds, pivot = { x = 0, y = 1 } } } },
      },
    }
    local text = json.encode { frames = { frame, frame, frame }, meta = meta }
    local clips = art.find(art.project { ["hero.json"] = text, ["hero.png"] = page:encode() })
    assert.same({ bob = "0 1 2 1 0" }, art.outline(clips))
    assert.same({ 0.04, { 0, 1 } }, { clips.bob.frames[1].duration, clips.bob.frames[1].pivot })
  end)
end)
