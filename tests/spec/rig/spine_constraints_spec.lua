-- Spine's inherit modes and constraints, on rigs so small that their poses follow from geometry.
-- Where Spine is odd, as in the scale of a local transform constraint, they are what it computes.
-- Numbers are as Spine has them, with y up; a matrix is { a, b, c, d, x, y }.
local Project = require "tests.support.project"
local Rig = require "tests.support.spine_rig"

local near = Rig.near

local function bones(...)
  local list = { { name = "root" }, ... }
  for index = 2, #list do
    list[index].parent = list[index].parent or "root"
  end
  return list
end

local function with(base, changes)
  for key, value in pairs(changes or {}) do
    base[key] = value
  end
  return base
end

local function ramp(to)
  return { { time = 0 }, with({ time = 1 }, to) }
end

describe("a bone's inherit mode", function()
  local EXPECTED = {
    normal = { 0, 3, 2, 0, 0, 20 },
    onlyTranslation = { 1, 0, 0, 1, 0, 20 },
    noRotationOrReflection = { 3, 0, 0, 2, 0, 20 },
    noScale = { 0, 1, 1, 0, 0, 20 },
    noScaleOrReflection = { 0, -1, 1, 0, 0, 20 },
  }

  it("leaves out what it names, under either of its field's names, and can be keyed", function()
    local list = bones { name = "above", rotation = 90, scaleX = 2, scaleY = -3 }
    for mode in pairs(EXPECTED) do
      table.insert(list, { name = mode, parent = "above", x = 10, inherit = mode })
      table.insert(list, { name = "old " .. mode, parent = "above", x = 10, transform = mode })
    end
    local keys = { { time = 0.5, inherit = "noScale" }, { time = 1 } }
    local rig =
      Rig.build { bones = list, animations = { go = { bones = { normal = { inherit = keys } } } } }
    local pose = rig:pose()
    for mode, matrix in pairs(EXPECTED) do
      near(matrix, pose.bones[mode], 0.001)
      near(matrix, pose.bones["old " .. mode], 0.001)
    end
    for time, mode in pairs { [0.49995] = "normal", [0.5] = "noScale", [0.999] = "noScale", "normal" } do
      near(EXPECTED[mode], rig:pose(time).bones.normal)
    end
  end)

  it("holds while the parent is flipped through nothing", function()
    local label =
      { name = "label", parent = "coin", x = 10, length = 20, inherit = "onlyTranslation" }
    local rig = Rig.build {
      bones = bones({ name = "coin" }, label),
      animations = { go = { bones = { coin = { scale = ramp { x = -1 } } } } },
    }
    for _, time in ipairs { 0.25, 0.4999, 0.5, 0.503, 1 } do
      near({ 1, 0, 0, 1, 10 - 20 * time, 0 }, rig:pose(time).bones.label)
    end
    assert.same({}, rig.findings)
  end)
end)

describe("IK on one bone", function()
  local HALF = math.sqrt(0.5)
  for name, case in pairs {
    ["points it at the target"] = { {}, 20, { 0, -1, 1, 0 } },
    ["can be mixed in"] = { { mix = 0.5 }, 20, { HALF, -HALF, HALF, HALF } },
    stretches = { { stretch = true }, 20, { 0, -1, 2, 0 } },
    ["stretches both axes"] = { { stretch = true, uniform = true }, 20, { 0, -2, 2, 0 } },
    compresses = { { compress = true }, 5, { 0, -1, 0.5, 0 } },
    ["does not compress unless told to"] = { { stretch = true }, 5, { 0, -1, 1, 0 } },
  } do
    it(name, function()
      local rig = Rig.build {
        bones = bones({ name = "arm", length = 10 }, { name = "goal", y = case[2] }),
        ik = { with({ name = "it", bones = { "arm" }, target = "goal" }, case[1]) },
      }
      near(case[3], { unpack(rig:pose().bones.arm, 1, 4) }, 0.001)
    end)
  end
end)

