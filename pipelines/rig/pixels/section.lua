-- Checks a rig file's `pixels`, and gives it as plain data. docs/pixel-characters.md describes it.
local Slots = require "pipelines.rig.slots"
local check = require "pipelines.rig.check"
local drawing = require "pipelines.rig.pixels.drawing"
local source = require "pipelines.rig.source"

---@alias pixels.Views table<string, pixels.Drawing|false> by facing

---@class pixels.Character
---@field name string
---@field palette pixels.Palette
---@field parts table<string, table<string, pixels.Views>> by slot and look, shared ones too

---@class pixels.Request
---@field palette pixels.Palette
---@field characters pixels.Character[]
---@field orders table<string, string[]> by facing
---@field tools table[] rows of the pack's table

local SECTION = {
  palette = "table",
  parts = "table",
  characters = "table",
  order = "table",
  tools = "table",
  other_hand = "string",
}
local CHARACTER = { "string", palette = "table", parts = "table", holds = "string" }
local VIEW = "table|false"
local VIEWS = { down = VIEW, right = VIEW, up = VIEW, left = VIEW }
local TOOL = { two_handed = "boolean|number", level = "boolean" }
local TOOL_SLOT, GRIP = "tool", 4.5

---@return pixels.Views
local function read_views(written, context)
  if written[1] or written.image or written.pivot or next(written) == nil then
    return { down = drawing.read(written, context) }
  end
  local views = {}
  for facing, view in pairs(check.fields(written, VIEWS, "a part with facings")) do
    local name = ("%s, facing %s"):format(context.name, facing)
    views[facing] = view and drawing.read(view, source.copy(context, { name = name }))
  end
  return views
end

local function add_part(parts, slot, look, views)
  parts[slot] = parts[slot] or {}
  parts[slot][look] = views
end

---A part is named SLOT or SLOT.LOOK. `false` takes a shared one away.
local function add_parts(parts, written, context)
  for name, part in check.named(written, "table|false") do
    local slot, look = name:match "^(.+)%.([^.]+)$"
    if context.slots[name] or not slot then
      slot, look = name, "default"
    end
    check.known(written, name, slot, context.slots, "slot")
    context.name = ('"%s"'):format(name)
    add_part(parts, slot, look, part and read_views(part, context) or nil)
  end
end

local function read_character(entry, section, shared)
  local context = source.copy(shared, { palette = drawing.palette(entry.palette, shared.palette) })
  local parts = {}
  add_parts(parts, section.parts, context)
  add_parts(parts, entry.parts, context)
  for name, tool in pairs(shared.tools) do
    add_part(parts, TOOL_SLOT, name, { down = tool })
  end
  if entry.holds then
    local tool = check.known(entry, "holds", entry.holds, shared.tools, "tool")
    add_part(parts, TOOL_SLOT, "default", { down = tool })
  end
  return { name = entry[1], palette = context.palette, parts = parts }
end

local function read_characters(section, shared)
  local entries, named = check.entries(section.characters, CHARACTER, "character")
  local characters = {}
  for index, entry in ipairs(#entries > 0 and entries or { { "default" } }) do
    local owner, facing = entry[1]:match "^(.*)%-(%l+)$"
    if named[owner] and VIEWS[facing] or entry[1] == "default" and #entries > 1 then
      check.mistake(entry, 1, '"%s" is the name of another skin; rename this character', entry[1])
    end
    characters[index] = read_character(entry, section, shared)
  end
  return characters
end

local function bones_of(given)
  local bones = {}
  for _, bone in ipairs(check.list(given.bones, '{ "name", ... }')) do
    bones[bone[1] or false] = bone
  end
  return bones
end

---Fills `shared.tools` with their drawings, and gives their rows.
local function read_tools(given, section, shared)
  local context, rows = source.copy(shared, { fields = TOOL }), {}
  for name, tool in check.named(section.tools, "table") do
    check.known(section, "tools", TOOL_SLOT, shared.slots, "slot")
    context.name = ('"%s"'):format(name)
    shared.tools[name] = drawing.read(tool, context)
    local row = { name = name, slot = TOOL_SLOT, look = name, level = tool.level and 1 or 0 }
    if tool.two_handed and not section.other_hand then
      check.mistake(tool, "two_handed", 'say which bone helps to hold it: other_hand = "..."')
    elseif tool.two_handed then
      check.known(section, "other_hand", section.other_hand, bones_of(given), "bone")
      row.other_hand, row.grip = section.other_hand, tonumber(tool.two_handed) or GRIP
    end
    table.insert(rows, row)
  end
  return rows
end

local function read_orders(written, slots)
  local orders = {}
  for facing, order in check.named(written, "table") do
    check.known(written, facing, facing, VIEWS, "facing")
    local left = source.copy(slots)
    for index, slot in ipairs(order) do
      check.known(order, index, slot, left, "further slot")
      left[slot] = nil
    end
    if next(left) then
      check.mistake(written, facing, 'this order lacks "%s"; list every slot', check.names(left)[1])
    end
    orders[facing] = { unpack(order) }
  end
  return orders
end

---@param given table the rig file
---@param folder string
---@return pixels.Request
return function(given, folder)
  local section = check.fields(check.value(given, "pixels", "table"), SECTION, "`pixels`")
  local _, slots = check.entries(given.slots, Slots.SLOT, "slot")
  local palette = drawing.palette(section.palette)
  local shared = { palette = palette, folder = folder, slots = slots, tools = {} }
  local tools = read_tools(given, section, shared)
  local orders = read_orders(section.order, slots)
  local characters = read_characters(section, shared)
  return { palette = palette, tools = tools, orders = orders, characters = characters }
end
