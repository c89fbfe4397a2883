-- A project that delivers a small rig with all that format 2 added, written as plain data.
--
--   local project = bending()                        -- out/bending.rigpack
--   local project = bending "rig.meshes[1].triangles[1] = 99"
--
-- An arm, 40 px long and 8 thick, with an elbow; a badge whose dark tint is keyed; and a triangular
-- window that clips a panel. The arm is red with a blue upper edge.
local Project = require "tests.support.project"

local PIPELINE = [[
local atlas = require "pipelines.atlas"
local complete = require "pipelines.pack.complete"
local deliver = require "pipelines.deliver"
local rm = require "rigmill"

local function entry(name, width, height, paint)
  local image = rm.now(rm.image.new, width, height)
  for y = 0, height - 1 do
    for x = 0, width - 1 do image:set(x, y, paint(x, y)) end
  end
  return { name = name, width = width, height = height, picture = image }
end

local function arm_mesh()
  local mesh = { name = "arm", vertices = {}, triangles = {} }
  for column = 0, 4 do
    local u, lower = 10 * column, math.min(math.max((column - 1) / 2, 0), 1)
    for v = 0, 8, 8 do
      local weights = {}
      if lower < 1 then table.insert(weights, { bone = "upper", x = u, y = v - 4, weight = 1 - lower }) end
      if lower > 0 then table.insert(weights, { bone = "lower", x = u - 20, y = v - 4, weight = lower }) end
      table.insert(mesh.vertices, { u = u, v = v, weights = weights })
    end
    for _, corner in ipairs(column > 0 and { -1, 0, 1, 0, 2, 1 } or {}) do
      table.insert(mesh.triangles, 2 * column + corner)
    end
  end
  mesh.morphs = { { name = "bicep", offsets = { { weight = 3, y = -4 } } } }
  return mesh
end

local function corner(x, y) return { weights = { { x = x, y = y } } } end
local function ramp(track, to)
  track.keys = { { time = 0, value = 0 }, { time = 1, value = to } }
  return track
end

return rm.pipeline("bending", deliver.with_options {}, function(options)
  local rig = {
    name = "bending",
    bones = {
      { name = "root" },
      { name = "upper", parent = "root", y = -40, length = 20 },
      { name = "lower", parent = "upper", x = 20, length = 20 },
    },
    slots = {
      { name = "arm", bone = "upper", look = "it" },
      { name = "window", bone = "root", look = "it" },
      { name = "panel", bone = "root", look = "it" },
      { name = "badge", bone = "root", look = "it", colour = { 1, 1, 0, 1 } },
    },
    skins = { { name = "default", parts = {
      { slot = "arm", look = "it", image = "arm", mesh = "arm" },
      { slot = "window", look = "it", image = "panel", mesh = "window", clips_until = "panel" },
      { slot = "panel", look = "it", image = "panel", matrix = { 1, 0, 0, 1, -20, -20 } },
      { slot = "badge", look = "it", image = "badge", matrix = { 1, 0, 0, 1, -16, -32 } },
    } } },
    meshes = { arm_mesh(), { name = "window", vertices = { corner(-20, -20), corner(0, 0), corner(-20, 0) } } },
    clips = { { name = "bend", duration = 1, tracks = {
      ramp({ bone = "lower", channel = "rotation" }, 60),
      ramp({ morph = "bicep", channel = "morph" }, 1),
      ramp({ slot = "badge", channel = "dark_blue" }, 1),
    } } },
  }
  local sheets = atlas.build {
    entry("arm", 40, 8, function(_, y) return y < 2 and 0 or 220, 30, y < 2 and 220 or 0 end),
    entry("panel", 20, 20, function() return 20, 160, 60 end),
    entry("badge", 8, 8, function(x) local grey = x < 4 and 0 or 255 return grey, grey, grey end),
  }
  rig.images, rig.pages = sheets.images, sheets.pages
  %s
  deliver.run({ name = "bending", rig = complete(rig) }, options)
end) {}
]]

return function(change)
  return Project { ["pipeline.lua"] = PIPELINE:format(change or "") }
end
