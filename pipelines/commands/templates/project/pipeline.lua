-- Each folder or Aseprite file in the source is a character, and a target of its own:
-- `rigmill build --only NAME`. Each gets the stock pipeline that fits it.
local rm = require "rigmill"

local source = "art"
local targets = require("pipelines.auto").characters(source)

-- targets.defaults = { scale = 0.5, export = { "godot4" } }
-- targets.hero = require "pipelines.sprites" { source = source .. "/hero", fps = 8 }

return rm.project(targets)
