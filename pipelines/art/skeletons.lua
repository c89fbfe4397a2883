-- Skeletons in formats that rigmill does not read. Each is refused by its content, and claims its
-- parts, so that they are not taken for frames while the art beside them is still built.
local formats = require "pipelines.base.formats"
local lists = require "pipelines.base.lists"
local readers = require "pipelines.art.readers"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local skeletons = {}

---@class art.SkeletonFormat: base.Format
---@field refused true
---@field refusal fun(file: rigmill.File): string what it is, and what to export instead
---@field claims fun(file: rigmill.File): rigmill.File[] its atlases, pages and loose parts

---@class art.Skeleton
---@field file rigmill.File
---@field refusal string
---@field claims rigmill.File[]

local FORMATS = formats.of("art"):where(function(format)
  return format.refused
end)

local examine = rm.step("find_skeletons", function(files)
  local found = {}
  for _, file in ipairs(files) do
    local format = FORMATS:find(file)
    if format then
      local skeleton = { file = file, refusal = format.refusal(file), claims = format.claims(file) }
      table.insert(found, skeleton)
    end
  end
  return found
end, "Finds the skeletons that rigmill cannot read, and their parts.")

---In a plan: the unreadable skeletons among some files, each with the files that it claims.
---@param files rigmill.File[]
---@return art.Skeleton[]
function skeletons.among(files)
  local candidates = lists.filter(files, function(file)
    return FORMATS:by_name_of(file)
  end)
  return #candidates > 0 and rm.get(examine(candidates)) or {}
end

---@param skeleton art.Skeleton
---@return any never
function skeletons.refuse(skeleton)
  return rm.fail { code = "unsupported", file = skeleton.file, message = skeleton.refusal }
end

---For one whose neighbours are built without it.
---@param skeleton art.Skeleton
function skeletons.warn(skeleton)
  local message = "left out, with its parts: " .. skeleton.refusal
  rm.finding { code = "unsupported", file = skeleton.file, message = message }
end

---A preview or an icon beside a skeleton is no reason to build a pack.
local function holds_a_character(files)
  local described = {}
  for _, file in ipairs(files) do
    if readers.kind_of(file) == "atlas" then
      described[file.stem] = true
    end
  end
  for _, file in ipairs(files) do
    local kind = readers.kind_of(file)
    if kind == "source" then
      return true
    elseif kind and kind ~= "atlas" and not vocabulary.says(file.stem, "copy") then
      if described[file.stem] or file.stem:find "%d" or vocabulary.says(file.stem, "action") then
        return true
      end
    end
  end
  return false
end

---In a plan: some files, less the unreadable skeletons and what they claim. Fails if that leaves
---nothing to build.
---@param files rigmill.File[]
---@param included table<string, boolean> by path, those to keep in any case
---@return rigmill.File[]
function skeletons.without(files, included)
  local found, claimed = skeletons.among(files), {}
  if #found == 0 then
    return files
  end
  for _, skeleton in ipairs(found) do
    claimed[skeleton.file.path] = true
    for _, file in ipairs(skeleton.claims) do
      claimed[file.path] = not included[file.path]
    end
  end
  local rest = lists.filter(files, function(file)
    return not claimed[file.path]
  end)
  if not holds_a_character(rest) then
    skeletons.refuse(found[1])
  end
  for _, skeleton in ipairs(found) do
    skeletons.warn(skeleton)
  end
  return rest
end

return skeletons
