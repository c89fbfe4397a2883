-- What the tests of the bindings share: packs, the shots to draw, and `rigmill render` to judge by.
local Project = require "tests.support.project"
local bending = require "tests.support.bending"
local json = require "dkjson"
local png = require "tests.support.png"
local puppet = require "tests.support.puppet"
local shell = require "tests.support.shell"

local stage = { SIDE = 256, GROUND = 224, BACKGROUND = { 0x33, 0x44, 0x55 } }

stage.here = shell.root .. "/tests/engines/bindings"

-- A disc in a clear margin, in each blend mode, tinted and sheared, and a ring of three clips, and a spin.
local function modes(name_of_east)
  local disc = png.picture(64, 64, function(x, y)
    local inside = 29 - math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2)
    return 60 + x * 3, 250 - y * 3, 160, math.max(0, math.min(inside * 40, 230))
  end)
  local parts =
    { { name = "base", x = -60, y = -90, picture = disc, colour = { 1, 0.5, 0.3, 0.8 } } }
  for index, blend in ipairs { "additive", "multiply", "screen" } do
    parts[index + 1] = {
      name = blend,
      parent = "base",
      x = index * 24,
      y = -index * 12,
      picture = disc,
      blend = blend,
    }
  end
  local clips = {
    puppet.clip(
      "north",
      1,
      true,
      { ["base.shear_x"] = { 0, 0, 1, 30 }, ["base.alpha"] = { 0, 1, 1, 0.5 } }
    ),
    puppet.clip(name_of_east, 1, true, { ["base.rotation"] = { 0, 0, 1, 50 } }),
    puppet.clip("west", 1, true, { ["base.x"] = { 0, 0, 1, -40 } }),
    puppet.clip("spin", 1, true, { ["base.rotation"] = { 0, 0, 1, 360 } }),
  }
  clips[2].stride = 50
  for _, clip in ipairs(clips) do
    clip.events = { { name = "step_" .. clip.name, time = 0.3 } }
  end
  local files = puppet.files { parts = parts, clips = clips }
  local rig = json.decode(files["rig.json"])
  for index, name in ipairs { "hat", "boots" } do
    local part = json.decode(json.encode(rig.skins[1].parts[index + 1]))
    part.colour = { 1, 1, 1, index / 4 }
    table.insert(rig.skins, { name = name, parts = { part } })
  end
  rig.optional = {
    ring = { { name = "stroll", spokes = 3, cycle = 1 } },
    spoke = {
      { clip = "north", heading = 0, speed = 50 },
      { clip = name_of_east, heading = 120, speed = 50 },
      { clip = "west", heading = -120, speed = 50 },
    },
  }
  files["rig.json"] = json.encode(rig)
  local project = Project(files)
  project:build()
  return project:read "out/puppet.rigpack"
end

-- Translucent art that fades at its rim, so that a seam shows and an engine's hard edges do not. The
-- arm is drawn again in a dark tint and in other blends, and the window is concave.
local BENT = [[
  local function soft(name, width, height)
    return entry(name, width, height, function(x, y)
      local inside = math.min(x, y, width - 1 - x, height - 1 - y)
      return 255 - 200 * x / width, 40 + 200 * y / height, 60 * (x % 2), math.min(1 + 100 * inside, 200)
    end)
  end
  sheets = atlas.build { soft("arm", 40, 8), soft("panel", 20, 20), soft("badge", 8, 8) }
  rig.images, rig.pages = sheets.images, sheets.pages
  rig.meshes[2].vertices = { corner(-16, -18), corner(-10, -18), corner(-10, -10), corner(-4, -10),
    corner(-4, -4), corner(-16, -4) }
  for index, slot in ipairs {
    { dark = { 0.2, 0.9, 0.5 }, colour = { 1, 0.3, 0.2, 0.8 } },
    { blend = "multiply", dark = { 0.4, 0, 0 } },
    { blend = "screen" },
    { blend = "additive", colour = { 0.2, 0.6, 1, 1 } },
  } do
    slot.name, slot.bone, slot.look = "again" .. index, "again" .. index, "it"
    table.insert(rig.bones, { name = slot.name, parent = "lower", x = -38, y = 9 * index - 27 })
    table.insert(rig.slots, slot)
    local mesh = { name = slot.name, vertices = {}, triangles = rig.meshes[1].triangles }
    for place, vertex in ipairs(rig.meshes[1].vertices) do
      local weights = { { x = vertex.u, y = vertex.v + (vertex.u - 20) ^ 2 / 80 } }
      mesh.vertices[place] = { u = vertex.u, v = vertex.v, weights = weights }
    end
    table.insert(rig.meshes, mesh)
    table.insert(rig.skins[1].parts, { slot = slot.name, look = "it", image = "arm", mesh = slot.name })
  end]]

local function bent()
  local project = bending(BENT)
  project:build "--set=verify=false"
  return project:read "out/bending.rigpack"
end

-- Busted loads this file again for each spec; a cache that they share makes the samples once.
stage.cache = shell.root .. "/build/engines-cache"

local packs

-- By path: the game's three packs, and modes, renamed and bent, all in out/.
function stage.packs()
  if not packs then
    local folder = shell.folder()
    shell.must {
      shell.rigmill,
      "build",
      "samples/game",
      "--strict",
      "--out",
      folder .. "/out",
      "--cache",
      stage.cache,
    }
    shell.write(folder .. "/out/modes.rigpack", modes "east")
    shell.write(folder .. "/out/renamed.rigpack", modes "sunrise")
    shell.write(folder .. "/out/bent.rigpack", bent())
    packs = shell.tree(folder)
  end
  return packs
end

