local rm = require "rigmill"

---@type layers.Format
return {
  title = "Photoshop",
  extensions = { "psd", "psb" },
  kind = "painting",
  read = rm.psd.decode,
  merged = rm.psd.merged,
}
