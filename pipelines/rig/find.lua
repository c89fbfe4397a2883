-- Finds the rigs in a folder: rig files, or failing those the files of other programs.
local layered = require("pipelines.layers.document").PLUGINS
local rm = require "rigmill"

local OPENING = '{"skeleton":{'

---An export that ends before its bones must be refused, not passed over for its atlas's page.
local function is_cut_export(file, text)
  local content = text:gsub("^\239\187\191", ""):gsub("%s+", "")
  local begins_as_one = OPENING:sub(1, #content) == content:sub(1, #OPENING)
  return begins_as_one and #rm.glob(rm.escape(file.path:match "^.*/" or "") .. "*.atlas*") > 0
end

local function is_export(file)
  local text = rm.read(file):gsub("%z", "") -- so that one in UTF-16 is refused, not passed over
  local is_spine = text:find '"skeleton"%s*:%s*{' and text:find '"bones"%s*:'
  return is_spine or text:find '"armature"%s*:%s*%[' or is_cut_export(file, text)
end

local function exports_in(folder)
  local found = {}
  for _, file in ipairs(rm.glob(folder .. "*.json")) do
    found[#found + 1] = is_export(file) and file or nil
  end
  return #found > 0 and found or rm.glob(folder .. "*.skel")
end

---@param source string a folder, or one file
---@return rigmill.File[]
return function(source)
  if rm.exists(source) then
    local file = rm.file(source)
    local is_json = file.extension == "json"
    local is_rig = file.extension == "lua"
      or file.extension == "skel"
      or layered[file.extension]
      or is_json and is_export(file)
    return { is_rig and file or nil }
  end
  local folder = source == "." and "" or rm.escape((source:gsub("/+$", ""))) .. "/"
  for _, depth in ipairs { "", "**/" } do
    local found = rm.glob(folder .. depth .. "*.rig.lua")
    if #found == 0 and (depth == "" or #rm.glob(folder .. "**/*.atlas*") > 0) then
      found = exports_in(folder .. depth)
    end
    if #found > 0 then
      return found
    end
  end
  return { require "pipelines.layers.lone"(folder) }
end
