-- Paints characters from letter grids, as a supply for a rig. Each view of a character is a skin:
-- NAME faces down, and NAME-right, NAME-up and NAME-left are there if anything is drawn for them.
local drawing = require "pipelines.rig.pixels.drawing"
local ffi = require "ffi"
local rm = require "rigmill"
local source = require "pipelines.rig.source"

local DEFAULT = "default"
local FACINGS = { "down", "right", "up", "left" }
local NOTHING = { rows = { "." } }

---@class pixels.Painter
---@field request pixels.Request
---@field painted table<string, table> by size, pivot and pixels
---@field usual table<string, table> by SLOT.LOOK, the default skin's image
---@field parts rig.SuppliedPart[]
local Painter = {}
Painter.__index = Painter

---Drawings that come out alike are one image, which is named after its first use.
function Painter:image(view, palette, name)
  local bytes, width, height = drawing.paint(view, palette, self.request.palette)
  local pivot = view.pivot or { math.floor(width / 2), math.floor(height / 2) }
  local key = table.concat({ width, pivot[1], pivot[2], bytes }, " ")
  if not self.painted[key] then
    local picture = rm.image.new(width, height)
    ffi.copy(picture:pixels(), bytes, #bytes)
    self.painted[key] =
      { name = name, picture = picture, width = width, height = height, pivot = pivot }
  end
  return self.painted[key]
end

local function each_part(character, visit)
  for slot, looks in pairs(character.parts) do
    for look, views in pairs(looks) do
      visit(slot, look, views)
    end
  end
end

local function is_common(characters, slot, look)
  for _, character in ipairs(characters) do
    if not (character.parts[slot] or {})[look] then
      return false
    end
  end
  return true
end

---A view that is not drawn is the one that faces down.
local function view_of(views, facing)
  if views[facing] == nil and facing == "left" then
    return view_of(views, "right")
  end
  return views[facing] == nil and views.down or views[facing]
end

---The default skin, which all fall back on, is the first character without its extras.
function Painter:add_skin(skin, character, facing)
  local characters, count = self.request.characters, #self.parts
  each_part(character, function(slot, look, views)
    local view, usual = view_of(views, facing), self.usual[slot .. "." .. look]
    if skin == DEFAULT and not is_common(characters, slot, look) or not (view or usual) then
      return
    end
    local name = (skin == DEFAULT and "" or skin .. "/") .. slot
    name = not view and "nothing" or look == DEFAULT and name or name .. "." .. look
    local is_tool = slot == "tool" and #self.request.tools > 0
    local palette = is_tool and self.request.palette or character.palette
    local image = self:image(view or NOTHING, palette, name)
    if image ~= usual or #self.parts == count then -- a skin is there only if it has a part
      local use = { skin = skin, slot = slot, look = look, hidden = look ~= DEFAULT }
      table.insert(self.parts, source.copy(image, use))
    end
    self.usual[slot .. "." .. look] = skin == DEFAULT and image or usual
  end)
end

local function is_drawn(request, character, facing)
  local found = facing == "down" or request.orders[facing] ~= nil
  each_part(character, function(_, _, views)
    found = found or views[facing] ~= nil
  end)
  return found
end

---@return rig.Character summary, table<string, string> skins by facing
function Painter:add_character(character)
  local summary, skins = { name = character.name, looks = {}, orders = {} }, {}
  for _, facing in ipairs(FACINGS) do
    if is_drawn(self.request, character, facing) then
      local skin, orders = character.name .. "-" .. facing, self.request.orders
      skins[facing] = facing == "down" and character.name or skin
      summary.orders[skins[facing]] = orders[facing]
      if facing == "left" and not orders.left then
        summary.orders[skins.left] = orders.right
      end
      if skins[facing] ~= DEFAULT then
        self:add_skin(skins[facing], character, facing)
      end
    end
  end
  each_part(character, function(slot, look)
    summary.looks[slot] = source.copy(summary.looks[slot] or {}, { [look] = true })
  end)
  return summary, skins
end

---@type fun(request: pixels.Request): rig.Supply
return rm.step("pixels.paint", function(request)
  local painter = setmetatable({ request = request, painted = {}, usual = {}, parts = {} }, Painter)
  local characters, faces = {}, {}
  painter:add_skin(DEFAULT, request.characters[1], "down")
  for index, character in ipairs(request.characters) do
    characters[index], faces[index] = painter:add_character(character)
  end
  local optional = { tool = request.tools, face = faces }
  return { parts = painter.parts, characters = characters, optional = optional }
end, "Paints the parts of pixel characters, each in its palette.") --[[@as function]]
