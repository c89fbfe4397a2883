-- JSON and XML atlases as packers and Aseprite really write them.
local Project = require "tests.support.project"
local art = require "tests.support.art"
local data = require "tests.support.game_data"
local json = require "dkjson"
local png = require "tests.support.png"

-- A frame that is the cell of that red on the sheet.
local function frame(name, red, more)
  local entry = more or {}
  local x, y = (red - 1) % 4 * 2, math.floor((red - 1) / 4) * 2
  entry.filename, entry.frame = name, entry.frame or { x = x, y = y, w = 2, h = 2 }
  return entry
end

local function atlas(names, meta)
  local frames = {}
  for index, name in ipairs(names) do
    frames[index] = type(name) == "table" and name or frame(name, index)
  end
  meta = meta or {}
  meta.image = meta.image or "sheet.png"
  return json.encode { frames = frames, meta = meta }
end

local function tagged(names, ...)
  local tags = {}
  for index, tag in ipairs { ... } do
    tags[index] = { name = tag[1], from = tag[2], to = tag[3], direction = tag[4] }
  end
  return atlas(names, { frameTags = tags })
end

local function project_of(files)
  files["sheet.png"] = files["sheet.png"] or data.SHEET
  return art.project(files)
end

local function reds(files, ...)
  local clips, summary = art.find(project_of(files), ...)
  local outline = {}
  for name, clip in pairs(clips) do
    for _, shown in ipairs(clip.frames) do
      outline[name] = (outline[name] and outline[name] .. " " or "") .. shown.red
    end
  end
  return outline, summary, clips
end

local function pictures(name, text)
  local frames = art.extract(Project { [name] = text, ["sheet.png"] = data.SHEET }, name)
  for index, picture in ipairs(frames) do
    frames[index] = art.reds(picture)
  end
  return frames
end

describe("Aseprite's JSON", function()
  it("exported with Ignore Empty has tags that count the timeline", function()
    local text = tagged(
      { "a 0.ase", "a 2.ase", "a 3.ase", "a 4.ase" },
      { "blink", 0, 2 },
      { "walk", 3, 5 }
    )
    assert.same({ blink = "1 2", walk = "3 4" }, (reds { ["a.json"] = text }))
  end)

  it("exported with Split Tags has tags that find their frames by name", function()
    local names =
      { "a #run 0.ase", "a #run 1.ase", "a #hit1.ase", "a #back run 0.ase", "a #back run 1.ase" }
    local text = tagged(names, { "run", 1, 2 }, { "hit1", 3, 3 }, { "back run", 1, 2, "reverse" })
    assert.same({ run = "1 2", hit1 = "3", ["back run"] = "5 4" }, (reds { ["a.json"] = text }))
  end)

  it(
    "exported once for each tag has one clip in each file, however its frames are numbered",
    function()
      local IDLE, WALK = { "idle", 0, 1 }, { "walk", 2, 3 }
      for name, first in pairs { ["hero_walk.json"] = 0, ["b.json"] = 2 } do
        local walk = { frame("a " .. first, 3), frame("a " .. first + 1, 4) }
        local files =
          { ["a.json"] = tagged({ "a 0", "a 1" }, IDLE, WALK), [name] = tagged(walk, IDLE, WALK) }
        assert.same({ idle = "1 2", walk = "3 4" }, (reds(files)))
      end
    end
  )

  it("exported with Split Layers has its layers joined, unless they are clips", function()
    local hat = { frame = { x = 2, y = 0, w = 1, h = 1 }, sourceSize = { w = 2, h = 2 } }
    assert.same(
      { "2 1 / 1 1" },
      pictures("a.json", tagged { "a (body) 0.ase", frame("a (hat) 0.ase", 2, hat) })
    )
    local text = tagged { "a (idle) 0.ase", "a (idle) 1.ase", "a (run) 0.ase", "a (run) 1.ase" }
    assert.same({ idle = "1 2", run = "3 4" }, (reds { ["a.json"] = text }))
  end)

  it("keeps frames whose keys repeat, and has the events of its cels", function()
    local entry = '"walk.ase": {"frame": {"x": %d, "y": 0, "w": 2, "h": 2}}'
    local META =
      '"meta": {"image": "sheet.png", "layers": [{"cels": [{"frame": 1, "data": "step"}]}]}'
    local text = ('{"frames": {%s, %s, %s}, %s}'):format(
      entry:format(4),
      entry:format(0),
      entry:format(2),
      META
    )
    local outline, _, clips = reds { ["a.json"] = text }
    assert.same({ { walk = "3 1 2" }, { "step" } }, { outline, clips.walk.frames[2].events })
  end)
end)

