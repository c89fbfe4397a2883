-- Serves a rig file's `pixels`: characters whose parts are grids of letters.
---@type rig.Supplier
return { request = require "pipelines.rig.pixels.section", supply = require "pipelines.rig.pixels" }
