-- Five villagers on one rig. A new one costs a file in characters/: a palette and a head.
return {
  pixel_art = true,
  bones = {
    { "root" },
    { "foot_near", x = -2 },
    { "foot_far", x = 2 },
    { "body", y = -3 },
    { "chest", parent = "body", y = -3 }, -- the hand goes round this to follow the aim
    { "hand", parent = "chest", x = 7 },
    { "tool", parent = "hand", rotation = -90 },
    { "other_hand", parent = "chest", x = -6 },
    { "head", parent = "body", y = -6 },
    { "tail", parent = "body" },
  },
  slots = {
    { "shadow", bone = "root", role = "shadow" },
    { "tail" },
    { "wings", bone = "tail" },
    { "foot_far" },
    { "foot_near" },
    { "body" },
    { "tool" },
    { "head" },
    { "eyes", bone = "head" },
    { "crest", bone = "head" },
    { "hand" },
    { "other_hand" },
  },
  pixels = {
    palette = require "palette",
    parts = require "body",
    tools = require "tools",
    other_hand = "other_hand",
    characters = {
      require "characters.fern",
      require "characters.bram",
      require "characters.juno",
      require "characters.pip",
      require "characters.moss",
    },
    -- stylua: ignore
    order = {
      up = {
        "shadow", "tool", "hand", "other_hand", "foot_far", "foot_near", "body", "head", "eyes",
        "crest", "wings", "tail",
      },
    },
  },
  walk = {
    feet = { "foot_near", "foot_far" },
    stride = 40,
    scale = 1.5,
    planted = 0.15,
    lift = 1.5,
  },
  clips = { require "clips.moving", require "clips.swings", require "clips.emotes" },
}
