-- Joins a compiled rig and its atlas into a pack.
local matrix = require "pipelines.rig.matrix"
local pack = require "pipelines.pack"
local rm = require "rigmill"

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

local function by_name(list)
  local named = {}
  for _, item in ipairs(list) do
    named[item.name] = item
  end
  return named
end

local function include(box, m, image)
  for _, u in ipairs { image.left, image.left + image.width } do
    for _, v in ipairs { image.top, image.top + image.height } do
      local x, y = matrix.apply(m, u, v)
      box.left, box.right = math.min(box.left or x, x), math.max(box.right or x, x)
      box.top, box.bottom = math.min(box.top or y, y), math.max(box.bottom or y, y)
    end
  end
end

---The figure's height, and where its shadow goes, from the rest pose.
---@param rig pack.Rig
local function measure(rig)
  local world, slots, images = {}, by_name(rig.slots), by_name(rig.images)
  for _, bone in ipairs(rig.bones) do
    world[bone.name] = matrix.multiply(world[bone.parent] or matrix.IDENTITY, matrix.of(bone))
  end
  local figure, shadow = {}, {}
  for _, part in ipairs(rig.skins[1].parts) do
    local slot, image = slots[part.slot], images[part.image]
    if slot.look == part.look and image.page then
      local m = matrix.multiply(world[slot.bone], part.matrix)
      include(slot.role == "shadow" and shadow or figure, m, image)
    end
  end
  rig.height = figure.top and matrix.round(math.max(-figure.top, 0), 2)
  if shadow.top then
    rig.ground = matrix.tidy { (shadow.left + shadow.right) / 2, (shadow.top + shadow.bottom) / 2 }
    rig.shadow_width = matrix.round(shadow.right - shadow.left, 2)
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
