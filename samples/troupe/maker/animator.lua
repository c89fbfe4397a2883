-- Makes the clips, as BVH text: centimetres, y up, facing +z, in a T-pose, with Mixamo's names.
local animator = {}

local FPS, TURN = 30, 2 * math.pi
local THIGH, SHIN, HIP_WIDTH, ANKLE, BALL, HEEL = 44, 42, 9, 8, 14, 5
local SIDES = { Left = 1, Right = -1 }

---A joint: its name, its offset, the axes that it turns about, and its children.
local function side_of(name, out)
  local toe = { name .. "ToeBase", { 0, -6, BALL }, "X", { tip = { 0, 0, 7 } } }
  local foot = { name .. "Foot", { 0, -SHIN, 0 }, "XZY", { toe } }
  local shin = { name .. "Leg", { 0, -THIGH, 0 }, "X", { foot } }
  local hand = { name .. "Hand", { 25 * out, 0, 0 }, "Z", { tip = { 16 * out, 0, 0 } } }
  local forearm = { name .. "ForeArm", { 28 * out, 0, 0 }, "Y", { hand } }
  local arm = { name .. "Arm", { 13 * out, 0, 0 }, "YZX", { forearm } }
  return { name .. "UpLeg", { HIP_WIDTH * out, 0, 0 }, "ZX", { shin } }, {
    name .. "Shoulder",
    { 5 * out, 11, 0 },
    "Z",
    { arm },
  }
end

local function skeleton()
  local left_leg, left_arm = side_of("Left", 1)
  local right_leg, right_arm = side_of("Right", -1)
  local head = { "Head", { 0, 9, 1 }, "YX", { tip = { 0, 21, 0 } } }
  local neck = { "Neck", { 0, 16, 0 }, "X", { head } }
  local chest = { "Spine2", { 0, 14, 0 }, "YX", { neck, left_arm, right_arm } }
  local spine = { "Spine", { 0, 12, 0 }, "YX", { { "Spine1", { 0, 13, 0 }, "YX", { chest } } } }
  return { "Hips", { 0, THIGH + SHIN + ANKLE, 0 }, "Y", { spine, left_leg, right_leg } }
end

local function smooth(share)
  share = math.min(math.max(share, 0), 1)
  return share * share * (3 - 2 * share)
end

---Rises from 0 to 1 between the first two times, and falls back between the last two.
local function swell(time, from, full, still_full, to)
  return smooth((time - from) / (full - from)) - smooth((time - still_full) / (to - still_full))
end

---Where the ankle is when a foot tips about its ball or its heel: ahead of its flat place, and up.
local function tipped(pitch)
  local pivot, depth = pitch > 0 and BALL or -HEEL, pitch > 0 and 6 or ANKLE
  local sine, cosine = math.sin(pitch), math.cos(pitch)
  return pivot * (1 - cosine) + depth * sine, ANKLE - depth + depth * cosine + pivot * sine
end

---Bends a leg to put its foot at { x, lift, z } from under its own hip joint.
local function reach(pose, side, foot, pitch)
  local yaw, hips = pose.Hips[1], pose.place
  local ahead, height = tipped(pitch)
  local left, forward = foot[1] + SIDES[side] * HIP_WIDTH, foot[3] + ahead
  local x = left * math.cos(yaw) - forward * math.sin(yaw) - SIDES[side] * HIP_WIDTH
  local z, drop = left * math.sin(yaw) + forward * math.cos(yaw), hips[2] - foot[2] - height
  local far = math.min(math.sqrt(x * x + drop * drop + z * z), THIGH + SHIN - 0.1)
  local at_hip = math.acos((THIGH ^ 2 + far ^ 2 - SHIN ^ 2) / (2 * THIGH * far))
  local knee = math.pi - math.acos((THIGH ^ 2 + SHIN ^ 2 - far ^ 2) / (2 * THIGH * SHIN))
  local roll, swing = math.atan2(x, drop), -math.atan2(z, math.sqrt(x * x + drop * drop)) - at_hip
  pose[side .. "UpLeg"], pose[side .. "Leg"] = { roll, swing }, { knee }
  pose[side .. "Foot"] = { pitch - swing - knee, -roll, -yaw }
  pose[side .. "ToeBase"] = { -math.max(pitch, 0) * (1 - smooth(foot[2] / 10)) }
