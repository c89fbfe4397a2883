-- script.c, in LÖVE.
local load = require("rigpack").load

-- Calls that are given this are not in script.c, and must change nothing.
local NAN = 0 / 0

local function print_quads(quads, count)
  for index = 0, count - 1 do
    for corner = 0, 7 do
      print(quads[index].corners[corner])
    end
    print(quads[index].image, quads[index].slot, quads[index].colour[3])
  end
end

local function print_triangles(list)
  for index = 0, list.used.shapes - 1 do
    local shape = list.shapes[index]
    if shape.mesh < 0 then
      print_quads({ [0] = shape.quad }, 1)
    else
      for at = shape.first_index, shape.first_index + shape.index_count - 1 do
        print(list.positions[2 * list.indices[at]], list.positions[2 * list.indices[at] + 1])
      end
      print(shape.quad.image, shape.quad.slot, shape.quad.colour[3])
    end
  end
end

local duelist = load "out/duelist.rigpack"
local fox = duelist:character {
  clip = "walk",
  time = 0.25,
  x = 30,
  y = -7,
  scale = 1.5,
  mirror = -1,
  layers = {
    { clip = "slash", time = 0.25, weight = 0.75, mode = "keyed", mask = { "torso" } },
    { clip = "idle", time = 0.5, mode = "additive" },
  },
  overrides = { { bone = "head", property = "rotation", value = 15, add = true } },
}
print_triangles(fox:triangles())

fox:aim("head", 0, -300, { weight = 0.5 })
fox:reach("elbow_near", -10, -150, { tip = { 20, -2 }, bend = 1 })
fox:shift("cape", 3, 4)
fox:shift("cape", NAN, 4)
fox:reach("elbow_near", NAN, 0)
fox:place("leg_far", { a = 1, b = 2, c = 3, d = 4, x = 5, y = 6 })
print_triangles(fox:triangles())
local tip, corners = fox:mark "tip"
print(tip.x, corners[8], fox:bone("head").b, fox:bone("head").y)

fox.variant, fox.off = "one_armed", { "head" }
fox:pose()
assert(not fox:mark "tip" and not fox:bone "head")
print_triangles(fox:triangles())

fox = duelist:character { clip = "guard" }
fox:play("run", 0.5)
fox:update(0.125)
fox:update(NAN)
fox:update(math.huge, NAN)
print_triangles(fox:triangles())

local modes = load "out/modes.rigpack"
local stroller = modes:character()
for step = 0, 5 do
  if step > 0 then
    stroller:travel(NAN, NAN, NAN, "stroll")
  end
  local gait = stroller:travel(0.125, step * 50, 60, "stroll")
  print_quads(stroller:quads())
  print(gait.phase, gait.rate)
end
stroller = modes:character { clip = "east", scale = 2 }
stroller:update(0.125, 150)
print_quads(stroller:quads())

local figure = load("out/villagers.rigpack"):figure {
  skin = "bram",
  tool = "spear",
  facing = "left",
  aim_x = -2,
  aim_y = -1,
  x = 5,
  scale = 1.5,
}
for _ = 1, 12 do
  figure:update(NAN, NAN, NAN)
  print(figure:update(0.125, -4, 1) and 1 or 0)
  local parts = figure:parts()
  print_quads(parts.quads, parts.quad_count)
  print_quads(parts.shadows, parts.shadow_count)
end

assert(figure.time == 12 * 0.125)

local spinner = modes:character { clip = "spin" }
spinner:play("west", 1)
for _ = 1, 7 do
  spinner:update(0.125)
  print_quads(spinner:quads())
end
local fade = { clip = "spin", turns = true }
spinner = modes:character { layers = { fade } }
for step = 0, 15 do
  fade.time, fade.weight = step % 8 / 8, step % 8 / 8
  spinner:pose()
  print_quads(spinner:quads())
end

local KINDS = { event = 0, loop = 1, ["end"] = 2, enter = 3 }
local function print_step(character)
  for _, event in ipairs(character.events) do
    print(KINDS[event.kind], #event.name, event.time)
  end
  local first, second = unpack(character.pack.names.bone)
  print(#character.events, character.time, character:bone(first).x + character:bone(second).b)
end

fox = duelist:character { mirror = true }
for step = 0, 89 do
  fox:set("foe_near", step < 20)
  if step == 16 or step == 17 then
    fox:set "struck"
  elseif step >= 30 and step < 50 then
    fox:play("parry", 0.25)
  elseif step == 50 then
    fox:queue("walk", 0.5)
  elseif step == 60 then
    fox:play("run", 0.5)
  elseif step == 70 then
    fox:replay("run", 0.125)
  elseif step == 71 then
    fox:enter("slash", 0.25)
  end
  fox:update(0.0625)
  print_step(fox)
  if fox:mark "hit" then
    print(select(2, fox:mark "hit")[5], fox:touches("hit", fox, "hurt") and 1 or 0)
  end
end

stroller = modes:character()
for step = 0, 39 do
  stroller:travel(0.0625, step * 7, 60, nil, 0.25)
  print_step(stroller)
end
print_quads(modes:character({ skin = { "hat", "boots" } }):quads())

local slope = { kind = "barricade", x = 32, y = 0, width = 32, height = 16, heights = { 0, 16 } }
local board = { kind = "board", x = 56, y = 2, width = 64, height = 4 }
local actor = { x = 8, y = 0, width = 8, height = 8, step = 4 }
local world = require("rigpack").world {
  tiles = { size = 16, "", "##" },
  obstacles = { slope, board },
  actors = { actor },
}
local GROUNDS = { [true] = -1, [slope] = 0, [board] = 1 }
local climber = figure.pack:figure { facing = "right" }
for _ = 1, 30 do
  world:move_obstacle(board, 0.25, 0.5)
  world:move(actor, 3, 6)
  local stance = world:stand(actor, -2, 2, 8)
  print(actor.x, actor.y, GROUNDS[actor.ground] or -2, actor.blocked, board.y)
  print(stance.sink, stance.feet[2], stance.narrow and 1 or 0)
  climber:stand(world, actor, 8)
  print_triangles((climber:triangles()))
end
