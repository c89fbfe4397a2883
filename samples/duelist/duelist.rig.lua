-- One drawing, cut into eleven parts by a colour-coded mask. Places are pixels of the drawing.
local CLOTH = { frequency = 1.8, limit = { -12, 30 }, hang = 0.4, air = 1.4 }
local FUR = { frequency = 2.6, limit = 22, hang = 0.4, air = 0.8, flutter = 0.5 }
local FEATHER = { frequency = 4, limit = 14, hang = 0.1, air = 0.5 }

return {
  origin = { 310, 690 },

  bones = {
    { "hips", at = { 304, 424 } },
    { "leg_far", parent = "hips", at = { 282, 440 } },
    { "knee_far", parent = "leg_far", at = { 252, 560 } },
    { "foot_far", parent = "knee_far", at = { 232, 650 }, rigid = true },
    { "leg_near", parent = "hips", at = { 326, 440 } },
    { "knee_near", parent = "leg_near", at = { 368, 558 } },
    { "foot_near", parent = "knee_near", at = { 373, 650 }, rigid = true },
    { "torso", parent = "hips", at = { 304, 424 } },
    { "head", parent = "torso", at = { 314, 244 } },
    { "arm_far", parent = "torso", at = { 268, 290 } },
    { "elbow_far", parent = "arm_far", at = { 212, 350 }, tip = { 256, 402 } },
    { "arm_near", parent = "torso", at = { 362, 290 } },
    { "elbow_near", parent = "arm_near", at = { 403, 360 } },
    { "grip", parent = "elbow_near", at = { 486, 352 } },
    { "scabbard", parent = "torso", at = { 432, 387 }, rotation = 206 }, -- the grip, once sheathed

    -- Each of these chains is a spring, and trails whatever the body does.
    { "cape", parent = "torso", at = { 280, 272 }, spring = CLOTH },
    { "cape_2", parent = "cape", at = { 254, 338 } },
    { "cape_3", parent = "cape_2", at = { 232, 404 } },
    { "cape_4", parent = "cape_3", at = { 212, 470 }, tip = { 192, 540 } },
    { "tail", parent = "torso", at = { 272, 486 }, spring = FUR },
    { "tail_2", parent = "tail", at = { 228, 564 } },
    { "tail_3", parent = "tail_2", at = { 148, 590 }, tip = { 56, 550 } },
    { "plume", parent = "head", at = { 268, 122 }, spring = FEATHER },
    { "plume_2", parent = "plume", at = { 214, 78 } },
    { "plume_3", parent = "plume_2", at = { 148, 80 }, tip = { 116, 150 } },
  },

  cut = {
    drawing = "art/duelist.png",
    mask = "art/mask.png",
    parts = { -- back to front; `behind` shows what the parts in front hide
      { "tail", colour = "#804000", behind = "art/behind/tail.png" },
      { "cape", colour = "#ff0000", behind = "art/behind/cape.png" },
      { "arm_far", colour = "#ff8000", behind = "art/behind/arm_far.png" },
      { "leg_far", colour = "#ffff00", behind = "art/behind/leg_far.png" },
      { "leg_near", colour = "#00c000", behind = "art/behind/leg_near.png" },
      { "sword", colour = "#ffffff", behind = "art/behind/sword.png", bone = "grip" },
      { "torso", colour = "#0000ff", behind = "art/behind/torso.png" },
      { "plume", colour = "#808080", behind = "art/behind/plume.png" },
      { "head", colour = "#00ffff", behind = "art/behind/head.png" },
      { "forearm", colour = "#8000ff", behind = "art/behind/forearm.png", bone = "elbow_near" },
      { "arm_near", colour = "#ff00ff" }, -- the puff of the sleeve, which `one_armed` keeps
    },
  },
  slots = {
    { "tail", bend = { "tail", "tail_2", "tail_3" } },
    { "cape", bend = { "cape", "cape_2", "cape_3", "cape_4" } },
    { "arm_far", bend = { "arm_far", "elbow_far" } },
    { "leg_far", bend = { "leg_far", "knee_far", "foot_far" } },
    { "leg_near", bend = { "leg_near", "knee_near", "foot_near" } },
    { "plume", bend = { "plume", "plume_2", "plume_3" } },
    { "head", looks = { wince = { image = "art/wince.png", at = { 0, 0 } } } },
    { "forearm", bend = { "arm_near", "elbow_near" } },
  },

  marks = {
    { "tip", bone = "grip", at = { 672, 145 } },
    { "hit", bone = "grip", at = { 494, 322 }, rotation = -48, size = { 256, 36 }, on = false },
    { "hurt", bone = "torso", at = { 240, 140 }, size = { 140, 360 } },
  },
  variants = { -- with no sword in his hand, he has none to hand to the scabbard either
    one_armed = { "elbow_near", "scabbard" },
    disarmed = { "grip", "scabbard" },
  },

  clips = {
    require "clips.moving",
    require "clips.fighting",
    require "clips.reacting",
    require "clips.manners",
  },
}
