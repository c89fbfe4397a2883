local Project = require "tests.support.project"
local figures = require "tests.support.figures"
local png = require "tests.support.png"

local GREY, BLACK, WHITE = { 120, 120, 130 }, { 20, 20, 20 }, { 255, 255, 255 }
local PLACES = {
  head = { 100, 52 },
  elbow_right = { 56, 82 },
  hand_right = { 32, 74 },
  elbow_left = { 144, 82 },
  hand_left = { 168, 74 },
  knee_right = { 80, 150 },
  foot_right = { 76, 182 },
  knee_left = { 120, 150 },
  foot_left = { 124, 182 },
}
local NEAR = 9 -- pixels: 5% of the figure's height

local function drawn(strokes, place)
  return figures.draw(png.picture(200, 200), strokes, place)
end

local function with(strokes, ...)
  local all = { unpack(strokes) }
  for _, stroke in ipairs { ... } do
    table.insert(all, stroke)
  end
  return all
end

local function flat(colour)
  return png.picture(200, 200):fill(0, 0, 200, 200, colour[1], colour[2], colour[3], 255)
end

local function run(picture, joints, ...)
  local project = Project { ["a.png"] = picture:encode(), ["j.lua"] = joints }
  local words = joints and { "--joints", "j.lua", ... } or { ... }
  return project:run("cut", "a.png", "-o", "hero", "--json", unpack(words)), project
end

local function cut(...)
  local result, project = run(...)
  assert.equal(0, result.status, result.text)
  local body = result.json.body
  body.named, body.said, body.project = {}, result.stderr, project
  for _, joint in ipairs(body.joints) do
    body.named[joint.name] = joint
  end
  return body
end

local function assert_at(body, places)
  for name, place in pairs(places) do
    local at = assert(body.named[name], name).at
    local apart = math.sqrt((at[1] - place[1]) ^ 2 + (at[2] - place[2]) ^ 2)
    assert.is_true(apart <= NEAR, ("%s is at %g, %g"):format(name, at[1], at[2]))
  end
end

local function alpha_at(body, x, y)
  return (select(4, png.decode(body.project:read "hero/drawing.png"):get(x, y)))
end

describe("rigmill cut finds the figure", function()
  for name, backdrop in pairs {
    transparency = png.picture(200, 200),
    white = flat(WHITE),
    ["a green screen"] = flat { 0, 255, 0 },
    ["shaded paper"] = figures.paper(200),
  } do
    it("on " .. name, function()
      local body = cut(figures.draw(backdrop, figures.BIPED))
      assert.same({ "biped", "front", "" }, { body.plan, body.view, body.said })
      assert_at(body, PLACES)
      assert.same({ 0, 255 }, { alpha_at(body, 100, 170), alpha_at(body, 100, 90) })
    end)
  end

  it("on ruled paper, and on a sheet that lies on a table", function()
    local ruled, table_top = figures.paper(200), figures.paper(200)
    for y = 5, 195, 14 do
      ruled:fill(0, y, 200, 1, 170, 180, 200, 255)
    end
    table_top:fill(0, 0, 10, 200, 90, 60, 30, 255):fill(190, 0, 10, 200, 90, 60, 30, 255)
    table_top:fill(0, 0, 200, 5, 90, 60, 30, 255):fill(0, 196, 200, 4, 90, 60, 30, 255)
    for _, paper in ipairs { ruled, table_top } do
      local body = cut(figures.draw(paper, figures.BIPED))
      assert_at(body, PLACES)
      assert.equal(0, alpha_at(body, 4, 145))
    end
  end)

  it("inside an outline that has a gap", function()
    local outline, inside = {}, {}
    for index, stroke in ipairs(figures.BIPED) do
      outline[index] = { BLACK, stroke[2] + 1, unpack(stroke, 3) }
      inside[index] = { WHITE, stroke[2] - 1, unpack(stroke, 3) }
    end
    local picture = figures.draw(figures.draw(flat(WHITE), outline), inside)
    local body = cut(picture:fill(76, 95, 10, 4, 255, 255, 255, 255))
    assert_at(body, PLACES)
    assert.equal(255, alpha_at(body, 100, 90))
  end)

  it("with eyes as white as the background", function()
    local eye = with(figures.BIPED, { GREY, 8, 100, 28, 101, 28 }, { WHITE, 6, 100, 28, 101, 28 })
    assert.equal(255, alpha_at(cut(figures.draw(flat(WHITE), eye)), 100, 28))
  end)

  it("with its loose hands, but not a name in the corner of the paper", function()
    local picture = drawn(figures.BIPED):fill(38, 60, 4, 30, 0, 0, 0, 0)
    assert_at(cut(picture), PLACES)
    local signed = with(figures.BIPED, { BLACK, 2, 170, 180, 190, 182 })
    local body = cut(figures.draw(figures.paper(200), signed))
    assert.equal(0, alpha_at(body, 180, 181))
    assert.matches("stray", body.said)
  end)

  local scene = png.picture(200, 200)
  for tile = 0, 1599 do
    scene:fill(
      tile % 40 * 5,
      math.floor(tile / 40) * 5,
      5,
      5,
      tile * 97 % 256,
      tile * 53 % 251,
      90,
      255
    )
  end
  local ragged = png.picture(200, 200):fill(8, 4, 188, 192, 9, 9, 9, 255)
  ragged:fill(6, 60, 1, 40, 9, 9, 9, 255)
  local two = figures.draw(png.picture(400, 200), figures.BIPED)
  for message, picture in pairs {
    ["several figures"] = figures.draw(two, figures.SIDE, { left = 200 }),
    ["no figure in it: it is blank"] = png.picture(50, 50),
    ["blank, or has only specks"] = figures.paper(200):fill(90, 90, 3, 3, 0, 0, 0, 255),
    ["only a shape"] = drawn { { GREY, 30, 60, 50, 130, 150 } },
    ["no head or limbs"] = ragged,
    ["nothing stands apart"] = scene,
  } do
    it("or writes nothing, and says: " .. message, function()
      local result, project = run(picture)
      assert.same({ 1, "a.png" }, { result.status, result.json.findings[1].file })
      assert.matches(message, result.json.findings[1].message)
      assert.is_nil(project:read "hero/hero.rig.lua")
    end)
  end
end)

