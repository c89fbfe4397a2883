-- The Spine import, on a small export that uses what the public examples do not.
local Project = require "tests.support.project"
local json = require "dkjson"
local png = require "tests.support.png"
local spine = require "tests.support.spine"

local PACK = "out/game.rigpack"

local SKELETON, ATLAS = spine.SKELETON, spine.ATLAS

local LEGACY_ATLAS = [[

one.png
size: 8,8
flag
  rotate: true
  xy: 1, 2
  size: 2, 3
  orig: 6, 8
  offset: 1, 4
  index: -1

two.png
pma: true
glass
  rotate: false
  xy: 0, 0
  size: 2, 2
]]

local function export()
  local one, two = png.picture(8, 8), png.picture(2, 2)
  one:fill(1, 2, 3, 2, 0, 0, 255, 255)
  one:set(1, 3, 255, 0, 0, 255) -- the flag's top left, turned anticlockwise
  two:fill(0, 0, 2, 2, 51, 0, 0, 51)
  local files = { ["hero.json"] = SKELETON, ["hero.atlas"] = ATLAS }
  files["one.png"], files["two.png"], files["boss.atlas"] = one:encode(), two:encode(), "x.png"
  return Project(files)
end

describe("a Spine export", function()
  local project, clean
  setup(function()
    project = export()
    project:build()
    clean = project:read(PACK)
  end)

  it("has its regions made upright, whole and straight", function()
    project:json("render", PACK, "-o", "rest.png", "--size", "20x40", "--origin", "0,30")
    local picture = png.decode(project:read "rest.png")
    assert.same({ 255, 0, 0, 255 }, { picture:get(1, 31) })
    assert.same({ 0, 0, 255, 255 }, { picture:get(2, 33) })
    assert.same({ 0, 0, 0 }, {
      select(4, picture:get(3, 33)),
      select(4, picture:get(2, 34)),
      (select(4, picture:get(1, 30))),
    })
    assert.same({ 255, 0, 0, 51 }, { picture:get(10, 10) })
  end)

  it("plays keys of one axis, of colour alone and of alpha alone", function()
    local pose = project:json("pose", PACK, "--clip", "swing", "--time", "0.5", "--skin", "gold")
    assert.same({ 2, 0, 0, 1, 14, -25 }, pose.bones[2].matrix)
    assert.same({ "glass", { 0.5, 0, 0.5, 0.5 } }, { pose.draw[1].slot, pose.draw[1].colour })
    assert.are_not.equal(project:json("pose", PACK).draw[2].image, pose.draw[1].image)
  end)

  it("keeps marks and events", function()
    local about = project:json("inspect", PACK)
    assert.same({ "box", "tip" }, about.marks)
    assert.same({ 2, false }, { about.clips[1].duration, about.clips[1].loop })
    assert.same({ { name = "ring", time = 2, number = 3, text = "bell" } }, about.clips[1].events)
  end)

  it("takes a clip that ends where it began for a loop, unless it is named as one deed", function()
    local other, skeleton, loops = export(), json.decode(SKELETON), {}
    local nod = { bones = { arm = { rotate = { {}, { time = 1, value = 9 }, { time = 2 } } } } }
    skeleton.animations = { idle = nod, ATTACK2 = nod, highKick = nod, open_fire = nod }
    local limp = { bones = { arm = { rotate = { {}, { time = 1, value = 9 } } } } }
    skeleton.animations.walk, skeleton.animations.walk_away = limp, limp
    other:write("hero.json", (json.encode(skeleton):gsub("%[%[%]", "[{}")))
    other:build()
    for _, clip in ipairs(other:json("inspect", PACK).clips) do
      loops[clip.name] = clip.loop
    end
    local wanted = { idle = true, ATTACK2 = false, highKick = false, open_fire = false }
    wanted.walk, wanted.walk_away = true, false
    assert.same(wanted, loops)
  end)

  it("takes the atlas whose whole name begins its own, in any letter case", function()
    local other = export()
    os.rename(other:path "hero.json", other:path "Hero-pro.json")
    other:write("hero-pma.atlas", "x.png")
    other:write("Hero-run.atlas", "x.png")
    other:build()
    assert.is_true(clean == other:read(PACK))
  end)

  it("finds its atlas in a neighbouring folder", function()
    local other = export()
    other:write("spine/hero.json", other:read "hero.json")
    other:write("textures/all.atlas", other:read "hero.atlas")
    for _, name in ipairs { "hero.json", "hero.atlas" } do
      os.remove(other:path(name))
    end
    for _, page in ipairs { "one.png", "two.png" } do
      assert(os.rename(other:path(page), other:path("textures/" .. page)))
    end
    other:build()
    assert.is_true(clean == other:read(PACK))
  end)

  it("passes over an atlas that lacks its regions, whatever the names", function()
    local other = export()
    os.rename(other:path "hero.atlas", other:path "symbols.atlas")
    other:write("boss.atlas", "two.png\nglass\n  bounds: 0, 0, 2, 2\n")
    other:build()
    assert.is_true(clean == other:read(PACK))
  end)

  it("tells from a page's soft edges that it is premultiplied, unless the atlas says", function()
    local function pack_of(line, red, last_red)
      local other = export()
      local page =
        png.picture(8, 8):fill(0, 0, 8, 8, red, 0, 0, 51):fill(7, 7, 1, 1, last_red, 0, 0, 51)
      other:write("two.png", page:encode())
      other:write("hero.atlas", (LEGACY_ATLAS:gsub("pma: true\n", line)))
      other:build()
      return other:read(PACK)
    end
    local premultiplied, straight = pack_of("pma: true\n", 51, 51), pack_of("pma: false\n", 51, 51)
    assert.is_true(premultiplied ~= straight)
    assert.is_true(premultiplied == pack_of("", 51, 51))
    assert.is_true(straight == pack_of("", 51, 200))
  end)

  it("gives the same pack however its text was saved", function()
    local other = export()
    for _, atlas in ipairs { ATLAS, LEGACY_ATLAS } do
      other:write("hero.json", "\239\187\191" .. SKELETON:gsub("\n", "\r\n"))
      other:write("hero.atlas", "\239\187\191" .. atlas:gsub("\n", " \r\n"))
      other:build()
      assert.is_true(clean == other:read(PACK))
    end
    other:build("--set", "loop=swing")
    assert.is_true(other:json("inspect", PACK).clips[1].loop)
  end)
end)

