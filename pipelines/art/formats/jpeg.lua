-- One picture, which rm.image.decode reads.
---@type art.Format
return { title = "JPEG", extensions = { "jpg", "jpeg" }, kind = "images" }
