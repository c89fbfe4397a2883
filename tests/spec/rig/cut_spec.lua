local Project = require "tests.support.project"
local png = require "tests.support.png"
local with_code = require "tests.support.with_code"

local WIDTH, HEIGHT, ORIGIN = 120, 100, "60,90"
local TORSO, ARM, BADGE = { 40, 80, 200, 255 }, { 220, 60, 40, 255 }, { 0, 200, 0, 255 }

local function drawing(...)
  local picture = png.picture(WIDTH, HEIGHT)
  for _, block in ipairs { ... } do
    picture:fill(block[1], block[2], block[3], block[4], unpack(block[5]))
  end
  return picture
end

local function rig(bones, cut, rest)
  local TEXT =
    "return {\norigin = { %s },\nbones = {\n%s\n},\ncut = { drawing = 'a.png', %s },\n%s }"
  return TEXT:format(ORIGIN, bones, cut, rest or "")
end

local function project_of(picture, text, files)
  local project = Project(files)
  project:write("a.png", picture:encode())
  project:write("a.rig.lua", text)
  return project
end

local function build(project)
  return project:build("--set", "report=false")
end

local function render(project, ...)
  local size = WIDTH .. "x" .. HEIGHT
  local pack = "out/game.rigpack"
  local result =
    project:run("render", pack, "-o", "../r.png", "--size", size, "--origin", ORIGIN, ...)
  assert(result.status == 0, result.text)
  return png.decode(project:read "../r.png")
end

local function colour(picture, x, y)
  return { picture:get(x, y) }
end

local function alpha(picture, x, y)
  return colour(picture, x, y)[4]
end

local SPINE = '{ "torso", at = { 50, 85 }, tip = { 50, 15 } },\n'

describe("a straight arm, cut straight at the elbow", function()
  local BONES = '{ "upper", at = { 15, 50 } }, { "elbow", parent = "upper", at = { 60, 50 } }'
  local BEND = [[clips = { bend = { duration = 1, loop = true, ease = "smooth",
    bones = { elbow = { { 0, -90 }, { 0.5, 90 } } } } }]]

  local function arm(elbow, is_behind)
    local upper = '{ "upper", rectangle = { 0, 0, 60, 100 } },'
    local lower = ('{ "elbow", rectangle = { 60, 0, 60, 100 }, %s },'):format(elbow)
    local parts = "parts = {" .. (is_behind and lower .. upper or upper .. lower) .. "}"
    return project_of(drawing { 10, 40, 90, 20, ARM }, rig(BONES, parts, BEND))
  end

  local function open_pixels(project, time)
    local frame, count = render(project, "--clip", "bend", "--time", time), 0
    for y = 40, 59 do
      for x = 50, 69 do
        local is_in_disc = (x - 59.5) ^ 2 + (y - 49.5) ^ 2 <= 8.5 ^ 2
        count = count + (is_in_disc and alpha(frame, x, y) < 255 and 1 or 0)
      end
    end
    return count
  end

  it("stays closed at 90 degrees each way, whichever part is in front", function()
    for _, is_behind in ipairs { false, true } do
      local project = arm("", is_behind)
      assert.same({}, with_code(build(project), "gap"))
      for _, time in ipairs { "0", "0.15", "0.35", "0.5" } do
        assert.equal(0, open_pixels(project, time))
      end
      assert.equal(
        0,
        alpha(render(project, "--clip", "bend", "--time", "0"), 69, 59),
        "it is round"
      )
    end
  end)

  it("opens without the overlap, and verification names joint and frame", function()
    local project = arm "overlap = 0"
    local gap = assert(with_code(build(project), "gap")[1])
    assert.same({ "elbow", "bend", "number" }, { gap.bone, gap.clip, type(gap.frame) })
    assert.is_true(open_pixels(project, "0") > 30)
  end)
end)

it("a joint's disc leaves no stub under a neighbouring limb", function()
  local bones = [[{ "hips", at = { 50, 60 } }, { "chest", parent = "hips", at = { 50, 58 } },
    { "leg", parent = "hips", at = { 38, 66 } }]]
  local parts = [[parts = { { "hips", rectangle = { 0, 58, 120, 8 } },
    { "chest", rectangle = { 0, 0, 120, 58 } },
    { "leg", rectangle = { 0, 66, 120, 34 } } }]]
  local project =
    project_of(drawing({ 20, 10, 60, 56, TORSO }, { 34, 66, 8, 30, ARM }), rig(bones, parts))
  build(project)
  assert.equal(0, alpha(render(project, "--off", "leg"), 40, 76))
end)

