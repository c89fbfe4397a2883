-- Pages and frames as Godot's textures. Godot 4 pairs a page with its normal map in a CanvasTexture.
-- A sprite of Godot 3 takes the map beside the page, and wants its green to point down.
local lists = require "pipelines.base.lists"
local pages = require "pipelines.export.pages"
local rm = require "rigmill"
local text = require "pipelines.export.godot.text"

local textures = {}

---@class godot.Page
---@field texture godot.Literal
---@field normal_map? godot.Literal only for Godot 3

---Names pages, and adds them to the export's files.
---@param export godot.Export
---@param list pack.Page[] changed in place
---@param stem string
---@return export.Page[]
function textures.add_files(export, list, stem)
  local named = pages.name(list, stem, export.character)
  for _, page in ipairs(export.scene:either(named, {})) do
    if page.maps and page.maps.normal then
      page.maps.normal = rm.image.encode(rm.maps.invert(rm.image.decode(page.maps.normal), "y"))
    end
  end
  for file, content in pairs(pages.files(named, "")) do
    export.files[file] = content
  end
  return named
end

---@param document godot.Document
---@param list export.Page[]
---@return godot.Page[]
function textures.of_pages(document, list)
  return lists.map(list, function(page)
    local texture, file = document:external("Texture2D", page.file), (page.map_files or {}).normal
    local normals = file and document:external("Texture2D", file)
    if not normals or document.version == 3 then
      return { texture = texture, normal_map = normals }
    end
    local pair = { { "diffuse_texture", texture }, { "normal_texture", normals } }
    return { texture = document:internal("CanvasTexture", pair) }
  end)
end

---Its margins make a canvas with the origin at its centre.
local function region_of(document, book, frame, page)
  local reach = math.max(book.origin[2], book.height - book.origin[2])
  local top, height = frame.top - book.origin[2] + reach, 2 * reach
  local margin = { frame.left, top, book.width - frame.width, height - frame.height }
  return document:internal("AtlasTexture", {
    { "atlas", page },
    { "region", text.new("Rect2", { frame.x, frame.y, frame.width, frame.height }) },
    { "margin", text.new("Rect2", margin) },
  })
end

---@param export godot.Export
---@param document godot.Document
---@param book export.Frames
---@param frame export.Frame mirrored only for Godot 4
---@param page godot.Literal the texture that it lies on
---@return godot.Literal
function textures.of_frame(export, document, book, frame, page)
  if not frame.mirror then
    return region_of(document, book, frame, page)
  end
  local script = export.stem .. ".mirrored.gd"
  export.files[script] = export.files[script]
    or rm.read "rigmill:pipelines/export/godot/mirrored.gd"
  return document:internal("Texture2D", {
    { "script", document:external("Script", script) },
    { "source", region_of(document, book, frame, page) },
  })
end

return textures
