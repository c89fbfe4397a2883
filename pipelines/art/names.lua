-- Takes the names of files apart: which clip a frame belongs to, and where in it.
local vocabulary = require "pipelines.base.vocabulary"

local names = {}

local SEPARATOR = "[%s_.%-/#]"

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

---The same for any spelling of the same letters: "JumpAttack" and "jump attack".
---@param label string
---@return string
function names.letters(label)
  return (label:lower():gsub(SEPARATOR, ""))
end

---Two parts of a name as one; either may be empty.
---@param first string
---@param second string
---@return string
function names.join(first, second)
  first, second = names.trim(first), names.trim(second)
  return (first == "" or second == "") and first .. second or first .. "_" .. second
end

---What comes before the first action or direction: "Old_woman" of "Old_woman_walk".
---@param label string
---@return string? lead nil if it has neither
function names.lead(label)
  for _, span in ipairs(vocabulary.spans(label)) do
    if span.traits.action or span.traits.direction then
      return names.trim(label:sub(1, span.from - 1))
    end
  end
end

---What is left of a label after a prefix, which may be spelt otherwise but must end with a word.
---@param label string
---@param prefix string
---@return string? rest nil if it does not begin so
function names.after(label, prefix)
  local wanted = names.letters(prefix)
  if wanted == "" then
    return label
  end
  for _, span in ipairs(vocabulary.spans(label)) do
    if names.letters(label:sub(1, span.to)) == wanted then
      return names.trim(label:sub(span.to + 1))
    end
  end
end

---The folders of a path that tell something, outermost first.
---@param path string
---@return string[]
function names.telling_folders(path)
  local folders = {}
  for folder in path:gmatch "[^/]+" do
    if not vocabulary.is_filler(folder) then
      table.insert(folders, folder)
    end
  end
  return folders
end

---All that the path of a run says: its telling folders, and its label.
---@param run { folder: string, label: string }
---@return string
function names.path(run)
  local parts = names.telling_folders(run.folder)
  table.insert(parts, run.label)
  return table.concat(parts, "/")
end

return names
