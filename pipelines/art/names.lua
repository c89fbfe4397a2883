-- What the names of files say: which clip a frame belongs to, and where in it.
local names = {}

local function set_of(words)
  local set = {}
  for word in words:gmatch "%S+" do
    set[word] = true
  end
  return set
end

local ACTIONS = set_of [[
  aim attack back block cast charge cheer climb crawl crouch dash dead death die dodge duck fall
  fight float fly front glide hang happy hit hold hurt idle jog jump kick land move pickup punch
  push roll run shoot side sit sleep slide spawn sprint stairs stand swim talk throw turn victory
  walk wave win
]]

---What exporters call a file or a folder when nobody names it.
local FILLERS = set_of [[
  anim animation animations art export exports frame frames gif image images img png pngs
  sequence sequences sheet sprite sprites spritesheet strip tile untitled
]]

local ONE_SHOTS = set_of "attack dead death die hit hurt jump kick land punch shoot spawn throw"

local LISTED = 3
local SEPARATOR = "[%s_.%-/#]"
local WORD = "[^%s_.%-/#]+"

---@param label string
---@return string[] words in lower case; "JumpAttack" has two
function names.words(label)
  local words = {}
  for word in label:gsub("(%l)(%u)", "%1 %2"):lower():gmatch(WORD) do
    words[#words + 1] = word
  end
  return words
end

local function is_action(word)
  local root = word:gsub("%d+$", ""):gsub("ing$", "")
  local undoubled = root:match "^(.*(.))%2$" -- "runn", of "running"
  return ACTIONS[root] or ACTIONS[root .. "e"] or ACTIONS[undoubled]
end

---Whether a label has a word for something that characters do.
---@param label string
---@return boolean
function names.has_action(label)
  for _, word in ipairs(names.words(label)) do
    if is_action(word) then
      return true
    end
  end
  return false
end

---Whether a label names something that a character does once, like "death" or "attack2".
---@param label string
---@return boolean
function names.plays_once(label)
  for _, word in ipairs(names.words(label)) do
    if ONE_SHOTS[word:match "^%a*"] then
      return true
    end
  end
  return false
end

---"a, b, c and 4 more"
---@param items (string|number)[]
---@return string
function names.some_of(items)
  local text = table.concat(items, ", ", 1, math.min(#items, LISTED))
  return #items > LISTED and ("%s and %d more"):format(text, #items - LISTED) or text
end

---Takes "@2x" off the end.
---@param stem string
---@return string
function names.without_scale(stem)
  return (stem:gsub("@[%d.]+[xX]$", ""))
end

---Whether a label tells nothing, like "frame" or "sprite-sheet".
---@param label string
---@return boolean
function names.is_filler(label)
  for _, word in ipairs(names.words(label)) do
    if not FILLERS[word] then
      return false
    end
  end
  return true
end

---@param label string
---@return string
function names.trim(label)
  return (label:gsub("^" .. SEPARATOR .. "+", ""):gsub(SEPARATOR .. "+$", ""))
end

---"Run-Sheet", as Aseprite names an export, is the clip "Run".
---@param label string
---@return string
function names.without_sheet(label)
  for _, word in ipairs { "sprite" .. SEPARATOR .. "?sheet", "sheet", "strip" } do
    local start = label:lower():find(SEPARATOR .. "+" .. word .. "$")
    if start and not names.is_filler(label) then
      return label:sub(1, start - 1)
    end
  end
  return label
end

local NUMBER_LAST = { "^(.-)%((%d+)%)$", "^(.-)%[(%d+)%]$", "^(.-)(%d+)$" }

---Splits "Walk (15)", "robot_walk0" or "03_walk" into a label and a frame number.
---@param stem string
---@return string label, integer? number
function names.parse(stem)
  stem = names.trim(names.without_scale(stem))
  for _, pattern in ipairs(NUMBER_LAST) do
    local label, digits = stem:match(pattern)
    if label then
      return names.trim(label), tonumber(digits)
    end
  end
  local digits, label = stem:match("^(%d+)" .. SEPARATOR .. "+(.+)$")
  return label or stem, digits and tonumber(digits)
end

---The same for two spellings of one label: "Jump_Attack" and "jump attack".
---@param label string
---@return string
function names.key(label)
  return (label:lower():gsub(SEPARATOR .. "+", "_"))
end

local function split_first_word(label)
  return label:match("^(" .. WORD .. ")" .. SEPARATOR .. "+(.+)$")
end

---The first word of every label, if they agree and have more.
---@param labels string[]
---@return string? word in lower case
function names.shared_word(labels)
  local shared
  for _, label in ipairs(labels) do
    local word = split_first_word(label)
    if not word or (shared and word:lower() ~= shared) then
      return nil
    end
    shared = word:lower()
  end
  return shared
end

---Drops the words that all labels begin with. An action stays: "walk_left", "walk_right". A lone
---label shares everything with itself, so it loses only what comes before its action.
---@param labels string[] changed in place
function names.drop_shared_prefix(labels)
  if #labels == 1 and not names.has_action(labels[1]) then
    return
  end
  local word = names.shared_word(labels)
  while word and not names.has_action(split_first_word(labels[1])) do
    for index, label in ipairs(labels) do
      labels[index] = select(2, split_first_word(label))
    end
    word = names.shared_word(labels)
  end
end

return names
