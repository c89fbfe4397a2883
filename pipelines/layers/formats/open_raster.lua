local rm = require "rigmill"

---@type layers.Format
return {
  title = "OpenRaster",
  extensions = { "ora" },
  kind = "painting",
  read = rm.ora.decode,
  merged = rm.ora.merged,
}
