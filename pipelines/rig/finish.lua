-- Joins a compiled rig and its atlas into a pack.
local matrix = require "pipelines.pack.matrix"
local pack = require "pipelines.pack"
local rest = require "pipelines.pack.rest"
local rm = require "rigmill"

local DECIMALS = 2

local function multiply(factor, subject, ...)
  for _, field in ipairs { ... } do
    subject[field] = subject[field] and subject[field] * factor
  end
end

local function scale_clip(clip, factor)
  multiply(factor, clip, "stride")
  for _, track in ipairs(clip.tracks) do
    for _, key in ipairs((track.channel == "x" or track.channel == "y") and track.keys or {}) do
      multiply(factor, key, "value")
      if type(key.curve) == "table" then
        multiply(factor, key.curve, 2, 4)
      end
    end
  end
end

---Images are scaled by the same factor, so of a part's matrix only the translation changes.
local function scale(rig, factor)
  for _, bone in ipairs(rig.bones) do
    multiply(factor, bone, "x", "y", "length")
  end
  for _, mark in ipairs(rig.marks or {}) do
    multiply(factor, mark, "x", "y", "width", "height")
  end
  for _, skin in ipairs(rig.skins) do
    for _, part in ipairs(skin.parts) do
      multiply(factor, part.matrix, 5, 6)
    end
  end
  for _, clip in ipairs(rig.clips or {}) do
    scale_clip(clip, factor)
  end
  for _, rows in pairs(rig.optional or {}) do
    for _, row in ipairs(rows) do
      multiply(factor, row, "stride", "lift", "grip")
    end
  end
end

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

return rm.step("rig.finish", function(rig, atlas, settings)
  rig.name, rig.images, rig.pages = settings.name, atlas.images, atlas.pages
  scale(rig, settings.scale)
  measure(rig)
  for _, step in ipairs(settings.finish) do
    rig = step(rig)
    if rm.type(rig) ~= "table" or not rig.bones then
      local message = ('step "%s" must return the rig'):format(step.name)
      rm.fail { file = step.source, line = step.line, message = message }
    end
  end
  return pack.write(rig)
end, "Scales a rig, gives it its atlas, and packs it.")
