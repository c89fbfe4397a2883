-- Rig packs in LÖVE 11. See docs/love.md.
--
--   local hero = require("rigpack").load("hero.rigpack"):character { clip = "walk", x = 99, y = 99 }
--   function love.update(elapsed) hero:update(elapsed) end
--   function love.draw() hero:draw() end
local MODULE = (...):gsub("%.init$", "")

return {
  ---@type fun(path: string): rigpack.Pack
  load = require(MODULE .. ".pack"),

  ---@type fun(options: rigpack.WorldOptions?): rigpack.World
  world = require(MODULE .. ".world"),

  ---Every function and constant of the C headers.
  ---@type ffi.namespace*
  C = require(MODULE .. ".native"),
}
