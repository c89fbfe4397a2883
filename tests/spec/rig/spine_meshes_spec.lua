-- Spine's meshes, sequences, clipping, tints and skins. Numbers are as Spine has them, with y up.
local Rig = require "tests.support.spine_rig"
local json = require "dkjson"
local png = require "tests.support.png"
local spine = require "tests.support.spine"

local near = Rig.near

local function triangle(vertices, uvs)
  vertices = vertices or { 0, 0, 10, 0, 0, 10 }
  return {
    type = "mesh",
    path = "dot",
    uvs = uvs or { 0, 1, 1, 1, 0, 0 },
    triangles = { 0, 1, 2 },
    vertices = vertices,
  }
end

-- The slot "it" is on the bone "arm", which is 100 to the right of the root.
local function skeleton_of(attachment, go, ...)
  return {
    bones = { { name = "root" }, { name = "arm", parent = "root", x = 100 } },
    slots = { { name = "it", bone = "arm", attachment = "it" } },
    skins = { { name = "default", attachments = { it = { it = attachment } } }, ... },
    animations = { go = go },
  }
end

local function keyed(timelines)
  return { attachments = { default = { it = { it = timelines } } } }
end

local function rendered(rig, ...)
  rig.project:json("render", Rig.PACK, "-o", "it.png", "--size", "40x40", "--origin", "-80,20", ...)
  local picture = png.decode(rig.project:read "it.png")
  return function(x, y) -- from the arm
    return { picture:get(20 + x, 19 - y) }
  end
end

describe("a Spine clip that moves no bone", function()
  local function loops(go)
    return Rig.build(skeleton_of(triangle(), go)):model().clips[1].loop or false
  end

  it("loops only if its meshes end in the shape in which they began", function()
    for last, expected in pairs { [5] = true, [5.5] = true, [9] = false } do
      local keys = { { vertices = { 5, 0 } }, { time = 1 }, { time = 2, vertices = { last, 0 } } }
      assert.equal(expected, loops(keyed { deform = keys }))
    end
  end)

  it("does not loop if it fades the figure away", function()
    for last, expected in pairs { [1] = true, [0] = false } do
      local keys = { { value = 1 }, { time = 1, value = 0 }, { time = 2, value = last } }
      assert.equal(expected, loops { slots = { it = { alpha = keys } } })
    end
  end)
end)

