-- A robot, two metres tall, with shins far longer than its thighs. It has Unreal's names and an
-- A-pose.
local new_model = require "samples.troupe.maker.modeller"

local SHELL, PAINT, STEEL, JOINT, GLASS, LAMP =
  "#efe9dc", "#2fa39a", "#59616e", "#f08a2c", "#1f2633", "#8ff3ff"

local function between(from, to, share)
  local place = {}
  for axis = 1, 3 do
    place[axis] = from[axis] + share * (to[axis] - from[axis])
  end
  return place
end

---A ball at the joint, a rod, and a shell round part of that.
local function add_limb(model, bone, parent, from, to, colour, radii)
  model:bone(bone, parent, from, to)
  model:lump(JOINT, bone, from, { radii[1], radii[1], radii[1] })
  model:tube(STEEL, { { from, 0.022, bone }, { to, 0.022, bone } })
  model:tube(colour, {
    { between(from, to, 0.22), radii[2], bone },
    { between(from, to, 0.5), 0.55 * (radii[2] + radii[3]), bone },
    { between(from, to, 0.84), radii[3], bone },
  })
end

local function add_side(model, side, at)
  local hip, knee, ankle = at(0.115, 1.12, 0), at(0.125, 0.69, 0.01), at(0.135, 0.09, 0)
  local ball = at(0.135, 0.025, 0.13)
  add_limb(model, side "thigh", "pelvis", hip, knee, SHELL, { 0.062, 0.066, 0.048 })
  add_limb(model, side "calf", side "thigh", knee, ankle, PAINT, { 0.052, 0.046, 0.068 })
  model:bone(side "foot", side "calf", ankle, ball)
  model:bone(side "ball", side "foot", ball, at(0.135, 0.025, 0.22))
  model:lump(JOINT, side "foot", ankle, { 0.042, 0.042, 0.042 })
  model:lump(SHELL, side "foot", at(0.135, 0.04, 0.03), { 0.062, 0.04, 0.105 }, 4)
  model:lump(PAINT, side "ball", at(0.135, 0.03, 0.175), { 0.06, 0.03, 0.05 }, 3)

  local shoulder, elbow, wrist = at(0.25, 1.6, 0), at(0.47, 1.38, -0.01), at(0.71, 1.14, 0.03)
  local hand = side "hand"
  model:bone(side "clavicle", "spine_04", at(0.06, 1.6, 0), shoulder)
  add_limb(model, side "upperarm", side "clavicle", shoulder, elbow, SHELL, { 0.066, 0.044, 0.036 })
  add_limb(model, side "lowerarm", side "upperarm", elbow, wrist, PAINT, { 0.042, 0.038, 0.054 })
  model:bone(hand, side "lowerarm", wrist, at(0.8, 1.05, 0.045))
  model:lump(SHELL, hand, at(0.735, 1.115, 0.034), { 0.044, 0.044, 0.05 })
  for _, depth in ipairs { 0.01, 0.055 } do
    model:tube(STEEL, {
      { at(0.75, 1.1, depth), 0.017, hand },
      { at(0.8, 1.04, depth), 0.016, hand },
      { at(0.805, 0.995, depth), 0.013, hand },
    })
  end
  model:tube(STEEL, { { at(0.72, 1.1, 0.06), 0.016, hand }, { at(0.725, 1.04, 0.1), 0.013, hand } })

  model:lump(LAMP, "head", at(0.056, 1.87, 0.131), { 0.021, 0.032, 0.012 }, 2.6)
  model:lump(JOINT, "head", at(0.16, 1.86, 0), { 0.026, 0.052, 0.052 }, 2.5)
end

return function()
  local model, parent = new_model("robot", { "_l", "_r" }), "pelvis"
  model:bone("root", nil, { 0, 0, 0 }, { 0, 1, 0 })
  model:bone("pelvis", "root", { 0, 1.15, 0 }, { 0, 1.22, 0 })
  for index = 1, 4 do
    local name, height = "spine_0" .. index, 1.17 + 0.06 * index
    model:bone(name, parent, { 0, height, 0 }, { 0, height + 0.06, 0 })
    model:lump(STEEL, name, { 0, height + 0.015, 0 }, { 0.07, 0.034, 0.06 }, 3)
    parent = name
  end
  model:bone("neck_01", parent, { 0, 1.66, 0 }, { 0, 1.75, 0 })
  model:bone("head", "neck_01", { 0, 1.75, 0 }, { 0, 1.95, 0 })
  model:lump(PAINT, "pelvis", { 0, 1.15, 0 }, { 0.115, 0.075, 0.085 }, 3)
  model:lump(SHELL, parent, { 0, 1.535, 0.005 }, { 0.2, 0.145, 0.125 }, 3.4)
  model:lump(PAINT, parent, { 0, 1.53, 0.115 }, { 0.115, 0.075, 0.025 }, 4)
  model:lump(LAMP, parent, { 0, 1.53, 0.136 }, { 0.03, 0.03, 0.012 })
  model:lump(PAINT, parent, { 0, 1.54, -0.135 }, { 0.12, 0.11, 0.05 }, 4)
  model:tube(STEEL, { { { 0, 1.66, 0 }, 0.032, "neck_01" }, { { 0, 1.76, 0 }, 0.028, "neck_01" } })
  model:lump(SHELL, "head", { 0, 1.86, 0.005 }, { 0.158, 0.115, 0.122 }, 3.6)
  model:lump(GLASS, "head", { 0, 1.862, 0.098 }, { 0.122, 0.072, 0.038 }, 3.6)
  model:tube(STEEL, { { { 0, 1.97, 0 }, 0.008, "head" }, { { 0, 2.07, -0.02 }, 0.006, "head" } })
  model:lump(JOINT, "head", { 0, 2.08, -0.022 }, { 0.022, 0.022, 0.022 })
  model:both_sides(function(side, at)
    add_side(model, side, at)
  end)
  return model
end
