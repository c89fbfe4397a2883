-- What the names of bones and clips say, across the habits of tools and people.
local rm = require "rigmill"

local names = {}

---Without a prefix such as "mixamorig:" or "Rig|".
---@param name string
---@return string
function names.bare(name)
  return (name:gsub("^.*[:|]", ""))
end

---"mixamorig:LeftUpLeg", "upperleg.l" and "b_LeftLeg01_015" all come apart into lower-case words.
---@param name string
---@return string[]
function names.words(name)
  local words = {}
  local spaced = names.bare(name):gsub("(%l)(%u)", "%1 %2"):gsub("(%u)(%u%l)", "%1 %2")
  for word in spaced:lower():gmatch "%a+" do
    local side, rest = word:match "^(left)(.+)"
    if not side then
      side, rest = word:match "^(right)(.+)"
    end
    words[#words + 1] = side or word
    words[#words + 1] = rest
  end
  return words
end

---@param name string
---@return table<string, boolean>
function names.set(name)
  local set = {}
  for _, word in ipairs(names.words(name)) do
    set[word] = true
  end
  return set
end

local function compass(directions)
  local by_word = {}
  for words, direction in pairs(directions) do
    for word in words:gmatch "%a+" do
      by_word[word] = direction
    end
  end
  return by_word
end

-- Each direction is { to the right, ahead }.
local BODY = compass {
  ["forward forwards fwd front"] = { 0, 1 },
  ["back backward backwards bwd backpedal"] = { 0, -1 },
  left = { -1, 0 },
  right = { 1, 0 },
  fl = { -1, 1 },
  fr = { 1, 1 },
  bl = { -1, -1 },
  br = { 1, -1 },
}

-- On a screen, a character that shows its front walks down.
local SCREEN = compass {
  ["up north back n"] = { 0, 1 },
  ["down south front s"] = { 0, -1 },
  ["left west w"] = { -1, 0 },
  ["right east e"] = { 1, 0 },
  ["ne northeast"] = { 1, 1 },
  ["nw northwest"] = { -1, 1 },
  ["se southeast"] = { 1, -1 },
  ["sw southwest"] = { -1, -1 },
}

---The heading that a clip's name claims, and the name without it.
---@param name string
---@param on_screen? boolean
---@return number? degrees
---@return string rest
function names.heading(name, on_screen)
  local right, ahead, rest = 0, 0, {}
  for _, word in ipairs(names.words(name)) do
    local direction = (on_screen and SCREEN or BODY)[word]
    if direction then
      right, ahead = right + direction[1], ahead + direction[2]
    else
      rest[#rest + 1] = word
    end
  end
  local degrees = (right ~= 0 or ahead ~= 0) and math.deg(math.atan2(right, ahead)) or nil
  return degrees, table.concat(rest, "_")
end

---The item that an option names: exactly, or else but for letter case or a prefix like "Rig|".
---@generic T: { name: string }
---@param list T[]
---@param name any
---@param option string
---@return T
function names.find(list, name, option)
  local known, alike = {}, nil
  name = tostring(name)
  for index, item in ipairs(list) do
    if item.name == name then
      return item
    end
    alike = alike or names.bare(item.name):lower() == name:lower() and item
    known[index] = item.name
  end
  if not alike then
    local MESSAGE = 'option "%s" names "%s", and there is none; %s'
    rm.fail { code = "option", message = MESSAGE:format(option, name, rm.suggest(name, known)) }
  end
  return alike
end

return names
