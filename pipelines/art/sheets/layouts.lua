-- The layouts that many sheets share, and the names that they give to rows: LPC's, RPG Maker's,
-- and any two or four rows of which two mirror each other.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"

local layouts = {}

local LPC_CELL = 64
local LPC_DIRECTIONS = { "up", "left", "down", "right" }
local RPG_DIRECTIONS = { "down", "left", "right", "up" }

---The rows of an LPC character, from the top. Older sheets end after `hurt`.
local LPC_ACTIONS = {
  { "spellcast", frames = 7, loop = false },
  { "thrust", frames = 8, loop = false },
  { "walk", frames = 9, loop = true },
  { "slash", frames = 6, loop = false },
  { "shoot", frames = 13, loop = false },
  { "hurt", frames = 6, loop = false, is_one_row = true },
  { "climb", frames = 6, loop = true, is_one_row = true },
  { "idle", frames = 2, loop = true },
  { "jump", frames = 5, loop = false },
  { "sit", frames = 3, loop = false },
  { "emote", frames = 3, loop = false },
  { "run", frames = 8, loop = true },
  { "combat_idle", frames = 2, loop = true },
  { "backslash", frames = 13, loop = false },
  { "halfslash", frames = 6, loop = false },
}
local LPC_FEWEST_ROWS = 8

---RPG Maker draws a step, a stand and a step, and plays them to and fro.
local RPG_COLUMNS, RPG_PLAY = 3, { 1, 2, 3, 2 }
local RPG_ACROSS, RPG_DOWN = 4, 2 -- characters on a full sheet

---The motions of its battler, of three cells each, down each third of the sheet in turn.
local BATTLER_MOTIONS = {
  { "walk", "wait", "chant", "guard", "damage", "evade" },
  { "thrust", "swing", "missile", "skill", "spell", "item" },
  { "escape", "victory", "dying", "abnormal", "sleep", "dead" },
}
local BATTLER_ONCE = lists.set { "damage", "evade", unpack(BATTLER_MOTIONS[2]) }

local LONGEST_WALK = 9 -- frames: longer rows hold more than a walk

---One clip of a sheet.
---@class sheets.Clip
---@field places integer[] of its frames in the reel
---@field suffix? string what follows the file's name in its own
---@field loop? boolean
---@field character? integer which of several on the sheet

---What a sheet's name says.
---@class sheets.Name
---@field action boolean it names an action
---@field is_marked? boolean it starts with RPG Maker's "$" or "!"
---@field is_known? boolean it has a word for an action or a view
---@field is_only_a_view? boolean

---How surely two of four rows are the two side views, from 0 to 1.
---@param rows sheets.Row[]
local function mirrors(rows, one, other)
  local mirror, unlike = rows[one].mirror, rows[one].unlike
  if not mirror or not unlike then
    return 0
  end
  return decisions.ramp(mirror[other] / math.max(unlike[other], 0.01), 0.9, 0.6)
end

local function is_full(rows, count, columns)
  for _, row in ipairs(rows) do
    if #row.places ~= (columns or #rows[1].places) then
      return false
    end
  end
  return #rows == count
end

local function played(places, order)
  return lists.map(order, function(column)
    return places[column]
  end)
end

---A sheet of directions that names no action is a walk.
local function by_direction(rows, directions, name, order)
  local clips = { directions = directions }
  for index, row in ipairs(rows) do
    local is_walk = not name.action and #row.places <= LONGEST_WALK
    clips[index] = {
      places = order and played(row.places, order) or row.places,
      suffix = (is_walk and "walk_" or "") .. directions[index],
    }
  end
  return clips
end

local function lpc_rows()
  local expected = {}
  for _, action in ipairs(LPC_ACTIONS) do
    for _, direction in ipairs(action.is_one_row and { false } or LPC_DIRECTIONS) do
      local suffix = direction and action[1] .. "_" .. direction or action[1]
      table.insert(expected, { suffix = suffix, frames = action.frames, loop = action.loop })
    end
  end
  return expected
end

