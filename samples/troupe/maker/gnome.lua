-- A gnome, a metre tall without his hat, on legs of 30 cm. He has Rigify's names and a T-pose.
local new_model = require "samples.troupe.maker.modeller"

local SKIN, CHEEK, HAT, BEARD, COAT = "#f2b48c", "#ec8a72", "#d6402f", "#f4f1ea", "#3c78b4"
local TROUSERS, LEATHER, BRASS, DARK = "#5c7a3a", "#6b4229", "#e8b93c", "#2a2230"

local function add_side(model, side, at)
  local thigh, shin, foot, toe = side "thigh", side "shin", side "foot", side "toe"
  local hip, knee, ankle = at(0.085, 0.37, 0), at(0.085, 0.21, 0.005), at(0.085, 0.07, 0)
  model:bone(thigh, "spine", hip, knee)
  model:bone(shin, thigh, knee, ankle)
  model:bone(foot, shin, ankle, at(0.085, 0.02, 0.08))
  model:bone(toe, foot, at(0.085, 0.02, 0.08), at(0.085, 0.02, 0.14))
  model:tube(TROUSERS, {
    { hip, 0.075, thigh },
    { at(0.085, 0.27, 0), 0.066, thigh },
    { knee, 0.058, thigh, shin },
    { at(0.085, 0.15, 0), 0.05, shin },
  })
  model:tube(LEATHER, {
    { at(0.085, 0.15, 0), 0.062, shin },
    { at(0.085, 0.115, 0), 0.052, shin },
    { ankle, 0.048, shin, foot },
  })
  model:lump(LEATHER, foot, at(0.085, 0.042, 0.02), { 0.054, 0.042, 0.078 }, 2.8)
  model:lump(LEATHER, toe, at(0.085, 0.04, 0.095), { 0.053, 0.04, 0.052 }, 2.4)

  local arm, forearm, hand = side "upper_arm", side "forearm", side "hand"
  local shoulder, elbow, wrist = at(0.185, 0.655, 0), at(0.315, 0.655, -0.005), at(0.43, 0.655, 0)
  model:bone(side "shoulder", "spine.002", at(0.05, 0.655, 0), shoulder)
  model:bone(arm, side "shoulder", shoulder, elbow)
  model:bone(forearm, arm, elbow, wrist)
  model:bone(hand, forearm, wrist, at(0.52, 0.655, 0))
  model:lump(COAT, side "shoulder", at(0.16, 0.65, 0), { 0.08, 0.06, 0.068 })
  model:tube(COAT, {
    { shoulder, 0.056, arm },
    { at(0.27, 0.655, 0), 0.052, arm },
    { elbow, 0.048, arm, forearm },
    { at(0.36, 0.655, 0), 0.046, forearm },
    { at(0.41, 0.655, 0), 0.05, forearm },
  })
  model:lump(SKIN, hand, at(0.468, 0.655, 0), { 0.052, 0.036, 0.046 })
  model:lump(SKIN, hand, at(0.458, 0.648, 0.045), { 0.018, 0.018, 0.028 })

  model:lump(DARK, "head", at(0.056, 0.872, 0.132), { 0.014, 0.019, 0.012 })
  model:lump(BEARD, "head", at(0.06, 0.906, 0.128), { 0.036, 0.013, 0.02 })
  model:lump(CHEEK, "head", at(0.085, 0.83, 0.1), { 0.036, 0.03, 0.03 })
  model:lump(BEARD, "head", at(0.05, 0.795, 0.148), { 0.058, 0.025, 0.03 })
  model:lump(SKIN, "head", at(0.15, 0.85, 0), { 0.026, 0.042, 0.02 })
end

local function add_head(model)
  model:lump(SKIN, "head", { 0, 0.85, 0.005 }, { 0.148, 0.14, 0.14 })
  model:lump(CHEEK, "head", { 0, 0.835, 0.16 }, { 0.04, 0.035, 0.038 })
  model:lump(BEARD, "head", { 0, 0.84, -0.035 }, { 0.14, 0.115, 0.125 })
  model:tube(BEARD, {
    { { 0, 0.775, 0.06 }, 0.128, "head" },
    { { 0, 0.71, 0.1 }, 0.125, "head" },
    { { 0, 0.64, 0.145 }, 0.09, "head", "spine.002" },
    { { 0, 0.575, 0.18 }, 0.048, "spine.002" },
    { { 0, 0.53, 0.205 }, 0.01, "spine.002" },
  }, 0.72)
  model:tube(HAT, {
    { { 0, 0.925, -0.01 }, 0.156, "head" },
    { { 0, 0.96, -0.015 }, 0.148, "head" },
    { { 0, 1.05, -0.03 }, 0.108, "head" },
    { { 0, 1.15, -0.055 }, 0.064, "head" },
    { { 0, 1.23, -0.095 }, 0.032, "head" },
    { { 0, 1.275, -0.15 }, 0.01, "head" },
  })
end

return function()
  local model = new_model("gnome", { ".L", ".R" })
  model:bone("spine", nil, { 0, 0.39, 0 }, { 0, 0.48, 0 })
  model:bone("spine.001", "spine", { 0, 0.48, 0 }, { 0, 0.58, 0 })
  model:bone("spine.002", "spine.001", { 0, 0.58, 0 }, { 0, 0.72, 0 })
  model:bone("head", "spine.002", { 0, 0.73, 0 }, { 0, 1, 0 })
  model:tube(COAT, {
    { { 0, 0.345, 0 }, 0.19, "spine" },
    { { 0, 0.39, 0.005 }, 0.186, "spine" },
    { { 0, 0.46, 0.012 }, 0.184, "spine" },
    { { 0, 0.54, 0.01 }, 0.18, "spine.001" },
    { { 0, 0.62, 0 }, 0.16, "spine.001", "spine.002" },
    { { 0, 0.69, 0 }, 0.125, "spine.002" },
  }, 0.85)
  model:tube(
    LEATHER,
    { { { 0, 0.42, 0.009 }, 0.192, "spine" }, { { 0, 0.465, 0.012 }, 0.192, "spine" } },
    0.86
  )
  model:lump(BRASS, "spine", { 0, 0.442, 0.175 }, { 0.038, 0.032, 0.012 }, 5)
  add_head(model)
  model:both_sides(function(side, at)
    add_side(model, side, at)
  end)
  return model
end