describe("one error is given for", function()
  local function failure(file, old, new)
    local project = export()
    project:write(file, (project:read(file):gsub(old, new, 1)))
    return project:fail()
  end

  it("all that would give a wrong pose", function()
    local project, skeleton = export(), json.decode(SKELETON)
    skeleton.constraints, skeleton.animations.swing.slider = { { name = "hair" } }, { dial = {} }
    skeleton.skins[2].attachments.glass.glass.type = "cloth"
    project:write("hero.json", json.encode(skeleton))
    local LIST = "cloth attachments (glass); constraints as Spine 4.3 writes them (hair); "
      .. "slider keys (swing)."
    assert.matches(LIST, project:fail().message, 1, true)
  end)

  it("a skeleton in UTF-16 only if it is cut", function()
    local project, wide = export(), "\254\255" .. SKELETON:gsub(".", "\0%0")
    project:write("hero.json", wide)
    assert.is_true(project:build().ok)
    project:write("hero.json", wide:sub(1, -2))
    assert.matches("ends inside a character", project:fail().message, 1, true)
  end)

  it("a skeleton that is cut short, even before its bones", function()
    local project = export()
    for _, size in ipairs { 0, 1, 8, 16, 35, 300 } do
      project:write("hero.json", SKELETON:sub(1, size))
      assert.equal("hero.json", project:fail().file)
    end
  end)

  for _, case in ipairs {
    { "from Spine 3.8", "hero.json", "4%.1", "3.8" },
    { 'bones[1].parent names the bone "rot"', "hero.json", '"parent": "root"', '"parent": "rot"' },
    { "bones[1].x is not a number", "hero.json", '"x": 10', '"x": "10"' },
    { "translatey[1].time is out of order", "hero.json", "0.4", "1.4" },
    { "translatey[0].curve[1] is missing", "hero.json", '"stepped"', "[ 1 ]" },
    { "puts its slot in no free place", "hero.json", '"offset": 1', '"offset": 7' },
    { 'no region "glass"', "hero.atlas", "glass", "grass" },
    { '"flag" has a bad bounds', "hero.atlas", "1, 2, 2, 3", "1, 2, x" },
    { "is not plain text", "hero.atlas", "one", "o\0n\0e\0" },
    { '"flag" is past the limit', "hero.atlas", "6, 8", "32000, 32000" },
    { '"glass" has no size', "hero.atlas", "bounds: 0, 0, 2, 2", "xy: 0, 0" },
    { '"flag" of its atlas lies off it', "hero.atlas", "1, 2, 2, 3", "7, 2, 2, 3" },
    { "its atlas says 16x8", "hero.atlas", "8, 8", "16, 8" },
  } do
    it(case[1], function()
      assert.matches(case[1], failure(unpack(case, 2)).message, 1, true)
    end)
  end
end)

describe("a Spine character whose body is in its skins", function()
  it("gets a note that names one", function()
    local project, skeleton = export(), json.decode(SKELETON)
    assert.same({}, project:build("--set", "verify=false").findings)
    local gold, default = unpack(skeleton.skins)
    gold.attachments.flag = default.attachments.flag
    default.attachments.flag, default.attachments.glass, skeleton.animations = nil, nil, nil
    project:write("hero.json", json.encode(skeleton))
    local note = project:build("--set", "verify=false").findings[1]
    assert.same({ "note", "skin" }, { note.severity, note.code })
    assert.matches('"gold"', note.message)
  end)
end)
