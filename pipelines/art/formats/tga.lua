-- One picture, which rm.image.decode reads.
---@type art.Format
return { title = "TGA", extensions = { "tga" }, kind = "images", second_to = "png" }
