-- The projects that Godot is tried on.
local Project = require "tests.support.project"
local bending = require "tests.support.bending"
local json = require "dkjson"
local png = require "tests.support.png"
local puppet = require "tests.support.puppet"
local shell = require "tests.support.shell"

local rigs = {}

local ODD = 'a "b"\\/:.\n[é'
rigs.ODD = ODD

-- Both shears, keyed at other times than the turn, through a jump and a mirror on each axis.
local TWIST = puppet.clip("twist", 1, false, {
  ["body.rotation"] = { 0, 20, 1, 250 },
  ["body.shear_x"] = { 0.05, 10, 0.4, 40, 0.4, -30, 0.9, 0 },
  ["body.shear_y"] = { 0.3, -10, 0.7, 15, curve = "step" },
  ["body.scale_x"] = { 0, -1, 1, -1.5 },
  ["flag.shear_x"] = { 0, 0, 1, 40 },
  ["flag.scale_y"] = { 0, -1, 1, -2 },
})

function rigs.sample(name)
  return Project(shell.sample(name), name)
end

-- A rigid rig with all that the duelist lacks.
function rigs.oddity(headings)
  local function bar(red, green, blue)
    return png.picture(44, 20):fill(2, 2, 40, 16, red, green, blue)
  end
  local files = puppet.files {
    parts = {
      { name = "body", picture = bar(250, 60, 60), pivot = { 4, 10 } },
      { name = ODD, parent = "body", x = 20, rotation = 40, picture = bar(60, 250, 60) },
      { name = "flag", parent = "body", y = -8, picture = bar(60, 60, 250), blend = "additive" },
      { name = "hand", x = -50, y = 20 },
    },
    clips = {
      puppet.clip("spin", 1, true, { ["body.rotation"] = { 0, 0, 1, 720 } }),
      puppet.clip(
        "ease",
        1,
        false,
        { ["body.x"] = { 0.2, -40, 1, 40, curve = { 0.9, -40, 0.95, 90 } } }
      ),
      puppet.clip("jump", 1, true, {
        ["body.y"] = { 0, 0, 0.5, 30, 0.5, -30, 2, 30 },
        ["body.scale_x"] = { 0, 1, 0.6, -1.5, curve = "step" },
      }),
      puppet.clip(
        "lean",
        1,
        false,
        { ["flag.shear_y"] = { 0, 0, 1, 50 }, ["flag.rotation"] = { 0, 0, 1, -120 } }
      ),
      puppet.clip("give", 1, false, {
        [ODD .. ".holder"] = { 0.5, "hand" },
        ["body.alpha"] = { 0, 1, 1, 0.2 },
        ["flag.look"] = { 0.3, false },
      }),
      puppet.clip("RESET", 1, false, { ["body.x"] = { 0, 25 } }),
      puppet.clip(ODD, 1, false, {}),
    },
  }
  local rig = json.decode(files["rig.json"])
  rig.clips[7].tracks =
    { { channel = "order", keys = { { time = 0.5, value = { "flag", ODD, "body" } } } } }
  rig.clips[7].events =
    { { name = ODD, time = 0.2, number = 3, text = ODD }, { name = "also", time = 0.2 } }
  rig.skins[2] = {
    name = "green",
    parts = { { slot = "body", look = "body", image = ODD, matrix = { 0, 1.5, -1, 0, 0, 9 } } },
  }
  rig.skins[3] = { name = "turned", parts = {}, order = { ODD, "flag", "body" } }
  table.insert(rig.clips, TWIST)
  rig.clips[1].stride = 200
  rig.optional = {
    ring = { { name = "ring", spokes = #headings, cycle = 1, rate_cap = 1.8, warp = 0 } },
    spoke = {},
  }
  for index, heading in ipairs(headings) do
    local name, x, y =
      "go" .. index, 100 * math.sin(math.rad(heading)), -100 * math.cos(math.rad(heading))
    table.insert(
      rig.clips,
      puppet.clip(name, 1, true, { ["hand.x"] = { 0, 0, 1, x }, ["hand.y"] = { 0, 0, 1, y } })
    )
    rig.optional.spoke[index] = { clip = name, heading = heading, speed = 100 }
  end
  files["rig.json"] = json.encode(rig)
  return Project(files)
end

-- A ring whose clips differ in nothing that can be mixed: in look, in order and in their events.
function rigs.changeling()
  local function square(name, x, ...)
    return { name = name, x = x, picture = png.picture(30, 30):fill(0, 0, 30, 30, ...) }
  end
  local files = puppet.files {
    parts = { square("a", 0, 250, 0, 0), square("b", 10, 0, 250, 0), square("c", 20, 0, 0, 250) },
    clips = {
      puppet.clip("ahead", 1, true, { ["c.look"] = { 0, false } }),
      puppet.clip("right", 1, true, {}),
      puppet.clip("left", 1, true, { ["a.look"] = { 0, false } }),
    },
  }
  local rig, spokes = json.decode(files["rig.json"]), {}
  rig.clips[2].tracks =
    { { channel = "order", keys = { { time = 0, value = { "c", "b", "a" } } } } }
  for index, clip in ipairs(rig.clips) do
    clip.events = { { name = clip.name, time = 0.5 } }
    spokes[index] = { clip = clip.name, heading = 120 * (index - 1), speed = 100 }
  end
  rig.optional =
    { ring = { { name = "ring", spokes = 3, cycle = 1, rate_cap = 2 } }, spoke = spokes }
  files["rig.json"] = json.encode(rig)
  return Project(files)
end

-- The walker again, with a blank frame and its walks on a ring.
function rigs.ringed_walker()
  local project = rigs.sample "walker"
  project:write(
    "pipeline.lua",
    [[local add_ring = require("rigmill").step("add_ring", function(rig)
      local spokes = {}
      for index, clip in ipairs { "walk_back", "walk_right", "walk_front", "walk_left" } do
        spokes[index] = { clip = clip, heading = 90 * (index - 1), speed = 50 }
      end
      rig.optional = { ring = { { name = "walk", spokes = 4, cycle = 0.8 } }, spoke = spokes }
      rig.clips[1].tracks[1].keys[2].value = false
      return rig
    end)
    return require "pipelines.sprites" { source = "art", scale = 0.28, fps = 10, finish = add_ring }]]
  )
  return project
end

-- Every change begins with this: pixel art, which is unfiltered and so can be compared to its edges, at
-- a place that puts no edge on the centres of pixels.
local LARGER = [[
  local default, bend = rig.skins[1], rig.clips[1]
  rig.bones[1], rig.pixel_art = { name = "root", y = 0.25, scale_x = 3, scale_y = 3 }, true
  local function clip(name, ...) table.insert(rig.clips, { name = name, duration = 1, tracks = { ... } }) end
  local function at_half(track, value)
    track.keys = { { time = 0.5, value = value } }
    return track
  end
  clip("flex", ramp({ bone = "lower", channel = "rotation" }, -70), ramp({ bone = "upper", channel = "shear_y" }, 20))
]]

-- By name, changes to the bending rig.
local CHANGES = {
  -- Its arm was bound straight, and rests bent; the elbow is off in a variant.
  rebound = [[
    rig.bones[3].rotation, rig.bones[2].scale_y = 50, -1.5
    rig.variants = { { name = "stump", off = { "lower" } } }
    clip("far", ramp({ bone = "root", channel = "x" }, 5000))
  ]],
  -- One vertex has six weights, which agree on no place.
  heavy = [[
    for index = 1, 5 do
      table.insert(rig.bones, { name = "extra" .. index, parent = "lower", x = 20, rotation = 30 * index })
      table.insert(rig.clips[2].tracks, ramp({ bone = "extra" .. index, channel = "y" }, 3 * index))
      table.insert(rig.meshes[1].vertices[10].weights, { bone = "extra" .. index, x = index, weight = 0.16 })
    end
    rig.meshes[1].vertices[10].weights[1].weight = 0.2
  ]],
  -- Skins that swap a mesh for a sprite, lack a bone, and carry a part by another; looks with their names.
  dressed = [[
    table.insert(default.parts, { slot = "arm", look = "red", image = "panel" })
    table.insert(default.parts, { slot = "arm", look = "blue", image = "panel" })
    local function skin(name, parts, absent) table.insert(rig.skins, { name = name, parts = parts, absent = absent }) end
    skin("red", {
      { slot = "arm", look = "red", image = "badge" },
      { slot = "badge", look = "it", image = "badge", bone = "lower", colour = { 0.5, 1, 1, 0.8 } },
    })
    skin("blue", { { slot = "arm", look = "blue", image = "arm", mesh = "arm" } })
    skin("short", {}, { "lower" })
    rig.variants = { { name = "stump", off = { "lower" } } }
    rig.slots[4].dark = { 0.6, 0, 0.2 }
    clip("red", at_half({ slot = "arm", channel = "look" }, "red"), ramp({ slot = "badge", channel = "green" }, 1))
    clip("blue", at_half({ slot = "arm", channel = "look" }, "blue"), ramp({ slot = "arm", channel = "alpha" }, 1))
    clip("give", at_half({ slot = "badge", channel = "holder" }, "upper"), at_half({ slot = "panel", channel = "holder" }, "upper"))
  ]],
  -- The badge multiplies the panel, and fades.
  stained = [[
    rig.slots[4].blend, rig.slots[4].colour = "multiply", { 0.2, 0.5, 1, 0.9 }
    default.parts[4].matrix = { 1, 0, 0, 1, -19, -9 }
    clip("fade", ramp({ slot = "badge", channel = "alpha" }, 1))
  ]],
  -- Numbered bones, whose tracks Godot 4.6 would mix up.
  numbered = [[
    local tracks = {}
    for index = 1, 40 do
      local name = (index % 2 == 0 and "leg" or "lég") .. math.ceil(index / 2)
      table.insert(rig.bones, { name = name, parent = rig.bones[index % 5 == 0 and #rig.bones or 1].name })
      table.insert(tracks, ramp({ bone = name, channel = "x" }, index))
      table.insert(tracks, ramp({ bone = name, channel = "y" }, -index))
    end
    clip("scatter", unpack(tracks))
  ]],
  -- A window with a notch, on a bone that moves, and orders that put the arm and the badge behind it.
  windowed = [[
    table.insert(rig.bones, { name = "pane", parent = "root" })
    rig.slots[2].bone = "pane"
    rig.meshes[2].vertices = { corner(-18, -46), corner(34, -46), corner(34, -30), corner(-8, -39), corner(-3, -4), corner(-18, -4) }
    rig.meshes[2].morphs = { { name = "wider", offsets = { { weight = 5, x = -12 } } } }
    clip("slide", ramp({ bone = "pane", channel = "x" }, 6), ramp({ morph = "wider", channel = "morph" }, 1))
    clip("behind", bend.tracks[1], at_half({ channel = "order" }, { "window", "arm", "panel", "badge" }))
    clip("endless", at_half({ channel = "order" }, { "panel", "window", "badge", "arm" }))
    clip("open", at_half({ slot = "window", channel = "look" }, false))
  ]],
}

function rigs.bending(name)
  return bending(LARGER .. (name and CHANGES[name] or ""))
end

return rigs
