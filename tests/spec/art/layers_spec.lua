local Project = require "tests.support.project"
local layered = require "tests.support.layered"
local png = require "tests.support.png"

local WIDTH, HEIGHT = 40, 30

local function layer(name, box, colour, fields)
  local made = fields or {}
  made.name, made.box, made.colour = name, box, colour or { 1, 2, 3 }
  return made
end

local function group(name, ...)
  return { name = name, layers = { ... } }
end

local FIGURE = {
  layer("paper", { 0, 0, WIDTH, HEIGHT }, { 255, 255, 255 }),
  layer("sketch", { 1, 1, 30, 20 }, { 0, 0, 255 }, { hidden = true }),
  group(
    "body",
    layer("flat", { 10, 8, 10, 20 }, { 200, 100, 50 }),
    layer("belt", { 0, 20, 40, 2 }, { 10, 20, 30 }, { clipped = true }),
    layer("shade", { 10, 8, 2, 4 }, { 128, 128, 255 }, { multiply = true })
  ),
  group("arm", layer("flat", { 20, 10, 12, 4 }, { 0, 90, 0 }), layer("$pivot", { 19, 11, 2, 2 })),
  layer("arm", { 2, 2, 4, 4 }, { 0, 0, 0 }, { opacity = 51 }),
}

local function figure_picture()
  local picture = png.picture(WIDTH, HEIGHT):fill(10, 8, 10, 20, 200, 100, 50)
  picture:fill(10, 20, 10, 2, 10, 20, 30):fill(10, 8, 2, 4, 100, 50, 50)
  return picture:fill(20, 10, 12, 4, 0, 90, 0):fill(2, 2, 4, 4, 0, 0, 0, 51)
end

local PATH = layered.path { { 0, 0 }, { 0.75, 0 }, { 0, 1 } }
local TRIANGLE = layer("triangle", { 0, 0, WIDTH, HEIGHT }, nil, { key = "vmsk", data = PATH })

local function files_of(layers)
  return {
    ["a.psd"] = layered.psd(WIDTH, HEIGHT, layers),
    ["a.PSB"] = layered.psd(WIDTH, HEIGHT, layers, { large = true }),
    ["deep.psd"] = layered.psd(WIDTH, HEIGHT, layers, { deep = true }),
    ["a.ora"] = layered.ora(WIDTH, HEIGHT, layers),
    ["a.kra"] = layered.kra(WIDTH, HEIGHT, layers),
    ["deep.kra"] = layered.kra(WIDTH, HEIGHT, layers, "RGBA16"),
  }
end

local function bones_of(project, ...)
  local places = {}
  for _, bone in ipairs(project:json("pose", "out/game.rigpack", ...).bones) do
    places[bone.name] = { bone.matrix[5], bone.matrix[6] }
  end
  return places
end

local function extract(project, name, ...)
  local result = project:run("extract", name, "-o", "frames", ...)
  assert(result.status == 0, result.text)
  return png.decode(project:read "frames/0000.png"), result.text
end

local function build(project)
  return project:build("--set", "report=false")
end

