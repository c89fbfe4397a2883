-- Normal maps, mirrored frames, palettes and WebP pages in Godot 3 and 4.
local Project = require "tests.support.project"
local ball = require "tests.support.ball"
local game = require "tests.engines.godot.game"
local png = require "tests.support.png"

local SIZE, ORIGIN = { 96, 96 }, { 48, 72 }
local FRAMES = { "--set=mirror=true", "--set=anchor=32,60", "--set=palettes.blue.c82828=2828c8" }

-- Darkness, and one light far to the upper right.
local DARK = "var dark = CanvasModulate.new()\ndark.color = Color(0, 0, 0)\nit.add_child(dark)\n"
local LIGHTS = {
  [3] = DARK .. [[
var white = Image.new()
white.create(2, 2, false, Image.FORMAT_RGBA8)
white.fill(Color(1, 1, 1))
var light = Light2D.new()
light.texture = ImageTexture.new()
light.texture.create_from_image(white)
light.texture_scale = 2000
light.range_height = 500
light.position = Vector2(500, -500)
it.add_child(light)
]],
  [4] = DARK .. [[
var white = Image.create(2, 2, false, Image.FORMAT_RGBA8)
white.fill(Color(1, 1, 1))
var light = PointLight2D.new()
light.texture = ImageTexture.create_from_image(white)
light.texture_scale = 2000
light.height = 500
light.position = Vector2(500, -500)
it.add_child(light)
]],
}

local function character(files, ...)
  return game.character(Project(files), "game", SIZE, ORIGIN, ...)
end

local plain_frames = {}
for name, content in pairs(ball.frames()) do
  plain_frames[name] = not name:find "_n%." and content or nil
end
local plain = character(plain_frames, "--set=atlas.format=webp", unpack(FRAMES))
local mapped = character(ball.frames(), unpack(FRAMES))
local rolling = character(ball.rig(), "--set=mirror=true")

local ringed_rig = ball.rig()
ringed_rig["pipeline.lua"] = [[
local add_ring = require("rigmill").step("add_ring", function(rig)
  local spokes = { { clip = "roll", heading = 90, speed = 9 }, { clip = "roll_left", heading = -90, speed = 9 } }
  rig.optional = { ring = { { name = "walk", spokes = 2, cycle = 1 } }, spoke = spokes }
  return rig
end)
return require "pipelines.rig" { mirror = true, finish = add_ring }]]
local ringed = character(ringed_rig)
local STEER = 'it.get_node("Rig").steer(-20, 0, 0.1)\nit.get_node("AnimationTree").advance(0)'

local function showing(clip)
  return ('it.animation = "%s"\nit.frame = 2\n'):format(clip)
end

local function shots_for(version)
  local blue = 'load(it.get_meta("scene").resource_path.replace("tscn", "skin-blue.frames.tres"))'
  local dress = ("it.%s = %s\n"):format(version == 3 and "frames" or "sprite_frames", blue)
  local unlit = {
    plain(showing "walk_left", "--clip=walk_left", "--frame=2"),
    plain(showing "walk_left" .. "it.flip_h = true", "--clip=walk_right", "--frame=2"),
    plain(dress .. showing "walk_left", "--clip=walk_left", "--frame=2", "--skin=blue"),
    mapped(showing "walk_left", "--clip=walk_left", "--frame=2"),
    rolling(game.play("roll_left", 0.25), "--clip=roll_left", "--time=0.25"),
    ringed(STEER, "--clip=roll_left", "--time=0"),
  }
  local lit = {}
  for _, side in ipairs { "right", "left" } do
    local walk, roll = "walk_" .. side, side == "left" and "roll_left" or "roll"
    if version == 4 then
      table.insert(lit, mapped(showing(walk) .. LIGHTS[version], "--clip=" .. walk, "--frame=2"))
    end
    local turned = game.play(roll, 0.25) .. LIGHTS[version]
    table.insert(lit, rolling(turned, "--clip=" .. roll, "--time=0.25"))
  end
  return unlit, lit
end

-- How much of its colour the ball shows, at 9 pixels from its middle along each axis.
local function light_at(drawn, shot, across, down)
  local colours = game.rendered(shot)
  local box = png
    .picture(SIZE[1], SIZE[2], function(x, y)
      return 0, 0, 0, colours:get(x, y) > 20 and 255 or 0
    end)
    :box()
  local x = math.floor((box[1] + box[3]) / 2 + 9 * across)
  local y = math.floor((box[2] + box[4]) / 2 + 9 * down)
  return drawn:get(x, y) / colours:get(x, y)
end

for _, version in ipairs { 3, 4 } do
  local test = (version == 3 or game.GODOT4) and it or pending
  describe("textures in Godot " .. version, function()
    local unlit, lit = shots_for(version)
    local taken

    local function picture_of(shot)
      taken = taken or game.take(version, table.move(lit, 1, #lit, #unlit + 1, { unpack(unlit) }))
      return png.decode(taken[shot].png)
    end

    test("show mirrored clips, palettes and WebP pages as rigmill draws them", function()
      for _, shot in ipairs(unlit) do
        assert.equal(0, game.share_wrong(picture_of(shot), game.rendered(shot), 3), shot.code)
      end
    end)

    test("are lit from the side of the light, though turned or mirrored", function()
      for _, shot in ipairs(lit) do
        local drawn = picture_of(shot)
        local facing = light_at(drawn, shot, 1, -1)
        assert.is_true(facing > 0.9, shot.code)
        assert.is_true(facing > light_at(drawn, shot, -1, -1) + 0.3, shot.code)
        assert.is_true(facing > light_at(drawn, shot, 1, 1) + 0.3, shot.code)
      end
    end)
  end)
end
