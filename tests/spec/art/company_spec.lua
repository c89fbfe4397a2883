-- What the rest of a folder says of a file: whose it is, whether it repeats them, and its size.
local Project = require "tests.support.project"
local animations = require "tests.support.animations"
local art = require "tests.support.art"
local doll = require "tests.support.doll"
local game_data = require "tests.support.game_data"
local json = require "dkjson"
local png = require "tests.support.png"
local sheets = require "tests.support.sheets"
local with_code = require "tests.support.with_code"

local CELL = { 24, 30 }

local function strip(count)
  return sheets.grid { cell = CELL, rows = { count } }
end

local STRIP, STILL = strip(3):encode(), strip(1):encode()

-- As "idle/3 walk/3"; and the summary.
local function clips_of(files)
  local clips, summary = art.find(art.project(files))
  local words = {}
  for name, clip in pairs(clips) do
    table.insert(words, ("%s/%d"):format(name, #clip.frames))
  end
  table.sort(words)
  return table.concat(words, " "), summary
end

local function packs_of(files)
  local summary = Project(files):build("--set=report=false", "--set=verify=false")
  table.sort(summary.outputs)
  return table.concat(summary.outputs, " "):gsub("%.rigpack", ""), summary
end

describe("a still", function()
  it("is a clip if it is named for an action, whatever its size and colours", function()
    local blot = png.picture(200, 160):fill(90, 90, 30, 50, 255, 0, 255, 255):encode()
    local files = { ["idle.png"] = STRIP, ["hurt.png"] = blot, ["jump_0.png"] = blot }
    assert.equal("hurt/1 idle/3 jump/1", (clips_of(files)))
  end)

  it("is no clip if it was cut from a sheet, unless it names another action", function()
    local files = { ["hero_walk.png"] = STRIP, ["hero_jump.png"] = STILL }
    files["hero_sprite.png"], files["cut/hero_walk_frame1.png"] = STILL, STILL
    assert.equal("jump/1 walk/3", (clips_of(files)))
  end)

  it("does not take the place of a long strip of its name", function()
    local files = { ["walk_1.png"] = STILL, ["walk-Sheet.png"] = strip(6):encode() }
    assert.equal("walk/6", (clips_of(files)))
  end)
end)

describe("a pack with several forms of each sheet", function()
  it("gives the whole ones alone", function()
    local files = { ["Without_shadow/shadow.png"] = STILL }
    for _, path in ipairs {
      "With_shadow/idle_with_shadow",
      "Without_shadow/idle_without_shadow",
      "Parts/idle_head",
      "Parts/idle_sword",
      "run_full",
      "run_body",
      "run_sword",
    } do
      files[path .. ".png"] = STRIP
    end
    local used = {}
    for _, clip in pairs((art.find(art.project(files)))) do
      table.insert(used, clip.frames[1].file)
    end
    table.sort(used)
    assert.same({ "With_shadow/idle_with_shadow.png", "run_full.png" }, used)
  end)
end)

describe("the cells of an image", function()
  it("are not ruled by the widest lines of a figure that is cropped close", function()
    local cross = png.picture(120, 48, function(x, y)
      x = x % 60
      local is_plain = x == 22 or x == 28 or x == 34 or y == 20
      local is_drawn = x >= 20 and x < 40 or y >= 14 and y < 34
      return (is_plain or (x + y) % 2 == 0) and 70 or 220, 50, 50, is_drawn and 255 or 0
    end)
    local clips, summary = clips_of { ["walk_strip2.png"] = cross:encode() }
    assert.same({ "walk/2", {} }, { clips, summary.findings })
  end)

  -- Blocks that touch show no cell of their own.
  local blocks = png.picture(36, 12)
  for left = 0, 24, 12 do
    blocks:fill(left, 2 + left / 6, 12, 6, 200, 60, 40, 255)
  end

  it("are counted by a name that no series shares", function()
    assert.equal("hit/3", (clips_of { ["hit_strip_3.png"] = blocks:encode() }))
  end)

  it("are as large as the GIF of its name", function()
    local indices = {}
    for place = 1, 12 * 12 do
      indices[place] = place % 2
    end
    local frame = { 0, 0, 12, 12, indices = indices }
    local gif = animations.gif { width = 12, height = 12, frame, frame }
    assert.equal("hit/3", (clips_of { ["hit.png"] = blocks:encode(), ["hit.gif"] = gif }))
  end)
end)

describe("RPG Maker's battler", function()
  it("has eighteen motions", function()
    local function motion(pose, column)
      pose.height = 24 - 6 * math.floor((column - 1) / 3)
    end
    local sheet = sheets.grid { cell = CELL, rows = { 9, 9, 9, 9, 9, 9 }, pose = motion }
    local clips, summary = sheets.find { ["Lyra.png"] = sheet }
    local outline = art.outline(clips)
    assert.same(
      { "9 10 11 10", "3 4 5", "51 52 53 52" },
      { outline.wait, outline.thrust, outline.dead }
    )
    assert.same(
      { true, false, {} },
      { clips.wait.loop, clips.thrust.loop, sheets.warnings(summary) }
    )
  end)
end)

describe("a key colour", function()
  it("takes no outline that is a shade away from it", function()
    local picture = png.picture(24, 32, sheets.flat(1, 1, 1))
    picture:fill(4, 4, 16, 26, 0, 0, 0, 255):fill(6, 6, 12, 22, 160, 30, 50, 255)
    assert.same({ 4, 4, 20, 30 }, sheets.find({ ["idle.png"] = picture }).idle.frames[1].seen[1])
  end)
end)

describe("characters", function()
  it("may be lettered past the initials of directions", function()
    local files = {}
    for letter in ("ADE"):gmatch "." do
      files["Imp" .. letter .. "/idle.png"], files["Imp" .. letter .. "/run.png"] = STRIP, STRIP
    end
    assert.equal("ImpA ImpD ImpE", (packs_of(files)))
  end)

  it("are told apart by canvas and colour where no name does it", function()
    local ghost = png.picture(120, 40)
    for left = 10, 90, 40 do
      ghost:fill(left, 8, 18, 30, 20, 220, 120, 255)
    end
    local files = { ["attack.png"] = STRIP, ["idle.png"] = STRIP }
    files["attacking.png"], files["death.png"] = ghost:encode(), ghost:encode()
    assert.equal("game game_2", (packs_of(files)))
  end)

  it("are not doubled by an atlas of their frames", function()
    local files, frames = { ["atlas.png"] = STRIP }, {}
    for index, action in ipairs { "idle", "jump", "walk" } do
      local name = "misa_" .. action .. ".png"
      files["town-misa/" .. name] = STILL
      frames[name] = { frame = { x = 24 * (index - 1), y = 0, w = 24, h = 30 } }
    end
    files["atlas.json"] = json.encode { frames = frames, meta = { image = "atlas.png" } }
    assert.equal("game", (packs_of(files)))
  end)

  it("are left to a scene that lies above their folders", function()
    local square = sheets.grid { cell = { 32, 32 }, rows = { 4, 4, 4, 4 } }:encode()
    local scene = game_data.godot_player(4, { { "purr", "", { "Body:frame", "0, 0.5", "0, 1" } } })
    local files = { ["Cat.tscn"] = scene:gsub("sheet%.png", "Luna/idle.png") }
    files["Luna/idle.png"], files["Loki/idle.png"] = square, STRIP
    assert.equal("game", (packs_of(files)))
  end)
end)

describe("a clip keeps its size", function()
  local function painted(width, height, size)
    return doll { canvas = { width, height }, at = { width / 2, height - 5 }, size = size }
  end

  local function walk_scale(files)
    return Project(files):json("feet", ".", "--set=pixel_art=false").animations.walk.scale
  end

  it("on a canvas as tall as the reference's", function()
    local files = { ["idle_0.png"] = painted(60, 130, 1), ["walk_0.png"] = painted(70, 130, 1.15) }
    assert.equal(1, walk_scale(files))
  end)

  it("beside a still that only its height could size it by", function()
    local walk = png.picture(30, 40):fill(8, 4, 12, 34, 40, 190, 70, 255):encode()
    local poster = png.picture(50, 80):fill(12, 8, 24, 68, 200, 60, 40, 255):encode()
    assert.equal(
      1,
      walk_scale { ["idle.png"] = poster, ["walk_0.png"] = walk, ["walk_1.png"] = walk }
    )
  end)
end)

describe("a guess at a place", function()
  it("is no warning for a thing, or if it leaves the clip in the middle of its canvas", function()
    local function blot(width)
      return png.picture(width, 60):fill(20, 40, 40, 18, 30, 200, 90, 255):encode()
    end
    local files = { ["idle_0.png"] = doll { canvas = { 40, 104 }, at = { 20, 102 } } }
    files["dead_0.png"], files["hurt_0.png"] = blot(80), blot(120)
    files["coin_0.png"], files["coin_1.png"] = blot(130), blot(130)
    local severities = {}
    for _, finding in ipairs(with_code(select(2, packs_of(files)), "alignment")) do
      severities[finding.clip] = finding.severity
    end
    assert.same({ hurt = "warning", coin = "note" }, severities)
  end)
end)
