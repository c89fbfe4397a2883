local rm = require "rigmill"

---@type layers.Format
return {
  title = "Krita",
  extensions = { "kra" },
  kind = "painting",
  read = rm.krita.decode,
  merged = rm.krita.merged,
}
