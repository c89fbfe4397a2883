-- Which characters a folder holds, and the stock pipeline that fits each.
local formats = require "pipelines.base.formats"
local lists = require "pipelines.base.lists"
local neighbours = require "pipelines.auto.neighbours"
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

---@class auto.Character
---@field name? string of its target; none if it is the only one
---@field pipeline string one of auto.NAMES
---@field options table

---An option that speaks of the folder as a whole keeps it in one target.
local WHOLE_FOLDER = { "name", "characters", "lock" }

---@return auto.Character[] none unless there are several
local function several_in(source, options, pipeline, files)
  for _, option in ipairs(WHOLE_FOLDER) do
    if options[option] ~= nil then
      return {}
    end
  end
  if rm.exists(source) then
    return {}
  elseif pipeline == "rig" then
    local motion = require("pipelines.locomotion.sources").find(source)
    return neighbours.find(source, options, files, motion)
  end
  return neighbours.find(source, options, {}, files)
end

---For a folder that has no pipeline.lua: what to build. It says what it chose.
---@param options table what --set gave
---@return auto.Character[] at least one
function auto.find(options)
  local source = options.source ~= nil and tostring(options.source) or "."
  local name, files = fitting(source)
  local several = several_in(source, options, name, files)
  if #several > 1 then
    local MESSAGE = "No pipeline.lua, so building a pack for each of %d characters: %s."
    rm.log(MESSAGE:format(#several, lists.some_of(lists.pluck(several, "name"))))
    return several
  end
  local more = #files > 1 and (" and %d more"):format(#files - 1) or ""
  local evidence = files[1] and files[1].path .. more or require("pipelines.art").fits(source)
  if evidence then -- without any, the sprites pipeline says what it looked for
    rm.log(('No pipeline.lua, so using the "%s" pipeline: found %s.'):format(name, evidence))
  end
  return { { pipeline = name, options = { characters = name == "sprites" or nil } } }
end

---The folders within one that hold any file.
---@param parent string
---@return rigmill.File[]
local function folders_in(parent)
  local prefix = (parent == "." or parent == "") and "" or parent:gsub("/*$", "/", 1)
  return rm.glob(rm.escape(prefix) .. "*/")
end

---A folder that has none of these holds frames, which spares a large project a closer look at each.
---@return table<string, true> extensions
local function signs_of_rigs()
  local signs = {}
  for _, format in ipairs(formats.of("rig", "layers", "locomotion")) do
    ---@cast format rig.Format
    for _, extension in ipairs(format.beside and { format.beside } or format.extensions) do
      signs[extension] = true
    end
  end
  return signs
end

---@param folder string
---@return rigmill.Pipeline
local function pipeline_for(folder)
  local signs = signs_of_rigs()
  for _, file in ipairs(rm.glob(rm.escape(folder) .. "/**/*")) do
    for extension in file.name:lower():gmatch "%.(%w+)" do -- `a.atlas.txt` has two
      if signs[extension] then
        return require("pipelines." .. fitting(folder))
      end
    end
  end
  return require "pipelines.sprites"
end

---Targets for rm.project: one for each folder and each Aseprite file in a folder. A file whose name
---is taken keeps its extension. Only a folder's own target depends on what the folder holds.
---@param parent string
---@return table<string, any>
function auto.characters(parent)
  local targets = {}
  local function key_of(name)
    return name == "defaults" and "defaults/" or name
  end
  for _, folder in ipairs(folders_in(parent)) do
    targets[key_of(folder.name)] = rm.choose(function()
      return pipeline_for(folder.path)
    end, { source = folder.path })
  end
  for _, file in ipairs(rm.glob(rm.escape(parent) .. "/*")) do
    if require("pipelines.art.readers").kind_of(file) == "source" then
      local key = targets[key_of(file.stem)] and file.name or key_of(file.stem)
      targets[key] = require "pipelines.sprites" { source = file.path }
    end
  end
  return targets
end

return auto
