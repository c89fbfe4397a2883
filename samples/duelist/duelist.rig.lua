-- One drawing, cut into nine parts by a colour-coded mask. Places are pixels of the drawing.
return {
  origin = { 310, 690 },

  bones = {
    { "hips", at = { 304, 424 } },
    { "leg_far", parent = "hips", at = { 282, 440 } },
    { "leg_near", parent = "hips", at = { 326, 440 } },
    { "torso", parent = "hips", at = { 304, 424 } },
    { "head", parent = "torso", at = { 314, 244 } },
    { "cape", parent = "torso", at = { 284, 274 } },
    { "arm_far", parent = "torso", at = { 268, 290 } },
    { "arm_near", parent = "torso", at = { 362, 290 } },
    { "elbow_near", parent = "arm_near", at = { 403, 360 } },
    { "grip", parent = "elbow_near", at = { 486, 352 } },
    { "scabbard", parent = "torso", at = { 432, 387 }, rotation = 206 }, -- the grip, once sheathed
  },

  cut = {
    drawing = "art/duelist.png",
    mask = "art/mask.png",
    parts = { -- back to front; `behind` shows what the parts in front hide
      { "cape", colour = "#ff0000", behind = "art/behind/cape.png" },
      { "arm_far", colour = "#ff8000", behind = "art/behind/arm_far.png" },
      { "leg_far", colour = "#ffff00", behind = "art/behind/leg_far.png" },
      { "leg_near", colour = "#00c000", behind = "art/behind/leg_near.png" },
      { "sword", colour = "#ffffff", behind = "art/behind/sword.png", bone = "grip" },
      { "torso", colour = "#0000ff", behind = "art/behind/torso.png" },
      { "head", colour = "#00ffff", behind = "art/behind/head.png" },
      { "arm_near", colour = "#ff00ff", behind = "art/behind/arm_near.png" },
      { "forearm", colour = "#8000ff", bone = "elbow_near" },
    },
  },
  slots = {
    { "head", looks = { wince = { image = "art/wince.png", at = { 0, 0 } } } },
  },

  marks = {
    { "tip", bone = "grip", at = { 672, 145 } },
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
