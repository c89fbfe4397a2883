-- 3D motion for tests, as BVH text, and a 2D figure of bars to put it on.
--
--   acting.bvh(2, function(time) return { RightArm = { ahead = 45 * time }, y = 0.1 } end)
--
-- The actor faces +z with its arms hanging. Each joint takes degrees of `turn` to the left, of `left`
-- and of `ahead`, for a bone that hangs; `x`, `y` and `z` move the hips, in metres.
local Project = require "tests.support.project"
local json = require "dkjson"
local png = require "tests.support.png"

local acting = { LEG = 0.9, FPS = 30 }

local function side(name, x)
  local function joint(part, offset, child)
    return { name .. part, offset, child }
  end
  local foot = joint("Foot", { 0, -0.45, 0 }, joint("Toe", { 0, -0.08, 0.15 }))
  local forearm = joint("ForeArm", { 0, -0.3, 0 }, joint("Hand", { 0, -0.27, 0 }))
  return joint("UpLeg", { 0.1 * x, 0, 0 }, joint("Leg", { 0, -0.45, 0 }, foot)),
    joint("Arm", { 0.2 * x, 0.3, 0 }, forearm)
end

local left_leg, left_arm = side("Left", 1)
local right_leg, right_arm = side("Right", -1)
local SPINE = { "Spine", { 0, 0.2, 0 }, left_arm, right_arm, { "Head", { 0, 0.4, 0 } } }
local BODY = { "Hips", { 0, 0, 0 }, left_leg, right_leg, SPINE }

local function hierarchy(joint, order)
  local is_root = #order == 0
  table.insert(order, joint[1])
  local text = ("%s %s\n{\nOFFSET %s\nCHANNELS %s Yrotation Zrotation Xrotation\n"):format(
    is_root and "ROOT" or "JOINT",
    joint[1],
    table.concat(joint[2], " "),
    is_root and "6 Xposition Yposition Zposition" or "3"
  )
  for index = 3, #joint do
    text = text .. hierarchy(joint[index], order)
  end
  return text .. (joint[3] and "" or "End Site\n{\nOFFSET 0 0 0.01\n}\n") .. "}\n"
end

function acting.bvh(seconds, pose_at)
  local order, rows = {}, {}
  local text = hierarchy(BODY, order)
  for frame = 0, seconds * acting.FPS do
    local pose = pose_at(frame / acting.FPS)
    local row = { pose.x or 0, 0.98 + (pose.y or 0), pose.z or 0 }
    for _, name in ipairs(order) do
      local angles = pose[name] or {}
      table.insert(
        row,
        ("%g %g %g"):format(angles.turn or 0, angles.left or 0, -(angles.ahead or 0))
      )
    end
    table.insert(rows, table.concat(row, " "))
  end
  local FILE = "HIERARCHY\n%sMOTION\nFrames: %d\nFrame Time: %.7f\n%s\n"
  return FILE:format(text, #rows, 1 / acting.FPS, table.concat(rows, "\n"))
end

-- A hop with a crouch before it and after it. Both feet stay where they are, or 0.3 m above that.
function acting.jump()
  return acting.bvh(1.5, function(time)
    local share = time / 0.5 % 1
    if time >= 0.5 and time < 1 then
      return { y = 1.2 * share * (1 - share) }
    end
    local bend = 40 * math.sin(math.pi * share) ^ 2
    local pose = { y = acting.LEG * (math.cos(math.rad(bend)) - 1) }
    for _, name in ipairs { "Left", "Right" } do
      pose[name .. "UpLeg"], pose[name .. "Foot"] = { ahead = bend }, { ahead = bend }
      pose[name .. "Leg"] = { ahead = -2 * bend }
    end
    return pose
  end)
end

local RIG = [[
local WAY, APART, NAMES = %d, %d, { %s }
local bones, slots = {}, {}
local function add(name, parent, x, y, image, pivot)
  table.insert(bones, { NAMES[name] or name, parent = NAMES[parent] or parent, x = x, y = y })
  table.insert(slots, { NAMES[name] or name, image = image or "bar.png", pivot = pivot or { 5, 5 } })
end
local function limbs(side, x, toes)
  add("thigh_" .. side, "hips", x / 2, 0)
  add("shin_" .. side, "thigh_" .. side, 0, 40)
  add("foot_" .. side, "shin_" .. side, 0, 40, "foot.png", { toes > 0 and 6 or 18, 4 })
  add("arm_" .. side, "hips", x, -52)
  add("forearm_" .. side, "arm_" .. side, 0, 40)
end
limbs("b", APART * WAY, WAY)
add("hips", nil, 0, -88, "trunk.png", { 15, 60 })
add("head", "hips", 0, -60, "head.png", { 15, 28 })
limbs("a", -APART * WAY, APART > 10 and -WAY or WAY)
%s
return { bones = bones, slots = slots, clips = clips }]]

local function block(width, height, ...)
  local picture = png.picture(width, height)
  picture:fill(0, 0, width, height, ...)
  return picture:encode()
end

-- The files of a figure with legs of 80 pixels. Side "a" is drawn in front. `given` may have `way`,
-- -1 for the left; `is_frontal`; `names`, Lua that renames bones; and `more`, Lua that runs last.
function acting.figure(given)
  given = given or {}
  return {
    ["it.rig.lua"] = RIG:format(
      given.way or 1,
      given.is_frontal and 18 or 2,
      given.names or "",
      "local clips\n" .. (given.more or "")
    ),
    ["bar.png"] = block(10, 50, 200, 90, 40, 255),
    ["foot.png"] = block(24, 12, 160, 60, 40, 255),
    ["trunk.png"] = block(30, 66, 90, 140, 220, 255),
    ["head.png"] = block(30, 32, 240, 200, 160, 255),
  }
end

local PROBE = [[
local curves = require "pipelines.pack.curves"
local pack = require "pipelines.pack"
local rm = require "rigmill"
local probe = rm.step("probe", function(file)
  local clips = {}
  for _, clip in ipairs(pack.read(file).clips) do
    clips[clip.name], clip.frames = clip, {}
    local poses = rm.pack.poses(file, curves.sample_times(clip.duration), { clip = clip.name })
    for index, pose in ipairs(poses) do
      clip.frames[index] = {}
      for _, bone in ipairs(pose.bones) do clip.frames[index][bone.name] = bone.matrix end
    end
  end
  return clips
end)
return function() rm.write("clips.json", probe(rm.file "it.rigpack")) end]]

-- The clips of a pack by name. Each also has `frames`: 60 a second, the matrices of its bones by name.
function acting.clips(pack)
  local project = Project { ["it.rigpack"] = assert(pack), ["pipeline.lua"] = PROBE }
  project:build()
  return json.decode(project:read "out/clips.json")
end

-- Degrees from straight down, towards the right, of the line from one bone's joint to another's.
function acting.heading(frame, from, to)
  return math.deg(math.atan2(frame[to][5] - frame[from][5], frame[to][6] - frame[from][6]))
end

-- The least and the greatest of what a function gives for each item; it may give nothing.
function acting.range(list, value_of)
  local least, most = math.huge, -math.huge
  for index, item in ipairs(list) do
    local value = value_of(item, index)
    least, most = math.min(least, value or least), math.max(most, value or most)
  end
  return least, most
end

function acting.key_count(clip)
  local count = 0
  for _, track in ipairs(clip.tracks) do
    count = count + #track.keys
  end
  return count
end

return acting
