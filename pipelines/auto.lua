-- Picks the stock pipeline that fits a folder's files.
local formats = require "pipelines.base.formats"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local auto = {}

auto.NAMES = { "rig", "locomotion", "sprites" }

---The folders whose formats each of those reads.
auto.READS =
  { rig = { "rig", "layers" }, locomotion = { "locomotion" }, sprites = { "art", "layers" } }

---Rigs come before motion clips, and frames are what is left.
---@param source string
---@return string name
---@return rigmill.File[] files what shows that it is not frames
local function fitting(source)
  local rigs = require("pipelines.rig.find").rigs(source)
  if #rigs > 0 then
    return "rig", rigs
  end
  local clips = require("pipelines.locomotion.sources").find(source)
  return #clips > 0 and "locomotion" or "sprites", clips
end

---The folders within one, each with the extensions of the files in it; `a.atlas.txt` has two.
---@param parent string
---@return table<string, table<string, boolean>>
local function folders_in(parent)
  local folders, prefix = {}, (parent == "." or parent == "") and "" or parent:gsub("/*$", "/", 1)
  for _, file in ipairs(rm.glob(rm.escape(prefix) .. "*/**")) do
    local folder = prefix .. file.path:match("^[^/]+", #prefix + 1)
    folders[folder] = folders[folder] or {}
    for extension in file.path:lower():gmatch "%.(%w+)" do
      folders[folder][extension] = true
    end
  end
  return folders
end

---A rig that was found further down may be one character among several.
---@param files rigmill.File[]
local function tell_of_neighbours(files)
  local others = folders_in(rm.file(files[1].folder).folder)
  for _, file in ipairs(files) do
    others[file.folder] = nil
  end
  for folder in pairs(others) do
    if require("pipelines.art").fits(folder) then
      local MESSAGE = "If %s is another character, `rigmill init project` builds a pack for each."
      return rm.log(MESSAGE:format(folder))
    end
  end
end

---For a folder that has no pipeline.lua. It says what it chose.
---@param options table what --set gave
---@return string name
function auto.choose(options)
  local source = options.source ~= nil and tostring(options.source) or "."
  local name, files = fitting(source)
  local more = #files > 1 and (" and %d more"):format(#files - 1) or ""
  local evidence = files[1] and files[1].path .. more or require("pipelines.art").fits(source)
  if evidence then -- without any, the sprites pipeline says what it looked for
    rm.log(('No pipeline.lua, so using the "%s" pipeline: found %s.'):format(name, evidence))
  end
  if not options.source and files[1] and files[1].folder ~= "" then
    tell_of_neighbours(files)
  end
  return name
end

---A folder that has none of these holds frames, which spares a large project a look into each.
---@return string[] extensions
local function signs_of_rigs()
  local signs = {}
  for _, format in ipairs(formats.of("rig", "layers", "locomotion")) do
    ---@cast format rig.Format
    lists.append(signs, format.beside and { format.beside } or format.extensions)
  end
  return signs
end

local function has_any(extensions, wanted)
  for _, extension in ipairs(wanted) do
    if extensions[extension] then
      return true
    end
  end
  return false
end

---Targets for rm.project: one for each folder and each Aseprite file in a folder.
---@param parent string
---@return table<string, any>
function auto.characters(parent)
  local targets, signs = {}, signs_of_rigs()
  for _, file in ipairs(rm.glob(rm.escape(parent) .. "/*")) do
    if require("pipelines.art.readers").kind_of(file) == "source" then
      targets[file.stem] = require "pipelines.sprites" { source = file.path }
    end
  end
  for folder, extensions in pairs(folders_in(parent)) do
    local name = has_any(extensions, signs) and fitting(folder) or "sprites"
    targets[rm.file(folder).name] = require("pipelines." .. name) { source = folder }
  end
  return targets
end

return auto
