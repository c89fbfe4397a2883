-- What a game does with the exports in Godot 3 and 4: crowds, boxes, states, and a 3D set.
local game = require "tests.engines.godot.game"
local png = require "tests.support.png"
local rigs = require "tests.engines.godot.rigs"

local play = game.play

local shots = { [3] = {}, [4] = {} }

local function add_character(versions, ...)
  local new_shot = game.character(...)
  return function(...)
    local shot = new_shot(...)
    for _, version in ipairs(versions) do
      table.insert(shots[version], shot)
    end
    return shot
  end
end

local BOTH = { 3, 4 }

local duelist_project = rigs.sample "duelist"
duelist_project:write(
  "pipeline.lua",
  [[return require "pipelines.rig" { scale = 0.25, machine = {
    start = "guard",
    parameters = { speed = 0, attack = "trigger" },
    states = { guard = {}, walk = { rate = 2 }, slash = {}, thrust = {} },
    transitions = {
      { from = "guard", to = "slash", when = { attack = true }, fade = 0.25 },
      { from = "slash", to = "thrust", when = { attack = true }, at_end = true, fade = 0 },
      { from = { "slash", "thrust" }, to = "guard", fade = 0 },
      { from = "guard", to = "walk", when = { speed = { above = 5 } } },
    },
  } }]]
)
local duelist = add_character(BOTH, duelist_project, "duelist", { 300, 260 }, { 140, 235 })
local BY_HAND = 'it.get_node("States").active = false\n'

-- A green twin stands a hair further up the screen, or down it.
local function crowd(twin_y)
  return duelist {
    BY_HAND .. play("RESET", 0) .. [[
var yard = ClassDB.instance("YSort") if ClassDB.class_exists("YSort") else Node2D.new()
yard.set("y_sort_enabled", true)
it.get_parent().add_child(yard)
it.get_parent().remove_child(it)
yard.add_child(it)
var twin = it.get_meta("scene").instance()
twin.modulate = Color(0, 1, 0)
twin.position = it.position + Vector2(0, ]] .. twin_y .. [[)
yard.add_child(twin)
it.connect("tree_exited", twin, "queue_free")
]] .. (BY_HAND .. play("RESET", 0)):gsub("it%.", "twin."),
  }
end
local in_front, behind = crowd(-0.01), crowd(0.01)

local BOX = [[
var area = it.get_node("Marks/hit")
var shape = area.get_node("Shape")
var half = shape.shape.get("extents") if shape.shape.get("size") == null else shape.shape.size / 2
var corner = area.get_relative_transform_to_parent(it) * half
return [not shape.disabled, corner.x, corner.y] ]]
local striking = duelist({ BY_HAND .. play("slash", 0.45), BOX }, "--clip=slash", "--time=0.45")
local resting = duelist { BY_HAND .. play("slash", 0.6), BOX }
local maimed = duelist { BY_HAND .. play("slash", 0.45) .. play("one_armed", 0, "Variants"), BOX }

local function steps(count)
  return ("for _step in %d:\n\tstates.step(0.0625)\n"):format(count)
end
local STATES, ATTACK = 'var states = it.get_node("States")\n', 'states.set_parameter("attack")\n'
local function fighting(code, ...)
  return duelist({ STATES .. code, 'return [it.get_node("States").state, heard]' }, ...)
end
local slashing = fighting(steps(2) .. ATTACK .. steps(7), "--clip=slash", "--time=0.4375")
local combining =
  fighting(ATTACK .. steps(8) .. ATTACK .. steps(11), "--clip=thrust", "--time=0.25")
local HURRY = 'states.set_parameter("speed", 9)\n'
local walking = fighting(HURRY .. steps(1) .. ATTACK .. steps(4), "--clip=walk", "--time=0.625")

