-- A rig to start from. Replace the images in parts/, move the joints, and add clips.
local biped = require "pipelines.rig.biped"

local SHADE = "#b4b0c8" -- of the limbs on the far side

---The pixel of each image that sits on its bone.
local PIVOTS = {
  head = { 54, 122 },
  torso = { 48, 92 },
  limb = { 16, 16 },
  forearm = { 17, 13 },
  shin = { 19, 14 },
  foot = { 21, 12 },
}

local function slot(bone, part, tint)
  return { bone, image = "parts/" .. part .. ".png", pivot = PIVOTS[part], tint = tint }
end

return {
  bones = { -- x right and y down from the parent; the origin is on the ground
    { "hips", y = -116 },
    { "chest", parent = "hips", y = -8 },
    { "head", parent = "chest", y = -88 },
    { "arm_near", parent = "chest", x = -9, y = -64 },
    { "forearm_near", parent = "arm_near", y = 42 },
    { "arm_far", parent = "chest", x = 12, y = -64 },
    { "forearm_far", parent = "arm_far", y = 42 },
    { "thigh_near", parent = "hips", x = -8 },
    { "shin_near", parent = "thigh_near", y = 46 },
    { "foot_near", parent = "shin_near", y = 50 },
    { "thigh_far", parent = "hips", x = 8 },
    { "shin_far", parent = "thigh_far", y = 46 },
    { "foot_far", parent = "shin_far", y = 50 },
  },
  slots = { -- back to front
    slot("arm_far", "limb", SHADE),
    slot("forearm_far", "forearm", SHADE),
    slot("thigh_far", "limb", SHADE),
    slot("shin_far", "shin", SHADE),
    slot("foot_far", "foot", SHADE),
    slot("head", "head"),
    slot("chest", "torso"),
    slot("thigh_near", "limb"),
    slot("shin_near", "shin"),
    slot("foot_near", "foot"),
    slot("arm_near", "limb"),
    slot("forearm_near", "forearm"),
  },
  clips = {
    biped { -- idle, walk, wave and hit
      hips = "hips",
      torso = "chest",
      head = "head",
      arm = { "arm_near", "arm_far" },
      forearm = { "forearm_near", "forearm_far" },
      thigh = { "thigh_near", "thigh_far" },
      shin = { "shin_near", "shin_far" },
      foot = { "foot_near", "foot_far" },
    },
    bow = { -- a key is { seconds, degrees }
      duration = 1.2,
      ease = "smooth",
      bones = {
        chest = { { 0.4, 35 }, { 0.7, 35 }, { 1.2, 0 } },
        head = { { 0.5, 15 }, { 1.2, 0 } },
      },
    },
  },
}
