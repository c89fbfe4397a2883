-- Serves a rig file's `cut`: parts that are cut from one drawing.
---@type rig.Supplier
return { request = require "pipelines.cut.section", supply = require("pipelines.cut").supply }
