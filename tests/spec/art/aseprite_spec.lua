local Project = require "tests.support.project"
local art = require "tests.support.art"
local aseprite = require "tests.support.aseprite"

local cel, layer = aseprite.cel, aseprite.layer
local REVERSE, PINGPONG, PINGPONG_REVERSE = 1, 2, 3
local HIDDEN, BACKGROUND, REFERENCE = 0, 9, 65

-- Opaque pixels of these reds.
local function reds(...)
  local pixels = {}
  for index, red in ipairs { ... } do
    pixels[index] = string.char(red, 0, 0, 255)
  end
  return table.concat(pixels)
end

local function draw(sprite, ...)
  sprite.width, sprite.height = sprite.width or 2, sprite.height or 1
  return art.reds_of("hero.aseprite", aseprite.file(sprite), ...)
end

local function find(sprite, ...)
  return art.find(art.project { ["hero.ASE"] = aseprite.file(sprite) }, ...)
end

describe("Aseprite cels", function()
  it("show the pixels that they are linked to", function()
    local frames = draw {
      { layer {}, cel { pixels = reds(1) } },
      { cel { pixels = reds(2), x = 1, raw = true } },
      {},
      { cel { link = 1, x = 1 } },
    }
    assert.same({ "1 .", ". 2", ". .", ". 2" }, frames)
  end)

  it("are clipped where they hang off the canvas", function()
    local hanging = cel { x = -1, y = -1, width = 2, height = 2, pixels = reds(1, 2, 3, 4) }
    assert.same({ "4 . / . ." }, draw { height = 2, { layer {}, hanging } })
  end)

  for _, index in ipairs { 0, 1 } do
    it(
      "are transparent at the transparent index " .. index .. ", but not as a background",
      function()
        local function indexed(flags)
          local chunks = { aseprite.palette(reds(10), reds(11)), layer { flags = flags } }
          chunks[3] = cel { width = 2, pixels = "\0\1" }
          return draw { depth = 8, transparent = index, chunks }
        end
        assert.same({ index == 0 and ". 11" or "10 ." }, indexed(1))
        assert.same({ "10 11" }, indexed(BACKGROUND))
      end
    )
  end

  it("may be grey", function()
    assert.same(
      { "7 ." },
      draw { depth = 16, { layer {}, cel { width = 2, pixels = "\7\255\9\0" } } }
    )
  end)

  it("move among the layers by their z-index", function()
    local function over(z)
      return { cel { pixels = reds(1), z = z }, cel { layer = 1, pixels = reds(2) } }
    end
    local first = { layer {}, layer {}, unpack(over(0)) }
    assert.same({ "2 .", "1 .", "2 ." }, draw { first, over(1), over(-1) })
  end)

  it("draw tiles, flipped and transposed", function()
    local tileset = aseprite.tileset(2, 2, 2, ("\0"):rep(16) .. reds(1, 2, 3, 4))
    local map = cel { width = 5, tiles = { 1, 0, 0x80000001, 0x40000001, 0x20000001 } }
    local frames = draw { width = 10, height = 2, { tileset, layer { tileset = 0 }, map } }
    assert.same({ "1 2 . . 2 1 3 4 1 3 / 3 4 . . 4 3 1 2 2 4" }, frames)
  end)
end)