describe("rigmill cut finds the joints", function()
  it("of an arm that lies over the body, whichever way that faces", function()
    local right, left = cut(drawn(figures.SIDE)), cut(drawn(figures.SIDE, { mirrored = true }))
    assert.same({ "side", "right", "left" }, { right.view, right.facing, left.facing })
    assert_at(right, { elbow_right = { 92, 94 }, hand_right = { 105, 110 } })
    assert_at(left, { elbow_left = { 108, 94 }, hand_left = { 95, 110 } })
    assert.is_nil(right.named.hand_left)
  end)

  it("of a quadruped, with its tail", function()
    local body = cut(drawn(figures.QUADRUPED))
    assert.same({ "quadruped", "right" }, { body.plan, body.facing })
    assert_at(body, { tail_tip = { 16, 56 }, hand_right = { 116, 172 }, foot_left = { 48, 170 } })
    assert.equal("left", cut(drawn(figures.QUADRUPED, { mirrored = true })).facing)
  end)

  it("of ears, a tail and a held staff", function()
    local ear, tail = { GREY, 3, 112, 20, 135, 8, 150, 14 }, { GREY, 3, 90, 116, 55, 125, 35, 115 }
    local body = cut(drawn(with(figures.BIPED, ear, tail, { GREY, 2, 174, 25, 174, 130 })))
    assert_at(body, { ear_tip = { 150, 14 }, tail_tip = { 35, 115 }, held_left = { 172, 74 } })
  end)

  it("of a cape, which is no arm", function()
    local cape = { { GREY, 13, 88, 70, 58, 92, 36, 126 } }
    local body = cut(drawn(with(cape, unpack(figures.SIDE))))
    assert.same({ "right", "chest" }, { body.facing, body.named.cape.parent })
    assert_at(body, { hand_right = { 105, 110 } })
  end)

  it("and names those that it is unsure of", function()
    local body = cut(drawn { unpack(figures.SIDE, 1, 5) })
    assert.matches("warning[^\n]*elbow_right[^\n]*unsure_joint", body.said)
  end)

  it("but takes those that are given, by any usual name", function()
    local found = cut(drawn(figures.BIPED))
    local body = cut(drawn(figures.BIPED), "return { LeftElbow = { 135, 77 } }")
    assert.same({ 135, 77 }, body.named.elbow_left.at)
    body.named.elbow_left, found.named.elbow_left = nil, nil
    assert.same(found.named, body.named)
  end)

  it("and adds a limb that is given", function()
    local ARM =
      "return { hand_left = { 112, 104 }, elbow_left = { 112, 88 }, shoulder_left = { 110, 70 } }"
    local body = cut(drawn(figures.SIDE), ARM)
    assert.equal("hand_left", body.named.hand_left_tip.parent)
    assert.matches('"elbow_left"', body.project:read "hero/hero.rig.lua")
  end)

  it("as --plan and --facing say", function()
    assert.equal("left", cut(drawn(figures.BIPED), nil, "--facing", "left").facing)
    assert.equal("biped", cut(drawn(figures.QUADRUPED), nil, "--plan", "biped").plan)
    assert.matches("biped, quadruped", run(drawn(figures.BIPED), nil, "--plan", "fish").text)
  end)

  it("of any scribble, or says why not", function()
    math.randomseed(7)
    for _ = 1, 8 do
      local strokes, x, y = {}, 100, 100
      for index = 1, math.random(2, 7) do
        local to_x, to_y = math.random(25, 175) + 0.5, math.random(25, 175)
        strokes[index] = { { index * 30, 90, 90 }, math.random(1, 20), x, y, to_x, to_y }
        x, y = (x + to_x) / 2, (y + to_y) / 2
      end
      local result = run(drawn(strokes))
      assert(result.status == 0 or result.text:find "no figure", result.text)
    end
  end)
end)
