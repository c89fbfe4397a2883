-- Compiles NAME.rig.lua, in a step. docs/rigs.md describes the format.
local Chains = require "pipelines.rig.chains"
local Marks = require "pipelines.rig.marks"
local Skeleton = require "pipelines.rig.skeleton"
local Slots = require "pipelines.rig.slots"
local check = require "pipelines.rig.check"
local compile_clips = require "pipelines.rig.clips"
local joints = require "pipelines.rig.joints"
local lists = require "pipelines.base.lists"
local pace = require "pipelines.rig.pace"
local rm = require "rigmill"
local solving = require "pipelines.rig.solving"
local source = require "pipelines.rig.source"
local supplies = require "pipelines.rig.supplies"

local compiler = {}

local RIG = {
  origin = "point",
  pixel_art = "boolean",
  bones = "table",
  slots = "table",
  skins = "table",
  variants = "table",
  marks = "table",
  poses = "table",
  clips = "table",
  walk = "table",
  accept = "table",
}

local function folder_of(file)
  return file.path:match "^.*/" or ""
end

---@return table given, string[] keys of its suppliers
local function read(file)
  local given, fields, keys = source.load(file), source.copy(RIG), {}
  for _, key in ipairs(supplies.keys()) do
    if given[key] ~= nil and not fields[key] then
      table.insert(keys, key)
    end
    fields[key] = fields[key] or "any"
  end
  return check.fields(given, fields, "a rig"), keys
end

local function acceptances(list)
  for _, entry in ipairs(check.list(list, '{ code = "pop", clip = "hit", reason = "..." }')) do
    check.value(entry, "reason", "string", "the reason for accepting this")
  end
  return list
end

local function compile(file, given, supply, places)
  given = joints.move(supplies.merge(given, supply), places)
  local skeleton = Skeleton.new(given.bones, given.origin)
  local slots = Slots.new(given, skeleton, supply.parts or {}, folder_of(file))
  slots:add_characters(supply.characters)
  local marks, chains = Marks.new(given.marks, skeleton), Chains.new(given.bones, skeleton)
  local clips, tasks, starters, turning = compile_clips(given, skeleton, slots, marks, chains)
  local frame = { bones = skeleton.bones, world = skeleton.world, chains = chains:outline() }
  local at_once = lists.filter(clips, function(clip)
    return solving.is_light(tasks[clip.name], frame) or given.walk and clip.name == "walk" -- `pace` copies it
  end)
  solving.finish(at_once, chains.springs, tasks, frame)
  for _, task in pairs(tasks) do
    rm.fold(task.clip, "bones", "pins", "air")
  end
  rm.fold(frame, "bones", "world", "chains") -- as they are before marks add their own bones
  local rig = {
    pixel_art = given.pixel_art,
    bones = skeleton.bones,
    slots = slots.slots,
    skins = slots.skins,
    variants = skeleton:variants(given.variants),
    marks = marks.marks,
    clips = clips,
    optional = supply.optional or {},
  }
  marks:add_to(rig)
  pace.add(rig, given.walk, skeleton)
  if given.walk then
    starters.walk = nil -- the runtime's own steps are in it
  end
  return {
    rig = rig,
    pictures = slots.pictures,
    bends = slots.bends,
    springs = chains.springs,
    chains = chains:outline(),
    starters = starters,
    turning = turning,
    accept = acceptances(given.accept),
    origin = given.origin,
    has_joints = true,
    unsolved = { tasks = tasks, frame = frame },
  }
end

---@param file rigmill.File
---@param places? table<string, number[]> the option `joints`
---@return table compiled or only `requests`, by supplier, if it needs any
function compiler.open(file, places)
  local given, keys = read(file)
  local requests = {}
  for _, key in ipairs(keys) do
    requests[key] = supplies.supplier(key).request(given, folder_of(file), places)
  end
  return #keys > 0 and { requests = requests } or compile(file, given, {}, places)
end

---@param file rigmill.File
---@param supply rig.Supply
---@param places? table<string, number[]>
---@return table compiled a rig.Source, but that its `unsolved` is still to be done
function compiler.supplied(file, supply, places)
  return compile(file, (read(file)), supply, places)
end

return compiler
