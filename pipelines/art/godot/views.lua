-- What a Godot texture or sprite shows: a view of an image file.
local atlas_data = require "pipelines.art.atlas_data"
local copy = require "pipelines.base.copy"
local rm = require "rigmill"

local views = {}

local CELL_LIMIT = 20000
local DEPTH_LIMIT = 4 -- of textures within textures

---@class godot.View
---@field image rigmill.File
---@field rectangle? integer[] none for the whole image
---@field place? integer[] as in an art.Region, if the rectangle has margins
---@field is_mirrored? boolean
---@field is_centred? boolean the feet are at the centre of its canvas

---@return integer[]?
local function rectangle_of(value)
  return type(value) == "table" and atlas_data.numbers(value, { 1, 2, 3, 4 }, "a Rect2") or nil
end

---@param view godot.View
---@return integer[] rectangle
function views.bounds(view)
  if view.rectangle then
    return view.rectangle
  end
  local size = rm.image.size(view.image)
  return { 0, 0, size.width, size.height }
end

local function within(view, rectangle)
  local x, y, width, height = unpack(rectangle)
  local corner = view.rectangle or { 0, 0 }
  return { image = view.image, rectangle = { corner[1] + x, corner[2] + y, width, height } }
end

---An image, an AtlasTexture of one, or a CanvasTexture, whose other maps are not frames.
---@param texture? godot.Object
---@param depth? integer
---@return godot.View?
function views.of_texture(texture, depth)
  if not texture or texture.image or (depth or 0) > DEPTH_LIMIT then
    return texture and texture.image and { image = texture.image } or nil
  end
  local fields = texture.fields
  local source = fields.script and texture.scene:get(fields.source)
  if source then -- rigmill's texture that mirrors another
    local view = views.of_texture(source, (depth or 0) + 1)
    if view then
      view.is_mirrored = true
    end
    return view
  end
  local inner = texture.scene:get(fields.atlas or fields.diffuse_texture)
  local whole, region = views.of_texture(inner, (depth or 0) + 1), rectangle_of(fields.region)
  if not whole or not region or region[3] * region[4] == 0 then
    return whole
  end
  local view, margin = within(whole, region), rectangle_of(fields.margin)
  if margin then
    view.place = { margin[1], margin[2], region[3] + margin[3], region[4] + margin[4] }
    view.is_centred = inner and inner.is_relative -- as rigmill exports it
  end
  return view
end

local function whole_number(value, fallback)
  return math.floor(atlas_data.bounded(value) or fallback)
end

---@param scene godot.Scene
---@param state table<string, any> the properties of a Sprite
---@return godot.View?
function views.of_sprite(scene, state)
  local view = views.of_texture(scene:get(state.texture))
  local region = state.region_enabled and rectangle_of(state.region_rect)
  view = view and region and within(view, region) or view
  local columns, rows = whole_number(state.hframes, 1), whole_number(state.vframes, 1)
  local frame = whole_number(state.frame, 0)
  if not view or math.min(columns, rows) < 1 or columns * rows == 1 then
    return view
  elseif type(state.frame_coords) == "table" then
    frame = whole_number(state.frame_coords[2], 0) * columns
      + whole_number(state.frame_coords[1], 0)
  end
  if frame < 0 or frame >= columns * rows then
    return nil
  end
  local _, _, all_width, all_height = unpack(views.bounds(view))
  local width, height = all_width / columns, all_height / rows
  local x, y = math.floor(frame % columns * width), math.floor(math.floor(frame / columns) * height)
  return within(view, { x, y, math.floor(width), math.floor(height) })
end

---Every frame of a Sprite that divides the whole of an image.
---@param node godot.Object
---@return godot.View[]
function views.cells_of(node)
  local state, cells = copy(node.fields), {}
  local count = whole_number(state.hframes, 1) * whole_number(state.vframes, 1)
  local texture = count > 1 and count <= CELL_LIMIT and node.scene:get(state.texture)
  state.frame_coords = nil
  for frame = 0, texture and texture.image and not state.region_enabled and count - 1 or -1 do
    state.frame = frame
    table.insert(cells, views.of_sprite(node.scene, state))
  end
  return cells
end

---The same for two views of the same pixels.
---@param view godot.View
---@return string
function views.key(view)
  local rectangle, place =
    table.concat(view.rectangle or {}, ","), table.concat(view.place or {}, ",")
  return ("%s %s %s %s"):format(view.image.path, rectangle, place, view.is_mirrored or false)
end

return views
