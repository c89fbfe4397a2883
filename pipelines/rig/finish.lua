-- Makes a compiled rig whole: scales it, gives it its images, and measures it.
local complete = require "pipelines.pack.complete"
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

return rm.step("rig.finish", function(rig, settings)
  scale(rig, settings.scale)
  measure(rig)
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
  return complete(rig)
end, "Scales and measures a rig, and runs the project's own steps on it.")