end

---`ahead` swings an arm that hangs, and `raised` lifts it to the side.
local function hold_arm(pose, side, ahead, raised, elbow, twist)
  local out = SIDES[side]
  local sine, cosine = math.sin(raised), math.cos(raised)
  local x, y, z = sine, -cosine * math.cos(ahead), cosine * math.sin(ahead)
  -- Turning the arm about the upright also rolls it, which the last angle takes back.
  local yaw = math.atan2(z, x)
  local spin = math.atan2(math.sin(ahead), sine * math.cos(ahead))
  pose[side .. "Shoulder"] = { out * 0.12 * math.max(raised - 1, 0) }
  pose[side .. "Arm"] = { -out * yaw, out * math.asin(y), -spin - (twist or 0) }
  pose[side .. "ForeArm"] = { -out * elbow }
end

local function bend_back(pose, twist, lean)
  for _, name in ipairs { "Spine", "Spine1", "Spine2" } do
    pose[name] = { twist / 3, lean / 3 }
  end
  pose.Head = { -(pose.Hips[1] + twist), -0.7 * lean }
end

---A foot's way along the heading, its lift and its pitch. It lands at phase 0.
local function step(gait, phase)
  local covered = gait.stride * gait.stance
  if phase < gait.stance then
    local share = phase / gait.stance
    local pitch = gait.push * smooth(2 * share - 1) - gait.strike * (1 - smooth(5 * share))
    return covered * (gait.lands - share), 0, pitch
  end
  local t = (phase - gait.stance) / (1 - gait.stance)
  local kick = 0.6 * gait.stride * (1 - gait.stance) * t * (1 - t) * (1 - 2 * t)
  local pitch = gait.push - (gait.push + gait.strike) * smooth(1.5 * t - 0.5)
  local lift = gait.lift * math.sin(math.pi * t ^ 0.8) ^ 1.5
  return covered * (gait.lands - 1 + smooth(t)) - kick, lift, pitch
end

local function travelling(gait, degrees, turned)
  local left, ahead = -math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
  local own = setmetatable({ push = gait.push * math.max(ahead, 0.4) }, { __index = gait })
  return function(phase)
    local gone, swing = gait.stride * phase, math.cos(TURN * (phase + gait.arms_lead))
    local height = gait.height + gait.bob * math.cos(2 * TURN * (phase - gait.stance / 2))
    local pose = { place = { gone * left, height, gone * ahead } }
    pose.Hips = { math.rad(turned or 0) - 0.1 * swing * ahead }
    for side, out in pairs(SIDES) do
      local along, lift, pitch = step(own, (phase + (1 - out) / 4) % 1)
      local apart = out * math.sin(math.rad(turned or 0)) * HIP_WIDTH
      reach(pose, side, { along * left, lift, along * ahead - apart }, pitch)
      hold_arm(pose, side, -out * gait.arms * swing, 0.2, gait.elbow - 0.2 * out * swing)
    end
    bend_back(pose, 0.28 * swing * ahead - 0.7 * math.rad(turned or 0), gait.lean * ahead)
    return pose
  end
end

local function standing(height, lift, pitch)
  local pose = { place = { 0, height, 0 }, Hips = { 0 } }
  for side, out in pairs(SIDES) do
    reach(pose, side, { 3 * out, lift or 0, 0 }, pitch or 0)
    hold_arm(pose, side, 0, 0.22, 0.25)
  end
  bend_back(pose, 0, 0)
  return pose
end

local function idle(phase)
  local breath = math.sin(TURN * phase)
  local pose = standing(92.4 + 0.5 * breath)
  bend_back(pose, 0, 0.03 - 0.03 * breath)
  pose.Head[1] = 0.2 * math.cos(TURN * phase)
  return pose
end

local function wave(phase)
  local pose, up = standing(92.4), swell(phase, 0, 0.22, 0.78, 1)
  local elbow = 0.25 + up * (0.85 + 0.4 * math.sin(4 * TURN * phase))
  hold_arm(pose, "Right", 0.2 * up, 0.22 + 1.45 * up, elbow, 1.35 * up)
  bend_back(pose, -0.15 * up, -0.05 * up)
  return pose
