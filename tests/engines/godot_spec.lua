-- The exports in Godot 3 and 4, beside `rigmill render` and `rigmill pose`.
local game = require "tests.engines.godot.game"
local json = require "dkjson"
local png = require "tests.support.png"
local rigs = require "tests.engines.godot.rigs"

local ODD, play, rendered, share_wrong = rigs.ODD, game.play, game.rendered, game.share_wrong

-- Each Godot starts once, and takes them all.
local shots = {}

local function add_character(...)
  local new_shot = game.character(...)
  return function(...)
    table.insert(shots, new_shot(...))
    return shots[#shots]
  end
end

local function posed(shoot, clip, seconds, before, ...)
  return shoot((before or "") .. play(clip, seconds), "--clip=" .. clip, "--time=" .. seconds, ...)
end

local walker = add_character(rigs.sample "walker", "walker", { 240, 300 }, { 120, 260 })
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
local stepping = walker(
  play("idle_left", 0.9) .. play("walk_left", 0.45) .. "return heard",
  "--clip=walk_left",
  "--frame=4"
)

local duelist_project = rigs.sample "duelist"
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

local odd = add_character(rigs.oddity { -90, 0, 90, 180 }, "puppet", { 200, 200 }, { 100, 100 })
local two_way = add_character(rigs.oddity { 0, 180 }, "puppet", { 200, 200 }, { 100, 100 })
local odd_poses = {}
for _, clip in ipairs { "spin", "ease", "jump", "lean", "give", "twist" } do
  for _, seconds in ipairs { 0.1, 0.47, 0.83 } do
    table.insert(odd_poses, posed(odd, clip, seconds))
  end
end
local skinned = {
  posed(odd, "spin", 0.1, play("green", 0, "Skins"), "--skin=green"),
  posed(odd, "spin", 0.1, play("green", 0, "Skins") .. play("default", 0, "Skins")),
}
local ODD_CLIP = 'a \\"b\\"\\\\~2F~3A.~0A~5Bé'
local TURN = play("turned", 0, "Skins")
local ordered = {
  posed(odd, "spin", 0.1, TURN, "--skin=turned"),
  posed(odd, "spin", 0.1, TURN .. play("green", 0, "Skins"), "--skin=green"),
  odd(play(ODD_CLIP, 0.7) .. TURN, "--clip=" .. ODD, "--time=0.7", "--skin=turned"),
  posed(odd, "spin", 0.1, TURN .. play(ODD_CLIP, 0.7), "--skin=turned"),
}
local named = {
  odd(play(ODD_CLIP, 0.7) .. "return heard", "--clip=" .. ODD, "--time=0.7"),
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

local ringed = add_character(rigs.ringed_walker(), "walker", { 240, 300 }, { 120, 260 })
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

local changeling = add_character(rigs.changeling(), "puppet", { 80, 60 }, { 10, 10 })
local function steer(heading)
  local STEP =
    'it.get_node("Rig").steer(%d, 100, 0.1)\n\tit.get_node("AnimationTree").advance(0.1)\n'
  return "for _step in 4:\n\t" .. STEP:format(heading)
end
local changes = {
  ahead = changeling({ steer(50), steer(50) .. "return heard" }, "--clip=ahead"),
  right = changeling({ steer(50), steer(70) .. "return heard" }, "--clip=right"),
  left = changeling({ steer(130), steer(190) .. "return heard" }, "--clip=left"),
}

local function add_bending(name)
  return add_character(rigs.bending(name), "bending", { 280, 260 }, { 140, 230 })
end
local bent, rebound, heavy = add_bending(), add_bending "rebound", add_bending "heavy"
local dressed, windowed = add_bending "dressed", add_bending "windowed"

local ARM = 'it.get_node("Skeleton2D/arm~mesh/it")'
local IS_SKINNED = ("return not %s.skeleton.is_empty()"):format(ARM)
local function flexed(shoot)
  return shoot({ play("flex", 0.8), IS_SKINNED }, "--clip=flex", "--time=0.8")
end
local skinnings = { flexed(bent), flexed(rebound), flexed(heavy) }
local bends = {
  bent "pass",
  posed(bent, "bend", 0.5),
  posed(rebound, "bend", 0.9),
  posed(heavy, "bend", 0.9),
  bent({ "pass", play("bend", 0.2), play("bend", 0.7) }, "--clip=bend", "--time=0.9"),
  bent({ play("bend", 0.9), play("flex", 0.8) }, "--clip=flex", "--time=0.8"),
  rebound({ "pass", play("far", 0.5) .. "it.position.x -= 2500" }),
}
local mirrored = {
  posed(bent, "flex", 0.7, "it.scale.x = -1\n"),
  posed(bent, "bend", 0.7, "it.scale.x = -1\n"),
}
local TWIN =
  'var twin = it.get_meta("scene").instance()\nit.add_child(twin)\ntwin.position.x = 900\n'
local twinned = bent(TWIN .. (play("bend", 1):gsub("it%.", "twin.")))
local stained = add_bending "stained"
local stains = { stained "pass", posed(stained, "fade", 0.4), posed(stained, "bend", 0.9) }
local scattered = posed(add_bending "numbered", "scatter", 0.5)

local STUMP = play("stump", 0, "Variants")
local function wearing(skin, clip, before)
  return posed(dressed, clip, 0.7, (before or "") .. play(skin, 0, "Skins"), "--skin=" .. skin)
end
local severed = {
  rebound({ "pass", STUMP }, "--off=lower"),
  rebound { STUMP, play("RESET", 0, "Variants") },
  posed(rebound, "bend", 0.5, 'it.get_node("Rig").switch_bone("upper", false)\n', "--off=upper"),
  wearing("short", "bend"),
  wearing("short", "flex", STUMP .. play("RESET", 0, "Variants")),
  dressed({ STUMP .. play("short", 0, "Skins"), play("default", 0, "Skins") }, "--off=lower"),
  wearing("default", "flex", play("short", 0, "Skins")),
}
local outfits = {}
for _, skin in ipairs { "default", "red", "blue" } do
  for _, clip in ipairs { "bend", "red", "blue", "give" } do
    table.insert(outfits, wearing(skin, clip))
  end
end
local windows = {
  windowed({ play("behind", 0.7), play("flex", 0.5) }, "--clip=flex", "--time=0.5"),
  windowed('it.get_node("Rig").switch_bone("pane", false)', "--off=pane"),
}
for _, clip in ipairs { "slide", "behind", "endless", "open" } do
  table.insert(windows, posed(windowed, clip, 0.8))
end

local function describe_godot(version)
  local taken, log
  setup(function()
    taken, log = game.take(version, shots)
  end)

  local function picture_of(shot)
    return png.decode(taken[shot].png)
  end

  -- Godot filters straight alpha and rigmill premultiplied, so the edges of turned parts differ.
  local function assert_alike(list, is_mirrored)
    for _, shot in ipairs(list) do
      local wrong = share_wrong(picture_of(shot), rendered(shot), 40, is_mirrored)
      assert(wrong < 0.005, ("%.2f%% differs after:\n%s"):format(100 * wrong, shot.code))
    end
  end

  local function assert_same_bones(list)
    for _, shot in ipairs(list) do
      assert.near(0, game.worst_bone(shot, taken[shot].bones), 0.25, shot.code)
    end
  end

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
    assert.same({ { "step", 0, "" }, { "step", 0, "" } }, taken[stepping].value)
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
    assert_same_bones(duels)
    assert.is_true(share_wrong(picture_of(duels[1]), rendered(maimed[2]), 40) > 0.05)
  end)

  it("switches variants and bones off, and resets", function()
    assert_alike(maimed)
  end)

  it("follows spins, curves, steps, shears, tints and hand-overs", function()
    assert_alike(odd_poses)
    assert_same_bones(odd_poses)
  end)

  it("puts skins on and takes them off", function()
    assert_alike(skinned)
  end)

  it("keeps odd names apart and as text, and changes the draw order", function()
    assert_alike(named)
    assert.same({ { ODD, 3, ODD }, { "also", 0, "" } }, taken[named[1]].value)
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
        assert.near(number, taken[shot].value[index], 0.05, shot.code)
      end
    end
  end)

  it("takes looks, order and events from the ring's nearest clip alone", function()
    for clip, shot in pairs(changes) do
      assert_alike { shot }
      assert.same({ { clip, 0, "" } }, taken[shot].value)
    end
  end)

  it("draws in a skin's order, unless a clip keys one", function()
    assert_alike(ordered)
  end)

  it("bends meshes, with morphs, in the frame in which their bones move", function()
    assert_alike(bends)
    assert_alike(mirrored, true)
  end)

  it("leaves a mesh to Godot 4's skinning only if that is right", function()
    assert_alike(skinnings)
    for index, is_skinned in ipairs { version == 4, version == 4, false } do
      assert.equal(is_skinned, taken[skinnings[index]].value, index)
    end
  end)

  it("keeps one character's morphs and dark tints from another's", function()
    assert_alike { twinned }
  end)

  it("drops the triangles of a bone that is off, or that a skin lacks", function()
    assert_alike(severed)
  end)

  it("changes between meshes and sprites by look and skin, with tints and carriers", function()
    assert_alike(outfits)
  end)

  it("multiplies by a part as much as it is opaque", function()
    assert_alike(stains)
  end)

  it("keeps the tracks of numbered bones apart", function()
    assert_same_bones { scattered }
  end)

  it("clips to an outline that moves, in any draw order", function()
    assert_alike(windows)
  end)
end

describe("Godot 3", function()
  describe_godot(3)
end)

describe("Godot 4", function()
  if game.GODOT4 then
    describe_godot(4)
  else
    pending "was not run: set GODOT4 to the path of a Godot 4 binary"
  end
end)
