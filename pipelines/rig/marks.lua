-- Compiles a rig file's marks, and what its clips do to them. A mark that is keyed gets a bone of its
-- own to move and size it, and a slot to switch it, so a pack needs nothing new to hold it.
local check = require "pipelines.rig.check"
local keys = require "pipelines.rig.keys"
local lists = require "pipelines.base.lists"
local source = require "pipelines.rig.source"

---@class rig.Marks
---@field marks pack.Mark[]
---@field private named table<string, pack.Mark>
---@field private off table<string, boolean> those that are off at rest
---@field private bones table<string, string> by mark, the name of the bone that it needs
---@field private slots table<string, string> the same for slots
local Marks = {}
Marks.__index = Marks

local ON = "on" -- the look in which a mark is there

local MARK = {
  "string",
  bone = "string",
  at = "point",
  x = "number",
  y = "number",
  rotation = "number",
  size = "point",
  on = "boolean",
}
local NUMBERS = "number|table|function"
local TRACKS = { on = "boolean|table", ease = "any", delay = "number", optional = "boolean" }
local MOVES = { x = "x", y = "y", rotation = "rotation", width = "scale_x", height = "scale_y" }
for written in pairs(MOVES) do
  TRACKS[written] = NUMBERS
end

local function own_name(mark)
  return "mark " .. mark.name
end

local function look_at(subject, key)
  return check.value(subject, key, "boolean", "whether it is on") and ON
end

---A width or a height is keyed in pixels, and held as the scale of the mark's bone.
local function size_keys(mark, group, written, timing)
  local size = mark[written] or 0
  if size == 0 then
    check.mistake(
      group,
      written,
      'mark "%s" has no %s to key; give it a `size`',
      mark.name,
      written
    )
  end
  local list = keys.numbers(group, written, timing, size)
  for _, key in ipairs(list) do
    key.value = key.value / size
    if type(key.curve) == "table" then
      key.curve = { key.curve[1], key.curve[2] / size, key.curve[3], key.curve[4] / size }
    end
  end
  return list
end

---Adds the tracks of one mark to a clip.
---@param clip rig.Clip
---@param written table the clip's `marks`
---@param name string
function Marks:key(clip, written, name)
  local group = check.fields(written[name], TRACKS, "a mark in a clip")
  if group.optional and not self.named[name] then
    return
  end
  local mark, timing = check.known(written, name, name, self.named, "mark"), clip:timing_of(group)
  local before = #clip.tracks
  if group.on ~= nil then
    local list =
      keys.stepped(keys.read(group, "on", timing, look_at), timing, not self.off[name] and ON)
    self.slots[name] = own_name(mark)
    table.insert(clip.tracks, { slot = own_name(mark), channel = "look", keys = list })
  end
  for field, channel in pairs(MOVES) do
    if group[field] ~= nil then
      local list = field == channel and keys.numbers(group, field, timing, 0)
        or size_keys(mark, group, field, timing)
      self.bones[name] = own_name(mark)
      table.insert(clip.tracks, { bone = own_name(mark), channel = channel, keys = list })
    end
  end
  if #clip.tracks == before then
    check.mistake(written, name, 'mark "%s" has no track here; add one, or remove it', name)
  end
end

---Every draw order lists all slots.
local function extend_orders(rig, added)
  local function extended(order)
    return order and lists.append(lists.append({}, order), added)
  end
  for _, skin in ipairs(rig.skins) do
    skin.order = extended(skin.order)
  end
  for _, clip in ipairs(rig.clips) do
    for _, track in ipairs(clip.tracks) do
      for _, key in ipairs(track.channel == "order" and track.keys or {}) do
        key.value = extended(key.value)
      end
    end
  end
end

---Gives a rig the bones and slots that its marks need. Call it once its clips are compiled.
---@param rig pack.Rig
function Marks:add_to(rig)
  local added = {}
  for _, mark in ipairs(self.marks) do
    local bone, slot = self.bones[mark.name], self.slots[mark.name]
    if bone then
      local place = { x = mark.x, y = mark.y, rotation = mark.rotation }
      table.insert(rig.bones, source.copy(place, { name = bone, parent = mark.bone }))
      mark.bone, mark.x, mark.y, mark.rotation = bone, nil, nil, nil
    end
    if slot then
      local look = not self.off[mark.name] and ON or nil
      table.insert(rig.slots, { name = slot, bone = mark.bone, look = look })
      table.insert(added, slot)
      mark.slot, mark.look = slot, ON
    end
  end
  extend_orders(rig, added)
end

---@param list table? a rig file's `marks`
---@param skeleton rig.Skeleton
---@return rig.Marks
function Marks.new(list, skeleton)
  local self = setmetatable({ marks = {}, named = {}, off = {}, bones = {}, slots = {} }, Marks)
  for index, entry in ipairs((check.entries(list, MARK, "mark"))) do
    local mark = { name = entry[1], shape = entry.size and "box" or "point" }
    mark.bone = entry.bone and skeleton:bone(entry, "bone").name or skeleton.bones[1].name
    mark.x, mark.y, mark.rotation = skeleton:place(entry, mark.bone)
    mark.width, mark.height = unpack(entry.size or {})
    self.marks[index], self.named[mark.name] = mark, mark
    if entry.on == false then
      self.off[mark.name], self.slots[mark.name] = true, own_name(mark)
    end
  end
  return self
end

return Marks