function stage.project()
  return Project(stage.packs())
end

-- `stands` marks those with a foot on the ground line.
stage.SHOTS = {}
for _, shot in ipairs {
  { pack = "duelist", clip = "idle", time = 0, stands = true },
  { pack = "duelist", clip = "walk", time = 0.3, stands = true },
  { pack = "duelist", clip = "thrust", time = 0.1, variant = "one_armed", stands = true },
  { pack = "walker", clip = "idle_right", time = 0, stands = true },
  { pack = "walker", clip = "walk_left", time = 0.05, stands = true },
  { pack = "walker", clip = "walk_front", time = 0.45, stands = true },
  { pack = "villagers", clip = "nod", time = 0, skin = "juno", scale = 4, stands = true },
  { pack = "modes", clip = "north", time = 0.6 },
  { pack = "bent", clip = "bend", time = 0.1, scale = 3 },
  { pack = "bent", clip = "bend", time = 0.7, scale = 3 },
} do
  for _, mirror in ipairs { 1, -1 } do
    local fields = json.decode(json.encode(shot))
    fields.pack, fields.stands = nil, nil
    fields.x, fields.y, fields.mirror = stage.SIDE / 2, stage.GROUND, mirror
    local path = ("out/%s.rigpack"):format(shot.pack)
    table.insert(stage.SHOTS, { path = path, fields = fields, stands = shot.stands })
  end
end

function stage.render(project, path, fields, side)
  local command = { "render", path, "-o", "render.png", "--background", "334455" }
  side = side or stage.SIDE
  local flags = { size = side .. "x" .. side, origin = fields.x .. "," .. fields.y }
  for _, name in ipairs { "size", "origin", "clip", "time", "skin", "variant", "scale" } do
    if flags[name] or fields[name] then
      table.insert(command, "--" .. name)
      table.insert(command, flags[name] or fields[name])
    end
  end
  project:json(unpack(command))
  local picture = png.decode(project:read "render.png")
  return png.picture(side, side, function(x, y)
    return picture:get(fields.mirror == -1 and side - 1 - x or x, y)
  end)
end

local function differs(picture, x, y, ...)
  local colour, red, green, blue = { picture:get(x, y) }, ...
  return math.max(
    math.abs(colour[1] - red),
    math.abs(colour[2] - green),
    math.abs(colour[3] - blue)
  ) > 16
end

-- The pixels that differ visibly, as a share of those that the character covers.
function stage.mismatch(picture, expected)
  local wrong, covered = 0, 0
  for y = 0, expected.height - 1 do
    for x = 0, expected.width - 1 do
      covered = covered + (differs(expected, x, y, unpack(stage.BACKGROUND)) and 1 or 0)
      wrong = wrong + (differs(picture, x, y, expected:get(x, y)) and 1 or 0)
    end
  end
  return wrong / covered
end

-- The lower edge of the lowest row that has anything in it.
local function sole(picture)
  for y = picture.height - 1, 0, -1 do
    for x = 0, picture.width - 1 do
      if differs(picture, x, y, unpack(stage.BACKGROUND)) then
        return y + 1
      end
    end
  end
end

-- Engines differ from `rigmill render` along the rims of quads, which they do not smooth.
stage.TOLERANCE = 0.005

-- The project holds PREFIX1.png and so on: an engine's picture of each shot.
function stage.check_shots(assert, project, prefix)
  for index, shot in ipairs(stage.SHOTS) do
    local picture = png.decode(project:read(prefix .. index .. ".png"))
    shot.expected = shot.expected or stage.render(project, shot.path, shot.fields)
    local mismatch, name =
      stage.mismatch(picture, shot.expected), shot.path .. json.encode(shot.fields)
    assert(mismatch < stage.TOLERANCE, ("%s: %.3f of it differs"):format(name, mismatch))
    if shot.stands then
      assert.equal(stage.GROUND, sole(picture), name)
    end
  end
  local flipped = png.decode(project:read(prefix .. "2.png"))
  assert(stage.mismatch(flipped, stage.SHOTS[1].expected) > 0.5, "a wrong picture would pass")
end

-- The numbers that script.c prints, which script.lua and script.mjs must give too.
function stage.reference(project)
  local library = shell.root .. "/build/release/librigpack.a"
  local source, include = stage.here .. "/script.c", "-I" .. shell.root .. "/runtime"
  shell.must({ "cc", include, source, library, "-lz", "-lm", "-o", "script" }, project.folder)
  return stage.numbers(shell.must("./script", project.folder).stdout)
end

function stage.numbers(text)
  local numbers = {}
  for word in text:gmatch "%S+" do
    numbers[#numbers + 1] = assert(tonumber(word), text)
  end
  return numbers
end

function stage.check_numbers(assert, expected, actual)
  assert(#expected > 1000)
  assert.equal(#expected, #actual)
  for index, number in ipairs(expected) do
    assert.near(number, actual[index], 1e-4, "number " .. index)
  end
end

-- Runs the project in LÖVE under Xvfb. An error ends it, instead of showing a blue screen.
stage.LOVE_PRELUDE = [[
io.stdout:setvbuf "line"
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message))
  os.exit(1)
end
]]

function stage.love(source)
  return {
    "env",
    "XDG_RUNTIME_DIR=/tmp",
    "ALSOFT_DRIVERS=null",
    "xvfb-run",
    "-a",
    "-s",
    "-screen 0 1280x720x24",
    "timeout",
    "--signal=KILL",
    "120",
    "love",
    source or ".",
  }
end

function stage.add_module(project)
  shell.must { "cp", "-r", shell.root .. "/build/love/rigpack", project.folder }
end

return stage