local walker = add_character(
  BOTH,
  rigs.sample "walker",
  "walker",
  { 240, 300 },
  { 120, 260 },
  "--set=clips.walk_left.holds.0=3",
  "--set=clips.walk_left.boxes.hit.2=100,200,300,400",
  '--set=machine={"start":"idle_left","parameters":{"go":false},"states":{"idle_left":{},"walk_left":{}},'
    .. '"transitions":[{"to":"walk_left","when":{"go":true}}]}'
)
local GO = STATES .. 'states.set_parameter("go", true)\n'
local boxed = walker({ GO .. steps(7), BOX }, "--clip=walk_left", "--frame=2")
local flipped = walker { GO .. steps(7) .. "it.flip_h = true", BOX }
local unboxed = walker { GO .. steps(9), BOX }

-- Their origin puts no edge of a part that is turned by 45 degrees on the centres of pixels.
local samples = {}
for name, flags in pairs { scout = { "--set=scale=0.3" }, villagers = { "--set=scale=4" } } do
  local project = rigs.sample(name)
  if name == "scout" then -- it is only a drawing
    project:json("cut", "scout.png", "-o", "cut")
    table.insert(flags, "--set=source=cut")
    project:write("pipeline.lua", 'return require "pipelines.rig"')
  end
  local shoot = add_character(
    BOTH,
    project,
    name,
    { 400, 400 },
    { 200.25, 330 },
    "--set=bake=false",
    unpack(flags)
  )
  for _, clip in ipairs(project:json("inspect", ("out/%s.rigpack"):format(name)).clips) do
    local seconds = math.floor(clip.duration * 410) / 1000 + 0.0003
    table.insert(
      samples,
      shoot(play(clip.name, seconds), "--clip=" .. clip.name, "--time=" .. seconds)
    )
  end
end

-- Where there is no editor, this imports the model, and renames its clips as the editor does.
local MODEL = [[
var folder = it.scene_file_path.get_base_dir()
var imported = PackedScene.new()
if not ResourceLoader.exists(folder + "/troupe.glb"):
	var reader = GLTFDocument.new()
	var state = GLTFState.new()
	reader.append_from_buffer(FileAccess.get_file_as_bytes(folder + "/troupe.glb"), "", state)
	var made = reader.generate_scene(state)
	made.get_node("AnimationPlayer").get_animation_library("").rename_animation("walk_Loop", "walk")
	imported.pack(made)
	made.free()
	imported.take_over_path(folder + "/troupe.glb")
var hero = load(folder + "/troupe.3d.tscn").instantiate()
it.add_child(hero)
var tree = hero.get_node("AnimationTree")
var player = hero.get_node("Model/AnimationPlayer")
var skeleton = hero.find_children("*", "Skeleton3D", true, false)[0]
tree.callback_mode_process = 2
tree.active = true
it.set_meta("model", imported)
]]
local troupe = rigs.sample "troupe"
troupe:write(
  "pipeline.lua",
  [[return require "pipelines.locomotion" {
    source = "clips", character = "characters/robot.glb", in_place = true, warp = { "run.001", "walk_Loop" },
  }]]
)
troupe:rename("clips/run.bvh", "clips/run.001.bvh")
troupe:rename("clips/walk.bvh", "clips/walk_Loop.bvh")
local robot = add_character({ 4 }, troupe, "troupe", { 8, 8 }, { 0, 0 })
local looping = robot(
  MODEL
    .. 'return ["run.001", "walk_Loop", "idle", "jump"].map(func(clip): return player.get_animation(clip).loop_mode)\n'
)

-- The directions across the hips and across the shoulders, in degrees, once the modifier has run.
local function strafing(heading, seconds)
  return robot {
    MODEL
      .. ([[
var clips = hero.get_node("Clips")
var bones = [skeleton.find_bone(clips.hips), skeleton.find_bone(clips.spine[-1])]
var watch = func():
	var turns = []
	for bone in bones:
		var turn = skeleton.get_bone_global_pose(bone).basis * skeleton.get_bone_global_rest(bone).basis.inverse()
		turns.append(rad_to_deg((skeleton.global_basis * turn * skeleton.global_basis.inverse()).get_euler().y))
	it.set_meta("turns", turns)
skeleton.skeleton_updated.connect(watch)
it.set_meta("warp", hero.get_node("Rig").steer(%g, 1.5, 0))
tree.advance(0)
tree.advance(%g)]]):format(heading, seconds),
    "pass",
    'return [it.get_meta("warp")] + it.get_meta("turns")',
  }