describe("an atlas", function()
  it("on several pages is one, whether or not they name each other", function()
    local second = atlas { frame("walk_1.png", 9) }
    for _, related in ipairs { {}, { "hero-1.json" } } do
      local first = atlas({ "walk_0.png", "walk_2.png" }, { related_multi_packs = related })
      local files = { ["hero-0.json"] = first, ["hero-1.json"] = second }
      assert.same({ walk = "1 9 2" }, (reds(files, related[1] and "source=hero-0.json")))
    end
  end)

  it("of many frames with no name is a warning, until they are divided", function()
    local frames = {}
    for index = 1, 17 do
      frames[index] = frame("hero" .. index, 1)
    end
    local files = { ["a.json"] = atlas(frames) }
    assert.matches("17 frames", art.finding(select(2, reds(files)), "rows").message)
    assert.is_nil(art.finding(select(2, reds(files, "ranges.idle=0-16")), "rows"))
  end)

  it("keeps only the polygon of a frame", function()
    local outline =
      { verticesUV = { { 0, 0 }, { 3.5, 0 }, { 0, 3.5 } }, triangles = { { 0, 1, 2 } } }
    outline.frame = { x = 0, y = 0, w = 3, h = 3 }
    assert.same({ "1 1 2 / 1 1 . / 5 . ." }, pictures("a.json", atlas { frame("a", 1, outline) }))
  end)

  it("keeps a frame whole that reaches past its canvas, and its neighbours in line", function()
    local kept = { spriteSourceSize = { x = 1, y = 0 }, sourceSize = { w = 2, h = 2 } }
    assert.same({ ". 1 1 / . 1 1" }, pictures("a.json", atlas { frame("a", 1, kept) }))
    local xml = [[<TextureAtlas imagePath="sheet.png">
      <SubTexture name="a0" x="0" y="0" w="2" h="1" frameX="1" frameWidth="2" frameHeight="1"/>
      <sprite n="a1" x="2" y="0" w="1" h="1" oX="1" oW="2" oH="1"/></TextureAtlas>]]
    assert.same({ "1 1 .", ". . 2" }, pictures("a.xml", xml))
  end)

  it("is refused if its sheet was resized, but not if that was padded", function()
    local files = { ["a.json"] = atlas({ "a_0", "a_1" }, { size = { w = 4, h = 4 } }) }
    assert.matches("is 4x4, but sheet.png is 8x8", project_of(files):fail().message)
    files["sheet.png"] = png.picture(8, 8):fill(0, 0, 4, 2, 7, 0, 0, 255):encode()
    assert.same({ a = "7 7" }, (reds(files)))
  end)

  it("is read if only a blank edge was trimmed from its sheet", function()
    local last = frame("a_0", 1, { frame = { x = 98, y = 0, w = 4, h = 2 } })
    local files = { ["a.json"] = atlas({ last }, { size = { w = 102, h = 2 } }) }
    files["sheet.png"] = png.picture(101, 2):fill(98, 0, 2, 2, 7, 0, 0, 255):encode()
    assert.same({ a = "7" }, (reds(files)))
  end)

  it("is read once if it was saved twice, and without the cells that nobody named", function()
    local names = { "idle_0", "walk_0", "jump_0", "hurt_0", "tile004", "tile005" }
    local files = { ["a.json"] = atlas(names), ["copy.png"] = data.SHEET }
    files["a2.json"] = atlas(names, { image = "copy.png" })
    assert.same({ idle = "1", walk = "2", jump = "3", hurt = "4" }, (reds(files)))
  end)

  it("is enlarged to the scale of the others", function()
    local files = { ["a.json"] = atlas({ "idle_0" }, { scale = "1" }) }
    files["b.json"] = atlas({ frame("walk_0", 2) }, { scale = "0.5" })
    local _, _, clips = reds(files)
    assert.same(
      { { 0, 0, 2, 2 }, { 0, 0, 4, 4 } },
      { clips.idle.frames[1].seen[1], clips.walk.frames[1].seen[1] }
    )
  end)

  it("finds a sheet that was renamed, and warns if it names another's", function()
    local other = png.picture(2, 2):fill(0, 0, 2, 2, 77, 0, 0, 255):encode()
    assert.same(
      { run = "1" },
      (reds { ["sheet_data.json"] = atlas({ "run_0" }, { image = "gone.png" }) })
    )
    local files = {
      ["sheet.json"] = atlas { "idle_0" },
      ["walk.json"] = atlas { "walk_0" },
      ["walk.png"] = other,
    }
    local outline, summary = reds(files)
    assert.same({ idle = "1", walk = "77" }, outline)
    assert.matches("names the sheet sheet.png", art.finding(summary, "sheet").message)
  end)
end)