end

local function jump(phase)
  local crouch = swell(phase, 0, 0.2, 0.22, 0.36) + swell(phase, 0.66, 0.76, 0.78, 1)
  local flight = math.max(1 - ((phase - 0.51) / 0.17) ^ 2, 0)
  local tiptoe, cheer = swell(phase, 0.28, 0.36, 0.62, 0.7), swell(phase, 0.24, 0.42, 0.58, 0.85)
  local pose = standing(92.4 - 26 * crouch + 5 * tiptoe + 38 * flight, 50 * flight, 0.6 * tiptoe)
  for side in pairs(SIDES) do
    hold_arm(pose, side, 0.4 * cheer - 0.6 * crouch, 0.22 + 1.9 * cheer, 0.25 + 0.3 * cheer, cheer)
  end
  bend_back(pose, 0, 0.6 * crouch - 0.15 * flight)
  return pose
end

-- stylua: ignore start
local WALK = { stride = 126, stance = 0.6, lands = 0.42, height = 89.5, bob = 2, lift = 7,
  push = 0.7, strike = 0.25, arms = 0.4, arms_lead = 0, elbow = 0.4, lean = 0.05 }
local RUN = { stride = 230, stance = 0.3, lands = 0.36, height = 88, bob = -3.5, lift = 30,
  push = 0.8, strike = 0.08, arms = 0.7, arms_lead = 0.15, elbow = 1.5, lean = 0.22 }
-- stylua: ignore end
local JOG = setmetatable({ stride = 170, lands = 0.5, lift = 20, arms = 0.45 }, { __index = RUN })

---For each clip, its frames, and what gives its pose at a phase.
animator.CLIPS = {
  idle = { 60, idle },
  wave = { 60, wave },
  jump = { 42, jump },
  walk = { 32, travelling(WALK, 0) },
  run = { 22, travelling(RUN, 0) },
  run_left = { 22, travelling(JOG, -90, 55) },
  run_right = { 22, travelling(JOG, 90, -55) },
  run_back = { 22, travelling(JOG, 180) },
}

local function describe(joint, lines, order)
  local name, offset, axes, children = unpack(joint)
  local channels = (name == "Hips" and " Xposition Yposition Zposition" or "")
    .. axes:gsub(".", " %0rotation")
  table.insert(order, joint)
  table.insert(lines, ("%s mixamorig:%s\n{"):format(name == "Hips" and "ROOT" or "JOINT", name))
  table.insert(lines, ("OFFSET %g %g %g"):format(unpack(offset)))
  table.insert(lines, ("CHANNELS %d%s"):format(select(2, channels:gsub(" ", "")), channels))
  for _, child in ipairs(children) do
    describe(child, lines, order)
  end
  if children.tip then
    table.insert(lines, ("End Site\n{\nOFFSET %g %g %g\n}"):format(unpack(children.tip)))
  end
  table.insert(lines, "}")
end

---@param name string one of CLIPS
---@param fineness? integer how many keys for each of the usual ones
---@return string
function animator.bvh(name, fineness)
  local frames, pose_at = animator.CLIPS[name][1] * (fineness or 1), animator.CLIPS[name][2]
  local lines, order = { "HIERARCHY" }, {}
  describe(skeleton(), lines, order)
  local MOTION = "MOTION\nFrames: %d\nFrame Time: %.7f"
  table.insert(lines, MOTION:format(frames + 1, 1 / FPS / (fineness or 1)))
  for frame = 0, frames do
    local pose = pose_at(frame / frames)
    local row = { unpack(pose.place) }
    for _, joint in ipairs(order) do
      for axis = 1, #joint[3] do
        table.insert(row, math.deg(pose[joint[1]] and pose[joint[1]][axis] or 0))
      end
    end
    table.insert(lines, (("%.2f"):rep(#row, " "):format(unpack(row)):gsub("%-0%.00", "0.00")))
  end
  return table.concat(lines, "\n") .. "\n"
end

return animator
