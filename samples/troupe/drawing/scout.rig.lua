-- The scout of ../../scout, as `rigmill cut` rigs it. Places are pixels of the drawing.
local moves = require "pipelines.rig.moves"

return {
  origin = { 235, 541 }, -- on the ground, between the feet

  bones = {
    { "hips", at = { 235, 350 } },
    { "chest", parent = "hips", at = { 236, 277 } },
    { "head", parent = "chest", at = { 237, 217 }, rigid = true },
    { "head_tip", parent = "head", at = { 231, 67 } },
    { "shoulder_left", parent = "chest", at = { 286, 259 } },
    { "elbow_left", parent = "shoulder_left", at = { 304, 292 } },
    { "hand_left", parent = "elbow_left", at = { 334, 332 }, rigid = true },
    { "hand_left_tip", parent = "hand_left", at = { 342, 354 } },
    { "shoulder_right", parent = "chest", at = { 182, 253 } },
    { "elbow_right", parent = "shoulder_right", at = { 154, 295 } },
    { "hand_right", parent = "elbow_right", at = { 140, 335 }, rigid = true },
    { "hand_right_tip", parent = "hand_right", at = { 124, 346 } },
    { "hip_left", parent = "hips", at = { 263, 351 } },
    { "knee_left", parent = "hip_left", at = { 269, 434 } },
    { "foot_left", parent = "knee_left", at = { 275, 518 }, rigid = true },
    { "foot_left_tip", parent = "foot_left", at = { 326, 539 } },
    { "hip_right", parent = "hips", at = { 207, 350 } },
    { "knee_right", parent = "hip_right", at = { 205, 434 } },
    { "foot_right", parent = "knee_right", at = { 197, 515 }, rigid = true },
    { "foot_right_tip", parent = "foot_right", at = { 173, 539 } },
    { "tail", parent = "hips", at = { 202, 367 }, spring = { air = 0.4, limit = 25 } },
    { "tail_2", parent = "tail", at = { 140, 391 } },
    { "tail_3", parent = "tail_2", at = { 76, 370 } },
    { "tail_4", parent = "tail_3", at = { 51, 311 } },
    { "tail_tip", parent = "tail_4", at = { 14, 263 } },
  },

  cut = {
    drawing = "scout.png",
    lines = true,

    -- Back to front.
    parts = {
      { "tail", bend = { "tail", "tail_2", "tail_3", "tail_4" } },
      { "shoulder_left", bend = { "shoulder_left", "elbow_left", "hand_left" }, radius = 21 },
      {
        "body",
        bend = {
          "hip_left",
          "knee_left",
          "foot_left",
          "hips",
          "chest",
          "hip_right",
          "knee_right",
          "foot_right",
          radius = { hip_left = 25, hip_right = 23 },
        },
        bone = "hips",
      },
      { "head" },
      { "shoulder_right", bend = { "shoulder_right", "elbow_right", "hand_right" }, radius = 21 },
    },
  },

  clips = {
    -- Starter clips. A motion file with the name of one replaces it.
    moves {
      energy = 1, -- from 0.25, weary, to 2, wild
      stride = 1, -- from 0.25 to 1.5
      plan = "biped",
      view = "three_quarter",
      facing = "right",
      hips = "hips",
      chest = "chest",
      head = "head",
      arms = {
        { "shoulder_right", "elbow_right", "hand_right", side = "right" },
        { "shoulder_left", "elbow_left", "hand_left", side = "left" },
      },
      legs = {
        {
          "hip_right",
          "knee_right",
          "foot_right",
          side = "right",
          sole = { { 173, 541 }, { 241, 541 } },
        },
        {
          "hip_left",
          "knee_left",
          "foot_left",
          side = "left",
          sole = { { 249, 541 }, { 326, 541 } },
        },
      },
      outlines = { -- round the art of some bones, to keep it above the ground
        foot_left = { { 251, 541 }, { 324, 541 }, { 288, 492 }, { 264, 492 } },
        foot_right = { { 176, 541 }, { 240, 541 }, { 216, 492 }, { 186, 489 } },
        hand_left = { { 331, 356 }, { 354, 346 }, { 358, 322 }, { 338, 313 }, { 315, 329 } },
        hand_right = { { 134, 354 }, { 157, 350 }, { 151, 325 }, { 124, 323 } },
        head = {
          { 233, 221 },
          { 318, 203 },
          { 342, 182 },
          { 321, 28 },
          { 146, 28 },
          { 125, 160 },
          { 131, 182 },
          { 149, 197 },
        },
        hips = {
          { 224, 381 },
          { 252, 375 },
          { 285, 324 },
          { 282, 212 },
          { 249, 191 },
          { 228, 191 },
          { 200, 206 },
          { 161, 248 },
          { 188, 363 },
        },
        tail = {
          { 100, 416 },
          { 197, 386 },
          { 200, 364 },
          { 65, 262 },
          { 32, 256 },
          { 13, 265 },
          { 25, 368 },
          { 52, 398 },
        },
      },
    },
  },
}
