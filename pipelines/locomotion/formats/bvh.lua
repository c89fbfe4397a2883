local rm = require "rigmill"

---@type locomotion.Format
return { title = "BVH", extensions = { "bvh" }, read = rm.bvh.read, nameless = true }
