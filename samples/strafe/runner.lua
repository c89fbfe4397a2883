-- The animator of this sample: makes a run in any direction as BVH text. Metres, y up, facing +z.
local runner = {}

---@class strafe.Run
---@field heading number degrees to the right of ahead
---@field speed number
---@field late? number how much of a cycle it is out of phase
---@field shuffle? boolean the swinging foot weaves from side to side
---@field keys? integer in a cycle
---@field frames? integer by default one cycle, with its closing key
---@field in_place? boolean

local FPS, BONE, HIP_WIDTH, HIP_HEIGHT, ANKLE_HEIGHT = 30, 0.48, 0.11, 0.86, 0.08
local GROUND_COVERED, LIFT, WEAVE = 0.8, 0.34, 0.5

local function joint(name, offset, channels, children)
  local count = select(2, channels:gsub("%a+", ""))
  local head = ("%s\n{\nOFFSET %s\nCHANNELS %d %s\n"):format(name, offset, count, channels)
  return head .. children .. "}\n"
end

local function tip(offset)
  return ("End Site\n{\nOFFSET %s\n}\n"):format(offset)
end

local function hierarchy()
  local legs, arms, down = "", "", ("0 %g 0"):format(-BONE)
  for _, side in ipairs { "Left", "Right" } do
    local name, out = "JOINT " .. side, side == "Left" and 1 or -1
    local foot = joint(name .. "Foot", down, "Xrotation Zrotation", tip "0 -0.06 0.16")
    local shin = joint(name .. "Leg", down, "Xrotation", foot)
    legs = legs .. joint(name .. "UpLeg", out * HIP_WIDTH .. " 0 0", "Zrotation Xrotation", shin)
    local forearm = joint(name .. "ForeArm", "0 -0.28 0", "Xrotation", tip "0 -0.27 0")
    arms = arms .. joint(name .. "Arm", out * 0.2 .. " 0.22 0", "Xrotation", forearm)
  end
  local head = joint("JOINT Head", "0 0.32 0", "Xrotation", tip "0 0.2 0")
  local spine = joint("JOINT Spine", "0 0.28 0", "Yrotation Xrotation", arms .. head)
  return joint("ROOT Hips", "0 0 0", "Xposition Yposition Zposition Yrotation", legs .. spine)
end

---Along the heading, up and across, from under the hip. Mid-stance is at phase 0.
local function foot_at(run, phase, stride)
  local stance = GROUND_COVERED / stride
  local since = (phase + stance / 2) % 1
  if since <= stance then
    return GROUND_COVERED / 2 - since * stride, 0, 0
  end
  local t = (since - stance) / (1 - stance)
  local arc, ease = math.sin(math.pi * t), t * t * (3 - 2 * t)
  -- It leaves and lands at the ground's own speed.
  local along = GROUND_COVERED * (ease - 0.5) - stride * (1 - stance) * t * (1 - t) * (1 - 2 * t)
  return along, LIFT * arc, run.shuffle and WEAVE * arc * math.sin(2 * math.pi * t) or 0
end

---The five angles of a leg that reaches a point, given from its own hip joint.
local function leg_angles(x, y, z, lift)
  local roll, drop = math.atan2(x, -y), math.sqrt(x * x + y * y)
  local bend = math.acos(math.min(math.sqrt(drop * drop + z * z) / (2 * BONE), 1))
  local pitch = -math.atan2(z, drop) - bend
  return { roll, pitch, 2 * bend, lift - pitch - 2 * bend, -roll }
end

local function frame_at(run, frame, keys)
  local phase, stride = frame / keys - (run.late or 0), run.speed * keys / FPS
  local heading, sway = math.rad(run.heading), math.sin(2 * math.pi * phase)
  -- The hips turn part of the way into the run, and the chest turns back.
  local yaw = 0.6 * math.atan(math.tan(heading * 0.999))
  local gone = run.in_place and 0 or stride * frame / keys
  local height = HIP_HEIGHT - 0.03 * math.cos(4 * math.pi * phase)
  local row = { -gone * math.sin(heading), height, gone * math.cos(heading) }
  local function add(angles)
    for _, angle in ipairs(angles) do
      row[#row + 1] = math.deg(angle)
    end
  end
  add { -yaw }
  for half = 0, 1 do
    local along, up, across = foot_at(run, phase + half / 2, stride)
    local sine, cosine = math.sin(heading - yaw), math.cos(heading - yaw)
    local x, z = -along * sine - across * cosine, along * cosine - across * sine
    add(leg_angles(x, ANKLE_HEIGHT + up - height, z, up))
  end
  add { yaw - 0.12 * sway, 0.15 * math.cos(heading), -0.7 * sway, -1.4, 0.7 * sway, -1.4, -0.1 }
  return ("%.4f"):rep(#row, " "):format(unpack(row))
end

---@param run strafe.Run
---@return string
function runner.bvh(run)
  local keys, rows = run.keys or 22, {}
  for frame = 1, run.frames or keys + 1 do
    rows[frame] = frame_at(run, frame - 1, keys)
  end
  local FILE = "HIERARCHY\n%sMOTION\nFrames: %d\nFrame Time: %.7f\n%s\n"
  return FILE:format(hierarchy(), #rows, 1 / FPS, table.concat(rows, "\n"))
end

---The files in clips/. Two are misnamed, and two are shuffles.
---@type table<string, strafe.Run>
runner.CLIPS = {
  run_forward = { heading = 0, speed = 4.38 },
  run_forward_right = { heading = 45, speed = 3.1, late = 0.353, shuffle = true },
  run_right = { heading = 90, speed = 3.62, late = 0.464, keys = 20 },
  run_back_left = { heading = 135, speed = 2.74, late = 0.417, keys = 24 },
  run_back = { heading = 180, speed = 2.29, late = 0.129, keys = 24 },
  run_back_right = { heading = -135, speed = 2.81, late = 0.168, keys = 24 },
  run_left = { heading = -90, speed = 3.55, late = 0.179, keys = 20 },
  run_forward_left = { heading = -45, speed = 3.05, late = 0.276, shuffle = true },
}

return runner