describe("a layered file", function()
  it("is the same rig in every format, with no configuration", function()
    local first
    for name, bytes in pairs(files_of(FIGURE)) do
      local project = Project { [name] = bytes }
      assert.matches('"paper" fills the canvas', build(project).findings[1].message)
      local expected =
        { root = { 0, 0 }, body = { -2, -10 }, arm = { 3, -16 }, ["arm 2"] = { -13, -24 } }
      assert.same(expected, bones_of(project), name)
      project:run(
        "render",
        "out/game.rigpack",
        "-o",
        "a.png",
        "--size",
        "40x30",
        "--origin",
        "17,28"
      )
      assert.equal(0, png.decode(project:read "a.png"):difference(figure_picture()), name)
      first = first or project:read "out/game.rigpack"
      assert.is_true(first == project:read "out/game.rigpack", name)
    end
  end)

  it("draws a layer that inherits alpha into every part below it", function()
    local files = files_of {
      group("legs", group("leg", layer("a", { 0, 0, 4, 4 })), layer("foot", { 0, 4, 4, 4 })),
      layer("arm", { 8, 0, 4, 8 }),
      layer("sketch", { 0, 0, 9, 9 }, nil, { hidden = true }),
      layer("light", { 0, 2, 20, 4 }, { 250, 240, 0 }, { clipped = true }),
      layer("$origin", { 0, 0, 2, 2 }),
    }
    local expected = png.picture(12, 8):fill(0, 0, 4, 8, 1, 2, 3):fill(8, 0, 4, 8, 1, 2, 3)
    expected:fill(0, 2, 4, 4, 250, 240, 0):fill(8, 2, 4, 4, 250, 240, 0)
    for _, name in ipairs { "a.kra", "a.ora" } do
      local project, pack = Project { [name] = files[name] }, "out/game.rigpack"
      build(project)
      assert.equal(3, #project:json("pose", pack).draw)
      project:json("render", pack, "-o", "a.png", "--size", "12x8", "--origin", "1,1")
      assert.equal(0, png.decode(project:read "a.png"):difference(expected), name)
    end
  end)

  it("keeps a background that is all there is", function()
    local project = Project { ["a.psd"] = layered.psd(WIDTH, HEIGHT, { FIGURE[1], group "empty" }) }
    build(project)
    assert.same({ "root", "paper" }, project:json("inspect", "out/game.rigpack").bones)
  end)

  it("may be in Krita's greys", function()
    local layers = { layer("a", { 2, 3, 20, 9 }, { 77, 0, 0 }) }
    local expected = png.picture(WIDTH, HEIGHT):fill(2, 3, 20, 9, 77, 77, 77)
    for _, space in ipairs { "GRAYA", "GRAYAU16", "GRAYA16" } do
      local project = Project { ["a.kra"] = layered.kra(WIDTH, HEIGHT, layers, space) }
      assert.equal(0, extract(project, "a.kra"):difference(expected), space)
    end
  end)

  it("keeps the letter after half a surrogate pair in a name", function()
    local name = png.u32(3) .. "\0a\216\0\0b"
    local layers = { layer("", { 2, 2, 9, 9 }, nil, { key = "luni", data = name }) }
    local project = Project { ["a.psd"] = layered.psd(WIDTH, HEIGHT, layers) }
    build(project)
    assert.same({ "root", "a\u{FFFD}b" }, project:json("inspect", "out/game.rigpack").bones)
  end)

  it("has its masks applied", function()
    local files = files_of { layer("a", { 2, 2, 20, 20 }, { 9, 8, 7 }, { mask = { 0, 5, 12, 3 } }) }
    files["a.ora"] = nil
    for name, bytes in pairs(files) do
      local picture = extract(Project { [name] = bytes }, name)
      assert.equal(
        0,
        picture:difference(png.picture(WIDTH, HEIGHT):fill(2, 5, 10, 3, 9, 8, 7)),
        name
      )
    end
  end)

  it("has its vector masks applied, with smooth edges", function()
    local picture =
      extract(Project { ["a.psd"] = layered.psd(WIDTH, HEIGHT, { TRIANGLE }) }, "a.psd")
    for x = 0, WIDTH - 1 do
      assert.near(x < 19 and 255 or x == 19 and 127.5 or 0, select(4, picture:get(x, 10)), 0.5)
    end
  end)

  it("gives a bone to each group of groups, and its parts to a rig file", function()
    local hand = group("hand", layer("a", { 8, 0, 4, 4 }), layer("pivot", { 7, 1, 2, 2 }))
    local project = Project {
      ["a.ora"] = layered.ora(WIDTH, HEIGHT, {
        layer("$origin", { 0, 9, 2, 2 }),
        group("arm", layer("upper", { 0, 0, 8, 4 }), hand, layer("$pivot", { 0, 1, 2, 2 })),
        group(
          "face",
          layer("eye", { 20, 0, 2, 2 }),
          layer("lid", { 20, 0, 2, 2 }, nil, { hidden = true })
        ),
        layer("hat", { 30, 0, 4, 4 }),
        layer("$pivot hat", { 30, 3, 2, 2 }),
      }),
      ["a.rig.lua"] = [[return {
        layers = { "a.ora", split = { "face" }, show_layers = { "lid" } },
        bones = { { "hat", parent = "hand" } },
        clips = { drop = { duration = 1, bones = { arm = 90 } } },
      }]],
    }
    build(project)
    local rest, dropped = bones_of(project), bones_of(project, "--clip", "drop", "--time", "0.5")
    assert.same(
      { { 0, -8 }, { 7, -8 }, { 30, -6 }, { 20, -9 } },
      { rest.arm, rest.hand, rest.hat, rest.lid }
    )
    assert.near(-1, dropped.hand[2], 1e-3)
    assert.near(22, dropped.hat[2], 1e-3)
  end)

  it("is one frame of a clip among others like it", function()
    local project = Project()
    for frame = 1, 3 do
      local layers = { layer("a", { frame, 2, 9, 20 }) }
      project:write(("walk_%d.psd"):format(frame), layered.psd(WIDTH, HEIGHT, layers))
    end
    build(project)
    local clips = project:json("inspect", "out/game.rigpack").clips
    assert.same({ 1, "walk" }, { #clips, clips[1].name })
  end)

  it("names what cannot be drawn", function()
    local layers = { layer("a", { 2, 2, 9, 9 }), { name = "Levels 1", key = "levl" } }
    local project = Project { ["a.psd"] = layered.psd(WIDTH, HEIGHT, layers) }
    local finding = build(project).findings[1]
    assert.same({ "warning", "a.psd" }, { finding.severity, finding.file })
    assert.matches('"Levels 1" has an adjustment', finding.message)
    local picture, text = extract(project, "a.psd")
    assert.same({ 9, 9, 9, 255 }, { picture:get(0, 0) })
    assert.matches("merged picture", text)
  end)

  it("warns of an artboard, whose background is not a layer", function()
    local board = group("Board", layer("a", { 2, 2, 9, 9 }))
    board.key = "artb"
    local project = Project { ["a.psd"] = layered.psd(WIDTH, HEIGHT, { board }) }
    assert.matches('"Board" has an artboard', build(project).findings[1].message)
  end)

  it("is refused by name past a limit, or in other colours", function()
    local deep = { layer("a", { 0, 0, 1, 1 }) }
    for _ = 1, 70 do
      deep = { group("g", deep[1]) }
    end
    for _, case in ipairs {
      { "a.psd", layered.psd(4, 4, {}, { mode = 4 }), "CMYK" },
      { "a.kra", layered.kra(4, 4, {}, "CMYKA"), "CMYK" },
      { "a.psd", layered.psd(4, 4, deep), "nest more than 64" },
      { "a.ora", layered.ora(4, 4, deep), "nest more than 64" },
      { "a.ora", layered.ora(40000, 4, {}), "past the limit" },
      { "a.kra", "version https://git-lfs.github.com/spec/v1\n", "lfs" },
      { "a.ora", layered.ora(4, 4, {}), "nothing shows" },
    } do
      local finding = Project({ [case[1]] = case[2] }):fail()
      assert.equal(case[1], finding.file)
      assert.matches(case[3], finding.message)
    end
  end)

  it("is refused when cut at any length, and survives any changed byte", function()
    local masked = layer("a", { 2, 2, 20, 2 }, { 9, 8, 7 }, { mask = { 0, 3, 12, 3 } })
    local files =
      files_of { group("g", masked, layer("b", { 1, 1, 9, 9 }, nil, { clipped = true })) }
    files["path.psd"] = layered.psd(WIDTH, HEIGHT, { TRIANGLE })
    files["pipeline.lua"] = [[
      local rm = require "rigmill"
      local formats = require("pipelines.layers.document").FORMATS
      local sweep = rm.step("sweep", function(file)
        local bytes, format = rm.read(file), formats:find(file)
        local function draws(text)
          pcall(format.merged, rm.blob(text))
          return pcall(function() rm.layers.flatten(format.read(rm.blob(text)).layers) end)
        end
        assert(draws(bytes))
        for at = 1, #bytes do
          assert(not draws(bytes:sub(1, at - 1)), "a cut was accepted")
          draws(bytes:sub(1, at - 1) .. string.char((bytes:byte(at) + at * 37) % 256) .. bytes:sub(at + 1))
        end
        return file.name
      end)
      return function()
        for _, file in ipairs(rm.glob "*.[pok]*") do
          rm.write(file.name, sweep(file))
        end
      end]]
    assert.equal(7, #Project(files):build().outputs)
  end)
end)

describe("loose parts on one image", function()
  local function sheet()
    local picture = png.picture(90, 70):fill(50, 2, 30, 30, 0, 200, 0):fill(4, 6, 30, 30, 200, 0, 0)
    picture:fill(34, 10, 16, 1, 9, 9, 9, 5) -- a faint bridge
    return picture:fill(10, 45, 20, 20, 0, 0, 200):fill(33, 60, 1, 1, 1, 1, 1) -- and a speck
  end

  it("are extracted in reading order, and no pixel is lost", function()
    local project, boxes = Project { ["a.png"] = sheet():encode() }, {}
    extract(project, "a.png", "--set", "parts=true")
    for name, bytes in pairs(project:outputs "frames") do
      boxes[tonumber(name:match "%d+") + 1] = png.decode(bytes):box()
    end
    assert.same({ { 4, 6, 42, 36 }, { 42, 2, 80, 32 }, { 10, 45, 34, 65 } }, boxes)
  end)

  it("are named by a rig file", function()
    local RIG = 'return { layers = { "a.png", names = { %s } } }'
    local project =
      Project { ["a.png"] = sheet():encode(), ["a.rig.lua"] = RIG:format '"x", "y", "z"' }
    build(project)
    assert.same({ "root", "x", "y", "z" }, project:json("inspect", "out/game.rigpack").bones)
    project:write("a.rig.lua", RIG:format '"x"')
    assert.matches("3 separate shapes, but 1", project:fail().message)
  end)
end)

describe("a layer", function()
  it("that reaches off the canvas is a whole part", function()
    local paper = layer("paper", { -3, -3, WIDTH + 6, HEIGHT + 6 }, { 255, 255, 255 })
    for name, content in pairs(files_of { paper, layer("sword", { -6, 2, 10, 3 }) }) do
      local project = Project { [name] = content }
      project:build("--set", "report=false")
      local draw = project:json("pose", "out/game.rigpack").draw
      assert.same({ 1, 10 }, { #draw, draw[1].corners[3] - draw[1].corners[1] }, name)
    end
  end)

  it("with svg:plus adds its alpha too", function()
    local red = layer("red", { 0, 0, 1, 1 }, { 255, 0, 0 }, { opacity = 128 })
    local blue = layer("blue", { 0, 0, 1, 1 }, { 0, 0, 255 }, { opacity = 128, operation = "plus" })
    local project = Project { ["a.ora"] = layered.ora(1, 1, { red, blue }) }
    project:json("extract", "a.ora", "-o", "frames")
    assert.same({ 128, 0, 128, 255 }, { png.decode(project:read "frames/0000.png"):get(0, 0) })
  end)
end)
