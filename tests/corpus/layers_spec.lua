local Project = require "tests.support.project"
local json = require "dkjson"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local FOLDER = shell.corpus .. "/art/layered"

-- For each file: its problems, and how far its layers are from its merged picture, over white.
local COMPARE = [[
local rm = require "rigmill"
local document = require "pipelines.layers.document"
local compare = rm.step("compare", function(file)
  local read, worst = document.read(file, {}), nil
  local piece, merged = rm.layers.flatten(read.layers), document.FORMATS:find(file).merged(file)
  local function on_white(image, left, top)
    return rm.image.new(read.width, read.height, { 255, 255, 255 }):paste(image, left, top):pixels()
  end
  if merged then
    local ours, theirs = on_white(piece.image, piece.left, piece.top), on_white(merged, 0, 0)
    for at = 0, read.width * read.height * 4 - 1 do
      worst = math.max(worst or 0, math.abs(ours[at] - theirs[at]))
    end
  end
  return { worst = worst, problems = document.problems(read.layers), top = read.layers[#read.layers].name }
end)
return function(options)
  local results = {}
  for _, file in ipairs(rm.glob(options.folder .. "/**/*.[pko][sr][dba]")) do
    results[file.name] = compare(file)
  end
  rm.write("results.json", rm.json.encode(results))
end]]

local function render(project, ...)
  local result = project:run("render", "out/game.rigpack", "-o", "a.png", ...)
  assert(result.status == 0, result.text)
  return png.decode(project:read "a.png")
end

describe("layered art", function()
  it("is drawn as its paint program drew it, or says why not", function()
    local project, matched = Project { ["pipeline.lua"] = COMPARE }, 0
    project:build("--set", "folder=" .. FOLDER)
    local results = json.decode(project:read "out/results.json")
    for name, result in pairs(results) do
      if result.worst and #result.problems == 0 then
        -- MyPaint composes in 15 bits. We round after each layer, as 8-bit paint programs do.
        local allowed = name == "oraScreen.ora" and 2 or 1
        assert.is_true(result.worst <= allowed, ("%s is off by %d"):format(name, result.worst))
        matched = matched + 1
      end
    end
    assert.equal(23, matched)
    assert.matches("adjustment", results["passthrough_opacity.psd"].problems[1])
    assert.equal("👽", results["layer-name-emoji.psd"].top)
  end)

  it("draws vector masks and shapes that were saved without pixels", function()
    local project, stem = Project(), FOLDER .. "/psd-tests/masks/2"
    project:json("extract", stem .. ".psd", "-o", "frames")
    local ours, theirs =
      png.decode(project:read "frames/0000.png"), png.decode(shell.read(stem .. ".png"))
    -- At the circles' edges: the truer our curves, the further they are from Photoshop's chords.
    assert.is_true(ours:difference(theirs) <= 3)
  end)

  it("builds with no configuration", function()
    for set, bones in pairs { ["egg-man"] = 5, ["mypaint-ora"] = 5, skellington = 12 } do
      local project = Project()
      project:build(FOLDER .. "/" .. set, "--out", project:path "out", "--set", "report=false")
      assert.equal(bones, #project:json("inspect", ("out/%s.rigpack"):format(set)).bones, set)
    end
  end)

  it("splits gBot into its seven parts", function()
    local file = FOLDER .. "/gbot-parts/gBot.png"
    assert.equal(7, #Project():json("extract", file, "-o", "parts", "--set", "parts=true").frames)
  end)

  it("lets skellington wave about its shoulder", function()
    local project = Project {
      ["a.psd"] = shell.read(FOLDER .. "/skellington/skellington.psd"),
      ["a.rig.lua"] = [[return { layers = "a.psd", clips = { wave = { duration = 1, loop = true,
        bones = { ["Right Arm"] = { { 0, 0 }, { 0.5, 60 } } } } } }]],
    }
    project:build("--set", "scale=0.1", "--set", "report=false")
    local view = { "--size", "300x300", "--origin", "100,280" }
    local rest = render(project, unpack(view))
    local waved = render(project, "--clip", "wave", "--time", "0.5", unpack(view))
    -- The hand is at 1100, 480 of the drawing, and the marker at 790, 1216; the origin at 839, 2468.
    local function shows(picture, x, y)
      return select(
        4,
        picture:get(math.floor(100 + (x - 839) / 10), math.floor(280 + (y - 2468) / 10))
      ) > 0
    end
    assert.same({ true, false }, { shows(rest, 1100, 480), shows(rest, 1582, 1116) })
    assert.same({ false, true }, { shows(waved, 1100, 480), shows(waved, 1582, 1116) })
  end)
end)