describe("Aseprite layers", function()
  local function alpha_of(sprite)
    local project = Project { ["a.ase"] = aseprite.file(sprite) }
    return (select(4, art.extract(project, "a.ase")[1]:get(0, 0)))
  end

  it("are opaque when the header says that their opacity is not valid", function()
    assert.equal(255, alpha_of { flags = 0, { layer { opacity = 0 }, cel { pixels = reds(1) } } })
    assert.equal(
      64,
      alpha_of { { layer { opacity = 128 }, cel { pixels = reds(1), opacity = 128 } } }
    )
  end)

  it("take a group's opacity once, and only if the header says so", function()
    local chunks =
      { layer { group = true, opacity = 128 }, layer { level = 1 }, layer { level = 1 } }
    chunks[4], chunks[5] = cel { layer = 1, pixels = reds(1) }, cel { layer = 2, pixels = reds(2) }
    assert.equal(128, alpha_of { flags = 3, chunks })
    assert.equal(255, alpha_of { flags = 1, chunks })
  end)

  it("are left out when hidden, in a hidden group or a reference, unless an option says", function()
    local chunks = {
      layer { name = "Body" },
      layer { name = "hat (red)", group = true, flags = HIDDEN },
      layer { level = 1 },
      layer { flags = REFERENCE },
    }
    for x, index in ipairs { 0, 2, 3 } do
      chunks[#chunks + 1] = cel { layer = index, x = x - 1, pixels = reds(x) }
    end
    assert.same({ "1 . ." }, draw { width = 3, chunks })
    assert.same(
      { ". 2 ." },
      draw({ width = 3, chunks }, "hide_layers=bo*", "show_layers=hat (red)")
    )
    local _, summary = find({ chunks }, "hide_layers=Bdoy")
    assert.matches('no layer "Bdoy".*Body', art.finding(summary, "option").message)
  end)

  it("keep a shadow out of the scan", function()
    local chunks = { layer { name = "Drop Shadow" }, layer {} }
    chunks[3], chunks[4] = cel { y = 3, pixels = reds(1) }, cel { layer = 1, pixels = reds(2) }
    assert.same({ { 0, 0, 1, 4 }, { 0, 0, 1, 1 } }, find({ chunks }).hero.frames[1].seen)
    local seen = find({ chunks }, "unscanned_layers=").hero.frames[1].seen
    assert.same({ { 0, 0, 1, 4 }, { 0, 0, 1, 4 } }, seen)
  end)

  it("blend by their mode", function()
    local MULTIPLY, DIFFERENCE, SUBTRACT = 1, 10, 17
    for mode, red in pairs { [MULTIPLY] = 78, [DIFFERENCE] = 100, [SUBTRACT] = 0 } do
      local chunks = { layer {}, layer { mode = mode }, cel { pixels = reds(100) } }
      chunks[4] = cel { layer = 1, pixels = reds(200) }
      assert.same({ red .. " ." }, draw { chunks })
    end
  end)
end)

describe("Aseprite tags and slices", function()
  local function three_frames(...)
    local dot = cel { pixels = reds(1) }
    return { { layer {}, dot, ... }, { dot }, { dot } }
  end

  it("play in their direction, as often as they repeat", function()
    local clips = find(
      three_frames(
        aseprite.tags(
          { "bob", 0, 2, PINGPONG },
          { "sway", 0, 2, PINGPONG_REVERSE },
          { "back", 0, 2, REVERSE },
          { "nod", 0, 2, PINGPONG, 3 },
          { "twice", 0, 2, 0, 2 },
          { "still", 1, 1, PINGPONG }
        )
      )
    )
    local expected = { bob = "0 1 2 1", sway = "2 1 0 1", back = "2 1 0", nod = "0 1 2 1 0 1 2" }
    expected.twice, expected.still = "0 1 2 0 1 2", "1"
    assert.same(expected, art.outline(clips))
    assert.same({ true, false }, { clips.bob.loop, clips.twice.loop })
  end)

  it("keep a blank frame's slot and duration", function()
    local dot, tags = cel { pixels = reds(1) }, aseprite.tags({ "blink", 0, 2 }, { "next", 3, 3 })
    local clips = find { { layer {}, tags, dot }, { milliseconds = 250 }, { dot }, { dot } }
    assert.same({ blink = "0 1 2", next = "3" }, art.outline(clips))
    assert.same({ false, false }, clips.blink.frames[2].seen)
    assert.equal(0.25, clips.blink.frames[2].duration)
  end)

  it("refuse a tag past the last frame", function()
    local file = aseprite.file(three_frames(aseprite.tags { "walk", 1, 3 }))
    local finding = art.project({ ["hero.ase"] = file }):fail()
    assert.equal("hero.ase", finding.file)
    assert.matches('tag "walk" covers frames 1 to 3', finding.message)
  end)

  it("give pivots and boxes, each from its key onwards", function()
    local origin = aseprite.slice("origin", { 0, 1, 1, 2, 2, 1, 2 })
    local hit = aseprite.slice("hit", { 1, -1, 0, 3, 2 }, { 2, 0, 0, 0, 0 })
    local frames = find(three_frames(hit, origin)).hero.frames
    assert.same({ 2, 3 }, frames[3].pivot)
    assert.same({ { name = "hit", x = -1, y = 0, width = 3, height = 2 } }, frames[2].boxes)
    assert.is_nil(frames[1].boxes or frames[3].boxes)
  end)

  it("run one frame's step again when one frame changes", function()
    local sprite = three_frames()
    local project = art.project { ["hero.ase"] = aseprite.file(sprite) }
    project:build()
    sprite[2] = { cel { pixels = reds(2) } }
    project:write("hero.ase", aseprite.file(sprite))
    assert.equal(2, project:build().ran) -- the reader, and that frame
  end)
end)

describe("an Aseprite file", function()
  local function dot(index, red, more)
    more = more or {}
    more.layer, more.pixels = index, reds(red)
    return cel(more)
  end

  it("draws nothing under a background, and counts z among siblings in a composed group", function()
    local chunks = { layer { flags = BACKGROUND }, layer {}, dot(0, 1), dot(1, 2, { z = -5 }) }
    assert.same({ "2 ." }, draw { chunks })
    local group, member = layer { group = true }, layer { level = 1 }
    chunks = { layer {}, group, member, member, layer {}, dot(0, 1, { z = 2 }), dot(4, 2) }
    assert.same({ "1 ." }, draw { flags = 3, chunks })
    assert.same({ "2 ." }, draw { chunks })
  end)

  it("has pixels of the shape that it states", function()
    local chunks = { layer {}, dot(0, 1, { x = 1 }), aseprite.slice("a", { 0, 1, 0, 1, 1, 1, 1 }) }
    assert.same({ ". . 1 1" }, draw { pixel = { 4, 2 }, chunks })
    assert.same({ 4, 1 }, find({ pixel = { 2, 1 }, chunks }).hero.frames[1].pivot)
  end)

  it("plays a tag's repeats inside another tag", function()
    local tags = aseprite.tags({ "all", 0, 3 }, { "back", 0, 3, REVERSE }, { "spin", 1, 2, 0, 2 })
    local clips =
      find { { layer {}, tags, dot(0, 1) }, { dot(0, 2) }, { dot(0, 3) }, { dot(0, 4) } }
    assert.same({ all = "0 1 2 1 2 3", back = "3 2 1 2 1 0", spin = "1 2 1 2" }, art.outline(clips))
  end)

  it("has a clip for each layer, if they are named as clips", function()
    local shadow = dot(0, 9, { y = 1 })
    local first =
      { layer { name = "shadow" }, layer { name = "idle" }, layer { name = "run", flags = HIDDEN } }
    table.move({ shadow, dot(1, 1) }, 1, 2, #first + 1, first)
    local sprite = { first, { shadow, dot(1, 2), dot(2, 3) }, { shadow, dot(2, 4) } }
    local clips = find(sprite)
    assert.same({ idle = "idle/0 idle/1", run = "run/1 run/2" }, art.outline(clips))
    assert.same({ 3, { 0, 0, 1, 2 } }, { clips.run.frames[1].red, clips.run.frames[1].seen[1] })
    assert.same({ hero = "0 1 2" }, art.outline(find(sprite, "show_layers=idle")))
  end)

  it("is one clip if such layers are only a body's effects", function()
    local chunks =
      { layer { name = "body" }, layer { name = "run dust" }, layer { name = "hit spark" } }
    local body = cel { width = 2, height = 2, pixels = reds(1, 1, 1, 1) }
    table.move({ body, dot(1, 2), dot(2, 3) }, 1, 3, #chunks + 1, chunks)
    assert.same({ hero = "0" }, art.outline(find { chunks }))
  end)

  it("has the events that its cels name, once for a cel that is held", function()
    local note = aseprite.note
    local project = Project {
      ["hero.ase"] = aseprite.file {
        { layer {}, note "layer", dot(0, 1), note "step, event:Big dust" },
        { cel { link = 0 } },
        { dot(0, 2), note "redraw this arm" },
        { cel { link = 0 } },
      },
    }
    project:build("--set", "report=false", "--set", "clips.hero.events.step=2")
    local events = {}
    for index, event in ipairs(project:json("inspect", "out/game.rigpack").clips[1].events) do
      events[index] = ("%s %.1f"):format(event.name, event.time)
    end
    assert.same({ "Big dust 0.0", "step 0.2", "Big dust 0.3" }, events)
  end)
end)
