-- Reading a folder: which characters it holds, what is a clip, and whether that loops.
local Project = require "tests.support.project"
local animations = require "tests.support.animations"
local aseprite = require "tests.support.aseprite"
local game_data = require "tests.support.game_data"
local png = require "tests.support.png"
local sheets = require "tests.support.sheets"
local spine = require "tests.support.spine"
local with_code = require "tests.support.with_code"

local RED, GREEN, FLAT = { 200, 60, 40, 255 }, { 40, 190, 70, 255 }, { 128, 128, 255, 255 }
local SIDE = 32
local LIMB = png.picture(9, 12):fill(2, 1, 4, 10, unpack(GREEN)):encode()

-- A body on two legs. `stride` parts them, and `sunk` lowers the head.
local function draw(picture, left, top, colour, stride, sunk)
  picture:fill(left + 11, top + 6 + sunk, 10, 16 - sunk, unpack(colour))
  picture:fill(left + 12 - stride, top + 22, 3, 8, unpack(colour))
  picture:fill(left + 17 + stride, top + 22, 3, 8, unpack(colour))
  return picture
end

local function frame(colour, stride, sunk)
  return draw(png.picture(SIDE, SIDE), 0, 0, colour or RED, stride or 0, sunk or 0):encode()
end

local STEPS, FALL =
  { { 0, 0 }, { 1, 0 }, { 2, 0 }, { 1, 1 } }, { { 0, 0 }, { 0, 4 }, { 0, 8 }, { 0, 12 } }

