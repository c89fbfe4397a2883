-- Draws the runtime's list. Textures are premultiplied, so that filtering leaves no dark fringe.
-- Whole rigid parts go as quads, which LÖVE batches across characters; the others go as a Mesh.
local MODULE = (...):gsub("%.renderer$", "")
local C = require(MODULE .. ".native")
local ffi = require "ffi"
local list = require(MODULE .. ".list")

local renderer = {}

---@class rigpack.Art
---@field textures table<integer, any> by page, from 0
---@field images table<integer, { region: any, left: integer, top: integer }> none that is blank

local BLEND_MODES = { [0] = "alpha", "add", "multiply", "screen" } -- by rig_blend

-- For what LÖVE cannot do by itself. It has no dark tint; and its multiply takes no notice of alpha,
-- so what is transparent must become white.
local SHADER = [[
uniform vec3 dark;
uniform float white;
vec4 effect(vec4 tint, Image page, vec2 at, vec2 screen) {
  vec4 texel = Texel(page, at);
  vec4 colour = texel * tint + vec4((texel.a - texel.rgb) * dark, 0.0);
  return colour + white * (1.0 - colour.a);
}]]

local transform, own_shader = love.math.newTransform(), nil

---The list's vertices, on the graphics card. `mesh` draws with `uvs` attached.
---@type { mesh: any, uvs: any }?
local buffers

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

---@param dark? number[] premultiplied
local function use_blend(blend, dark, shader)
  local multiplies = blend == C.RIG_BLEND_MULTIPLY
  if multiplies or dark then
    own_shader = own_shader or love.graphics.newShader(SHADER)
    own_shader:send("dark", dark or { 0, 0, 0 })
    own_shader:send("white", multiplies and 1 or 0)
    shader = own_shader
  end
  love.graphics.setShader(shader)
  love.graphics.setBlendMode(BLEND_MODES[blend], "premultiplied")
end

local function new_buffer(attribute, count)
  return love.graphics.newMesh({ { attribute, "float", 2 } }, count, "triangles", "stream")
end

---@return any mesh with all of the list in it
local function upload(triangles)
  local room, used = triangles.room.vertices, triangles.used
  if not buffers or buffers.mesh:getVertexCount() < room then
    buffers =
      { mesh = new_buffer("VertexPosition", room), uvs = new_buffer("VertexTexCoord", room) }
    buffers.mesh:attachAttribute("VertexTexCoord", buffers.uvs)
  end
  buffers.mesh:setVertices(list.data.positions, 1, used.vertices)
  buffers.uvs:setVertices(list.data.uvs, 1, used.vertices)
  buffers.mesh:setVertexMap(list.data.indices, "uint32", used.indices)
  return buffers.mesh
end

---Sets the colour of a shape, times the one that the game had set.
---@return number[]? dark unless it is black
local function use_tint(shape, red, green, blue, opacity)
  local tint, dark = shape.quad.colour, shape.dark
  local alpha = tint[3] * opacity
  red, green, blue = red * alpha, green * alpha, blue * alpha
  love.graphics.setColor(tint[0] * red, tint[1] * green, tint[2] * blue, alpha)
  if dark[0] > 0 or dark[1] > 0 or dark[2] > 0 then
    return { dark[0] * red, dark[1] * green, dark[2] * blue }
  end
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
---@param triangles any the `rig_triangles` of list.lua
function renderer.draw(art, triangles)
  local red, green, blue, opacity = love.graphics.getColor()
  local mode, alpha_mode = love.graphics.getBlendMode()
  local shader, blend, mesh = love.graphics.getShader(), nil, nil
  for index = 0, triangles.used.shapes - 1 do
    local shape = triangles.shapes[index]
    local quad, texture = shape.quad, art.textures[shape.quad.page]
    if shape.index_count > 0 then
      local dark = use_tint(shape, red, green, blue, opacity)
      if dark or quad.blend ~= blend then
        use_blend(quad.blend, dark, shader)
        blend = not dark and quad.blend
      end
      if shape.mesh < 0 and shape.is_clipped == 0 then
        local image = art.images[quad.image]
        love.graphics.draw(texture, image.region, place(image, quad.matrix))
      else
        mesh = mesh or upload(triangles)
        mesh:setTexture(texture)
        mesh:setDrawRange(shape.first_index + 1, shape.index_count)
        love.graphics.draw(mesh)
      end
    end
  end
  love.graphics.setShader(shader)
  love.graphics.setBlendMode(mode, alpha_mode)
  love.graphics.setColor(red, green, blue, opacity)
end

return renderer
