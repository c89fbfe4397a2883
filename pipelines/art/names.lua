-- Takes the names of files apart: which clip a frame belongs to, and where in it.
local vocabulary = require "pipelines.base.vocabulary"

local names = {}

local SEPARATOR = "[%s_.%-/#]"
local WORD = "[^%s_.%-/#]+"

---Takes "@2x" off the end.
---@param stem string
---@return string
function names.without_scale(stem)
  return (stem:gsub("@[%d.]+[xX]$", ""))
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
    if start and not vocabulary.is_filler(label) then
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
  if #labels == 1 and not vocabulary.says(labels[1], "action") then
    return
  end
  local word = names.shared_word(labels)
  while word and not vocabulary.says(split_first_word(labels[1]), "action") do
    for index, label in ipairs(labels) do
      labels[index] = select(2, split_first_word(label))
    end
    word = names.shared_word(labels)
  end
end

return names
