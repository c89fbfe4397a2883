-- Reads NAME.rig.lua: compiles it, gets what it asks of suppliers, and solves its clips. Only the
-- steps load the compiler.
local rm = require "rigmill"
local solving = require "pipelines.rig.solving"
local supplies = require "pipelines.rig.supplies"

local rig_file = {}

---@return rig.Source
local function solved(compiled)
  local unsolved = compiled.unsolved
  compiled.unsolved = nil
  solving.finish(compiled.rig.clips, compiled.springs, unsolved.tasks, unsolved.frame)
  return compiled
end

local open = rm.step("rig.open", function(file, places)
  return require("pipelines.rig.compiler").open(file, places)
end, "Compiles a rig file, or says what it first needs from suppliers of parts.")

local compile_supplied = rm.step("rig.compile", function(file, supply, places)
  return require("pipelines.rig.compiler").supplied(file, supply, places)
end, "Compiles a rig file with the parts and bones that were supplied for it.")

---In a plan.
---@param file rigmill.File
---@param places? table<string, number[]> the option `joints`
---@return rig.Source
function rig_file.load(file, places)
  local opened, list = open(file, places):get(), {}
  if not opened.requests then
    return solved(opened)
  end
  for key, request in pairs(opened.requests) do
    table.insert(list, supplies.supplier(key).supply(request))
  end
  local supply = supplies.join(rm.get(list))
  local details, checks = supply.details, supply.checks
  supply.details, supply.checks = nil, nil
  local loaded = compile_supplied(file, supply, places):get()
  loaded.details, loaded.checks = details, checks
  return solved(loaded)
end

return rig_file
