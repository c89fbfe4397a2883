-- What the name of a clip, a file or a bone says. Every word that rigmill knows in the name of a
-- clip or a file is in one of the tables here.
local vocabulary = {}

---@alias base.Trait
---| "action" something that characters do, or a view of one; so a clip, and not a character's name
---| "once" it is done once
---| "ends" it is done once if it is keyed on bones, though drawn frames of it often loop
---| "looping" it goes on for as long as the game wants
---| "repeats" the name says outright that it loops
---| "idle"
---| "gait" the feet take turns, so it has a stride
---| "running"
---| "upright" the figure is at its full height
---| "bent" it is not, whatever else the name says: "crouch_walk"
---| "airborne" the feet are off the ground
---| "filler" what exporters call a file or a folder when nobody names it
---| "copy" a picture of other art

---Each row gives words, and the traits that all of them have. An action is also known by its -ing.
local MEANINGS = {
  { "idle stand", "action looping idle upright" },
  { "breathe rest", "action looping idle" },
  { "walk", "action looping gait upright" },
  { "stair stairs upstairs downstairs", "action looping upright" },
  { "run sprint jog", "action looping gait running" },
  { "dash", "action running" },
  { "strafe", "action looping gait" },
  { "sneak", "action looping gait bent" },
  { "move spin", "action looping" },
  { "crawl push pull sleep", "action looping bent" },
  { "climb swim fly glide hover float", "action looping airborne" },
  { "jump", "action once airborne" },
  { "fall", "action ends airborne" },
  { "hang leap flip", "action airborne" },
  { "air aerial airborne midair ladder wall ledge", "airborne" },
  { "attack dead death die dying hit hurt shoot throw", "action once bent" },
  { "kick land punch spawn", "action once" },
  { "fire", "ends" },
  { "crouch duck sit kneel lie lying slide roll carry", "action bent" },
  { "prone to", "bent" },
  { "aim block cast charge cheer dodge fight happy hold pickup talk turn", "action" },
  { "victory wave win back front side", "action" },
  { "loop looping cycle", "looping repeats" },
  { "anim animation animations art export exports frame frames gif image images img", "filler" },
  { "png pngs sequence sequences sprite sprites strip tile untitled", "filler" },
  { "sheet spritesheet", "filler copy" },
  { "preview thumbnail screenshot atlas copy", "copy" },
}

---Each direction is { to the right, ahead }. On a screen, a character that shows its front walks
---down.
local DIRECTIONS = {
  { "left", body = { -1, 0 }, screen = { -1, 0 } },
  { "right", body = { 1, 0 }, screen = { 1, 0 } },
  { "front", body = { 0, 1 }, screen = { 0, -1 } },
  { "back", body = { 0, -1 }, screen = { 0, 1 } },
  { "forward forwards fwd", body = { 0, 1 } },
  { "backward backwards bwd backpedal", body = { 0, -1 } },
  { "fl", body = { -1, 1 } },
  { "fr", body = { 1, 1 } },
  { "bl", body = { -1, -1 } },
  { "br", body = { 1, -1 } },
  { "up north n", screen = { 0, 1 } },
  { "down south s", screen = { 0, -1 } },
  { "west w", screen = { -1, 0 } },
  { "east e", screen = { 1, 0 } },
  { "ne northeast", screen = { 1, 1 } },
  { "nw northwest", screen = { -1, 1 } },
  { "se southeast", screen = { 1, -1 } },
  { "sw southwest", screen = { -1, -1 } },
}

---People join these to another word with nothing between: "runleft", "LEFTFOOT".
local JOINED_AFTER, JOINED_BEFORE = { "left", "right", "front", "back" }, { "left", "right" }

local traits, directions = {}, {}
for _, row in ipairs(MEANINGS) do
  local set = {}
  for trait in row[2]:gmatch "%S+" do
    set[trait] = true
  end
  for word in row[1]:gmatch "%S+" do
    traits[word] = set
  end
end
for _, row in ipairs(DIRECTIONS) do
  for word in row[1]:gmatch "%S+" do
    directions[word] = row
  end
end

---@return table<base.Trait, true>?
local function traits_of(word)
  local root = word:match "^(.+)ing$"
  if traits[word] or not root then
    return traits[word]
  end
  local undoubled = root:match "^(.*(.))%2$" -- "runn", of "running"
  local found = traits[root] or traits[root .. "e"] or traits[undoubled]
  return found and found.action and found or nil
end

---@return string first, string? second
local function without_joins(word)
  for _, side in ipairs(JOINED_BEFORE) do
    if #word > #side and word:sub(1, #side) == side then
      return side, word:sub(#side + 1)
    end
  end
  for _, side in ipairs(JOINED_AFTER) do
    if word:sub(-#side) == side and traits_of(word:sub(1, -#side - 1)) then
      return word:sub(1, -#side - 1), side
    end
  end
  return word
end

---Without a prefix such as "mixamorig:" or "Rig|".
---@param name string
---@return string
function vocabulary.bare(name)
  return (name:gsub("^.*[:|]", ""))
end

---"mixamorig:LeftUpLeg", "Hero_runleft2" and "upperleg.l" all come apart into lower-case words.
---@param name string
---@return string[]
function vocabulary.words(name)
  local words = {}
  local spaced = vocabulary.bare(name):gsub("(%l)(%u)", "%1 %2"):gsub("(%u)(%u%l)", "%1 %2")
  for word in spaced:lower():gmatch "%a+" do
    local first, second = without_joins(word)
    table.insert(words, first)
    if second then
      table.insert(words, second)
    end
  end
  return words
end

---Whether any word of a name has a trait.
---@param name string
---@param trait base.Trait
---@return boolean
function vocabulary.says(name, trait)
  for _, word in ipairs(vocabulary.words((name:gsub("[:|]", " ")))) do
    if (traits_of(word) or {})[trait] then
      return true
    end
  end
  return false
end

local says = vocabulary.says

---Whether a name tells nothing, like "frame" or "sprite-sheet".
---@param name string
---@return boolean
function vocabulary.is_filler(name)
  for _, word in ipairs(vocabulary.words(name)) do
    if not (traits[word] or {}).filler then
      return false
    end
  end
  return not name:find "[^%a%s_.%-/#]" -- a number or a letter of another script tells something
end

---Whether it names something that is done once, like "death" or "attack2", but not "jump_loop".
---@param name string
---@param is_keyed? boolean whether the clip moves bones, and is not drawn frame by frame
---@return boolean
function vocabulary.plays_once(name, is_keyed)
  if says(name, "repeats") then
    return false
  end
  return says(name, "once") or (is_keyed == true and says(name, "ends"))
end

---Whether the character should be at its full height throughout.
---@param name string
---@return boolean
function vocabulary.is_upright(name)
  return says(name, "upright") and not (says(name, "bent") or says(name, "airborne"))
end

---Whether it goes round on the spot, unlike an action, which starts from the idle.
---@param name string
---@return boolean
function vocabulary.is_cycle(name)
  return says(name, "looping") and not says(name, "bent")
end

---The heading that a clip's name claims, clockwise from ahead or from up the screen.
---@param name string
---@param on_screen? boolean
---@return number? degrees
function vocabulary.heading(name, on_screen)
  local right, ahead = 0, 0
  for _, word in ipairs(vocabulary.words(name)) do
    local direction = (directions[word] or {})[on_screen and "screen" or "body"]
    if direction then
      right, ahead = right + direction[1], ahead + direction[2]
    end
  end
  if right ~= 0 or ahead ~= 0 then
    return math.deg(math.atan2(right, ahead))
  end
end

return vocabulary
