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

---The first Sparrow has short names for the size. TexturePacker's own XML has them for everything,
---and gives the size upright and the offset the other way round.
local function in_starling_terms(given)
  local is_turned = given.r == "y"
  given.width = given.width or is_turned and given.h or given.w
  given.height = given.height or is_turned and given.w or given.h
  given.name, given.rotated = given.name or given.n, given.rotated or tostring(is_turned)
  if given.oW then
    given.frameX, given.frameY = -(bounded(given.oX) or 0), -(bounded(given.oY) or 0)
    given.frameWidth, given.frameHeight = given.oW, given.oH
  end
  return given
end

---@return art.Region
local function read_region(element)
  local given = in_starling_terms(element.attributes)
  local what = ("the %s at line %d"):format(element.name, element.line)
  local stored = numbers(given, { "x", "y", "width", "height" }, what)
  local rotated = given.rotated == "true"
  local upright = rotated and { stored[4], stored[3] } or { stored[3], stored[4] }
  local corner = numbers(given, { "frameX", "frameY" }, what, { 0, 0 })
  local canvas = numbers(given, { "frameWidth", "frameHeight" }, what, upright)
  return {
    label = given.name or "",
    stored = stored,
    turn = rotated and atlas_data.UNDO_CLOCKWISE or nil,
    place = place_of(-corner[1], -corner[2], canvas, upright),
    pivot = read_pivot(given, what),
  }
end

local function recognises(file)
  return atlases.may_describe_sheet(file, { "<TextureAtlas" })
end

local function read(file, options)
  local root, regions = rm.xml.decode(file), {}
  for _, element in ipairs(root.name == "TextureAtlas" and root or {}) do
    if element.name == "SubTexture" or element.name == "sprite" then
      table.insert(regions, read_region(element))
    end
  end
  local page = { image = root.attributes.imagePath, regions = regions }
  return #regions > 0 and atlases.cut(file, { pages = { page } }, options) or nil
end

---@type art.Format
return {
  title = "Starling XML",
  extensions = { "xml" },
  kind = "atlas",
  recognises = recognises,
  read = read,
}
