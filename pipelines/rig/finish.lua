-- Makes a compiled rig whole: scales it, gives it its images, and measures it.
local complete = require "pipelines.pack.complete"
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local pack = require "pipelines.pack"
local rest = require "pipelines.pack.rest"
local rm = require "rigmill"
local scale = require "pipelines.pack.scale"

local DECIMALS = 2

local function is_shadow(slot)
  return slot.role == "shadow"
end

local function is_drawn(slot)
  return not is_shadow(slot)
end

---The figure's height, and where its shadow goes, from the rest pose.
---@param rig pack.Rig
local function measure(rig)
  local world = rest.world(rig.bones)
  local figure, shadow = rest.box(rig, world, is_drawn), rest.box(rig, world, is_shadow)
  rig.height = figure and matrix.round(math.max(-figure.top, 0), DECIMALS)
  if shadow then
    rig.ground = matrix.tidy { (shadow.left + shadow.right) / 2, (shadow.top + shadow.bottom) / 2 }
    rig.shadow_width = matrix.round(shadow.right - shadow.left, DECIMALS)
  end
end

---A project's own steps get ordinary tables.
local function unfold(value)
  for _, field in pairs(rm.type(value) == "table" and value or {}) do
    unfold(field)
  end
end

---@param rig pack.Rig
---@return pack.Rig
local function folded(rig)
  rig.clips, rig.meshes =
    lists.map(rig.clips, pack.fold_clip), lists.map(rig.meshes, pack.fold_mesh)
  return rig
end

local finish = rm.step("rig.finish", function(rig, settings)
  scale(rig, settings.scale)
  measure(rig)
  unfold(#settings.finish > 0 and rig)
  for _, step in ipairs(settings.finish) do
    rig = step(rig)
    if rm.type(rig) ~= "table" or not rig.bones then
      local message = ('step "%s" must return the rig'):format(step.name)
      rm.fail { file = step.source, line = step.line, message = message }
    end
  end
  if #settings.finish > 0 then
    pack.write(rig) -- it names what is wrong with a rig, before any later stage trips over that
  end
  return #settings.finish > 0 and complete(rig) or folded(complete(rig))
end, "Scales and measures a rig, and runs the project's own steps on it.")

---In a plan. The clips are kept out of the step where they can be, so that editing one leaves it cached.
---@param rig pack.Rig
---@param settings { scale: number, finish: rigmill.Step[] }
---@return pack.Rig
return function(rig, settings)
  if #settings.finish > 0 then
    return finish(rig, settings):get()
  end
  local still, moving = copy(rig), pack.of_bones {}
  still.clips = nil
  local future = finish(still, settings)
  moving.clips = rm.get(rig.clips) -- a copy, in which no two clips share a key to scale twice
  scale(moving, settings.scale)
  local clips = folded(complete(moving)).clips
  rig = future:get()
  rig.clips = clips
  return rig
end
