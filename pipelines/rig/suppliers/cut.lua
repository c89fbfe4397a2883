-- Serves a rig file's `cut`: parts that are cut from one drawing.
---@type rig.Supplier
return { request = require "pipelines.rig.cut_section", supply = require("pipelines.cut").supply }
