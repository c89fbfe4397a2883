-- script.c, in LÖVE.
local load = require("rigpack").load

local function print_quads(quads, count)
  for index = 0, count - 1 do
    for corner = 0, 7 do
      print(quads[index].corners[corner])
    end
    print(quads[index].image, quads[index].slot, quads[index].colour[3])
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
print_quads(fox:quads())

fox:aim("head", 0, -300, { weight = 0.5 })
fox:reach("elbow_near", -10, -150, { tip = { 20, -2 }, bend = 1 })
fox:shift("cape", 3, 4)
fox:place("leg_far", { a = 1, b = 2, c = 3, d = 4, x = 5, y = 6 })
print_quads(fox:quads())
local tip, corners = fox:mark "tip"
print(tip.x, corners[8], fox:bone("head").b, fox:bone("head").y)

fox.variant, fox.off = "one_armed", { "head" }
fox:pose()
assert(not fox:mark "tip" and not fox:bone "head")
print_quads(fox:quads())

fox = duelist:character { clip = "guard" }
fox:play("run", 0.5)
fox:update(0.125)
print_quads(fox:quads())

local modes = load "out/modes.rigpack"
local stroller = modes:character()
for step = 0, 5 do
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
  print(figure:update(0.125, -4, 1) and 1 or 0)
  local parts = figure:parts()
  print_quads(parts.quads, parts.quad_count)
  print_quads(parts.shadows, parts.shadow_count)
end