describe("IK on two bones", function()
  local function limb(distance, given)
    return Rig.build {
      skeleton = { spine = given.version or "4.2.22" },
      bones = bones(
        with({ name = "upper", length = 30 }, given.upper),
        with({ name = "lower", parent = "upper", x = 30, length = 40 }, given.lower),
        { name = "goal", x = distance },
        { name = "bystander" }
      ),
      ik = { with({ name = "it", bones = { "upper", "lower" }, target = "goal" }, given.ik) },
      animations = { go = given.go },
    }
  end

  it("bends the way that is keyed, at once", function()
    local keys = { { time = 0.5, bendPositive = false }, { time = 1, bendPositive = false } }
    local rig = limb(50, { go = { ik = { it = keys } } })
    near({ 18, -24 }, rig:point("lower", 0))
    near({ 18, -24 }, rig:point("lower", 0, 0.49995))
    near({ 18, 24 }, rig:point("lower", 0, 0.5))
  end)

  it("straightens, stretches or slows when the target is far", function()
    near({ 70, 0 }, limb(140, {}):point("lower", 40))
    near(
      { 0, 0, 2, 60, 0 },
      { unpack(limb(140, { ik = { stretch = true, uniform = true } }):pose().bones.lower, 2) }
    )
    for distance, reached in pairs { [60] = 60, [70] = 67.5, [80] = 70 } do
      near({ reached, 0 }, limb(distance, { ik = { softness = 10 } }):point("lower", 40))
    end
  end)

  it("reaches under any scale", function()
    for _, given in ipairs {
      { upper = { scaleY = 0.5 } },
      { upper = { scaleX = 0.8, scaleY = -1.1 } },
      { upper = { scaleX = -1 }, lower = { y = 7 } },
      { lower = { scaleX = -1.5, shearX = 20 } },
    } do
      near({ 50, 0 }, limb(50, given):point("lower", 40))
    end
  end)

  it("bends bones that do not inherit all, but only before Spine 4.2", function()
    for _, bone in ipairs { "upper", "lower" } do
      for version, tip in pairs { ["4.0.64"] = 50, ["4.1.24"] = 50, ["4.2.22"] = 70 } do
        local given = { version = version, [bone] = { transform = "noScale" } }
        near({ tip, 0 }, limb(50, given):point("lower", 40))
      end
    end
  end)

  it("measures the upper bone with its shear, and then takes that away", function()
    -- The elbow is 50 from the shoulder with the shear, and so is the target.
    local given = { upper = { shearX = 90 }, lower = { x = 14, y = 36, length = 50 } }
    local lower = limb(50, given):pose().bones.lower
    near({ math.sqrt(14 ^ 2 + 36 ^ 2) / 2 }, { lower[5] })
    near({ 0.5 }, { lower[1] }, 0.001)
  end)

  it("follows a moving target between its keys, with no idle track", function()
    local rig = limb(50, { go = { bones = { goal = { translate = ramp { x = -110, y = 30 } } } } })
    for step = 1, 23 do
      near({ 50 - 110 * step / 23, 30 * step / 23 }, rig:point("lower", 40, step / 23))
    end
    local tracks = {}
    for _, track in ipairs(rig:model().clips[1].tracks) do
      table.insert(tracks, track.bone .. " " .. track.channel)
    end
    assert.same({ "upper rotation", "lower rotation", "goal x", "goal y" }, tracks)
  end)

  it("leaves the artist's own keys where it is mixed out", function()
    local keys = { { curve = { 0.3, 0, 0.6, 700 } }, { time = 1, value = 700 } }
    local rig = limb(50, { ik = { mix = 0 }, go = { bones = { upper = { rotate = keys } } } })
    local tracks = rig:model().clips[1].tracks
    assert.same({ 1, 2, -700 }, { #tracks, #tracks[1].keys, tracks[1].keys[2].value })
  end)
end)

describe("a transform constraint", function()
  -- The target is at (100, 20) in the world, and at (20, 0) in its parent. Both turn by 90 degrees.
  local function followed(settings, go)
    return Rig.build {
      bones = bones(
        { name = "base", x = 100, rotation = 90 },
        { name = "goal", parent = "base", x = 20, rotation = 90, scaleX = 2, scaleY = 3 },
        { name = "it", x = 10, scaleX = 4 },
        { name = "below", parent = "it", x = 1 }
      ),
      transform = { with({ name = "it", bones = { "it" }, target = "goal" }, settings) },
      animations = { go = go },
    }
  end

  for name, case in pairs {
    ["matches the target in the world"] = { {}, { -2, 0, 0, -3, 100, 20 } },
    ["adds offsets, in the target's space"] = {
      { x = 5, y = 1, rotation = -90, scaleX = 1 },
      { 0, -3, 3, 0, 90, 17 },
    },
    ["mixes each part"] = {
      { mixRotate = 0, mixX = 0.5, mixY = 1, mixScaleX = 0.5 },
      { 3, 0, 0, 2, 55, 20 },
    },
    shears = {
      { mixRotate = 0, mixX = 0, mixScaleX = 0, shearY = 30 },
      { 4, -0.5, 0, 0.866, 10, 0 },
    },
    ["adds the target in the world"] = { { relative = true }, { -8, 0, 0, -3, 110, 20 } },
    ["matches the target locally"] = { { ["local"] = true, y = 5 }, { 0, -3, 0.5, 0, 20, 5 } },
    ["adds the target locally"] = { { ["local"] = true, relative = true }, { 0, -3, 8, 0, 30, 0 } },
  } do
    it(name, function()
      local pose, matrix = followed(case[1]):pose(), case[2]
      near(matrix, pose.bones.it, 0.001)
      near({ matrix[5] + matrix[1], matrix[6] + matrix[3] }, { unpack(pose.bones.below, 5) })
    end)
  end

  local function half_following(version, own, goal, settings)
    local constraint = { name = "it", bones = { "it" }, target = "goal", mixX = 0, mixScaleX = 0 }
    local rig = Rig.build {
      skeleton = { spine = version },
      bones = bones(with({ name = "it" }, own), with({ name = "goal" }, goal)),
      transform = { with(with(constraint, { mixRotate = 0.5, mixShearY = 0.5 }), settings) },
    }
    return rig:pose().bones.it
  end

  it("turns locally by the short way only before Spine 4.2", function()
    for version, up in pairs { ["4.1.24"] = -1, ["4.2.22"] = 1 } do
      local own, goal = { rotation = -20 }, { rotation = 200 }
      local matrix = half_following(version, own, goal, { ["local"] = true })
      near({ 0, up }, { matrix[1], matrix[3] }, 0.001)
    end
  end)

  it("adds the shear of a mirrored target without wrapping it", function()
    local matrix = half_following("4.2.22", {}, { scaleY = -1, shearY = -60 }, { relative = true })
    near({ math.sqrt(0.75), -0.5 }, { matrix[2], matrix[4] }, 0.001)
  end)

  it("has its mixes keyed", function()
    local keys = { { mixRotate = 0, mixX = 0, mixScaleX = 0 }, { time = 1, mixRotate = 0 } }
    near(
      { 3.5, 0, 0, 1.5, 32.5, 5 },
      followed({}, { transform = { it = keys } }):pose(0.25).bones.it
    )
  end)

  it("applies in the order that it is given, among the other kinds", function()
    for order, tip in pairs { [0] = { 0, 10 }, [2] = { 10, 0 } } do
      local rig = Rig.build {
        bones = bones({ name = "arm" }, { name = "goal", x = 5 }, { name = "far", y = 5 }),
        ik = { { name = "aim", order = 1, bones = { "arm" }, target = "goal" } },
        transform = { { name = "move", order = order, bones = { "goal" }, target = "far" } },
      }
      near(tip, rig:point("arm", 10))
    end
  end)
end)

describe("a path constraint", function()
  -- Straight lines through some points, with handles a third of the way along, or at the knots.
  local function path_through(points, fields)
    local path, share =
      with({ type = "path", vertices = {} }, fields), fields and fields.lengths and 0 or 1 / 3
    for index, point in ipairs(points) do
      for _, other in ipairs {
        points[index - 1] or points[#points],
        point,
        points[index + 1] or points[1],
      } do
        table.insert(path.vertices, point[1] + (other[1] - point[1]) * share)
        table.insert(path.vertices, point[2] + (other[2] - point[2]) * share)
      end
    end
    path.vertexCount = 3 * #points
    return path
  end

  local UP = { { 0, 0 }, { 0, 100 } }
  local CORNER = { { 0, 0 }, { 30, 0 }, { 30, 100 } }

  local function laid(path, settings, first_length, go)
    local looks = { path = path, other = path_through { { 0, 0 }, { -100, 0 } } }
    return Rig.build {
      bones = bones(
        { name = "first", length = first_length or 10 },
        { name = "second", length = 30 }
      ),
      slots = { { name = "rail", bone = "root", attachment = "path" } },
      skins = { { name = "default", attachments = { rail = looks } } },
      path = { with({ name = "it", bones = { "first", "second" }, target = "rail" }, settings) },
      animations = { go = go },
    }
  end

  for name, case in pairs {
    ["spaces bones by their length"] = { { spacing = 5, position = 0.1 }, 25 },
    ["spaces them by a distance"] = { { spacingMode = "fixed", spacing = 30 }, 30 },
    ["spaces them by a share of the path"] = { { spacingMode = "percent", spacing = 0.4 }, 40 },
    ["spaces them in proportion"] = {
      { spacingMode = "proportional", spacing = 1, rotateMode = "chain", rotation = 360 },
      25,
    },
    ["goes straight on past the end"] = { { positionMode = "fixed", position = 110 }, 120 },
    ["begins before the start"] = { { position = -0.5 }, -40 },
  } do
    it(name, function()
      near({ 0, -1, 1, 0, 0, case[2] }, laid(path_through(UP), case[1]):pose().bones.second)
    end)
  end

  it("turns bones along the tangent, or as a chain that may be scaled", function()
    for mode, expected in pairs {
      tangent = { { 70, 0 }, { 30, 40 } },
      chain = { { 42, 56 }, { 42, 56 } },
      chainScale = { { 30, 40 }, { 30, 40 } },
    } do
      local rig = laid(path_through(CORNER), { rotateMode = mode }, 70)
      near(expected[1], rig:point("first", 70))
      near(expected[2], rig:point("second", 0))
    end
  end)

  it("goes round a closed path", function()
    local path = path_through({ { 0, 0 }, { 30, 0 }, { 30, 40 } }, { closed = true })
    local rig = laid(path, { positionMode = "fixed", position = 115 })
    near({ 3, 4 }, rig:point("first", 0))
    near({ 5, 0 }, rig:point("second", 0))
  end)

  it("follows a curve's own pace without constant speed", function()
    local path = path_through(UP, { constantSpeed = false, lengths = { 100, 200 } })
    near({ 0, 15.625 }, laid(path, { position = 0.25 }):point("first", 0))
  end)

  it("obeys its keys, and those of its path and slot", function()
    local rig = laid(path_through(UP), { spacingMode = "fixed" }, 10, {
      path = {
        it = {
          position = ramp { value = 1 },
          spacing = ramp { value = 20 },
          mix = { { time = 0.9, mixRotate = 0, mixX = 0.5 } },
        },
      },
      slots = { rail = { attachment = { { time = 0.5, name = "other" } } } },
      attachments = {
        default = {
          rail = { path = { deform = { { vertices = { 7, 0, 7, 0, 7, 0, 7, 0, 7, 0, 7, 0 } } } } },
        },
      },
    })
    near({ 7, 30 }, rig:point("second", 0, 0.25))
    near({ -1, 0, 0, -1, -60, 0 }, rig:pose(0.5).bones.second)
    near({ 1, 0, 0, 1, -60, 0 }, rig:pose(1).bones.second)
  end)
end)

describe("a physics constraint", function()
  local function drop(...)
    return Rig.build({
      bones = bones { name = "drop" },
      physics = {
        { name = "fall", bone = "drop", y = 1, strength = 0, gravity = 8, damping = 0.98 },
      },
      animations = {
        go = { physics = { fall = { reset = { { time = 0 }, { time = 0.5 }, { time = 1 } } } } },
      },
    }, ...)
  end

  it("falls under gravity until it is reset", function()
    local rig, DRAG = drop(), -60 * math.log(0.98)
    for time, falling in pairs { [0] = 0, [0.4] = 0.4, [0.5] = 0, [0.75] = 0.25 } do
      local fallen = 800 / DRAG * (falling - (1 - math.exp(-DRAG * falling)) / DRAG)
      near({ 0, -fallen }, rig:point("drop", 0, time), 1)
    end
    assert.is_true(rig:point("drop", 0, 0.499)[2] < -70)
  end)

  it("refuses a clip too long to simulate", function()
    local finding = Rig.project({
      bones = bones { name = "drop" },
      physics = { { name = "fall", bone = "drop", y = 1 } },
      animations = { go = { physics = { fall = { wind = { { time = 1e6 } } } } } },
    }):fail()
    assert.matches('at most 600 s, but the clip "go"', finding.message)
  end)

  it("is left out by physics=false", function()
    near({ 0, 0 }, drop("--set", "physics=false"):point("drop", 0, 0.4))
  end)
end)

describe("a clip too long to solve", function()
  it("is refused by name", function()
    local finding = Rig.project({
      bones = bones { name = "it", inherit = "noScale" },
      animations = { go = { bones = { it = { rotate = { { time = 1e6, value = 1 } } } } } },
    }):fail()
    assert.equal("hero.json", finding.file)
    assert.matches('the clip "go" lasts', finding.message)
  end)
end)

describe("fitting keys to samples", function()
  it("stays within the tolerance, with about as few keys as a wave allows", function()
    local project = Project {
      ["pipeline.lua"] = [[
      local curves = require "pipelines.pack.curves"
      local rm = require "rigmill"
      return rm.pipeline("fit", {}, function()
        local samples, worst = {}, 0
        for step = 0, 1000 do
          table.insert(samples, { time = step / 1000, value = 100 * math.sin(step / 500 * math.pi) })
        end
        local keys = curves.fit(samples, 0.1)
        for _, sample in ipairs(samples) do
          worst = math.max(worst, math.abs(curves.sample(keys, sample.time) - sample.value))
        end
        rm.write("fit.txt", #keys .. " " .. worst)
      end) {}
    ]],
    }
    project:build()
    local count, worst = project:read("out/fit.txt"):match "(%S+) (%S+)"
    assert.is_true(tonumber(worst) <= 0.1 + 1e-9)
    -- A chord of length h is off by f''h^2 / 8, which makes 54 chords of this wave.
    assert.near(55, tonumber(count), 4)
  end)
end)
