-- What the name of a clip, a file or a bone says. It takes names apart, and looks their words up in
-- lexicon.lua, however they are inflected, joined or misspelt.
local lexicon = require "pipelines.base.lexicon"

local vocabulary = {}

---People join these to another word with nothing between: "runleft", "LEFTFOOT".
local SIDES_BEFORE = { "left", "right" }
local SIDES_AFTER = { "left", "right", "front", "back", "up", "down", "左", "右", "上", "下" }

---Words that no common word ends in, so that "skeletonidle" comes apart and "troll" does not.
local JOINED_LAST = "idle walking walk running run attack jumping jump death dead dying hurt hit "
  .. "stand shoot climb swim crouch dash move fall slash slide kick punch damage standing moving "
  .. "attacking shooting climbing falling flying sheet sprite 待机 待機 行走 攻击 攻撃 死亡"

---Of those, the ones that no common word begins with, unless it is "walker" or the like.
local JOINED_FIRST = { idle = true, walk = true, attack = true, jump = true }

---Shorter leftovers are more often a part of the word: "undead".
local SHORTEST_JOINED = 3

---These are known with one slip of the hand too. A shorter slip is too often a word of its own.
local OFTEN_MISSPELT = "idle walk jump hurt attack death climb damage"
local SHORTEST_SLIP = 5

local traits, directions = {}, {}

local function set_of(text, others)
  local set = {}
  for trait in pairs(others or {}) do
    set[trait] = true
  end
  for trait in text:gmatch "%S+" do
    set[trait] = true
  end
  return set
end

local function learn(words, learnt)
  local shared = set_of(learnt)
  for word in words:gmatch "%S+" do
    traits[word] = traits[word] and set_of(learnt, traits[word]) or shared
  end
end

for _, row in ipairs(lexicon.MEANINGS) do
  learn(row[1], row[2])
