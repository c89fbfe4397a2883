-- The clips of rig files: keys, loops, poses, pins, the author's tools, and the starter clips.
local Project = require "tests.support.project"
local figure = require "tests.support.figure"
local with_code = require "tests.support.with_code"

local PACK = "out/game.rigpack"

local function build(clips, pointed, edit)
  local files = figure(clips, pointed)
  files["a.rig.lua"] = edit and edit(files["a.rig.lua"]) or files["a.rig.lua"]
  local project = Project(files)
  local summary = project:build("--set", "report=false")
  local function pose(clip, time)
    local result = project:json("pose", PACK, "--clip", clip, "--time", tostring(time))
    for _, bone in ipairs(result.bones) do
      local m = bone.matrix
      result[bone.name] = { x = m[5], y = m[6], angle = math.deg(math.atan2(m[3], m[1])) }
    end
    for index, part in ipairs(result.draw) do
      result.draw[part.slot], part.index = part, index
    end
    return result
  end
  return pose, summary, project
end

describe("a track on a bone that carries nothing", function()
  local function warned(clip, more)
    local _, summary = build(("{ a = %s, b = %s }"):format(clip, clip), false, function(text)
      local BARE = 'table.insert(bones, { "bare", parent = "hips", at = { 50, 160 } })\n'
      return (text:gsub("return { origin", BARE .. "return { " .. (more or "") .. " origin"))
    end)
    return with_code(summary, "track")
  end
  local KEYED = "{ duration = 1, bones = { hips = { x = 1 }, bare = { x = 2 } }, %s }"

  it("is a warning, once, at its line", function()
    for _, clip in ipairs { KEYED:format "", "{ duration = 1, poses = { { 1, { bare = 5 } } } }" } do
      local found = warned(clip)
      assert.same(
        { 1, "bare", "a", "a.rig.lua" },
        { #found, found[1].bone, found[1].clip, found[1].file }
      )
      assert.is_number(found[1].line)
    end
  end)

  it("is none if it is optional, or a mark, a handover or a pin needs the bone", function()
    assert.same({}, warned "{ duration = 1, bones = { bare = { x = 2, optional = true } } }")
    assert.same({}, warned(KEYED:format "", 'marks = { { "spot", bone = "bare" } },'))
    assert.same({}, warned(KEYED:format 'slots = { head = { holder = "bare" } }'))
    assert.same({}, warned(KEYED:format 'pins = { foot_near = { target = "bare" } }'))
  end)
end)

describe("a clip", function()
  local pose
  setup(function()
    pose = build [[(function()
      local sway = { { 0.2, 10, "smooth" }, { 0.7, -30, "ease_in" } }
      local lean = { chest = 20, arm_near = { rotation = 10, x = 2 } }
      local punch = { duration = 1, poses = { { 0.5, { lean, chest = 40 } }, { 1, "rest" } } }
      return {
        { once = { duration = 9 }, gone = { duration = 1 } },
        gone = false,
        once = { duration = 1, bones = { hips = { { 0.4, 20, "step" }, { 0.8, 60 } }, tail = { x = 1, optional = true } } },
        round = { duration = 1, loop = true, bones = { arm_near = sway, arm_far = tools.shift(sway, 0.35) } },
        spin = { duration = 1, loop = true, bones = { hips = { { 0, 0 }, { 1, 360 } } } },
        sine = { duration = 1, bones = { hips = { x = function(t) return 10 * math.sin(6 * t) end } } },
        punch = punch,
        mirrored = tools.mirror(punch, { near = "far" }),
        swapped = tools.swap(punch, { near = "far" }),
        dress = {
          duration = 1,
          slots = {
            head = { tint = { { 0.5, "#00ff00" } }, alpha = 0.5, holder = { { 0.5, "hips" } } },
            chest = { look = { { 0.2, false }, { 0.4, "default" } } },
          },
          order = { { 0.2, behind = { head = "thigh_far" } }, { 0.6 } },
        },
      }
    end)()]]
  end)

  it("that plays once runs from rest to its first key, and holds its last", function()
    for time, angle in pairs { [0] = 0, [0.1] = 5, [0.79] = 20, [0.81] = 60, [1] = 60 } do
      assert.near(angle, pose("once", time).hips.angle, 0.01)
    end
    assert.has_error(function()
      pose("gone", 0)
    end)
  end)

  it("that loops closes itself, and shifted tracks wrap around", function()
    assert.near(pose("round", 0).arm_near.angle, pose("round", 1).arm_near.angle, 0.01)
    assert.near(-10, pose("round", 0.45).arm_near.angle, 0.01)
    for _, time in ipairs { 0, 0.1, 0.2, 0.5, 0.64, 0.66, 0.7, 0.9 } do
      -- A curve that is cut in two is followed in finer pieces, hence the tolerance.
      local later = pose("round", (time + 0.35) % 1)
      assert.near(pose("round", time).arm_near.angle, later.arm_far.angle, 0.3)
    end
    assert.near(-90, pose("spin", 0.75).hips.angle, 0.01)
  end)

  it("follows a function of time", function()
    assert.near(10 * math.sin(6 * 0.31), pose("sine", 0.31).hips.x, 0.03)
  end)

  it("passes through poses, which can be mirrored or swapped", function()
    local plain, mirrored, swapped =
      pose("punch", 0.25), pose("mirrored", 0.25), pose("swapped", 0.25)
    assert.near(25, plain.arm_near.angle, 0.01)
    assert.near(-25, mirrored.arm_far.angle, 0.01)
    assert.near(-plain.arm_near.x, mirrored.arm_far.x, 0.01)
    assert.same(plain.arm_near, swapped.arm_far)
    assert.near(0, pose("punch", 1).arm_near.angle, 0.01)
  end)

  it("tints, hides, reorders and hands over slots", function()
    local early, late = pose("dress", 0.25), pose("dress", 0.7)
    assert.same({ { 0.5, 1, 0.5, 0.5 }, 1 }, { early.draw.head.colour, early.draw.head.index })
    assert.is_nil(early.draw.chest)
    assert.equal(late.draw.chest.index + 1, late.draw.head.index)
    assert.near(52, late.draw.head.corners[2] - early.draw.head.corners[2], 0.01)
  end)
end)

describe("a pin", function()
  local CLIPS = [[{
    squat = { duration = 1, bones = { hips = { y = { { 0, 2 }, { 1, 25 } }, rotation = { { 1, 20 } } } }, pins = { foot_near = {} } },
    touch = { duration = 1, pins = { forearm_near = { point = %s, target = "thigh_far", x = 9, weight = { { 0, 0 }, { 0.5, 1 } } } } },
    jump = { duration = 1, bones = { hips = { y = -9 } }, pins = { foot_far = {} } },
  }]]

  for _, pointed in ipairs { false, true } do
    it(("holds a foot on %s bones"):format(pointed and "pointed" or "upright"), function()
      local pose, summary = build(CLIPS:format(pointed and "{ 28, 0 }" or "{ 0, 28 }"), pointed)
      for _, time in ipairs { 0, 0.13, 0.5, 1 } do
        local now = pose("squat", time)
        assert.near(0, now.foot_near.x, 0.1)
        assert.near(-6, now.foot_near.y, 0.1)
        assert.near(pointed and 90 or 0, now.foot_near.angle, 0.1)
        assert.is_true(now.shin_near.x > 5)
      end
      local elbow = pose("touch", 0.8).forearm_near
      local turn = math.rad(elbow.angle + (pointed and 0 or 90))
      assert.near(9, elbow.x + 28 * math.cos(turn), 0.1)
      assert.near(-66, elbow.y + 28 * math.sin(turn), 0.1)
      assert.near(0, pose("touch", 0).forearm_near.x, 0.01)
      local missed = with_code(summary, "reach")
      assert.same({ 1, "warning", "jump" }, { #missed, missed[1].severity, missed[1].clip })
    end)
  end

  it("that is out of reach can be accepted, with a reason", function()
    local _, summary = build(CLIPS:format "{ 0, 28 }", false, function(text)
      return text:gsub("origin =", 'accept = { { code = "reach", reason = "he leaps" } }, origin =')
    end)
    local finding = with_code(summary, "reach")[1]
    assert.same({ "note", "he leaps" }, { finding.severity, finding.reason })
  end)
end)

describe("the starter clips", function()
  local function unchanged(text)
    return text
  end
  local function under_root(fields)
    return function(text)
      local bones =
        'bones[1] = { "hips", parent = "root", y = -66 } bones[#bones + 1] = { "root", %s }'
      local ON_PARENTS = [[
        local ys = { hips = 100 }
        for index = 2, #bones do
          local bone = bones[index]
          ys[bone[1] ] = bone.at[2]
          bone.y, bone.at = bone.at[2] - ys[bone.parent], nil
        end
      ]]
      return text:gsub("return { origin", ON_PARENTS .. bones:format(fields) .. " return { origin")
    end
  end

  -- The name; the roles to change; whether bones point; an edit; the way forwards; the scale.
  for _, case in ipairs {
    { "upright bones", "", false, unchanged, 1, 1 },
    { "pointed bones", "", true, unchanged, 1, 1 },
    {
      "a large, mirrored rig",
      'facing = "left"',
      false,
      under_root "scale_x = -3, scale_y = 3",
      -1,
      3,
    },
    { "legs with no feet", "foot = {}", true, unchanged, 1, 1 },
    { "stiff legs", "shin = {}", false, unchanged, 1, 1 },
  } do
    local name, roles, pointed, edit, forward, scale = unpack(case)
    it("keep feet planted on " .. name, function()
      local pose, summary =
        build(("{ biped(tools.with(roles, { %s })) }"):format(roles), pointed, edit)
      assert.same({}, with_code(summary, "reach"))
      local stride = 2 * 0.32 / 0.55 * 60 * scale
      local landed = pose("walk", 0).foot_near
      for _, time in ipairs { 0.13, 0.3, 0.5 } do
        local foot = pose("walk", time).foot_near
        assert.near(landed.x, foot.x + forward * stride * time, 0.15 * scale)
        assert.near(-6 * scale, foot.y, 0.15 * scale)
      end
      assert.is_true(pose("walk", 0.75).foot_near.y < -12 * scale)
      local hit = pose("hit", 0.15)
      assert.near(0, hit.foot_far.x, 0.15 * scale)
      assert.is_true(forward * hit.head.x < -10 * scale)
      local wave = pose("wave", 0.9)
      assert.is_true(wave.forearm_near.y < wave.arm_near.y)
    end)
  end

  it("need only hips, and name a bone that is not there", function()
    local pose, _, project = build '{ biped { hips = "hips" } }'
    assert.is_true(pose("hit", 0.15).hips.x < -5)
    project:write("a.rig.lua", figure('{ biped { hips = "hips", head = "haed" } }')["a.rig.lua"])
    assert.matches('did you mean "head"', project:fail().message)
  end)
end)