describe("an arm that covers the torso", function()
  local BONES = SPINE .. '{ "arm", parent = "torso", at = { 50, 25 } }'
  local ONE_ARMED = 'variants = { one_armed = { "arm" } }'
  local SIDE_VIEW = drawing({ 30, 10, 40, 80, TORSO }, { 44, 20, 12, 50, ARM })

  local function side_view(torso, files)
    local PARTS = 'parts = { { "torso", %s }, { "arm", rectangle = { 44, 20, 12, 50 } } }'
    return project_of(SIDE_VIEW, rig(BONES, PARTS:format(torso), ONE_ARMED), files)
  end

  it("uncovers the torso's surroundings, with no trace of the arm", function()
    local project = side_view ""
    assert.same({}, with_code(build(project), "hole"))
    assert.equal(0, render(project):difference(SIDE_VIEW))
    assert.equal(0, render(project, "--off", "arm"):difference(drawing { 30, 10, 40, 80, TORSO }))
  end)

  it("uncovers supplied art, of which nothing shows at rest", function()
    local art = png.picture(60, 20):fill(0, 0, 60, 20, unpack(BADGE))
    local project = side_view('behind = "b.png", at = { 20, 40 }', { ["b.png"] = art:encode() })
    build(project)
    assert.equal(0, render(project):difference(SIDE_VIEW))
    assert.same(BADGE, colour(render(project, "--off", "arm"), 50, 50))
  end)

  it("leaves a hole when filling is off, which verification reports", function()
    local project = side_view "behind = false"
    assert.equal("one_armed", assert(with_code(build(project), "hole")[1]).variant)
    assert.equal(0, alpha(render(project, "--off", "arm"), 50, 55))
  end)

  it("adds no colour to pixel art", function()
    local picture = drawing(
      { 30, 10, 20, 80, TORSO },
      { 50, 10, 20, 80, BADGE },
      { 44, 20, 12, 50, ARM }
    )
    local parts = 'parts = { { "torso" }, { "arm", rectangle = { 44, 20, 12, 50 } } }'
    local project = project_of(picture, rig(BONES, parts, "pixel_art = true"))
    build(project)
    local bare = drawing({ 30, 10, 20, 80, TORSO }, { 50, 10, 20, 80, BADGE })
    assert.equal(0, render(project, "--off", "arm"):difference(bare))
  end)
end)

describe("an arm that hangs beside the torso", function()
  local BONES = SPINE .. '{ "arm", parent = "torso", at = { 86, 15 }, tip = { 86, 75 } }'
  local BODY, SHOULDER = { 20, 10, 60, 80, TORSO }, { 80, 10, 10, 10, ARM }

  local function without_arm(picture, cut, files)
    local project = project_of(picture, rig(BONES, cut), files)
    assert.same({}, with_code(build(project), "unowned"))
    assert.equal(0, render(project):difference(picture))
    return render(project, "--off", "arm")
  end

  it("takes nothing across a gap, though its bone is nearer than the spine", function()
    local bare = without_arm(drawing(BODY, SHOULDER, { 82, 10, 8, 70, ARM }), "")
    for y = 30, 89 do
      assert.same(TORSO, colour(bare, 79, y))
      assert.equal(0, alpha(bare, 83, y))
    end
  end)

  it("takes little when it touches, since it is thin", function()
    local picture = drawing(BODY, { 80, 10, 10, 70, ARM }, { 74, 45, 4, 10, BADGE })
    assert.same(BADGE, colour(without_arm(picture, ""), 77, 50))
  end)

  describe("and is nearest to a badge on it", function()
    local PICTURE = drawing(BODY, { 82, 10, 8, 70, ARM }, SHOULDER, { 82, 48, 3, 4, BADGE })

    it("takes the badge by distance", function()
      assert.equal(0, alpha(without_arm(PICTURE, ""), 83, 50))
    end)

    it("gives way to a polygon", function()
      local polygon = "{ { 85, 0 }, { 99, 0 }, { 99, 99 }, { 85, 99 } }"
      local parts = 'parts = { { "torso" }, { "arm", polygon = ' .. polygon .. " } }"
      assert.same(BADGE, colour(without_arm(PICTURE, parts), 83, 50))
    end)

    it("gives way to a mask with soft edges and shifted colours", function()
      local mask = drawing(
        { 0, 0, 85, 100, { 3, 0, 250, 255 } },
        { 85, 0, 1, 100, { 170, 0, 85, 255 } },
        { 86, 0, 30, 100, { 255, 0, 0, 255 } }
      )
      local cut = [[mask = "m.png",
        parts = { { "torso", colour = "#0000ff" }, { "arm", colour = "#ff0000" } }]]
      local bare = without_arm(PICTURE, cut, { ["m.png"] = mask:encode() })
      assert.same(BADGE, colour(bare, 84, 50))
      assert.equal(0, alpha(bare, 87, 50))
    end)

    it("gives way to a ready-made image", function()
      local image = png.picture(5, 70):fill(0, 0, 5, 70, unpack(ARM))
      local parts = 'parts = { { "torso" }, { "arm", image = "arm.png", at = { 85, 10 } } }'
      local bare = without_arm(PICTURE, parts, { ["arm.png"] = image:encode() })
      assert.same(BADGE, colour(bare, 83, 50))
      assert.equal(0, alpha(bare, 88, 50))
    end)
  end)
end)

