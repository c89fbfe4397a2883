-- Packs often ship each sheet several times: whole, layer by layer, and without its shadow. This
-- keeps the whole one, going by names alone, before any sheet is cut.
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local owners = require "pipelines.art.owners"
local vocabulary = require "pipelines.base.vocabulary"

local WITHOUT_SHADOW = { "withoutshadow", "noshadow" }

local function deed_of(file)
  local _, clip = owners.divide(file.stem)
  return clip and owners.deed_of(clip)
end

---The folder that holds a file's own folder, if that one is for parts.
---@return string?
local function above_parts(file)
  local above, name = file.path:match "^(.-)([^/]+)/[^/]+$"
  return name and vocabulary.says(name, "pieces") and above or nil
end

---"Parts/idle_head.png", where an idle lies beside that folder or in a neighbour of it.
local function layers_in_folders(files)
  local layers, wholes = {}, {}
  for _, parts in ipairs(lists.group(files, above_parts)) do
    local above = assert(above_parts(parts[1]))
    for _, file in ipairs(files) do
      local is_whole = file.path:sub(1, #above) == above and not above_parts(file)
      wholes[above .. (is_whole and deed_of(file) or "")] = true
    end
    local repeated = lists.filter(parts, function(file)
      return deed_of(file) and wholes[above .. deed_of(file)]
    end)
    lists.append(layers, #repeated > 0 and parts or {})
  end
  return layers
end

---"idle_body.png" and "idle_sword.png", beside "idle_full.png".
local function layers_beside_wholes(files)
  local layers = {}
  for _, whole in ipairs(files) do
    local lead = whole.path:match "^(.+[_ -])[fF]ull%.%w+$"
    local others = lists.filter(lead and files or {}, function(file)
      local rest = file ~= whole and file.path:sub(1, #lead) == lead and file.path:sub(#lead + 1)
      return rest and not vocabulary.says_a_deed(rest)
    end)
    local limbs = lists.filter(others, function(file)
      return vocabulary.says(file.path:sub(#lead + 1), "limb")
    end)
    lists.append(layers, #limbs > 0 and others or {})
  end
  return layers
end

---One twin speaks for a folder that is named so, in which the shadow may lie too.
local function shadowless_twins(files, source)
  local function letters_of(file)
    return names.letters(source:relative(file))
  end
  local known, twins, folders = lists.set(lists.map(files, letters_of)), {}, {}
  for _, file in ipairs(files) do
    for _, mark in ipairs(WITHOUT_SHADOW) do
      local shadowed, count = letters_of(file):gsub(mark, "withshadow")
      if count > 0 and (known[shadowed] or known[(letters_of(file):gsub(mark, ""))]) then
        twins[file] = true
        folders[file.folder] = names.letters(source:folder_of(file)):find(mark) ~= nil
      end
    end
  end
  return lists.filter(files, function(file)
    return twins[file] or folders[file.folder]
  end)
end

---@param files rigmill.File[] of known formats
---@param source art.Source
---@return rigmill.File[] kept
return function(files, source)
  local LAYER = "taken to be a layer of art that is there whole"
  files = source:without(files, layers_in_folders(files), LAYER)
  files = source:without(files, layers_beside_wholes(files), LAYER)
  return source:without(files, shadowless_twins(files, source), "it is there with its shadow too")
end
