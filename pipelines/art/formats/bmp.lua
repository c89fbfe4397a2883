-- One picture, which rm.image.decode reads.
---@type art.Format
return { title = "BMP", extensions = { "bmp" }, kind = "images", second_to = "png" }
