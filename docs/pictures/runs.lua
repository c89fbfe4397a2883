-- Four of strafe's runs at the same moment of their cycles, as they came and as they were baked.
-- Each is seen from the side of its travel. The bars below show when each foot is down.
local paint = require "paint"
local rm = require "rigmill"

local CLIPS = { "run_forward", "run_forward_right", "run_right", "run_forward_left" }
local SAMPLES, MOMENT = 96, 31
local PIXELS_PER_METRE, GROUND = 90, 217
local DOWN = 0.08 -- of a foot's lift
local LEFT, RIGHT, BODY = { 240, 130, 50 }, { 42, 150, 200 }, { 255, 244, 224 }
local TRACK = { 43, 33, 64, 22 }

local LIMBS = {
  { "LeftUpLeg", "LeftLeg", "LeftFoot", "LeftFoot_End", width = 15, colour = LEFT },
  { "RightUpLeg", "RightLeg", "RightFoot", "RightFoot_End", width = 15, colour = RIGHT },
  { "LeftArm", "LeftForeArm", "LeftForeArm_End", width = 11, colour = BODY },
  { "RightArm", "RightForeArm", "RightForeArm_End", width = 11, colour = BODY },
  { "Hips", "Spine", "Neck", width = 27, colour = BODY },
  { "Head_End", "Head_End", width = 36, colour = BODY },
}

---@return table<string, number[]>[] poses over one cycle: by joint, how far ahead, up and away it is
local function sample(motion, clip, gait)
  local times, poses = {}, {}
  for index = 1, SAMPLES do
    times[index] = gait.cycle_s * (index - 1) / SAMPLES
  end
  local sine, cosine = math.sin(math.rad(gait.heading_deg)), math.cos(math.rad(gait.heading_deg))
  local side = sine > 0 and -1 or 1 -- the one from which the face shows
  for index, joints in ipairs(rm.phase.joints(motion.bones, clip.tracks, times)) do
    local pose = { facing = { cosine, 0, side * sine } }
    for number, bone in ipairs(motion.bones) do
      local x, z = joints[number][1] - joints[1][1], joints[number][3] - joints[1][3]
      pose[bone.name] = { z * cosine - x * sine, joints[number][2], side * (x * cosine + z * sine) }
    end
    pose.Neck = {}
    for axis = 1, 3 do
      pose.Neck[axis] = (pose.LeftArm[axis] + pose.RightArm[axis]) / 2
    end
    poses[index] = pose
  end
  return poses
end

local function on_panel(joint, x)
  return { x + joint[1] * PIXELS_PER_METRE, GROUND - joint[2] * PIXELS_PER_METRE }
end

---A runner always looks forward, whichever way it travels.
local function draw_eyes(panel, pose, x)
  local APART, RADIUS, SIZE = 0.45, 13, 5
  local head = on_panel(pose.Head_End, x)
  local facing = math.atan2(pose.facing[3], pose.facing[1])
  for _, angle in ipairs { facing - APART, facing + APART } do
    if math.sin(angle) < 0 then
      local eye = { head[1] + RADIUS * math.cos(angle), head[2] }
      paint.line(panel, { eye[1], eye[2] - 2 }, eye, SIZE, paint.INK)
    end
  end
end

local function draw_runner(panel, pose, x)
  local OUTLINE, SHADOW, limbs = 5, 34, { unpack(LIMBS) }
  paint.line(panel, { x - SHADOW, GROUND + 10 }, { x + SHADOW, GROUND + 10 }, 9, TRACK)
  table.sort(limbs, function(first, second)
    return pose[first[1]][3] > pose[second[1]][3]
  end)
  for _, limb in ipairs(limbs) do
    local points = {}
    for index, name in ipairs(limb) do
      points[index] = on_panel(pose[name], x)
    end
    paint.path(panel, points, limb.width + OUTLINE, paint.INK)
    paint.path(panel, points, limb.width, limb.colour)
  end
  draw_eyes(panel, pose, x)
end

local BARS = { left = 30, width = 540, top = 246, spacing = 12, thickness = 8 }

local function draw_contacts(panel, poses, foot, y, colour)
  local lowest, highest = math.huge, -math.huge
  for _, pose in ipairs(poses) do
    lowest, highest = math.min(lowest, pose[foot][2]), math.max(highest, pose[foot][2])
  end
  local step = BARS.width / SAMPLES
  for index, pose in ipairs(poses) do
    if pose[foot][2] < lowest + DOWN * (highest - lowest) then
      local x = BARS.left + (index - 1) * step
      paint.line(panel, { x, y }, { x + step, y }, BARS.thickness, colour)
    end
  end
end

local function draw_runs(panel, runs)
  local bottom = BARS.top
  for index, poses in ipairs(runs) do
    draw_runner(panel, poses[MOMENT], paint.WIDTH * (index - 0.2) / (#runs + 0.45))
    bottom = BARS.top + (index - 1) * BARS.spacing
    local from, to = { BARS.left, bottom }, { BARS.left + BARS.width, bottom }
    paint.line(panel, from, to, BARS.thickness, TRACK)
    draw_contacts(panel, poses, "LeftFoot", bottom, LEFT)
    draw_contacts(panel, poses, "RightFoot", bottom, RIGHT)
  end
  local x = BARS.left + BARS.width * (MOMENT - 1) / SAMPLES
  paint.line(panel, { x, BARS.top - BARS.thickness }, { x, bottom + BARS.thickness }, 3, paint.INK)
end

local function named(list, name)
  for _, entry in ipairs(list) do
    if (entry.name or entry.clip) == name then
      return entry
    end
  end
end

return rm.step("runs", function(sources, built)
  local baked = rm.gltf.read(rm.file(built .. "/strafe.glb"))
  local gaits_before = rm.json.decode(rm.file(built .. "/before.json")).clips
  local gaits_after = rm.json.decode(rm.file(built .. "/strafe.locomotion.json")).clips
  local before, after = {}, {}
  for index, name in ipairs(CLIPS) do
    local source = rm.bvh.read(rm.file(("%s/%s.bvh"):format(sources, name)))
    before[index] = sample(source, source.clips[1], named(gaits_before, name))
    after[index] = sample(baked, named(baked.clips, name), named(gaits_after, name))
  end
  return paint.before_and_after(function(panel, is_after)
    draw_runs(panel, is_after and after or before)
  end)
end)
