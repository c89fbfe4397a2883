-- Draws the runtime's quads. Textures are premultiplied, so that filtering leaves no dark fringe;
-- LÖVE batches the quads that share a page.
local MODULE = (...):gsub("%.renderer$", "")
local C = require(MODULE .. ".native")
local ffi = require "ffi"

local renderer = {}

---@class rigpack.Art
---@field textures table<integer, any> by page, from 0
---@field images table<integer, { region: any, left: integer, top: integer }> none that is blank

local BLEND_MODES = { [0] = "alpha", "add", "multiply", "screen" } -- by rig_blend

-- LÖVE's multiply takes no notice of alpha, so what is transparent must become white.
local OVER_WHITE = [[
vec4 effect(vec4 tint, Image page, vec2 at, vec2 screen) {
  vec4 colour = Texel(page, at) * tint;
  return colour + (1.0 - colour.a);
}]]

local transform, over_white = love.math.newTransform(), nil

local function premultiply(picture)
  local pixels = ffi.cast("uint8_t *", picture:getFFIPointer())
  for pixel = 0, picture:getSize() - 1, 4 do
    local alpha = pixels[pixel + 3] / 255
    pixels[pixel] = pixels[pixel] * alpha + 0.5
    pixels[pixel + 1] = pixels[pixel + 1] * alpha + 0.5
    pixels[pixel + 2] = pixels[pixel + 2] * alpha + 0.5
  end
  return picture
end

---@return rigpack.Art
function renderer.load(handle)
  local art = { textures = {}, images = {} }
  local filter = C.rig_about(handle).pixel_art ~= 0 and "nearest" or "linear"
  for index = 0, C.rig_count(handle, C.RIG_PAGES) - 1 do
    local png = C.rig_page(handle, index).png
    local file = love.filesystem.newFileData(ffi.string(png.data, png.size), "page.png")
    art.textures[index] = love.graphics.newImage(premultiply(love.image.newImageData(file)))
    art.textures[index]:setFilter(filter)
  end
  for index = 0, C.rig_count(handle, C.RIG_IMAGES) - 1 do
    local image = C.rig_image(handle, index)
    local texture = art.textures[image.page]
    art.images[index] = texture
      and {
        region = love.graphics.newQuad(image.x, image.y, image.width, image.height, texture),
        left = image.left,
        top = image.top,
      }
  end
  return art
end

local function use_blend(blend, shader)
  if blend == C.RIG_BLEND_MULTIPLY then
    over_white = over_white or love.graphics.newShader(OVER_WHITE)
    shader = over_white
  end
  love.graphics.setShader(shader)
  love.graphics.setBlendMode(BLEND_MODES[blend], "premultiplied")
end

local function place(image, matrix)
  local x = matrix.a * image.left + matrix.b * image.top + matrix.x
  local y = matrix.c * image.left + matrix.d * image.top + matrix.y
  -- stylua: ignore
  return transform:setMatrix(
    matrix.a, matrix.b, 0, x,
    matrix.c, matrix.d, 0, y,
    0, 0, 1, 0,
    0, 0, 0, 1
  )
end

---The current colour tints them, and the graphics state is left as it was.
---@param art rigpack.Art
---@param quads any an array of `rig_quad`
---@param count integer
function renderer.draw(art, quads, count)
  local red, green, blue, opacity = love.graphics.getColor()
  local mode, alpha_mode = love.graphics.getBlendMode()
  local shader, blend = love.graphics.getShader(), nil
  for index = 0, count - 1 do
    local quad = quads[index]
    local image, tint = art.images[quad.image], quad.colour
    if image then
      if quad.blend ~= blend then
        blend = quad.blend
        use_blend(blend, shader)
      end
      local alpha = tint[3] * opacity
      love.graphics.setColor(
        tint[0] * red * alpha,
        tint[1] * green * alpha,
        tint[2] * blue * alpha,
        alpha
      )
      love.graphics.draw(art.textures[quad.page], image.region, place(image, quad.matrix))
    end
  end
  love.graphics.setShader(shader)
  love.graphics.setBlendMode(mode, alpha_mode)
  love.graphics.setColor(red, green, blue, opacity)
end

return renderer