local function sheet(rows)
  local picture = png.picture(4 * SIDE, #rows * SIDE)
  for row, poses in ipairs(rows) do
    for column, pose in ipairs(poses) do
      draw(picture, (column - 1) * SIDE, (row - 1) * SIDE, RED, unpack(pose))
    end
  end
  return picture:encode()
end

-- In the list, each pattern gets four frames: "walk_%d", or { "die_%d", colour, poses }.
local function project_of(files)
  local project = Project()
  for _, value in ipairs(files) do
    local series = type(value) == "table" and value or { value }
    for index, pose in ipairs(series[3] or STEPS) do
      project:write(series[1]:format(index - 1) .. ".png", frame(series[2], unpack(pose)))
    end
  end
  for key, value in pairs(files) do
    if type(key) == "string" then
      project:write(key, value)
    end
  end
  return project
end

local function build(project, ...)
  return project:build("--set", "report=false", "--set", "verify=false", ...)
end

-- Each pack's clips, as "idle/4 walk/4" with a star on those that loop; and the summary.
local function packs_of(files, ...)
  local project, packs = project_of(files), {}
  local summary = build(project, ...)
  for _, path in ipairs(summary.outputs) do
    local words = {}
    for index, clip in ipairs(project:json("inspect", "out/" .. path).clips) do
      words[index] = ("%s/%d%s"):format(clip.name, clip.frames, clip.loop and "*" or "")
    end
    table.sort(words)
    packs[path:match "^(.*)%.rigpack$"] = table.concat(words, " ")
  end
  return packs, summary
end

local function assert_quiet(summary)
  for _, finding in ipairs(summary.findings) do
    assert(finding.severity == "note" or finding.code == "alignment", finding.message)
  end
end

local function gives(expected, files, ...)
  local packs, summary = packs_of(files, ...)
  assert.same(type(expected) == "string" and { game = expected } or expected, packs)
  assert_quiet(summary)
  return summary
end

describe("a clip loops", function()
  it("by its name, in several languages and however it is joined", function()
    gives("andando/4* attack/4 idle/4* run_start/4 бег/4*", {
      "skeletonidle%d",
      "skeletonattack%d",
      "skeleton_andando%d",
      "skeleton_run_start%d",
      "skeleton_бег%d",
    })
  end)

  it("not if it is named for a blow, though its frames go round", function()
    gives(
      "idle/4* run/4* smash/4 stand_attack/4 stand_up/4 stop/4 swing/4",
      { "idle%d", "run%d", "smash%d", "swing%d", "stand_attack%d", "stand_up%d", "stop%d" }
    )
  end)

  it("if it only names a direction, or is all that there is", function()
    gives("down/4* left/4*", { "down/%d", "left/%d" })
    gives("Player/4*", { "Player %d" })
  end)

  it("by its pixels, where its name is unknown", function()
    gives("idle/4* plop/4 wobble/4*", { "idle%d", "wobble%d", { "plop%d", RED, FALL } })
  end)

  it("not if it flashes or reaches out, and alike in each direction", function()
    local files = { "idle%d", "zap%d", "poke_left%d", "poke_up%d" }
    files["zap1.png"] = frame { 255, 255, 255, 255 }
    files["poke_left1.png"] = png.decode(frame()):fill(0, 12, 11, 1, unpack(RED)):encode()
    files["poke_up1.png"] = png.decode(frame()):fill(21, 12, 2, 1, unpack(RED)):encode()
    files["poke_up2.png"] = png.decode(frame()):fill(21, 12, 7, 1, unpack(RED)):encode()
    gives("idle/4* poke_left/4 poke_up/4 zap/4", files)
  end)

  it("as an option says, whatever its pixels do", function()
    local files = { "wobble%d", { "plop%d", RED, FALL } }
    gives("plop/4* wobble/4", files, "--set", "loop=plop")
    gives("plop/4 wobble/4", files, "--set", "clips.wobble.loop=false")
  end)

  it("with a warning that names the option, if that is a close call", function()
    local files = { "idle%d" }
    for depth = 1, 9 do
      local poses = { { 0, 0 }, { 0, depth } }
      table.insert(files, { "nod" .. depth .. "_%d", RED, poses })
    end
    local packs, summary = packs_of(files)
    assert.matches("nod1/2%* .* nod9/2$", packs.game)
    local close = with_code(summary, "loop")
    assert(#close >= 1 and #close <= 3, #close)
    assert.matches("but it may be .*clips.nod[2-8].loop=", close[1].message)
  end)
end)

describe("frames that nothing names", function()
  local poses = {}
  for index = 1, 12 do
    poses[index] = { index % 2, index > 6 and 12 or 0 }
  end

  it("get a warning if they look like several clips, which `ranges` divides", function()
    local files = { { "hero%d", RED, poses } }
    assert.matches("ranges", with_code(select(2, packs_of(files)), "rows")[1].message)
    gives("crawl/6* walk/6*", files, "--set", "ranges.walk=0-5", "--set", "ranges.crawl=6-11")
  end)

  it("get that warning beside a single pose too", function()
    local files = { { "hero%d", RED, poses }, ["hero_dead.png"] = frame(RED, 0, 12) }
    assert.equal(1, #with_code(select(2, packs_of(files)), "rows"))
  end)
end)

describe("numbered pictures in colours of their own", function()
  it("get a warning, since they may be separate figures", function()
    local _, summary = packs_of { ["foe1.png"] = frame(RED), ["foe2.png"] = frame(GREEN) }
    assert.matches("separate figures", with_code(summary, "characters")[1].message)
  end)
end)

describe("a normal attack", function()
  it("is a clip, and no map, beside a plain one", function()
    gives("attack/4 attack_normal/4", { "attack_%d", "attack_normal_%d" })
  end)
end)

describe("no clip is made of", function()
  for what, files in pairs {
    ["a normal map"] = { { "walk_%d_n", FLAT } },
    ["a folder of normal maps"] = { { "Normals/walk_%d_Normal", FLAT } },
    ["an emission map"] = { { "walk_emission_%d", GREEN } },
  } do
    it(what .. ", which goes on a page", function()
      local summary = gives("idle/4* walk/4*", { "idle_%d", "walk_%d", files[1] })
      assert.same({}, with_code(summary, "ignored"))
    end)
  end

  for what, files in pairs {
    ["a specular map"] = { { "walk_specular_%d", GREEN } },
    ["a backup"] = { "old/walk_%d", "backup/jump_%d", ["walk_1 copy 2.png"] = frame() },
    ["a second download"] = { ["walk_1 (1).png"] = frame() },
    ["an icon or a portrait"] = { ["icon.png"] = frame(), "portrait/talk_%d" },
    ["a still of the character"] = { ["knight.png"] = frame(), ["Gekko.png"] = frame() },
    ["the parts of a body"] = { ["Limbs/head_hurt.png"] = frame(GREEN) },
    ["numbered limbs"] = { ["BossLeg1.png"] = LIMB, ["BossLeg2.png"] = LIMB },
    ["a cover"] = { ["cover.png"] = sheets.grid({ cell = { 40, 50 }, rows = { 3 } }):encode() },
    ["a thing"] = { ["bullet.png"] = frame(GREEN) },
  } do
    it(what, function()
      table.insert(files, "idle_%d")
      table.insert(files, "walk_%d")
      local summary = gives("idle/4* walk/4*", files)
      assert.matches("include%+?=", with_code(summary, "ignored")[1].message)
    end)
  end

  it("scenery, a caption or a trial, whatever word is in its name", function()
    local function solid(side)
      return png.picture(side, side):fill(0, 0, side, side, unpack(GREEN)):encode()
    end
    local caption = png.picture(90, 90):fill(9, 9, 70, 70, unpack(GREEN)):encode()
    local files = { "idle%d", { "background/pine%d", GREEN }, ["moss1.png"] = solid(SIDE) }
    files["back.png"], files["dead_screen.png"] = solid(99), caption
    files["test_left.png"], files["Left Arm.png"], files["Parts/Face 01.png"] = frame(), LIMB, LIMB
    files["dead.png"] = png.picture(90, 90):fill(9, 80, 24, 10, unpack(RED)):encode()
    files["pickup_health.png"] = png.picture(20, 20):fill(2, 2, 9, 9, unpack(GREEN)):encode()
    files["hit.png"] = png.picture(20, 30):fill(5, 6, 10, 24, 255, 255, 255, 255):encode()
    gives("dead/1 hit/1 idle/4*", files)
  end)

  it("the same frames in a second format", function()
    local files = { "walk%d" }
    for index = 0, 3 do
      files[("walk%d.JPG"):format(index)] = frame(GREEN)
    end
    assert.equal("walk0.JPG", with_code(gives("walk/4*", files), "ignored")[1].file)
  end)

  it("a sheet that repeats the strips of several characters", function()
    local files = { ["red_run.png"] = sheet { STEPS }, ["tan_run.png"] = sheet { FALL } }
    files["fly_sheet.png"] = sheet { STEPS, FALL }
    gives({ red = "run/4*", tan = "run/4*" }, files)
  end)

  it("a sheet that repeats the strips, or a strip that repeats frames", function()
    local files = { ["run.png"] = sheet { STEPS }, ["die.png"] = sheet { FALL } }
    files["together.png"] = sheet { STEPS, FALL }
    gives("die/4 run/4*", files)
    gives("run/4*", { "run/%d", ["sheets/Knight_run.png"] = sheet { STEPS } })
    gives("run_left/4*", { "run/left/%d", ["leftrun.png"] = sheet { STEPS } })
  end)
end)

describe("a GIF beside other art", function()
  local GREY = { 99, 99, 99, 255 }

  local function gif(poses, backdrop)
    local frames = { width = SIDE, height = SIDE, loops = 0 }
    for index, pose in ipairs(poses) do
      local picture, indices = draw(png.picture(SIDE, SIDE), 0, 0, GREY, unpack(pose)), {}
      for place = 0, SIDE * SIDE - 1 do
        local grey, _, _, alpha = picture:get(place % SIDE, math.floor(place / SIDE))
        indices[place + 1] = alpha > 0 and grey or backdrop or 0
      end
      frames[index] = { 0, 0, SIDE, SIDE, disposal = 2, indices = indices }
    end
    return animations.gif(frames)
  end

  it("is a clip though its action is no known word, unless it is a preview", function()
    local WALK = { "ana_walk%d", GREY }
    assert.matches("plop/4", packs_of({ WALK, ["ana_plop.gif"] = gif(FALL) }).game)
    gives("walk/4*", { WALK, ["ana.gif"] = gif(FALL) })
    gives("walk/4*", { WALK, ["ana_plop.gif"] = gif(FALL, 20) })
  end)

  it("is left out if it repeats a single pose, or a clip of another name", function()
    local files = { { "walk%d", GREY }, ["walk_all.gif"] = gif(STEPS) }
    files["hit.png"], files["gifs/hit.gif"] = frame(GREY, 2), gif { { 2, 0 } }
    files["DiePreview.gif"] = gif(FALL)
    gives("hit/1 walk/4*", files)
  end)

  it("is a frame, if it and its numbered namesakes hold one picture each", function()
    local files = { ["hit1.gif"] = gif { FALL[1] }, ["hit2.gif"] = gif(FALL) }
    for index, pose in ipairs(STEPS) do
      files[("walk%d.gif"):format(index)] = gif { pose }
    end
    gives("hit1/1 hit2/4 walk/4*", files)
  end)
end)

describe("a clip is made of", function()
  it("the one frame in a folder", function()
    gives("idle/4* perch/1", { "idle/%d", ["perch/0.png"] = frame() })
  end)

  it("one figure whose head, body and feet do not touch", function()
    local picture = png.picture(66, 92):fill(18, 0, 30, 22, unpack(RED))
    picture:fill(14, 24, 38, 44, unpack(RED))
    picture:fill(8, 70, 24, 22, unpack(RED)):fill(34, 70, 24, 22, unpack(RED))
    assert.same({ game = "idle/1*" }, (packs_of { ["idle.png"] = picture:encode() }))
  end)

  it("each of two strips that are alike", function()
    local strip = sheet { STEPS }
    gives(
      "die/4 run/4* trundle/4*",
      { ["run.png"] = strip, ["trundle.png"] = strip, ["die.png"] = sheet { FALL } }
    )
  end)

  it("frames that face north, and of an old woman's", function()
    gives("walk/4* walk_n/4* walk_w/4*", { "walk_%d", "walk_n_%d", "walk_w_%d" })
    local SKIN = { 223, 173, 136, 255 } -- as a vector, its length is 1
    gives("walk/4* walk_n/4*", { { "walk_%d", SKIN }, { "walk_n_%d", SKIN } })
    gives("idle/4* walk/4*", { "old_woman_idle_%d", "old_woman_walk_%d" })
  end)

  it("the character's only standing pose", function()
    gives("hero/1 hero_walk/4*", { "hero_walk_%d", ["hero.png"] = frame() })
  end)

  it("whatever an option names", function()
    local files = { "hero_idle_%d", ["hero.png"] = frame() }
    gives("idle/4*", files)
    gives("hero/1 hero_idle/4*", files, "--set", "reference=hero")
    gives("hero/1 hero_idle/4*", files, "--set", "include=hero.png")
  end)

  it("exports that name more than their working file does", function()
    local cel = aseprite.cel { pixels = "\9\9\9\255" }
    local source = aseprite.file { { aseprite.layer {}, cel } }
    gives("idle/4* walk/4*", { "hero_idle_%d", "hero_walk_%d", ["hero.aseprite"] = source })
  end)
end)

describe("a folder of several characters", function()
  it("is suspected where nameless figures share a palette but no shape", function()
    local flat = png.picture(SIDE, SIDE):fill(3, 22, 26, 8, unpack(RED)):encode()
    local _, summary = packs_of { "zorp%d", ["blip0.png"] = flat, ["blip1.png"] = flat }
    assert.equal(1, #with_code(summary, "characters"))
  end)

  local BOTH = { knight = "idle/4* walk/4*", slime = "idle/4* walk/4*" }
  local FOLDERS = { "knight/idle/%d", "knight/walk/%d", "slime/idle_%d", "slime/walk_%d" }
  local PREFIXES = { "knight_idle%d", "knight_walk%d", "slimeIdle%d", "slimeWalk%d" }

  it("gives a pack for each subfolder, each a target", function()
    gives(BOTH, FOLDERS)
    gives({ slime = BOTH.slime }, FOLDERS, "--only", "slime")
    gives(
      BOTH,
      { "a/knight/idle%d", "a/knight/walk%d", "a/slime/idle%d", "a/slime/walk%d" },
      "--set",
      "source=a"
    )
  end)

  it("gives a pack for each prefix or suffix", function()
    gives({ knight = BOTH.knight, slime = "Idle/4* Walk/4*" }, PREFIXES)
    gives(BOTH, { "idle_knight%d", "walk_knight%d", "idle_slime%d", "walk_slime%d" })
  end)

  it("is known by its colours, where the names leave a doubt", function()
    gives({ ana = "idle/4*", bo = "walk/4*" }, { "ana_idle%d", { "bo_walk%d", GREEN } })
    gives("ana_idle/4* bo_walk/4*", { "ana_idle%d", "bo_walk%d" })
  end)

  it("is known by its figures' sizes, where they share a palette and name no action", function()
    local files = { "ana%d" }
    for index = 0, 3 do
      local small = png.picture(SIDE, SIDE):fill(12, 22, 8, 8, unpack(RED))
      files[("bo%d.png"):format(index)] = small:fill(12 + index, 21, 1, 1, unpack(RED)):encode()
    end
    gives({ ana = "ana/4*", bo = "bo/4*" }, files)
    gives("ana/4* bo/4*", { "ana%d", "bo%d" })
  end)

  it("gives a pack to one that names no action, and to two kinds of one thing", function()
    local crowd = { "frog_idle%d", { "eagle_attack%d", GREEN }, "opossum%d" }
    gives({ frog = "idle/4*", eagle = "attack/4", opossum = "opossum/4*" }, crowd)
    gives({ frog = "idle/4*", newt = "newt/4*" }, { "frog_idle%d", { "newt%d", GREEN } })
    gives(
      { red_enemy = "idle/4*", tall_enemy = "walk/4*" },
      { "red_enemy_idle%d", "tall_enemy_walk%d" }
    )
    gives("idle/4* walk/4* wobble/4*", { "frog_idle%d", "frog_walk%d", "wobble%d" })
  end)

  it("gives a pack to each in a crowd, though they share colours and no clip", function()
    local files = { "ana_idle%d", "ana2_idle%d", "cy_attack%d" }
    gives({ ana = "idle/4*", ana2 = "idle/4*", cy = "attack/4" }, files)
  end)

  it("gives a pack to each scene, whatever its clips are called", function()
    local function scene(first, second)
      return game_data.godot_player(4, {
        { first, "", { "Body:frame", "0, 0.5", "0, 1" } },
        { second, "", { "Body:frame", "0, 0.5", "2, 3" } },
      })
    end
    local files = { ["sheet.png"] = sheet { STEPS, STEPS, STEPS, STEPS } }
    files["Hero.tscn"], files["HeroPet.tscn"] = scene("walk", "melt_down"), scene("purr", "glow")
    assert.same({ Hero = "melt_down/2 walk/2", HeroPet = "glow/2 purr/2" }, (packs_of(files)))
  end)

  it("keeps apart an effect that they share, and characters of one name in two targets", function()
    local shared = { unpack(FOLDERS) }
    table.insert(shared, "poof%d")
    gives({ knight = BOTH.knight, slime = BOTH.slime, poof = "poof/4*" }, shared)
    local ONE = "idle/4*"
    gives(
      { red_cat = ONE, red_dog = ONE, blue_cat = ONE, blue_dog = ONE },
      { "red/cat_idle%d", "red/dog_idle%d", "blue/cat_idle%d", "blue/dog_idle%d" }
    )
  end)

  it("is not one of directions, weapons or kinds of clip", function()
    gives("left_run/4* right_run/4*", { "left/run%d", "right/run%d" })
    gives("idle/4* sword_idle/4*", { "hero_idle%d", "hero_sword_idle%d" })
    gives("attack/4 run/4*", { "Fighting moves/attack%d", "Getting about/run%d" })
  end)

  it("stays one pack with a pipeline, a name or `characters=false`", function()
    local ONE = "knight_idle/4* knight_walk/4* slime_idle/4* slime_walk/4*"
    gives(ONE, FOLDERS, "--pipeline", "sprites")
    gives({ all = ONE }, FOLDERS, "--set", "name=all")
    gives(ONE, FOLDERS, "--set", "characters=false")
  end)

  it("is divided as `characters` lists them, and each takes the options that fit it", function()
    local files = { "ana_idle%d", "bo_walk%d" }
    local expected = { ana = "idle/4*", bo = "walk/4" }
    gives(expected, files, "--set", "characters=ana,bo", "--set", "loop=idle")
    assert.matches('"swim"', project_of(PREFIXES):fail("--set", "clips.swim.fps=2").message)
  end)

  it("builds the neighbours of a rig that is refused, or of a damaged frame", function()
    local project = project_of(FOLDERS)
    project:write("slime/idle_1.png", frame():sub(1, 60))
    assert.equal("slime/idle_1.png", project:fail().file)
    assert.truthy(project:read "out/knight.rigpack")

    project = project_of { "knight/idle%d", ["boss/a.atlas"] = spine.ATLAS }
    project:write("boss/a.json", spine.SKELETON:sub(1, 60))
    assert.equal("boss/a.json", project:fail().file)
    assert.truthy(project:read "out/knight.rigpack")
  end)
end)

describe("a name from before the shorter one", function()
  local FILES = { "SteamMan_idle%d", "SteamMan_walk%d", ["SteamMan.png"] = frame() }

  it("stays, if a pipeline uses it", function()
    local project = project_of(FILES)
    project:write(
      "pipeline.lua",
      [[return require "pipelines.sprites" {
        reference = "SteamMan_idle", clips = { SteamMan_walk = { fps = 2 } } }]]
    )
    build(project)
    local clips = project:json("inspect", "out/game.rigpack").clips
    assert.same(
      { "SteamMan_idle", "SteamMan_walk", 2 },
      { clips[1].name, clips[2].name, clips[2].duration }
    )
  end)

  it("stays with its anchor, if a lock file has it", function()
    local project = project_of { "Idle/Anim_IDLE_%d", "1_WALK_%d" }
    local LINE = '"%s": { "anchor": [%d, 30], "scale": 1 }'
    local lines = LINE:format("Anim_IDLE", 15) .. ", " .. LINE:format("1_WALK", 17)
    project:write("anchors.lock", '{ "clips": { ' .. lines .. " } }")
    local found = project:json("feet", ".").animations
    assert.same({ { 15, 30 }, { 17, 30 } }, { found.Anim_IDLE.anchor, found["1_WALK"].anchor })
  end)

  it("keeps a locked folder in one pack", function()
    local files = { "knight/idle%d", "slime/idle%d", ["anchors.lock"] = '{ "clips": {} }' }
    gives("knight_idle/4* slime_idle/4*", files)
  end)

  it("reaches every clip of a sheet that is now divided", function()
    local files = { ["hero.png"] = sheet { { STEPS[1], STEPS[2], STEPS[3] }, FALL } }
    assert.same({ game = "row1/3* row2/4*" }, (packs_of(files, "--set", "clips.hero.loop=true")))
  end)
end)

describe("decisions", function()
  it("are printed by --explain, also from the cache, and kept in the report", function()
    local project = project_of { "idle%d", { "plop%d", RED, FALL } }
    assert.is_nil(project:run("build").text:find "decided")
    local LINE = "decided loop of plop: taken as played once %(.*it ends in another posture.-"
      .. "rather than a loop; for that, run `rigmill set . clips.plop.loop=true` %(margin"
    assert.matches(LINE, project:run("build", "--explain").stdout)
    assert.matches('"question":%s*"loop"', project:read "out/report/game/1.js")
  end)

  it("may come from a step of one's own, and are no findings", function()
    local project = Project {
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        local guess = rm.step("guess", function()
          rm.decision { question = "side", subject = "coin", message = "heads" }
        end)
        return function()
          guess()
          rm.write("count.txt", #rm.decisions() .. " " .. #rm.findings())
        end]],
    }
    assert.same({}, project:build().findings)
    assert.equal("1 0", project:read "out/count.txt")
    assert.matches("decided side of coin: heads\n", project:run("build", "--explain").stdout)
  end)
end)

describe("one bad file gives one error", function()
  local good = sheet { STEPS }
  local damaged = good:sub(1, #good - 30)
  local REGION = '"walk%d": { "frame": { "x": %d, "y": 0, "w": 32, "h": 32 } }'
  local regions = {}
  for index = 1, 4 do
    regions[index] = REGION:format(index, (index - 1) * SIDE)
  end
  local data = '{ "frames": { '
    .. table.concat(regions, ", ")
    .. ' }, "meta": { "image": "bad.png" } }'

  for what, files in pairs {
    ["a strip"] = { ["bad.png"] = damaged, ["idle.png"] = good },
    ["an atlas's sheet"] = { ["bad.png"] = damaged, ["bad.json"] = data },
    ["a still that is looked at"] = { "idle%d", ["bad.png"] = frame():sub(1, 60) },
    ["a frame of one character among several"] = {
      "cat_idle%d",
      "dog_idle%d",
      ["dog_idle4.png"] = damaged,
    },
  } do
    it("in " .. what, function()
      local finding = project_of(files):fail()
      assert.matches(
        files["bad.png"] and "bad.png" or "dog_idle4.png",
        finding.file .. finding.message
      )
    end)
  end
end)