end
for _, row in ipairs(lexicon.DIRECTIONS) do
  for word in row[1]:gmatch "%S+" do
    directions[word] = row
    learn(word, #word <= 2 and word ~= "up" and "initial" or "direction")
  end
end

local misspelt = {}

-- Two letters change places in "idel", and one is left out of "attck".
for word in OFTEN_MISSPELT:gmatch "%S+" do
  misspelt[word] = set_of("slip", traits[word])
  for place = 2, #word - 1 do
    local before, letter, after =
      word:sub(1, place - 1), word:sub(place, place), word:sub(place + 1)
    local swapped, shortened = before .. after:sub(1, 1) .. letter .. after:sub(2), before .. after
    traits[swapped] = traits[swapped] or misspelt[word]
    if #shortened >= SHORTEST_SLIP then
      traits[shortened] = traits[shortened] or misspelt[word]
    end
  end
end

---And one too many has slipped into "deadth".
local function traits_of_slip(word)
  for place = 2, #word > SHORTEST_SLIP and #word - 1 or 0 do
    local meant = word:sub(1, place - 1) .. word:sub(place + 1)
    if misspelt[meant] then
      return misspelt[meant]
    end
  end
end

local function without_ending(word)
  return word:match "^(...+)ing$" or word:match "^(...+)ed$" or word:match "^(...+)s$"
end

---The known action that a word with -ing, -ed or -s is a form of.
---@return string?
local function stem_of(word)
  local root = without_ending(word)
  for _, stem in ipairs(root and { root, root .. "e", (root:match "^(.*(.))%2$") } or {}) do
    if traits[stem] then
      return traits[stem].action and stem or nil
    end
  end
end

---@return table<base.Trait, true>?
local function traits_of(word)
  if traits[word] or not without_ending(word) then
    return traits[word] or traits_of_slip(word)
  end
  return traits[stem_of(word)]
end

local function ends_in(word, ending)
  return #word > #ending and word:sub(-#ending) == ending
end

local function is_action(word)
  local found = traits_of(word)
  return found and found.action and not found.slip
end

---"playerdie", "batfly" and "walkl": any action comes apart from a word that is known too.
---@return integer?
local function joint_of_known(word)
  for place = SHORTEST_JOINED, #word - SHORTEST_JOINED do
    local head = traits[word:sub(1, place)]
    if head and head.being and is_action(word:sub(place + 1)) then
      return place
    end
  end
  local head = word:match "^(...+)[lr]$"
  local is_known = head and (is_action(head) or (traits[head] or {}).being)
  return is_known and not word:find "[aeiou][lr]$" and #head or nil
end

---The length of the first of two words that were joined, if they were.
---@return integer?
local function joint_of(word)
  if traits_of(word) then
    return nil
  end
  for _, side in ipairs(SIDES_BEFORE) do
    if word:sub(1, #side) == side then
      return #side
    end
  end
  for _, side in ipairs(SIDES_AFTER) do
    local head = ends_in(word, side) and word:sub(1, -#side - 1)
    if head and ((traits_of(head) or {}).action or joint_of(head)) then
      return #head
    end
  end
  for action in JOINED_LAST:gmatch "%S+" do
    local rest = word:sub(#action + 1)
    local is_long = JOINED_FIRST[action] and #rest > SHORTEST_JOINED and not rest:find "^er"
    local before = ends_in(word, action) and #word - #action or 0
    if before >= SHORTEST_JOINED or before == 1 and #action > SHORTEST_JOINED then -- "lkick"
      return before
    elseif word:sub(1, #action) == action and (is_long or #rest > 1 and traits_of(rest)) then
      return #action
    end
  end
  return joint_of_known(word)
end

---Lower case for ASCII and for Russian, the two scripts of the table that have capitals.
local function lower(word)
  return (
    word:lower():gsub("\208([\144-\175])", function(last)
      local code = last:byte() + 32
      return code < 192 and "\208" .. string.char(code) or "\209" .. string.char(code - 64)
    end)
  )
end

---A word or a number of a name, and the bytes that it takes.
---@class base.Span
---@field word string in lower case
---@field from integer
---@field to integer
---@field traits table<base.Trait, true>

---"power_up" faces no way, and "Bringer of Death" does not die, though "end of jump" jumps.
---@param before? base.Span
---@param earlier? base.Span
---@return table<base.Trait, true>? traits none if the word means what it does alone
local function traits_after(word, before, earlier)
  local compound = before and word == "up" and traits[before.word .. word]
  if compound and compound.thing then
    return compound
  end
  local is_a_title = earlier and not (earlier.traits.passing or earlier.traits.backup)
  return is_a_title and before and before.word == "of" and is_action(word) and {} or nil
end

local joints = {}

local function add_spans(spans, word, from)
  if joints[word] == nil then
    joints[word] = joint_of(word) or false
  end
  local joint = joints[word]
  if joint then
    add_spans(spans, word:sub(1, joint), from)
    return add_spans(spans, word:sub(joint + 1), from + joint)
  end
  local span = { word = word, from = from, to = from + #word - 1, traits = traits_of(word) or {} }
  span.traits = traits_after(word, spans[#spans], spans[#spans - 1]) or span.traits
  table.insert(spans, span)
end

---A number; capitals before a capitalised word; capitals alone; or a word.
local SHAPES = { "^%d+", "^(%u+)%u%l", "^%u+%f[^%a\128-\255]", "^%u*[%l\128-\255]+" }

---Longer runs of letters are no words, and would take long to search for joints.
local LONGEST_WORD = 64

local spans_by_name = {}

---The words and numbers of a name, in order. Do not change the result.
---@param name string
---@return base.Span[]
function vocabulary.spans(name)
  if spans_by_name[name] then
    return spans_by_name[name]
  end
  local spans, from = {}, name:find "[%w\128-\255]"
  while from do
    local word
    for _, shape in ipairs(SHAPES) do
      word = word or name:match(shape, from)
    end
    add_spans(spans, lower(word:sub(1, LONGEST_WORD)), from)
    spans[#spans].to = from + #word - 1
    from = name:find("[%w\128-\255]", from + #word)
  end
  spans_by_name[name] = spans
  return spans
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
  for _, span in ipairs(vocabulary.spans(vocabulary.bare(name))) do
    if not span.word:find "^%d" then
      table.insert(words, span.word)
    end
  end
  return words
end

---Whether any word of a name has a trait.
---@param name string
---@param trait base.Trait
---@return boolean
function vocabulary.says(name, trait)
  for _, span in ipairs(vocabulary.spans(name)) do
    if span.traits[trait] then
      return true
    end
  end
  return false
end

local says = vocabulary.says

---Whether a name says what a character does. "back" and "side" are only views.
---@param name string
---@return boolean
function vocabulary.says_a_deed(name)
  for _, span in ipairs(vocabulary.spans(name)) do
    if span.traits.action and not span.traits.direction then
      return true
    end
  end
  return false
end

local roots = { dead = "die", death = "die", dying = "die", hit = "hurt", damage = "hurt" }

---What an action is called, however it is inflected: "run" for "running", "die" for "dead".
---@param span base.Span
---@return string
function vocabulary.root(span)
  local word = span.word
  local stem = not traits[word] and span.traits.action and stem_of(word)
  word = stem or word
  return span.traits.idle and "idle" or roots[word] or word
end

---Whether a name says what a character does, or which way it faces.
---@param name string
---@return boolean
function vocabulary.names_a_clip(name)
  return says(name, "action") or says(name, "direction")
end

---Whether a name tells nothing, like "frame" or "sprite-sheet".
---@param name string
---@return boolean
function vocabulary.is_filler(name)
  local unsized = name:gsub("%d+[xX]%d+", "") -- "120x80_PNGSheets"
  name = unsized:find "%a" and unsized or name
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
