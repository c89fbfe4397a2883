-- The XML that Starling and Sparrow have beside a sheet.
local atlas_data = require "pipelines.art.atlas_data"
local atlases = require "pipelines.art.atlases"
local rm = require "rigmill"

local bounded, numbers = atlas_data.bounded, atlas_data.numbers
local place_of, refuse = atlas_data.place_of, atlas_data.refuse

---It may lie between pixels, and a coordinate that is left out is 0.
local function read_pivot(given, what)
  if given.pivotX or given.pivotY then
    local x, y = bounded(given.pivotX or 0), bounded(given.pivotY or 0)
    return x and y and { x, y } or refuse("%s has no usable pivot", what)
  end
end

---@return art.Region
local function read_region(element)
  local given = element.attributes
  local what = ("the SubTexture at line %d"):format(element.line)
  local stored = numbers(given, { "x", "y", "width", "height" }, what)
  local rotated = given.rotated == "true"
  local upright = rotated and { stored[4], stored[3] } or { stored[3], stored[4] }
  local corner = numbers(given, { "frameX", "frameY" }, what, { 0, 0 })
  local canvas = numbers(given, { "frameWidth", "frameHeight" }, what, upright)
  return {
    label = given.name or "",
    stored = stored,
    rotated = rotated,
    place = place_of(-corner[1], -corner[2], canvas, upright),
    pivot = read_pivot(given, what),
  }
end

local function parse(file)
  local root, regions = rm.xml.decode(file), {}
  for _, element in ipairs(root.name == "TextureAtlas" and root or {}) do
    if element.name == "SubTexture" then
      table.insert(regions, read_region(element))
    end
  end
  local page = { image = root.attributes.imagePath, regions = regions }
  return #regions > 0 and { pages = { page } } or nil
end

local function recognises(file)
  return atlases.may_describe_sheet(file, { "<TextureAtlas" })
end

local function read(file)
  return atlases.cut(file, parse(file))
end

---@type art.Format
return {
  title = "Starling XML",
  extensions = { "xml" },
  kind = "atlas",
  recognises = recognises,
  read = read,
}
