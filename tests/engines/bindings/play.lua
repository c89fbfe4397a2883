-- Plays samples/game by its keys, at a fixed step, and asserts what a player would see.
local held = {}
function love.keyboard.isDown(key)
  return held[key]
end
function love.mouse.getPosition()
  return 1280, 0
end

require "game"
local cast, level, player = require "cast", require "level", require "player"
local body, figure = player.villager.body, player.villager.figure

local planted, checks = {}, {}

-- A planted foot stays where it is over its ground, and is on the surface.
local function watch_feet()
  local ground, bones = body.ground, figure:parts().bones
  for index, name in ipairs { "foot_near", "foot_far" } do
    local bone, last = bones[figure.pack:index("bone", name)], planted[index]
    local is_down = ground and figure.state.walk.feet[index - 1].moving == 0
    local on_it = is_down and bone.x > ground.x and bone.x < ground.x + ground.width
    planted[index] = on_it and { ground = ground, x = bone.x - ground.x, facing = figure.facing }
      or nil
    if on_it and last and last.ground == ground and last.facing == figure.facing then
      assert(math.abs(planted[index].x - last.x) < 0.01, "a planted foot slid at " .. bone.x)
      assert(
        math.abs(bone.y - level.top(ground, bone.x)) < 0.5,
        "a foot is off the ground at " .. bone.x
      )
      checks[ground] = (checks[ground] or 0) + 1
    end
  end
end

local function hold(key, what, reached)
  held = { [key] = true }
  for _ = 1, 1200 do
    love.update(1 / 60)
    watch_feet()
    if reached() then
      return
    end
  end
  error(("never %s: at %g, %g"):format(what, body.x, body.y))
end

local function on(ground, x)
  return function()
    return body.ground == ground and body.x >= (x or 0)
  end
end

hold("none", "landed", on(level.hill))
hold("d", "crossed the hill and the bridge", function()
  assert(body.ground, "left the ground at " .. body.x)
  return body.x > 200
end)
for _, board in ipairs(level.boards) do
  love.keypressed "space"
  hold("none", "jumped up through a board", on(board))
end
hold("s", "dropped through the boards", on(level.island))
hold("none", "saw the ferry leave", function()
  return level.ferry.y < level.island.y
end)
hold("none", "saw it come back", function()
  return level.ferry.y == level.island.y
end)
hold("d", "boarded", on(level.ferry, level.ferry.x + 6))
hold("none", "was lifted", function()
  assert(body.ground == level.ferry, "fell off the ferry")
  return body.y == level.cliff.y
end)
hold("d", "reached the cliff", on(level.cliff, 280))
for _, ground in ipairs { level.hill, level.bridge, level.ferry } do
  assert((checks[ground] or 0) >= 4, "too few planted feet were seen at " .. ground.x)
end

hold("none", "was struck", function()
  return player.villager.knock > 0
end)
assert(cast.duelist.state == "slash" and cast.duelist:mark "hit")
hold("none", "was saluted", function()
  return cast.duelist.state == "salute"
end)
assert(body.ground ~= level.cliff and not cast.duelist:mark "hit")
hold("none", "stood again", function()
  return body.ground
end)

local tool = figure:parts().bones[figure.pack:index("bone", "tool")]
assert(math.abs(math.atan2(tool.c, tool.a) - math.atan2(figure.aim_y, figure.aim_x)) < 0.01)
assert(figure.aim_x > 0 and figure.aim_y < 0 and figure:parts().shadow_count > 0)

local whole = cast.duelist:triangles().used.shapes
love.keypressed "x"
love.update(1 / 60)
assert(cast.duelist:triangles().used.shapes == whole - 2, "he kept his forearm and sword")

local seen = {}
for _ = 1, 55 do
  love.keypressed "q"
  love.keypressed "tab"
  love.mousepressed()
  love.update(1 / 60)
  assert(figure.clip and not seen[figure.skin .. figure.tool])
  seen[figure.skin .. figure.tool] = true
end
love.draw()
print "played"