describe("a Spine mesh", function()
  local WEIGHTED = { 1, 0, 1, 2, 1, 2, 0, 0, 0, 0.25, 1, 8, 4, 0.75, 1, 1, 0, 10, 1 }

  it("follows its weights, at any scale", function()
    local go = { bones = { arm = { rotate = { { value = 90 } } } } }
    near(
      { 1, 2, 72, 6, 90, 0 },
      Rig.build(skeleton_of(triangle(WEIGHTED), go)):pose(0).draw.it.points
    )
    local doubled = Rig.build(skeleton_of(triangle(WEIGHTED), go), "--set", "scale=2")
    near({ 2, 4, 144, 12, 180, 0 }, doubled:pose(0).draw.it.points)
  end)

  it("goes from one deform key to the next along their curves", function()
    local keys = {
      { time = 1, offset = 1, vertices = { 4, 8 }, curve = { 1, 1, 1, 1 } },
      { time = 2, offset = 4, vertices = { 16 }, curve = "stepped" },
      { time = 3 },
      { time = 4, offset = 1, vertices = { 4, 8 } },
    }
    local rig = Rig.build(skeleton_of(triangle(), keyed { deform = keys }))
    near({ 100, 0, 110, 0, 100, 10 }, rig:pose(0.9).draw.it.points)
    near({ 100, 0.5, 111, 0, 114, 10 }, rig:pose(1.125).draw.it.points) -- 7/8 of the way
    near({ 100, 0, 110, 0, 116, 10 }, rig:pose(2.9).draw.it.points)
    near({ 100, 2, 114, 0, 100, 10 }, rig:pose(3.5).draw.it.points)
    assert.equal(2, #rig:model().meshes[1].morphs)
  end)

  it("has deform keys for each weight, and in Spine 4.0 in a section of their own", function()
    local go = { deform = { default = { it = { it = { { offset = 4, vertices = { 4, 8 } } } } } } }
    near(
      { 1, 2, 84, 9, 100, 10 },
      Rig.build(skeleton_of(triangle(WEIGHTED), go)):pose(0).draw.it.points
    )
  end)

  it("lends its vertices to linked meshes, and its keys unless they decline", function()
    local function linking(name, field)
      local link = { type = "linkedmesh", parent = "it", path = "fire01", [field] = false }
      return { name = name, attachments = { it = { it = link } } }
    end
    local go = keyed { deform = { { vertices = { 5 } } } }
    local rig = Rig.build(
      skeleton_of(
        triangle(),
        go,
        linking("same", "other"),
        linking("own", "timelines"),
        linking("old", "deform")
      )
    )
    for skin, x in pairs { same = 105, own = 100, old = 100 } do
      local part = rig:pose(0, skin).draw.it
      assert.same({ "fire01", x }, { part.image, part.points[1] })
    end
  end)

  it("shows nothing where it reaches past its image", function()
    local mesh = triangle({ -12, 0, 12, 0, -12, 24 }, { -2, 1, 4, 1, -2, -5 })
    local at = rendered(Rig.build(skeleton_of(mesh)))
    assert.same({ 255, 0, 0, 255 }, at(-2, 2))
    assert.same({ 0, 0, 0 }, { at(-7, 2)[4], at(3, 2)[4], at(-2, 7)[4] })
  end)
end)

describe("a Spine sequence", function()
  local function fire(sequence)
    sequence.count, sequence.digits = 3, 2
    return { path = "fire", width = 4, height = 4, sequence = sequence }
  end

  local function frames(rig, count, skin)
    local shown = ""
    for step = 0, count - 1 do
      local part = rig:pose(step + 0.5, skin).draw.it
      shown = shown .. (part and part.image:sub(-1) or "-")
    end
    return shown
  end

  for mode, expected in pairs {
    hold = "222222",
    once = "233333",
    loop = "231231",
    pingpong = "232123",
    onceReverse = "211111",
    loopReverse = "213213",
    pingpongReverse = "212321",
  } do
    it("plays in the mode " .. mode, function()
      local keys = { { mode = mode, index = 1, delay = 1 }, { time = 6 } }
      assert.equal(expected, frames(Rig.build(skeleton_of(fire {}, keyed { sequence = keys })), 6))
    end)
  end

  it("names each frame's image as the atlas does", function()
    assert.equal("fire02", Rig.build(skeleton_of(fire { setup = 1 })):pose().draw.it.image)
  end)

  it("shows its setup frame until it is keyed, and only while its slot shows it", function()
    local go = keyed { sequence = { { time = 1, delay = 1 }, { time = 2, mode = "loop" } } }
    go.slots = { it = { attachment = { { time = 3 }, { time = 4, name = "it" }, { time = 6 } } } }
    local plain =
      { name = "plain", attachments = { it = { it = { name = "dot", width = 4, height = 4 } } } }
    local rig = Rig.build(skeleton_of(fire { setup = 1 }, go, plain))
    assert.equal("211-31", frames(rig, 6))
    assert.equal("ttt-tt", frames(rig, 6, "plain"))
  end)
end)

describe("a Spine slot", function()
  local SQUARE = { path = "dot", width = 20, height = 20 }

  it("is clipped by an outline before it", function()
    local skeleton = skeleton_of(SQUARE)
    table.insert(skeleton.slots, 1, { name = "window", bone = "arm", attachment = "it" })
    skeleton.skins[1].attachments.window = {
      it = { type = "clipping", ["end"] = "it", vertexCount = 3, vertices = { 0, 0, 9, 0, 0, 9 } },
    }
    local at = rendered(Rig.build(skeleton))
    assert.same({ 255, 0, 0 }, { at(2, 2)[4], at(2, -3)[4], at(7, 7)[4] })
  end)

  it("has a dark tint, which can be keyed", function()
    local keys =
      { { light = "ffffff", dark = "0000ff" }, { time = 1, light = "000000", dark = "0000ff" } }
    local skeleton = skeleton_of(SQUARE, { slots = { it = { rgb2 = keys } } })
    skeleton.slots[1].dark = "00ff00"
    local rig = Rig.build(skeleton)
    assert.same({ 255, 255, 0, 255 }, rendered(rig)(0, 0))
    assert.same({ 0, 0, 255, 255 }, rendered(rig, "--clip", "go", "--time", "1")(0, 0))
  end)

  it("needs no newer pack for a tint that is black", function()
    local skeleton =
      skeleton_of(SQUARE, { slots = { it = { rgb2 = { { light = "ff0000", dark = "000000" } } } } })
    skeleton.slots[1].dark = "000000"
    assert.equal(1, Rig.build(skeleton).project:read(Rig.PACK):byte(9))
  end)

  it("has a box that stays around its weighted vertices", function()
    local box =
      { type = "boundingbox", vertexCount = 2, vertices = { 1, 0, 80, 0, 1, 1, 1, 10, 5, 1 } }
    local go = { bones = { arm = { translate = { { time = 0 }, { time = 1, x = 20, y = 10 } } } } }
    local rig = Rig.build(skeleton_of(box, go))
    near({ 80, -5, 110, -5, 110, 0, 80, 0 }, rig:pose().marks[1].corners)
    near({ 80, -10, 120, -10, 120, 0, 80, 0 }, rig:pose(0.5).marks[1].corners)
  end)
end)

describe("a Spine skin", function()
  local function raising(name, bone, y)
    return { name = name, skin = true, bones = { bone }, target = "root", y = y, relative = true }
  end

  it("has bones of its own, and constraints on them that need no copies", function()
    local skeleton =
      skeleton_of(triangle(), nil, { name = "armed", bones = { "arm" }, transform = { "up" } })
    skeleton.bones[2].skin, skeleton.transform = true, { raising("up", "arm", 7) }
    local rig = Rig.build(skeleton)
    assert.same({ 0, 2 }, { #rig:pose().draw, #rig:model().bones })
    near({ 100, 7, 110, 7, 100, 17 }, rig:pose(nil, "armed").draw.it.points)
  end)

  it("moves shared bones by its own constraints, with all that they carry", function()
    local go = keyed { deform = { { vertices = { 1 } } } }
    go.bones = { hand = { translatex = { { time = 0 }, { time = 1, value = 10 } } } }
    local mesh = triangle { 1, 0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 2, 0, 0, 1 }
    local skeleton = skeleton_of(
      mesh,
      go,
      { name = "tall", transform = { "up" } },
      { name = "twin", transform = { "up" } },
      { name = "short", transform = { "down" } },
      { name = "plain" }
    )
    table.insert(skeleton.bones, { name = "hand", parent = "arm", x = 10 })
    table.insert(skeleton.slots, { name = "ring", bone = "hand", attachment = "dot" })
    skeleton.skins[1].attachments.ring = { dot = { width = 2, height = 2 } }
    skeleton.transform = { raising("up", "arm", 7), raising("down", "arm", -3) }
    local rig = Rig.build(skeleton)
    for skin, y in pairs { default = 0, plain = 0, tall = 7, twin = 7, short = -3 } do
      local pose = rig:pose(0.5, skin)
      near({ 1, 0, 100, y, 115, y }, pose.draw.it.points)
      near({ 114, y + 1 }, { unpack(pose.draw.ring.points, 1, 2) })
    end
    near({ 115, 7 }, rig:point("hand@tall", 0, 0.5, "twin"))
    assert.is_falsy(rig:pose(0.5, "twin").bones.hand)
    assert.equal(7, #rig:model().bones)
  end)
end)

describe("a Spine skeleton with all of that", function()
  it("builds with the checks, to the same bytes each time", function()
    local first, second =
      Rig.project(spine.BENDING), Rig.project(json.encode((json.decode(spine.BENDING))))
    first:build()
    second:build()
    assert.is_true(first:read(Rig.PACK) == second:read(Rig.PACK))
  end)

  for _, case in ipairs {
    {
      "arm.sleeve.triangles[2] is 3, and must be a whole number from 0 to 2",
      "0, 1, 2 ]",
      "0, 1, 3 ]",
    },
    { "arm.sleeve.triangles is missing", '"triangles"', '"tringles"' },
    { "arm.sleeve.vertices[1] is 70", "[ 1, 1, 0, 4", "[ 1, 70, 0, 4" },
    {
      "arm.sleeve.vertices are damaged: vertex 0 has weights that add up to nothing",
      "0, 4, 1,",
      "0, 4, 0,",
    },
    { "arm.sleeve.vertices[7] is not a number", "30, 4, 0.5", "NaN, 4, 0.5" },
    { "arm.sleeve.vertices[8] is not a number", "30, 4, 0.5", "30, -Infinity, 0.5" },
    { "arm.sleeve.uvs[0] is not a number", '"uvs": [ 0', '"uvs": [ 1e999' },
    { "arm.sleeve.vertices[18] is missing", "40, -4, 1 ]", "40, -4 ]" },
    { "arm.sleeve.deform[0].vertices[0] is not a number", "2.5", "NaN" },
    { "arm.sleeve.deform[0].vertices moves more vertices", '"offset": 1', '"offset": 7' },
    { 'arm.sleeve.parent names the mesh "sleve"', '"parent": "sleeve"', '"parent": "sleve"' },
    { "fire.fire.sequence[0].delay makes more than", "0.05", "1e-9" },
    { 'ik[0].target names the bone "gaol"', '"target": "goal"', '"target": "gaol"' },
    { 'path[0].rotateMode names the mode "rope"', '"chain"', '"rope"' },
  } do
    it("gets one error: " .. case[1], function()
      local from, to = spine.BENDING:find(case[2], 1, true)
      local finding =
        Rig.project(spine.BENDING:sub(1, from - 1) .. case[3] .. spine.BENDING:sub(to + 1)):fail()
      assert.equal("hero.json", finding.file)
      assert.matches(case[1], finding.message, 1, true)
    end)
  end
end)