local function whole_lpc(reel, rows, _)
  if reel.width % LPC_CELL ~= 0 or reel.width ~= reel.height or #rows < LPC_FEWEST_ROWS then
    return nil
  end
  local expected, clips, agreeing = lpc_rows(), {}, 0
  for index, row in ipairs(rows) do
    local known = expected[row.number] or { suffix = "row" .. row.number }
    clips[index] = { places = row.places, suffix = known.suffix, loop = known.loop }
    agreeing = agreeing + (known.frames == #row.places and 1 or 0)
  end
  local agreement = decisions.ramp(agreeing / #rows, 0.5, 0.8)
  local signs = decisions.signs():add(agreement, 4, "its rows have the lengths of LPC's")
  return agreement > 0 and signs:candidate("an LPC character", clips) or nil
end

local function lpc_action(reel, rows, name)
  if not is_full(rows, #LPC_DIRECTIONS) or reel.width % LPC_CELL ~= 0 then
    return nil
  end
  local signs = decisions
    .signs()
    :add(mirrors(rows, 2, 4), 2, "the second and fourth rows mirror each other")
    :add(reel.width == reel.height, 0.5, "its cells are LPC's")
  local clips = by_direction(rows, LPC_DIRECTIONS, name)
  return signs:candidate("LPC's four directions", clips, "rows=up,left,down,right")
end

local function rpg_character(_, rows, name)
  if not is_full(rows, #RPG_DIRECTIONS) then
    return nil
  end
  local is_three = #rows[1].places == RPG_COLUMNS
  local signs = decisions
    .signs()
    :add(mirrors(rows, 2, 3), 2, "the second and third rows mirror each other")
    :add(is_three, 0.4, "it has three columns")
    :add(is_three and name.is_marked, 2, "its name has RPG Maker's mark")
  local is_walk = is_three and not name.action
  local clips = by_direction(rows, RPG_DIRECTIONS, name, is_walk and RPG_PLAY or nil)
  return signs:candidate("RPG Maker's four directions", clips, "rows=down,left,right,up")
end

---How surely some two rows are the two side views, from 0 to 1.
---@param rows sheets.Row[]
---@return number
function layouts.mirroring(rows)
  local surest = 0
  for one = 1, #rows do
    for other = one + 1, #rows do
      surest = math.max(surest, mirrors(rows, one, other))
    end
  end
  return surest
end

---Each of some lines as a direction, where it is not known which way each faces.
---@param lines sheets.Row[]
---@param word string what a line is called
---@param name sheets.Name
---@return sheets.Clip[]
function layouts.unknown_directions(lines, word, name)
  local suffixes = {}
  for number in ipairs(lines) do
    suffixes[number] = word .. number
  end
  local may_be_any = { action = name.action or #lines < #RPG_DIRECTIONS } -- side views may do anything
  local clips = by_direction(lines, suffixes, may_be_any)
  clips.is_unnamed, clips.directions = true, word == "row" and suffixes or nil
  return clips
end

---The rows as the directions that the sheets beside this one have.
---@param rows sheets.Row[]
---@param shared sheets.Shared
---@param score number what its own pixels say for a clip in each row
---@return art.Candidate
function layouts.as_shared(rows, shared, score)
  local signs = decisions
    .signs()
    :add(shared.support, 1.6, "the sheets beside it have as many")
    :add(true, score, "each row is a clip")
  local clips = by_direction(rows, shared.directions, { action = true })
  return signs:candidate("a direction for each row", clips)
end

local function any_directions(_, rows, name)
  if not is_full(rows, #rows) or not rows[1].mirror then
    return nil
  end
  local clips, surest = layouts.unknown_directions(rows, "row", name), layouts.mirroring(rows)
  local signs = decisions.signs():add(surest, #rows == 2 and 3 or 1.9, "two rows mirror each other")
  return signs:candidate("a direction for each row", clips)
end

---The places of each character's frames, by direction and column; nil if one is not whole.
local function rpg_blocks(reel)
  local blocks, count = {}, 0
  for place, picture in ipairs(reel.frames) do
    local across = math.floor((picture.column - 1) / RPG_COLUMNS)
    local number = math.floor((picture.row - 1) / #RPG_DIRECTIONS) * RPG_ACROSS + across + 1
    if picture.image then
      blocks[number] = blocks[number] or { {}, {}, {}, {} }
      table.insert(blocks[number][(picture.row - 1) % #RPG_DIRECTIONS + 1], place)
      count = count + 1
    end
  end
  local whole = 0
  for _ in pairs(blocks) do
    whole = whole + RPG_COLUMNS * #RPG_DIRECTIONS
  end
  return whole == count and blocks or nil
end

---How much more a frame differs from its neighbour where a character ends than within one.
local function border_contrast(rows)
  local within, between = {}, {}
  for _, row in ipairs(rows) do
    for index, step in ipairs(row.steps) do
      table.insert(index % RPG_COLUMNS == 0 and between or within, step)
    end
  end
  return #between == 0 and math.huge or lists.median(between) / math.max(lists.median(within), 0.01)
end

local function rpg_cast(reel, rows, _)
  local is_sized = reel.columns == RPG_ACROSS * RPG_COLUMNS
    and reel.row_count == RPG_DOWN * #RPG_DIRECTIONS
  local blocks = is_sized and rpg_blocks(reel)
  if not blocks then
    return nil
  end
  local clips = {}
  for number = 1, RPG_ACROSS * RPG_DOWN do
    for index, places in ipairs(blocks[number] or {}) do
      local clip = { places = played(places, RPG_PLAY), suffix = "walk_" .. RPG_DIRECTIONS[index] }
      clip.character = next(blocks, (next(blocks))) and number or nil
      table.insert(clips, clip)
    end
  end
  local contrast = decisions.ramp(border_contrast(rows), 1, 1.25)
  local signs = decisions.signs():add(contrast, 3, "it is 12 by 8, in blocks of three columns")
  return signs:candidate("RPG Maker's eight characters", clips)
end

local function rpg_battler(_, rows, name)
  if name.action or not is_full(rows, #BATTLER_MOTIONS[1], #BATTLER_MOTIONS * RPG_COLUMNS) then
    return nil
  end
  local clips = {}
  for third, motions in ipairs(BATTLER_MOTIONS) do
    for row, motion in ipairs(motions) do
      local last, loop = third * RPG_COLUMNS, not BATTLER_ONCE[motion]
      local places = { unpack(rows[row].places, last - RPG_COLUMNS + 1, last) }
      places = loop and played(places, RPG_PLAY) or places
      table.insert(clips, { places = places, suffix = motion, loop = loop })
    end
  end
  local contrast = decisions.ramp(border_contrast(rows), 1.25, 1.75)
  local signs = decisions.signs():add(contrast, 3, "it is 9 by 6, in blocks of three columns")
  return signs:candidate("RPG Maker's battler", clips)
end

local LAYOUTS = { whole_lpc, lpc_action, rpg_character, rpg_cast, rpg_battler, any_directions }

---Each layout that a sheet may have. The values are lists of sheets.Clip.
---@param reel sheets.Reel
---@param name sheets.Name
---@return art.Candidate[]
function layouts.candidates(reel, name)
  local candidates = {}
  for _, layout in ipairs(LAYOUTS) do
    local candidate = layout(reel, reel.rows, name)
    if candidate then
      table.insert(candidates, candidate)
    end
  end
  return decisions.best(candidates, 1)
end

return layouts
