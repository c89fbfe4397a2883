-- The rig model agrees with the pack and the runtime.
local Project = require "tests.support.project"
local json = require "dkjson"

local RIG = [[
local complete = require "pipelines.pack.complete"
local pack = require "pipelines.pack"
local rm = require "rigmill"

local function rig()
  local key = { time = 0, value = 2, curve = { 0.2, 3, 0.6, 5 } }
  local function track(channel)
    return { bone = "arm", channel = channel, keys = { rm.json.decode(rm.json.encode(key)), { time = 1, value = 4 } } }
  end
  return {
    name = "a", height = 10, ground = { 1, 2 },
    bones = {
      { name = "root", rotation = 30, scale_x = -2, shear_y = 10 },
      { name = "arm", parent = "root", x = 3, y = 4, length = 5, rotation = 70, shear_x = 5 },
    },
    slots = { { name = "arm", bone = "arm", look = "a" } },
    skins = { { name = "default", parts = { { slot = "arm", look = "a", image = "i", matrix = { 2, 0, 0, 2, 6, 7 } } } } },
    images = { { name = "i", full_width = 8, full_height = 9 } },
    marks = { { name = "m", bone = "arm", shape = "box", width = 3, rotation = 20 } },
    clips = { { name = "c", duration = 1, stride = 6, tracks = { track "x", track "rotation" }, events = { { name = "e", time = 0.5 } } } },
    optional = { ring = { { name = "r", spokes = 1, cycle = 2 } }, spoke = { { clip = "c", heading = 90, speed = 3 } } },
  }
end
]]

local function result_of(body)
  local STEP = 'local step = rm.step("it", function() %s end)\n'
  local PLAN = 'return function() rm.write("it.json", step()) end'
  local project = Project { ["pipeline.lua"] = RIG .. STEP:format(body) .. PLAN }
  project:build()
  return (json.decode(project:read "out/it.json"))
end

describe("the rig model", function()
  it("is completed to what reading its pack gives", function()
    local both = result_of "return { complete(rig()), pack.read(pack.write(rig())) }"
    assert.same(both[2], both[1])
  end)

  it("scales lengths and speeds, and nothing else", function()
    local rig = result_of 'local it = rig() require "pipelines.pack.scale"(it, 10) return it'
    local arm, tracks = rig.bones[2], rig.clips[1].tracks
    assert.same({ 100, { 10, 20 } }, { rig.height, rig.ground })
    assert.same({ 30, 40, 50, 70 }, { arm.x, arm.y, arm.length, arm.rotation })
    assert.same({ 2, 0, 0, 2, 60, 70 }, rig.skins[1].parts[1].matrix)
    assert.same(
      { 30, 20, 8 },
      { rig.marks[1].width, rig.marks[1].rotation, rig.images[1].full_width }
    )
    assert.same({ 1, 60 }, { rig.clips[1].duration, rig.clips[1].stride })
    assert.same({ time = 0, value = 20, curve = { 0.2, 30, 0.6, 50 } }, tracks[1].keys[1])
    assert.same({ time = 0, value = 2, curve = { 0.2, 3, 0.6, 5 } }, tracks[2].keys[1])
    assert.same({ clip = "c", heading = 90, speed = 30 }, rig.optional.spoke[1])
  end)

  it("has the runtime's rest pose and curves", function()
    local found = result_of [[
      local curves, packed = require "pipelines.pack.curves", pack.write(rig())
      local flat = rig()
      flat.bones[1] = { name = "root" }
      return {
        rest = require("pipelines.pack.rest").world(rig().bones).arm,
        posed = rm.pack.pose(packed).bones[2].matrix,
        sampled = curves.sample(curves.straighten(flat.clips[1].tracks[1].keys), 0.37),
        played = rm.pack.pose(pack.write(flat), { clip = "c", time = 0.37 }).bones[2].matrix[5],
      }]]
    for cell = 1, 6 do
      assert.near(found.posed[cell], found.rest[cell], 1e-5)
    end
    assert.near(found.played, 3 + found.sampled, 1e-5)
  end)
end)
