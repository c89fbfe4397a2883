-- Compiles a rig file's slots and skins: which image hangs where.
local bends = require "pipelines.rig.bends"
local check = require "pipelines.rig.check"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"
local schema = require "pipelines.pack.schema"
local source = require "pipelines.rig.source"

---@class rig.Slots
---@field slots pack.Slot[] back to front
---@field named table<string, pack.Slot>
---@field looks table<string, table<string, true>> by slot, what any skin gives it
---@field skins pack.Skin[]
---@field pictures rig.Picture[] the images that are used
---@field bends table<string, rig.Bend> by slot
---@field characters rig.Character[]
---@field private entries table<string, table> by slot, as written
---@field private specs table<string, table> by skin, slot and look, the part as written
---@field private images table<string, rig.Picture> by what a part calls it
---@field private used table<string, rig.Picture> by its name in the pack
---@field private skeleton rig.Skeleton
---@field private folder string with its final slash
---@field private has_drawing boolean
local Slots = {}
Slots.__index = Slots

local DEFAULT = "default"

local PART = {
  image = "string",
  at = "point",
  pivot = "point",
  x = "number",
  y = "number",
  rotation = "number",
  scale = "number|point",
  tint = "colour",
}
local SKIN_SLOT = source.copy(PART, { looks = "table" })

Slots.SLOT = source.copy(SKIN_SLOT, {
  "string",
  bone = "string",
  bend = "table|false",
  look = "string|false",
  blend = "string",
  role = "string",
})

local function within(parent, key)
  parent[key] = parent[key] or {}
  return parent[key]
end

function Slots:set(skin, slot, look, spec)
  within(within(self.specs, skin), slot)[look] = spec
  self.looks[slot][look] = true
end

---A part that is written as the name of its image, or as a table.
local function spec_at(subject, key, fields)
  if type(subject[key]) == "string" then
    return source.at({ image = subject[key] }, subject, key)
  end
  return check.fields(subject[key], fields, "a part")
end

function Slots:set_looks(skin, slot, looks)
  for look in check.named(looks, "string|table") do
    self:set(skin, slot, look, spec_at(looks, look, PART))
  end
end

function Slots:add_slot(entry)
  local name, skeleton = entry[1], self.skeleton
  local slot = { name = name, blend = entry.blend, role = entry.role, look = entry.look or nil }
  local usual = skeleton.bones[1].name
  if entry.bend then
    self.bends[name] = bends.read(entry, skeleton)
    usual = self.bends[name].bones[1].name
  end
  if entry.bone or #skeleton.bones > 1 and not (skeleton.named[name] or entry.bend) then
    local what = entry.bone and "bone" or "`bone` in this slot, and no bone named"
    check.known(entry, "bone", entry.bone or name, skeleton.named, what)
  end
  slot.bone = entry.bone or skeleton.named[name] and name or usual
  slot.colour = entry.tint and check.rgba(entry.tint)
  check.known(entry, "blend", entry.blend or "normal", schema.codes "BLEND", "blend")
  check.known(entry, "role", entry.role or "draw", schema.codes "ROLE", "role")
  table.insert(self.slots, slot)
  self.named[name], self.looks[name] = slot, {}
end

---A skin that is a folder replaces each image for which it has a file of the same name.
function Slots:add_folder_skin(skins, skin)
  for slot, looks in pairs(self.specs[DEFAULT]) do
    for look, spec in pairs(looks) do
      local path = ("%s/%s"):format(skins[skin], (spec.image or ""):match "[^/]*$")
      if rm.exists(self.folder .. path) then
        self:set(skin, slot, look, source.at({ image = path }, skins, skin))
      end
    end
  end
  if not self.specs[skin] then
    check.mistake(skins, skin, 'no file in "%s" has the name of an image of the rig', skins[skin])
  end
end

function Slots:add_skin(name, skin)
  within(self.specs, name)
  for slot in check.named(skin, "string|table") do
    check.known(skin, slot, slot, self.named, "slot")
    local spec = spec_at(skin, slot, SKIN_SLOT)
    self:set_looks(name, slot, spec.looks)
    if spec.image or not spec.looks then
      self:set(name, slot, self.named[slot].look or DEFAULT, spec)
    end
  end
end