describe("a cut", function()
  local BLOCK = drawing { 30, 10, 40, 80, TORSO }

  local function with_hand(x)
    local hand = ('{ "hand", parent = "torso", at = { %d, 50 } }'):format(x)
    return project_of(BLOCK, rig(SPINE .. hand, ""))
  end

  it("reassembles soft, noisy art exactly", function()
    math.randomseed(4)
    for _ = 1, 4 do
      local picture = png.picture(WIDTH, HEIGHT, function(x, y)
        local inside = 45 - math.sqrt((x - 60) ^ 2 + (y - 50) ^ 2)
        local level = math.random(12) == 1 and math.random(128, 254) or 255
        local cover = math.floor(math.max(0, math.min(inside * 50, level)))
        return math.random(0, 255), math.random(0, 255), math.random(0, 255), cover
      end)
      local bones = { '{ "b0", at = { 60, 50 } }' }
      for index = 1, 7 do
        local BONE = '{ "b%d", parent = "b%d", at = { %.1f, %.1f }, rotation = %d }'
        local x, y = 35 + 50 * math.random(), 25 + 50 * math.random()
        bones[index + 1] = BONE:format(index, math.random(0, index - 1), x, y, math.random(360))
      end
      local project = project_of(picture, rig(table.concat(bones, ","), ""))
      build(project)
      assert.equal(0, render(project):difference(picture))
    end
  end)

  it("fails on a joint that is off the art, by name and line", function()
    local finding = with_hand(110):fail()
    assert.same(
      { "off_art", "hand", "a.rig.lua", 5, 40 },
      { finding.code, finding.bone, finding.file, finding.line, finding.value }
    )
  end)

  it("warns of a joint that is just outside", function()
    local finding = with_code(build(with_hand(72)), "off_art")[1]
    assert.same({ "warning", "hand", 2 }, { finding.severity, finding.bone, finding.value })
    assert.same({}, with_code(build(with_hand(69)), "off_art"))
  end)

  it("names an empty part and the pixels that nothing claims, and loses none", function()
    local parts = [[parts = { { "torso", rectangle = { 0, 0, 120, 80 } },
      { "hat", bone = "torso", rectangle = { 0, 0, 5, 5 } } }]]
    local project = project_of(BLOCK, rig(SPINE, parts))
    local summary = build(project)
    assert.matches('"hat"', with_code(summary, "empty_part")[1].message)
    assert.matches(
      '400 px between 30, 80 and 70, 90.*"torso"',
      with_code(summary, "unowned")[1].message
    )
    assert.equal(0, render(project):difference(BLOCK))
  end)

  it("runs again for a moved joint, and not for a key or a comment", function()
    local CLIP = "clips = { nod = { duration = 1, bones = { torso = { { 1, %d } } } } }"
    local project = project_of(BLOCK, rig(SPINE, "", CLIP:format(5)))
    local function cuts(text)
      project:write("a.rig.lua", text)
      return project:run("build", "--explain", "--set", "report=false").text:find "cut%.drawing"
        ~= nil
    end
    assert.is_true(cuts(rig(SPINE, "", CLIP:format(5))))
    assert.is_false(cuts("-- a note\n" .. rig(SPINE, "", CLIP:format(9))))
    assert.is_true(cuts(rig(SPINE:gsub("85", "80"), "", CLIP:format(9))))
  end)

  for cut, message in pairs {
    ['mask = "none.png"'] = 'no file "none.png"',
    ['mask = "small.png"'] = "3x3, but the drawing is 120x100",
    ['silhouette = "black.png"'] = "make the figure white",
    ['parts = { { "torsi" } }'] = 'did you mean "?torso',
    ['parts = { { "torso", colour = "#ff0000" } }'] = "needs a mask",
    ['parts = { { "torso", polygon = { { 1, 2 } } } }'] = "three points",
    ['parts = { { "torso", rectangle = { 1, 2, 3 } } }'] = "the height",
    ['parts = { { "torso", image = "small.png", at = { 0.5, 1 } } }'] = "whole pixels",
  } do
    it("refuses " .. cut, function()
      local black = drawing({ 0, 0, WIDTH, HEIGHT, { 0, 0, 0, 255 } }):encode()
      local files = { ["small.png"] = png.picture(3, 3):encode(), ["black.png"] = black }
      assert.matches(message, project_of(BLOCK, rig(SPINE, cut), files):fail().message)
    end)
  end
end)
