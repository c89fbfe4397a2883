-- The exports in Godot 3: its editor imports them, and its runner draws them under Xvfb.
local Project = require "tests.support.project"
local json = require "dkjson"
local png = require "tests.support.png"
local puppet = require "tests.support.puppet"
local shell = require "tests.support.shell"

local SETTINGS = [[
config_version=4
[rendering]
quality/driver/driver_name="GLES2"
environment/default_clear_color=Color(0, 0, 0, 1)
]]
local FOLDER = "art/deep down/"
local PRESET = '[preset.0]\nname="all"\nplatform="Linux/X11"\nexport_filter="all_resources"\n'
  .. 'runnable=false\ninclude_filter=""\nexclude_filter=""\nexport_path=""\npatch_list=PoolStringArray()\n'
  .. "[preset.0.options]\ntexture_format/s3tc=true\n"

local game, shots, characters = shell.folder(), {}, 0

local function godot(...)
  local home = "HOME=" .. game .. "/.home"
  local result = shell.must({ "env", home, "timeout", "120", ... }, game)
  assert(not result.text:find "SCRIPT ERROR", result.text)
  return result
end

-- Builds a character, and puts its files somewhere in the game.
local function add_character(project, name, size, origin, ...)
  project:build("--set", "export=godot3", "--set", "verify=false", "--set", "report=false", ...)
  characters = characters + 1
  local folder = FOLDER .. characters .. "/"
  for path, content in pairs(project:outputs "out/godot3") do
    shell.write(game .. "/" .. folder .. path, content)
  end
  local scene = "res://" .. folder .. name .. ".tscn"
  -- A shot is code that poses the scene, and the flags with which `rigmill render` draws the same.
  return function(code, ...)
    local shot = { scene = scene, size = size, origin = origin, code = code, flags = { ... } }
    shot.number, shots[#shots + 1] = #shots, shot
    return setmetatable(shot, { __index = { project = project, name = name } })
  end
end

local function sample(name)
  local files = shell.tree(shell.root .. "/samples/" .. name)
  for path in pairs(files) do
    files[path] = not path:find "^out/" and files[path] or nil
  end
  return Project(files, name)
end

local function take_shots()
  shell.write(game .. "/project.godot", SETTINGS)
  shell.write(game .. "/export_presets.cfg", PRESET)
  shell.write(game .. "/shots.json", json.encode(shots))
  shell.write(game .. "/shots.gd", shell.read(shell.root .. "/tests/engines/shots.gd"))
  godot("godot3-server", "--export-pack", "all", "all.pck") -- unlike --quit, it waits for the import
  local run = godot("xvfb-run", "-a", "godot3-runner", "--audio-driver", "Dummy", "-s", "shots.gd")
  for index, result in ipairs(json.decode(shell.read(game .. "/results.json"))) do
    shots[index].value = result.value
  end
  return run.text
end

local function picture_of(shot)
  return png.decode(shell.read(("%s/shot%d.png"):format(game, shot.number)))
end

local function rendered(shot)
  local size, origin =
    "--size=" .. table.concat(shot.size, "x"), "--origin=" .. table.concat(shot.origin, ",")
  local pack = "out/" .. shot.name .. ".rigpack"
  shot.project:json(
    "render",
    pack,
    "-o",
    "pose.png",
    "--background=black",
    size,
    origin,
    unpack(shot.flags)
  )
  return png.decode(shot.project:read "pose.png")
end

-- The share of the lit pixels that differ by more than `tolerance` in any channel.
local function share_wrong(drawn, wanted, tolerance, mirrored)
  local lit, wrong = 0, 0
  for y = 0, wanted.height - 1 do
    for x = 0, wanted.width - 1 do
      local r, g, b = drawn:get(mirrored and wanted.width - 1 - x or x, y)
      local red, green, blue = wanted:get(x, y)
      local difference = math.max(math.abs(r - red), math.abs(g - green), math.abs(b - blue))
      lit, wrong =
        lit + (red + green + blue > 0 and 1 or 0), wrong + (difference > tolerance and 1 or 0)
    end
  end
  assert(lit > 0, "nothing was rendered")
  return wrong / lit
end

-- Godot filters straight alpha and rigmill premultiplied, so the edges of turned parts differ.
local function assert_alike(list)
  for _, shot in ipairs(list) do
    local wrong = share_wrong(picture_of(shot), rendered(shot), 40)
    assert(wrong < 0.005, ("%.2f%% differs after:\n%s"):format(100 * wrong, shot.code))
  end
end

local function play(clip, seconds, player)
  local LINES = 'it.get_node("%s").play("%s")\nit.get_node("%s").advance(%g)\n'
  player = player or "AnimationPlayer"
  return LINES:format(player, clip, player, seconds)
end

local function posed(shoot, clip, seconds, before, ...)
  return shoot((before or "") .. play(clip, seconds), "--clip=" .. clip, "--time=" .. seconds, ...)
end

local walker = add_character(sample "walker", "walker", { 240, 300 }, { 120, 260 })
local walks = {}
for index, clip in ipairs {
  "idle_left",
  "idle_right",
  "walk_back",
  "walk_front",
  "walk_left",
  "walk_right",
} do
  for _, flip in ipairs { "false", "true" } do
    local code = ('it.animation = "%s"\nit.frame = %d\nit.flip_h = %s'):format(
      clip,
      index - 1,
      flip
    )
    table.insert(walks, walker(code, "--clip=" .. clip, "--frame=" .. index - 1))
  end
end
local LISTEN = 'it.get_node("Rig").connect("event", self, "hear")\n'
local stepping = walker(
  LISTEN .. play("idle_left", 0.9) .. play("walk_left", 0.45) .. "return heard",
  "--clip=walk_left",
  "--frame=4"
)

local duelist_project = sample "duelist"
local duelist = add_character(
  duelist_project,
  "duelist",
  { 600, 520 },
  { 280, 470 },
  "--set",
  "bake=false",
  "--set",
  "scale=0.5"
)
local duels = { duelist "pass" }
for _, clip in ipairs(duelist_project:json("inspect", "out/duelist.rigpack").clips) do
  local before = duels[#duels].flags[1] and duels[#duels].code:match "[^\n]*\n[^\n]*\n$"
  table.insert(
    duels,
    posed(duelist, clip.name, math.floor(clip.duration * 610) / 1000 + 0.0003, before)
  )
end
local DUEL = duels[2].flags[1]:match "=(.*)"
local maimed = {
  posed(duelist, DUEL, 0.1, play("one_armed", 0, "Variants"), "--off=elbow_near", "--off=scabbard"),
  posed(duelist, DUEL, 0.1, 'it.get_node("Rig").switch_bone("head", false)\n', "--off=head"),
  duelist(
    duels[#duels].code
      .. play("one_armed", 0, "Variants")
      .. play("RESET", 0, "Variants")
      .. play("RESET", 0)
  ),
}

-- A rig with all that the duelist lacks.
local ODD = 'a "b"\\/:.\n[é'
local function oddity(headings)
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

local odd = add_character(oddity { -90, 0, 90, 180 }, "puppet", { 200, 200 }, { 100, 100 })
local two_way = add_character(oddity { 0, 180 }, "puppet", { 200, 200 }, { 100, 100 })
local odd_poses = {}
for _, clip in ipairs { "spin", "ease", "jump", "lean", "give" } do
  for _, seconds in ipairs { 0.1, 0.47, 0.83 } do
    table.insert(odd_poses, posed(odd, clip, seconds))
  end
end
local skinned = {
  posed(odd, "spin", 0.1, play("green", 0, "Skins"), "--skin=green"),
  posed(odd, "spin", 0.1, play("green", 0, "Skins") .. play("default", 0, "Skins")),
}
local named = {
  odd(
    LISTEN .. play('a \\"b\\"\\\\~2F~3A.~0A~5Bé', 0.7) .. "return heard",
    "--clip=" .. ODD,
    "--time=0.7"
  ),
  odd(play("~52ESET", 0.5), "--clip=RESET"),
  odd(('it.get_node("Rig").switch_bone(%s, false)'):format(json.encode(ODD)), "--off=" .. ODD),
}
local walked = odd(
  'for _step in 3:\n\tit.get_node("Rig").walk("spin", 90)\n\tit.get_node("AnimationPlayer").advance(0.1)',
  "--clip=spin",
  "--time=0.35"
)

local function steered(shoot, warp, ...)
  local code = ('var rig = it.get_node("Rig")\nrig.ring = rig.ring.duplicate()\nrig.ring.warp = %s\n'):format(
    warp
  ) .. 'var tree = it.get_node("AnimationTree")\nvar warp\n'
  for _, move in ipairs { ... } do
    code = code
      .. ("warp = rig.steer(%g, %g, %g)\ntree.advance(0)\ntree.advance(%g)\n"):format(
        move[1],
        move[2],
        move[3],
        move[3]
      )
  end
  return shoot(
    code
      .. 'var hand = it.get_node("Skeleton2D/hand").position\nreturn [hand.x + 50, hand.y - 20, warp]'
  )
end
local steering = {
  [steered(two_way, false, { 45, 100, 0.5 })] = { 0, -25, 0 }, -- too few clips for a triangle
  [steered(odd, false, { 30, 100, 0.6 })] = { 20, -40, 0 }, -- a third of the way from ahead to the right
  [steered(odd, false, { 0, 50, 0.4 }, { -90, 500, 0.25 })] = { -65, 0, 0 }, -- in phase, and capped
  [steered(odd, true, { 30, 100, 0.2 }, { 48, 100, 0.3 })] = { 0, -50, 48 }, -- loyal to its clip
  [steered(odd, true, { 0, 100, 0.45 }, { 100, 100, 0.05 })] = { 15, -35, 73 }, -- 27 degrees into a sweep
}

-- The walker again, with a blank frame and its walks on a ring.
local ringed_project = sample "walker"
ringed_project:write(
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
local ringed = add_character(ringed_project, "walker", { 240, 300 }, { 120, 260 })
local STEER =
  'for _step in %d:\n\tit.get_node("Rig").steer(%d, 50, 0.02)\n\tit.get_node("AnimationPlayer").advance(0.02)\n'
local turned =
  ringed(STEER:format(12, 80) .. STEER:format(16, 170), "--clip=walk_front", "--frame=5")
local idling = ringed(
  'it.get_node("Rig").walk("idle_right", 0)\nit.get_node("AnimationPlayer").advance(0.25)',
  "--clip=idle_right",
  "--frame=2"
)
local blank = ringed "it.frame = 1\nit.scale = Vector2(9, 9)"

describe("Godot 3", function()
  local log
  setup(function()
    log = take_shots()
  end)

  it("loads every file without complaint, wherever it lies in the game", function()
    assert.is_nil(log:match "[^\n]*res://[^\n]*" or log:match "[^\n]*Animation[^\n]*")
  end)

  it("stands every clip of a flipbook on the origin, flipped or not", function()
    for index, shot in ipairs(walks) do
      assert.equal(0, share_wrong(picture_of(shot), rendered(shot), 2, index % 2 == 0), shot.code)
    end
  end)

  it("plays a flipbook's frames and events", function()
    assert.equal(0, share_wrong(picture_of(stepping), rendered(stepping), 2))
    assert.same({ { "step", 0, "" }, { "step", 0, "" } }, stepping.value)
  end)

  it("turns a flipbook on its ring without losing its step", function()
    assert.equal(0, share_wrong(picture_of(turned), rendered(turned), 2))
  end)

  it("draws nothing for a blank frame", function()
    assert.equal(
      0,
      picture_of(blank):difference(png.picture(240, 300):fill(0, 0, 240, 300, 0, 0, 0))
    )
  end)

  it("poses each of the duelist's clips, with nothing left over from the one before", function()
    assert_alike(duels)
    assert.is_true(share_wrong(picture_of(duels[1]), rendered(maimed[2]), 40) > 0.05)
  end)

  it("switches variants and bones off, and resets", function()
    assert_alike(maimed)
  end)

  it("follows spins, curves, steps, shears, tints and hand-overs", function()
    assert_alike(odd_poses)
  end)

  it("puts skins on and takes them off", function()
    assert_alike(skinned)
  end)

  it("keeps odd names apart and as text, and changes the draw order", function()
    assert_alike(named)
    assert.same({ { ODD, 3, ODD }, { "also", 0, "" } }, named[1].value)
  end)

  it("walks by distance, and not by time", function()
    assert_alike { walked }
  end)

  it("plays by the clock when told to walk a clip that has no stride", function()
    assert.equal(0, share_wrong(picture_of(idling), rendered(idling), 2))
  end)

  it("blends the ring by heading, at a rate, with or without warp", function()
    for shot, wanted in pairs(steering) do
      for index, number in ipairs(wanted) do
        assert.near(number, shot.value[index], 0.05, shot.code)
      end
    end
  end)
end)