---@return rig.Picture
function Slots:image(spec)
  local name = spec.image or check.mistake(spec, nil, 'this part needs an image = "file.png"')
  local file = rm.file(self.folder .. name)
  if not self.images[name] and not rm.exists(file) then
    local known = source.copy(self.images)
    for _, other in ipairs(rm.glob(rm.escape(self.folder) .. "**/*.png")) do
      known[other.path:sub(#self.folder + 1)] = true
    end
    check.known(spec, "image", name, known, "image")
  elseif not self.images[name] then
    local size, stem = rm.image.size(file), name:gsub("%.%w+$", "")
    self.images[name] = { name = stem, file = file, width = size.width, height = size.height }
  end
  return self.images[name]
end

---The first of several tables that has any of some fields; else an empty one.
local function first_with(chain, ...)
  for _, spec in ipairs(chain) do
    for _, field in ipairs { ... } do
      if spec[field] ~= nil then
        return spec
      end
    end
  end
  return {}
end

---@param chain table[] what may say where the image goes, the most specific first
---@return number[] matrix from the image's pixels to the bone
function Slots:placement(chain, image, bone)
  local spec, scale = first_with(chain, "at", "pivot", "x", "y"), first_with(chain, "scale").scale
  local at = spec.at or self.has_drawing and next(spec) == nil and { 0, 0 }
  local pivot = spec.pivot or at and { 0, 0 } or { image.width / 2, image.height / 2 }
  local place = { x = spec.x, y = spec.y, rotation = first_with(chain, "rotation").rotation }
  place.scale_x, place.scale_y = unpack(type(scale) == "table" and scale or { scale, scale })
  check.alone(spec, "at", "x", "y")
  local outer = matrix.IDENTITY
  if at then
    outer, place.x, place.y = self.skeleton:from_drawing(bone, spec), at[1], at[2]
  end
  local inner = matrix.multiply(matrix.of(place), matrix.of { x = -pivot[1], y = -pivot[2] })
  return matrix.tidy(matrix.multiply(outer, inner))
end

---What a part leaves out it takes from the same look of the default skin, then from its slot.
---@return pack.Part
function Slots:part(slot, look, spec)
  local usual = within(self.specs[DEFAULT], slot.name)[look] or spec
  local image = self:image(spec.image and spec or usual)
  local chain = { spec, usual, self.entries[slot.name], image, self.images[usual.image] }
  local part = { slot = slot.name, look = look, image = image.name }
  part.matrix, part.colour = self:placement(chain, image, slot.bone), check.rgba(spec.tint)
  if (self.used[image.name] or image) ~= image then
    check.mistake(spec, "image", 'two images would be named "%s"; rename one', image.name)
  elseif not self.used[image.name] then
    self.used[image.name] = image
    table.insert(self.pictures, image)
  end
  return part
end

---@return pack.Skin
function Slots:skin(name)
  local parts = {}
  for _, slot in ipairs(self.slots) do
    for look, spec in pairs(self.specs[name][slot.name] or {}) do
      table.insert(parts, self:part(slot, look, spec))
    end
  end
  return { name = name, parts = parts }
end

---@param parts rig.SuppliedPart[]
function Slots:add_supplied(parts)
  for _, part in ipairs(parts) do
    self.images[part.name] = part
    if part.slot ~= false then
      local spec = { image = part.name }
      self:set(part.skin or DEFAULT, part.slot or part.name, part.look or DEFAULT, spec)
    end
  end
end

---@param characters? rig.Character[]
function Slots:add_characters(characters)
  self.characters = characters or {}
  for _, character in ipairs(self.characters) do
    for _, skin in ipairs(self.skins) do
      skin.order = character.orders[skin.name] or skin.order
    end
  end
end

function Slots:add_written(entry)
  local name = entry[1]
  if entry.image then
    self:set(DEFAULT, name, DEFAULT, source.inherit({ image = entry.image }, entry))
  end
  self:set_looks(DEFAULT, name, entry.looks)
  if entry.look == nil then
    self.named[name].look = DEFAULT
  end
end

function Slots:add_skins(skins)
  for name, skin in check.named(skins, "string|table") do
    if type(skin) == "string" then
      self:add_folder_skin(skins, name)
    else
      self:add_skin(name, skin)
    end
  end
end

---A look that is written must exist. A slot with no default look shows nothing at rest.
function Slots:settle_look(entry)
  local slot, looks = self.named[entry[1]], self.looks[entry[1]]
  if entry.look then
    check.known(entry, "look", entry.look, looks, "look")
  elseif not looks[slot.look] then
    slot.look = nil
  end
end

---@param given table the rig file, with what was supplied merged in
---@param skeleton rig.Skeleton
---@param supplied rig.SuppliedPart[]
---@param folder string
---@return rig.Slots
function Slots.new(given, skeleton, supplied, folder)
  local self =
    setmetatable({ slots = {}, named = {}, looks = {}, skins = {}, pictures = {} }, Slots)
  self.specs, self.images, self.used, self.bends = { [DEFAULT] = {} }, {}, {}, {}
  self.skeleton, self.folder, self.has_drawing = skeleton, folder, given.origin ~= nil
  local entries
  entries, self.entries = check.entries(given.slots, Slots.SLOT, "slot")
  for _, entry in ipairs(entries) do
    self:add_slot(entry)
  end
  self:add_supplied(supplied)
  for _, entry in ipairs(entries) do
    self:add_written(entry)
  end
  self:add_skins(given.skins)
  for _, entry in ipairs(entries) do
    self:settle_look(entry)
  end
  for name in pairs(self.specs) do
    table.insert(self.skins, name == DEFAULT and 1 or #self.skins + 1, self:skin(name))
  end
  return self
end

return Slots
