-- Springs on the rig model, held to the physics that they stand for.
local Project = require "tests.support.project"
local json = require "dkjson"

local PIPELINE = [[
local curves = require "pipelines.pack.curves"
local rm = require "rigmill"
local springs = require "pipelines.pack.springs"

-- The keys of each channel of "tail", which hangs from "body", and their values 120 times a second.
local function sprung(spring, clip, body)
  spring.bone, clip.name, clip.tracks = "tail", "it", clip.tracks or {}
  body = body or {}
  body.name = "body"
  local bones = { body, { name = "tail", parent = "body", rotation = 90, length = 100 } }
  local found = {}
  for _, track in ipairs(springs.solve({ bones = bones, clips = { clip } }, { spring })[1].tracks) do
    if track.bone == "tail" then
      local values, straight = {}, curves.straighten(track.keys)
      for step = 0, clip.duration * 120 do
        values[step + 1] = curves.sample(straight, step / 120)
      end
      found[track.channel] = { keys = track.keys, values = values }
    end
  end
  return found
end

local function keyed(bone, channel, ...)
  local keys = {}
  for index, key in ipairs { ... } do
    keys[index] = { time = key[1], value = key[2], curve = key[3] }
  end
  return { bone = bone, channel = channel, keys = keys }
end

local function shaken(size)
  local track = keyed("body", "x")
  for step = 0, 120 do
    track.keys[step + 1] = { time = step / 120, value = size * math.sin(step / 60 * math.pi) }
  end
  return { duration = 1, loop = true, tracks = { track } }
end

local step = rm.step("it", function() %s end)
return function() rm.write("it.json", step()) end
]]

local function result_of(body)
  local project = Project { ["pipeline.lua"] = PIPELINE:format(body) }
  project:build()
  return (json.decode(project:read "out/it.json"))
end

local function largest(values)
  return math.max(math.max(unpack(values)), -math.min(unpack(values)))
end

describe("a spring", function()
  it("answers a shaking as a damped oscillator does, and repeats in a loop", function()
    local found = result_of "return sprung({ x = 1, rotation = 1, damping = 6 }, shaken(10))"
    local own, driven = 4 * math.pi, 2 * math.pi
    local expected = 10 * driven ^ 2 / math.sqrt((own ^ 2 - driven ^ 2) ^ 2 + (6 * driven) ^ 2)
    assert.near(expected, largest(found.x.values), 0.05 * expected)
    assert.near(math.deg(expected / 100), largest(found.rotation.values), 0.15)
    assert.equal(found.x.values[1], found.x.values[121])
    assert.is_true(#found.x.keys < 25)
  end)

  it("takes its share by inertia and mix, and sways along the rig's axes", function()
    local found = result_of [[return {
      sprung({ x = 1, damping = 6 }, shaken(40)),
      sprung({ x = 1, damping = 6, inertia = 0.5, mix = 0.5 }, shaken(40)),
      sprung({ x = 1, damping = 6 }, shaken(40), { rotation = 90, scale_y = 2 }),
      sprung({ x = 1, inertia = 0 }, shaken(40)),
    }]]
    local whole = largest(found[1].x.values)
    assert.near(whole / 4, largest(found[2].x.values), 0.1)
    assert.near(whole / 2, largest(found[3].y.values), 0.1)
    assert.is_nil(found[3].x)
    assert.same({}, found[4])
  end)

  it("rests where wind and gravity hold it, also in a clip of no length", function()
    local found = result_of [[return {
      sprung({ x = 1, y = 1, wind = 800, gravity = -400 }, { duration = 0 }),
      sprung({ rotation = 1, frequency = 0, wind = 500, gravity = 500 }, { duration = 1 }),
      sprung({ x = 1, clips = { it = { wind = { { time = 0.5, value = 800 } } } } }, { duration = 1 }),
    }]]
    assert.near(800 / (4 * math.pi) ^ 2, found[1].x.values[1], 0.05)
    assert.near(-400 / (4 * math.pi) ^ 2, found[1].y.values[1], 0.05)
    assert.near(-45, found[2].rotation.values[60], 0.2)
    assert.near(0, found[3].x.values[50], 0.06)
    assert.near(800 / (4 * math.pi) ^ 2, found[3].x.values[121], 0.05)
  end)

  it("trails in the air of a clip's stride, whichever way that goes", function()
    local found = result_of [[
      local function walk() return { duration = 0.5, loop = true, stride = 200 } end
      return { sprung({ x = 1, drag = 5 }, walk()), sprung({ x = 1, drag = 5, travel = -1 }, walk()) }]]
    assert.near(-400 * 5 / (4 * math.pi) ^ 2, found[1].x.values[20], 0.06)
    assert.near(400 * 5 / (4 * math.pi) ^ 2, found[2].x.values[20], 0.06)
  end)

  it(
    "hangs as it was drawn when its parent leans, within its limits and above its floor",
    function()
      local found = result_of [[
      local function lean() return { duration = 1, tracks = { keyed("body", "rotation", { 0, 40 }) } } end
      return {
        sprung({ rotation = 1, hang = 1 }, lean()),
        sprung({ rotation = 1, hang = 1, limits = { -10, 90 } }, lean()),
        sprung({ rotation = 1, hang = 1, floor = 50 }, lean()),
      }]]
      assert.near(-40, found[1].rotation.values[60], 0.2)
      assert.near(-10, found[2].rotation.values[60], 1)
      assert.near(20, found[3].rotation.values[60], 2)
    end
  )

  it("ends a one-shot at rest, and keeps the jumps of the bone's own keys", function()
    local values =
      result_of([[return sprung({ rotation = 1, damping = 1 }, { duration = 1, tracks = {
      keyed("body", "x", { 0.6, 0 }, { 0.7, 50 }), keyed("tail", "rotation", { 0, 0, "step" }, { 0.305, 30 }),
    } })]]).rotation.values
    assert.near(0, values[37], 0.1)
    assert.is_true(math.abs(values[85] - 30) > 5)
    assert.near(30, values[121], 0.1)
  end)

  it("stays bounded and closes its loop at any setting", function()
    local found = result_of [[
      local all, seed = {}, 7
      local function any(...)
        seed = seed * 16807 % 2147483647
        return (select(seed % select("#", ...) + 1, ...))
      end
      for index = 1, 40 do
        local spring = { rotation = 1, frequency = any(0, 0.01, 1, 30, 1e9), damping = any(0, 1, 1e9),
          drag = any(0, 3, 1e12), inertia = any(0.3, 1, 9), hang = any(0, 1), wind = any(0, 1e3, -1e12),
          gravity = any(0, 1e7), limits = any(nil, { 0, 0 }), floor = any(nil, -5, 40) }
        all[index] = sprung(spring, shaken(any(1, 1e5)), { scale_x = any(1, 1, -1, 0) }).rotation or false
      end
      return all]]
    local moved = 0
    for _, track in ipairs(found) do
      if track then
        moved = moved + 1
        assert.is_true(largest(track.values) <= 180)
        assert.near(track.values[1], track.values[121], 0.011)
      end
    end
    assert.is_true(moved > 10)
  end)
end)
