-- The rig file that `rigmill cut` starts an artist with: the joints, the parts and the clips.
local lists = require "pipelines.base.lists"

local starter = {}

-- A line whose $word is given nothing is left out.
local TEMPLATE = [[
-- Every build cuts the drawing again, so move a joint, save, and look. Places are its pixels.
$requires
return {
  origin = $origin, -- on the ground, between the feet
$pixel_art

  bones = {
$bones
  },

  cut = {
$fields
    retouched = "parts", -- an image that you paint over in this folder replaces the cut one

    -- Back to front. To overrule the bones, give a part a polygon = { { x, y }, ... }.
    parts = {
$parts
    },
  },

  clips = {
$moves
$wave
  },
}
]]

local MOVES = [[
    -- idle, walk, run, jump, attack, hit, die and wave. Name a clip below to replace one.
    moves {
      energy = 1, -- from 0.25, weary, to 2, wild
      stride = 1, -- from 0.25 to 1.5
      -- hand = "left", -- the one that strikes and waves
%s
    },]]
local WAVE = [[
    wave = {
      duration = 1.2,
      loop = true,
      ease = "smooth",
      bones = {
%s
      },
    },]]
local UPPER_TRACK = "        [%s] = { { 0, 0 }, { 0.6, %d } },"
local LOWER_TRACK = "        [%s] = { { 0, 0 }, { 0.3, %d }, { 0.6, %d }, { 0.9, %d } },"
local ROLES = { "plan", "view", "facing", "hips", "chest", "head", "neck", "pixel", "arms", "legs" }

local function quote(text)
  return (("%q"):format(text):gsub("\\\n", "\\n"))
end

local function key_text(key)
  local is_word = key:find "^[%a_][%w_]*$" and loadstring(key .. " = 1")
  return is_word and key or "[" .. quote(key) .. "]"
end

---A value as Lua, on one line.
local function written(value)
  if type(value) == "string" then
    return quote(value)
  elseif type(value) ~= "table" then
    return type(value) == "number" and ("%.10g"):format(value) or tostring(value)
  end
  local items = lists.map(value, written)
  for key, item in pairs(value) do
    if type(key) == "string" then
      table.insert(items, ("%s = %s"):format(key_text(key), written(item)))
    end
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

local function rows(list, indent)
  local lines = lists.map(list, function(item)
    return (" "):rep(indent) .. written(item) .. ","
  end)
  return table.concat(lines, "\n")
end

local function moves_text(moves)
  local lines = {}
  for _, key in ipairs(ROLES) do
    local value = moves[key]
    if type(value) == "table" and value[1] then
      table.insert(lines, ("      %s = {\n%s\n      },"):format(key, rows(value, 8)))
    elseif value then
      table.insert(lines, ("      %s = %s,"):format(key, written(value)))
    end
  end
  table.insert(
    lines,
    "      outlines = { -- round the art of some bones, to keep it above the ground"
  )
  for bone, points in pairs(moves.outlines) do
    table.insert(lines, ("        %s = %s,"):format(key_text(bone), written(points)))
  end
  table.insert(lines, "      },")
  return MOVES:format(table.concat(lines, "\n"))
end

local function wave_text(wave)
  local lines = { LOWER_TRACK:format(quote(wave.lower), wave.flap, -wave.dip, wave.flap) }
  if wave.upper then
    table.insert(lines, 1, UPPER_TRACK:format(quote(wave.upper), wave.lift))
  end
  return WAVE:format(table.concat(lines, "\n"))
end

---@class cut.Start
---@field joints cut.Joint[] parents first
---@field origin number[]
---@field fields table<string, any> of `cut`, other than its parts
---@field parts table[]
---@field traits? table<string, table> by bone, further fields
---@field pixel_art? boolean
---@field mover string the module that makes clips
---@field moves? table what it is given
---@field wave? cut.Wave

---@param start cut.Start
---@return string
function starter.text(start)
  local bones, fields = {}, {}
  for index, joint in ipairs(start.joints) do
    local parent = joint.parent and (", parent = " .. quote(joint.parent)) or ""
    local place = written(joint.at)
    for key, value in pairs((start.traits or {})[joint.name] or {}) do
      place = ("%s, %s = %s"):format(place, key, written(value))
    end
    bones[index] = ("    { %s%s, at = %s },"):format(quote(joint.name), parent, place)
  end
  if start.fields.shadow then
    table.insert(bones, '    { "shadow" }, -- it stays on the ground')
  end
  for key, value in pairs(start.fields) do
    table.insert(fields, ("    %s = %s,"):format(key, written(value)))
  end
  local texts = {
    requires = start.moves and ("local moves = require %q\n"):format(start.mover),
    origin = written(start.origin),
    pixel_art = start.pixel_art and "  pixel_art = true,",
    bones = table.concat(bones, "\n"),
    fields = table.concat(fields, "\n"),
    parts = rows(start.parts, 6),
    moves = start.moves and moves_text(start.moves),
    wave = start.wave and wave_text(start.wave),
  }
  return (
    TEMPLATE:gsub("%$([%a_]+)(\n?)", function(key, ending)
      return texts[key] and texts[key] .. ending or ""
    end)
  )
end

return starter
