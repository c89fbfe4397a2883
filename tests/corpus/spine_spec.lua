-- Spine's example rigs, against the poses that Spine's own runtime gives for them.
local Project = require "tests.support.project"
local json = require "dkjson"
local shell = require "tests.support.shell"

local UNITS, MATRIX, CORNERS, COLOUR = 0.05, 0.001, 0.2, 0.001

local function folder(name)
  return shell.corpus .. "/rigs/" .. name
end

local function near(expected, actual, tolerance, what)
  assert(
    math.abs(expected - actual) <= tolerance,
    ("%s: %g, not %g"):format(what, actual, expected)
  )
end

-- Spine's y points up.
local function compare_bones(names, expected, bones, what)
  assert.equal(#names, #bones)
  for index, bone in ipairs(bones) do
    assert.equal(names[index], bone.name)
    for cell, sign in ipairs { 1, -1, -1, 1, 1, -1 } do
      local tolerance = cell <= 4 and MATRIX or UNITS
      near(sign * expected[index][cell], bone.matrix[cell], tolerance, what .. bone.name)
    end
  end
end

-- Spine's corners begin at the bottom left.
local function compare_draw(expected, draw, what)
  assert.equal(#expected, #draw, what)
  for index, part in ipairs(draw) do
    local slot, image, colour, corners = unpack(expected[index])
    assert.same({ slot, image }, { part.slot, part.image }, what)
    for channel = 1, 4 do
      near(colour[channel], part.colour[channel], COLOUR, what .. slot)
    end
    for place = 1, 8 do
      local sign = place % 2 == 1 and 1 or -1
      near(sign * corners[(place + 1) % 8 + 1], part.corners[place], CORNERS, what .. slot)
    end
  end
end

describe("Spine's examples", function()
  for name, loops in pairs {
    ["spineboy-ess"] = { "idle", "run", "walk" },
    ["goblins-ess"] = { "walk" },
    ["powerup-ess"] = { "bounce" },
    ["windmill-ess"] = { "animation" },
  } do
    it(name .. " has every expected pose", function()
      local project, pack = Project(), "out/" .. name .. ".rigpack"
      project:build(folder(name), "--out", project:path "out", "--set", "report=false")
      local expected = json.decode(shell.read(folder(name) .. "/expected.json"))
      local function compare(sample, ...)
        assert.truthy(sample.draw.default)
        for skin, draw in pairs(sample.draw) do
          local pose = project:json("pose", pack, "--skin", skin, ...)
          local what = table.concat({ skin, ... }, " ") .. ", "
          compare_bones(expected.bones, sample.bones, pose.bones, what)
          compare_draw(draw, pose.draw, what)
        end
      end
      compare(expected.setup)
      for clip, animation in pairs(expected.animations) do
        for _, sample in ipairs(animation.samples) do
          compare(sample, "--clip", clip, "--time", tostring(sample.t))
        end
      end
      local about, looping = project:json("inspect", pack), {}
      assert.same(expected.skins, about.skins)
      for _, clip in ipairs(about.clips) do
        near(expected.animations[clip.name].duration, clip.duration, 0.0001, clip.name)
        if clip.loop then
          table.insert(looping, clip.name)
        end
      end
      assert.same(loops, looping)
    end)
  end

  local function refusal(name)
    local project = Project()
    local finding, summary = project:fail(folder(name), "--out", project:path "out")
    assert.same({}, summary.outputs)
    return finding.message
  end

  it("a DragonBones file is refused by name", function()
    assert.matches("DragonBones", refusal "mecha_1406")
  end)
end)

-- An image has its attachment's name, while the expected values name the region.
local function regions_by_image(name)
  local regions = {}
  for _, skin in ipairs(json.decode(shell.read(("%s/%s.json"):format(folder(name), name))).skins) do
    for _, looks in pairs(skin.attachments or {}) do
      for look, attachment in pairs(looks) do
        regions[attachment.name or look] = attachment.path
      end
    end
  end
  return regions
end

-- Gives how far the worst vertex is from its place.
local function compare_vertices(expected, draw, regions, what)
  local worst = 0
  assert.equal(#expected, #draw, what)
  for index, part in ipairs(draw) do
    local slot, image, colour, points, kind = unpack(expected[index])
    local own, first = part.vertices or part.corners, kind == "mesh" and 0 or 2
    assert.same(
      { slot, image, #points },
      { part.slot, regions[part.image] or part.image, #own },
      what
    )
    for channel = 1, 4 do
      near(colour[channel], part.colour[channel], 5 * COLOUR, what .. slot)
    end
    for place = 1, #own, 2 do
      local x = (place - 1 + first) % #own + 1
      local miss = math.sqrt((points[x] - own[place]) ^ 2 + (points[x + 1] + own[place + 1]) ^ 2)
      worst = math.max(worst, miss)
    end
  end
  return worst
end

describe("Spine's examples with meshes and constraints", function()
  local SHARE = 0.005 -- of the rig's size
  for name in
    ("chibi-stickers cloud-pot coin-pro goblins-pro raptor-pro spineboy-pro stretchyman-pro vine-pro"):gmatch "%S+"
  do
    it(name .. " has every vertex where it is expected", function()
      local project, pack, worst = Project(), "out/" .. name .. ".rigpack", 0
      local expected = json.decode(shell.read(folder(name) .. "/meshes.json"))
      local regions = regions_by_image(name)
      project:build(
        folder(name),
        "--out",
        project:path "out",
        "--set",
        "report=false",
        "--set",
        "verify=false",
        "--set",
        "physics=false"
      )
      local function compare(sample, ...)
        local pose = project:json("pose", pack, "--skin", expected.skin, ...)
        local what = table.concat({ ... }, " ") .. ", "
        local share = compare_vertices(sample.draw, pose.draw, regions, what) / expected.size
        assert(share <= SHARE, ("%sa vertex is off by %.2f%%"):format(what, 100 * share))
        worst = math.max(worst, share)
      end
      compare(expected.setup)
      for clip, animation in pairs(expected.animations) do
        for _, sample in ipairs(animation.samples) do
          compare(sample, "--clip", clip, "--time", tostring(sample.t))
        end
      end
      for _, clip in ipairs(project:json("inspect", pack).clips) do
        near(expected.animations[clip.name].duration, clip.duration, 0.0001, clip.name)
      end
      print(("%s: the worst vertex is off by %.3f%% of its size"):format(name, 100 * worst))
    end)
  end
end)