end
local ahead, aside = strafing(0, 5.2), strafing(40, 5.2)
local blending = robot(MODEL .. [[
var rig = hero.get_node("Rig")
rig.steer(0, (rig.ring.spokes[0].speed + rig.runs.spokes[0].speed) / 2, 0)
var paces = [tree.get("parameters/rate/scale") / rig.ring.length, tree.get("parameters/rate2/scale") / rig.runs.length]
return [tree.get("parameters/running/blend_amount"), paces[0] / paces[1] ] ]])

local function describe_godot(version)
  local taken
  setup(function()
    taken = game.take(version, shots[version])
  end)

  local function wrong_share(shot, wanted)
    return game.share_wrong(png.decode(taken[shot].png), game.rendered(wanted or shot), 40)
  end

  local function assert_box(shot, wanted, side)
    local character = wanted.character
    local pose = character.project:json(
      "pose",
      ("out/%s.rigpack"):format(character.name),
      unpack(wanted.flags)
    )
    local corners, value =
      pose.marks[#pose.marks - (wanted == striking and 1 or 0)].corners, taken[shot].value
    assert.is_true(value[1])
    assert.near(side > 0 and corners[5] or -corners[3], value[2], 0.25)
    assert.near(side > 0 and corners[6] or corners[4], value[3], 0.25)
  end

  it("sorts characters that overlap by y, each as one piece", function()
    assert.near(0, wrong_share(in_front), 0.02)
    local picture, reddest = png.decode(taken[behind].png), 0
    for y = 0, picture.height - 1 do
      for x = 0, picture.width - 1 do
        reddest = math.max(reddest, (picture:get(x, y)))
      end
    end
    assert.is_true(reddest < 128, reddest)
  end)

  it("keeps a cut-out's boxes on their bones, and off when a clip or a variant says", function()
    assert_box(striking, striking, 1)
    assert.same({ false, false }, { taken[resting].value[1], taken[maimed].value[1] })
  end)

  it("keeps a flipbook's boxes on their frames, flipped or not", function()
    assert.near(0, wrong_share(boxed), 0.005)
    assert_box(boxed, boxed, 1)
    assert_box(flipped, boxed, -1)
    assert.is_false(taken[unboxed].value[1])
  end)

  it("follows transitions by parameters, triggers and ends, and fires each event once", function()
    local STRIKE, STEP = { "strike", 0, "" }, { "step", 0, "near" }
    assert.same({ "slash", { STRIKE } }, taken[slashing].value)
    assert.same({ "thrust", { STRIKE, STEP } }, taken[combining].value)
    assert.equal("walk", taken[walking].value[1])
    for _, shot in ipairs { slashing, combining, walking } do
      assert.near(0, game.worst_bone(shot, taken[shot].bones), 0.25, shot.code)
    end
  end)

  it("poses and draws every clip of the scout and the villagers", function()
    for _, shot in ipairs(samples) do
      assert.near(0, game.worst_bone(shot, taken[shot].bones), 0.25, shot.code)
      assert.near(0, wrong_share(shot), 0.005, shot.code)
    end
  end)

  if version == 4 then
    it("gives a 3D set's clips their names back, and loops those that should", function()
      assert.same({ 1, 1, 1, 0 }, taken[looping].value)
    end)

    it("turns a 3D character's hips by the warp, and its chest back", function()
      local straight, warped = taken[ahead].value, taken[aside].value
      assert.near(40, warped[1] - straight[1], 0.01)
      assert.near(-40, warped[2] - straight[2], 0.1)
      assert.near(0, warped[3] - straight[3], 0.1)
    end)

    it("blends walks and runs by speed, in step", function()
      assert.near(0.5, taken[blending].value[1], 1e-4)
      assert.near(1, taken[blending].value[2], 1e-4)
    end)
  end
end

describe("A game in Godot 3", function()
  describe_godot(3)
end)

describe("A game in Godot 4", function()
  if game.GODOT4 then
    describe_godot(4)
  else
    pending "was not run: set GODOT4 to the path of a Godot 4 binary"
  end
end)
