-- The checks on meshes: each finds a seeded defect, and is silent on a clean control.
local bending = require "tests.support.bending"

local PRELUDE = [[
  local tracks = {}
  rig.clips[1].tracks = tracks
  local function key(track, ...)
    track.keys = {}
    for index = 1, select("#", ...), 2 do
      table.insert(track.keys, { time = select(index, ...), value = (select(index + 1, ...)) })
    end
    table.insert(tracks, track)
  end
  local function paint(name, width, height, painter)
    local entries = {}
    for _, old in ipairs { { "arm", 40, 8 }, { "panel", 20, 20 }, { "badge", 8, 8 } } do
      table.insert(entries, old[1] == name and entry(name, width, height, painter)
        or entry(old[1], old[2], old[3], function() return 200, 0, 0 end))
    end
    sheets = atlas.build(entries)
    rig.images, rig.pages = sheets.images, sheets.pages
  end
]]

local function findings(change, ...)
  return bending(PRELUDE .. change):build(...).findings
end

-- "code:bone" for each finding.
local function listed(...)
  local found = {}
  for index, finding in ipairs(findings(...)) do
    found[index] = finding.code .. ":" .. (finding.bone or "")
  end
  return table.concat(found, " ")
end

local function ramp(bone, channel, from, to)
  return ("key({ bone = %q, channel = %q }, 0, %g, 1, %g)"):format(bone, channel, from, to)
end

describe("verify, on a mesh,", function()
  it("is silent on a bend, and on a whole that is mirrored or scaled", function()
    assert.equal("", listed(ramp("lower", "rotation", 0, 70)))
    assert.equal("", listed(ramp("upper", "scale_x", 1, -1)))
    assert.equal("", listed(ramp("upper", "scale_x", 1, 5)))
  end)

  it("finds a fold, by a threshold that is an option", function()
    local FOLD = ramp("lower", "x", 0, -32)
    local found = findings(FOLD)
    assert.same({ 1, "flip", "lower" }, { #found, found[1].code, found[1].bone })
    assert.near(12 / 32, found[1].value, 0.1)
    assert.matches('of "arm" is folded over by frame 60', found[1].message)
    assert.equal("", listed(FOLD, "--set=verify.flip=0.5"))
  end)

  it("finds a gross stretch, by a bone or by a morph", function()
    local found = findings(ramp("lower", "x", 0, 60))
    assert.same(
      { 1, "stretch", "lower", 4 },
      { #found, found[1].code, found[1].bone, found[1].value }
    )
    assert.equal(41, found[1].frame)
    assert.equal("", listed(ramp("lower", "x", 0, 30)))
    assert.equal("stretch:upper", listed 'key({ morph = "bicep", channel = "morph" }, 0, 0, 1, 9)')
  end)

  it("passes over triangles that show nothing", function()
    local FAINT =
      'paint("arm", 40, 8, function(x) return 9, 9, 9, (x < 10 or x >= 30) and 255 or 1 end)'
    assert.equal("", listed(FAINT .. ramp("lower", "x", 0, 60)))
  end)

  it("finds a jolt in a bone that only pulls vertices", function()
    local STRAY = 'key({ bone = "lower", channel = "rotation" }, 29 / 60, 0, 0.5, 30, 31 / 60, 0)'
    assert.matches("joint:lower", listed(STRAY))
  end)

  it("finds a joint that opens between it and a rigid part", function()
    local HAND = [[
      table.insert(rig.bones, { name = "hand", parent = "lower", x = 20 })
      rig.slots[4].bone, rig.skins[1].parts[4].matrix = "hand", { 1, 0, 0, 1, 0, -4 }
    ]]
    assert.equal("gap:hand", listed(HAND .. ramp("hand", "rotation", 0, 90)))
    assert.equal("", listed(HAND .. ramp("lower", "rotation", 0, 60)))
  end)

  it("finds a hole in it that a part uncovers", function()
    local PLUGGED = [[
      paint("arm", 40, 8, function(x, y) return 9, 9, 9, (x < 2 or x > 9 or y < 1 or y > 6) and 255 or 1 end)
      table.insert(rig.bones, { name = "plug", parent = "upper", x = 2, y = -4 })
      rig.slots[4].bone, rig.skins[1].parts[4].matrix = "plug", { 1, 0, 0, 1, 0, 0 }
    ]]
    assert.matches("hole:plug", listed(PLUGGED .. ramp("plug", "y", 0, 12)))
    assert.equal("", listed(PLUGGED .. ramp("upper", "rotation", 0, 40)))
    assert.equal(
      "",
      listed(PLUGGED .. 'key({ channel = "order" }, 0.5, { "badge", "arm", "window", "panel" })')
    )
  end)

  it("tells a fault once, however many skins have it", function()
    local SKINS = [[
      for _, name in ipairs { "red", "blue" } do table.insert(rig.skins, { name = name, parts = {} }) end
    ]]
    local found = findings(SKINS .. ramp("lower", "x", 0, 60))
    assert.equal(1, #found)
    assert.matches('^in skin "default" and 2 more, an edge', found[1].message)
  end)

  it("gives a hitbox that stands as tall as the mesh", function()
    local project = bending "rig.bones[2].rotation = -90"
    project:build "--set=hitbox=true"
    assert.equal(-80, project:json("pose", "out/bending.rigpack").marks[1].corners[2])
  end)
end)
