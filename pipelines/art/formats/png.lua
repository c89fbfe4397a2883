-- One picture, which rm.image.decode reads.
---@type art.Format
return { title = "PNG", extensions = { "png" }, kind = "images" }
