-- A rig to start from. Replace the images in parts/, move the joints, and add clips.
local biped = require "pipelines.rig.biped"

local SHADE = "#c8b8a8"

local function limb(name, tint)
  return { name, image = "parts/limb.png", pivot = { 7, 7 }, tint = tint }
end

return {
  bones = { -- x right and y down from the parent; the origin is on the ground
    { "hips", y = -64 },
    { "chest", parent = "hips", y = -4 },
    { "head", parent = "chest", y = -44 },
    { "arm_near", parent = "chest", x = -3, y = -36 },
    { "forearm_near", parent = "arm_near", y = 26 },
    { "arm_far", parent = "chest", x = 3, y = -36 },
    { "forearm_far", parent = "arm_far", y = 26 },
    { "thigh_near", parent = "hips", x = -3 },
    { "shin_near", parent = "thigh_near", y = 28 },
    { "foot_near", parent = "shin_near", y = 28 },
    { "thigh_far", parent = "hips", x = 3 },
    { "shin_far", parent = "thigh_far", y = 28 },
    { "foot_far", parent = "shin_far", y = 28 },
  },
  slots = { -- back to front; each is on the bone of its name
    limb("arm_far", SHADE),
    limb("forearm_far", SHADE),
    limb("thigh_far", SHADE),
    limb("shin_far", SHADE),
    { "foot_far", image = "parts/foot.png", pivot = { 7, 4 }, tint = SHADE },
    { "chest", image = "parts/torso.png", pivot = { 16, 47 } },
    { "head", image = "parts/head.png", pivot = { 17, 35 } },
    limb "thigh_near",
    limb "shin_near",
    { "foot_near", image = "parts/foot.png", pivot = { 7, 4 } },
    limb "arm_near",
    limb "forearm_near",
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
