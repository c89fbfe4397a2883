-- Finds the files that go with a skeleton, for the formats that are refused. A damaged skeleton must
-- claim its parts too, so these go by its text and never parse it.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local parts = {}

---@param file rigmill.File
---@return string text without the zeros that UTF-16 has
function parts.text_of(file)
  return (rm.read(file):gsub("%z", ""))
end

---@param skeleton rigmill.File
---@param pattern string
---@return rigmill.File[] files that match it in the skeleton's folder
function parts.beside(skeleton, pattern)
  return rm.glob(rm.escape(skeleton.path:match "^.*/" or "") .. pattern)
end

local function without_extension(name)
  return (name:gsub("\\+/?", "/"):gsub("%.%a%w%w%w?$", ""):lower())
end

local function is_named(path, wanted)
  local tail = without_extension(path)
  while tail and not wanted[tail] do
    tail = tail:match "/(.*)"
  end
  return tail ~= nil
end

---The files under a skeleton's folder whose paths end in some names, whatever their extension. A
---subfolder that holds mostly such parts holds nothing but parts.
---@param skeleton rigmill.File
---@param names string[]
---@return rigmill.File[]
function parts.named(skeleton, names)
  local wanted, files =
    lists.set(lists.map(names, without_extension)), parts.beside(skeleton, "**/*")
  local named, balance = {}, {}
  for _, file in ipairs(files) do
    named[file] = is_named(file.path, wanted)
    if file.extension == "png" and file.folder ~= skeleton.folder then
      balance[file.folder] = (balance[file.folder] or 0) + (named[file] and 2 or -1)
    end
  end
  return lists.filter(files, function(file)
    return named[file] or (balance[file.folder] or -1) >= 0
  end)
end

---@param text string
---@param pattern string
---@return string[] captures
function parts.all_in(text, pattern)
  local found = {}
  for capture in text:gmatch(pattern) do
    table.insert(found, capture)
  end
  return found
end

---The lines of an atlas that name a page or a region, if the skeleton uses it. The frames of a
---neighbour's atlas may be called what the skeleton's clips are, but they have indices.
local function names_in(atlas, skeleton, text)
  local content, names, used = parts.text_of(atlas), {}, 0
  for line in content:gmatch "[^\r\n]+" do
    local name = not line:find ":" and line:match "%S.*%S"
    if name then
      table.insert(names, name)
      used = used + (text:find(name:match "[^/]*$", 1, true) and 1 or 0)
    end
  end
  local is_namesake = atlas.name:match "^[^.]*" == skeleton.name:match "^[^.]*"
  local is_used = 2 * used >= #names and not content:find "index: ?%d"
  return (is_namesake or is_used) and names or nil
end

---What a Spine skeleton of any version claims.
---@param skeleton rigmill.File
---@return rigmill.File[]
function parts.of_spine(skeleton)
  local text, claimed = parts.text_of(skeleton), {}
  local names = parts.all_in(text, '"([^"]+)"%s*:%s*{[^{}]*"width"')
  for _, atlas in ipairs(parts.beside(skeleton, "**/*.atlas*")) do
    local more = atlas.extension ~= "meta" and names_in(atlas, skeleton, text)
    if more then
      table.insert(claimed, atlas)
      lists.append(names, more)
    end
  end
  if #names == 0 then
    return parts.beside(skeleton, "images/**") -- where Spine keeps them unless told otherwise
  end
  return lists.append(claimed, parts.named(skeleton, names))
end

return parts
