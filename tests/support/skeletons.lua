-- One body under the names and the trees of several tools. Metres, y up, facing +z, in a T-pose.
local json = require "dkjson"

local skeletons = {}

-- stylua: ignore
local PLACES = {
  origin = { 0, 0, 0 }, hips = { 0, 1, 0 }, waist = { 0, 1.1, 0 }, ribs = { 0, 1.22, 0 },
  chest = { 0, 1.35, 0 }, neck = { 0, 1.5, 0 }, throat = { 0, 1.55, 0 }, head = { 0, 1.6, 0 },
  crown = { 0, 1.8, 0 }, eye = { 0.03, 1.68, 0.08 }, shoulder = { 0.05, 1.44, 0 },
  upper_arm = { 0.18, 1.44, 0 }, biceps = { 0.32, 1.44, 0 }, forearm = { 0.46, 1.44, -0.01 },
  hand = { 0.72, 1.44, 0 }, palm = { 0.75, 1.44, 0 }, knuckle = { 0.82, 1.44, 0 },
  thumb = { 0.75, 1.43, 0.03 }, thigh = { 0.1, 0.95, 0 }, quads = { 0.1, 0.73, 0 },
  shin = { 0.1, 0.52, 0.01 }, foot = { 0.1, 0.09, 0 }, heel = { 0.1, 0, -0.04 },
  breast = { 0.1, 1.36, 0.06 }, toe = { 0.1, 0.02, 0.13 }, tip = { 0.1, 0.02, 0.2 },
}

-- Each line is a chain of NAME=PLACE, from a bone that is already there or from none. A line with
-- "%" stands for both sides, and "%" for the side as `sides` spells it. A "*" marks the bone that
-- has the role of its place, and "~" is a space.
skeletons.FAMILIES = {
  mixamo = {
    sides = { "Left", "Right" },
    "Hips=hips* Spine=waist Spine1=ribs Spine2=chest* Neck=neck Head=head* HeadTop_End=crown",
    "Spine2 %Shoulder=shoulder* %Arm=upper_arm* %ForeArm=forearm* %Hand=hand* %HandMiddle1=knuckle",
    "%Hand %HandThumb1=thumb",
    "Hips %UpLeg=thigh* %Leg=shin* %Foot=foot* %ToeBase=toe* %Toe_End=tip",
  },
  unreal = {
    sides = { "l", "r" },
    "root=origin ik_foot_root=origin",
    "ik_foot_root ik_foot_%=foot",
    "root pelvis=hips* spine_01=waist spine_02=ribs spine_03=chest* neck_01=neck head=head*",
    "spine_03 clavicle_%=shoulder* upperarm_%=upper_arm* upperarm_twist_01_%=biceps",
    "upperarm_% lowerarm_%=forearm* hand_%=hand* wrist_inner_%=palm",
    "pelvis thigh_%=thigh* thigh_twist_01_%=quads",
    "thigh_% calf_%=shin* foot_%=foot* ankle_bck_%=heel",
    "foot_% ball_%=toe*",
  },
  metarig = {
    sides = { "L", "R" },
    "spine=hips* spine.001=waist spine.002=ribs spine.003=chest* spine.004=neck spine.005=throat",
    "spine.005 spine.006=head* face=head",
    "face eye.%=eye",
    "spine.003 shoulder.%=shoulder* upper_arm.%=upper_arm* forearm.%=forearm* hand.%=hand*",
    "spine pelvis.%=hips",
    "spine thigh.%=thigh* shin.%=shin* foot.%=foot* heel.02.%=heel",
    "foot.% toe.%=toe*",
  },
  rigify = {
    sides = { "L", "R" },
    "root=origin torso=waist hips=waist ORG-spine=hips ORG-spine.003=chest head=head",
    "hips thigh_fk.%=thigh shin_fk.%=shin foot_fk.%=foot",
    "root DEF-spine=hips* DEF-spine.001=waist DEF-spine.002=ribs DEF-spine.003=chest*",
    "DEF-spine.003 DEF-spine.004=neck DEF-spine.005=throat DEF-spine.006=head*",
    "ORG-spine.003 DEF-breast.%=breast",
    "ORG-spine.003 DEF-shoulder.%=shoulder*",
    "ORG-spine.003 DEF-upper_arm.%=upper_arm* DEF-upper_arm.%.001=biceps DEF-forearm.%=forearm*",
    "DEF-forearm.% DEF-hand.%=hand*",
    "ORG-spine DEF-thigh.%=thigh* DEF-thigh.%.001=quads DEF-shin.%=shin* DEF-foot.%=foot*",
    "DEF-foot.% DEF-toe.%=toe*",
  },
  vrm = {
    sides = { "L", "R" },
    "Root=origin J_Bip_C_Hips=hips* J_Bip_C_Spine=waist J_Bip_C_Chest=ribs",
    "J_Bip_C_Chest J_Bip_C_UpperChest=chest* J_Bip_C_Neck=neck J_Bip_C_Head=head*",
    "J_Bip_C_UpperChest J_Bip_%_Shoulder=shoulder* J_Bip_%_UpperArm=upper_arm*",
    "J_Bip_%_UpperArm J_Bip_%_LowerArm=forearm* J_Bip_%_Hand=hand*",
    "J_Bip_C_Hips J_Bip_%_UpperLeg=thigh* J_Sec_%_TopsUpperLegFront=quads",
    "J_Bip_%_UpperLeg J_Bip_%_LowerLeg=shin* J_Bip_%_Foot=foot* J_Bip_%_ToeBase=toe*",
  },
  cmu = {
    sides = { "l", "r" },
    "root=hips* lowerback=hips upperback=ribs thorax=chest* lowerneck=chest upperneck=neck head=head*",
    "thorax %clavicle=chest %humerus=upper_arm* %radius=forearm* %wrist=hand* %hand=palm",
    "root %hipjoint=hips %femur=thigh* %tibia=shin* %foot=foot* %toes=toe*",
  },
  biped = {
    sides = { "L", "R" },
    "Bip01=hips Bip01~Pelvis=hips* Bip01~Spine=waist Bip01~Spine1=chest* Bip01~Neck=neck",
    "Bip01~Neck Bip01~Head=head* Bip01~HeadNub=crown",
    "Bip01~Neck Bip01~%~Clavicle=shoulder* Bip01~%~UpperArm=upper_arm* Bip01~%~Forearm=forearm*",
    "Bip01~%~Forearm Bip01~%~Hand=hand*",
    "Bip01~Spine Bip01~%~Thigh=thigh* Bip01~%~Calf=shin* Bip01~%~Foot=foot* Bip01~%~Toe0=toe*",
  },
  smpl = {
    sides = { "left", "right" },
    "pelvis=hips* spine1=waist spine2=ribs spine3=chest* neck=neck head=head*",
    "spine3 %_collar=shoulder* %_shoulder=upper_arm* %_elbow=forearm* %_wrist=hand* %_hand=knuckle",
    "pelvis %_hip=thigh* %_knee=shin* %_ankle=foot* %_foot=toe*",
  },
}

local function add_chain(made, line, side)
  local parent
  for word in line:gmatch "%S+" do
    local name, place, star = word:gsub("~", " "):match "^([^=]+)=?([%a_]*)(%*?)$"
    if place ~= "" then
      local at, from = { unpack(PLACES[place]) }, made.places[parent] or PLACES.origin
      at[1] = side == "right" and -at[1] or at[1]
      local bone = { name = name, parent = parent, rotation = { 0, 0, 0, 1 }, scale = { 1, 1, 1 } }
      bone.translation = { at[1] - from[1], at[2] - from[2], at[3] - from[3] }
      table.insert(made.bones, bone)
      made.numbers[name], made.places[#made.bones] = #made.bones, at
    end
    parent = assert(made.numbers[name], name)
    if star == "*" then
      made.roles[side and side .. "_" .. place or place] = parent
    end
  end
end

-- The bones of a family, as a reader gives them, and the number of the bone in each role.
function skeletons.make(name)
  local family, made =
    skeletons.FAMILIES[name], { bones = {}, numbers = {}, places = {}, roles = {} }
  for _, line in ipairs(family) do
    if line:find "%%" then
      add_chain(made, line:gsub("%%", family.sides[1]), "left")
      add_chain(made, line:gsub("%%", family.sides[2]), "right")
    else
      add_chain(made, line)
    end
  end
  return made.bones, made.roles
end

-- A family as a .gltf with no meshes and no clips.
function skeletons.gltf(name)
  local nodes = skeletons.make(name)
  for number, node in ipairs(nodes) do
    local parent = nodes[node.parent]
    if parent then
      parent.children, node.parent = parent.children or {}, nil
      table.insert(parent.children, number - 1)
    end
  end
  return json.encode { asset = { version = "2.0" }, nodes = nodes, scenes = { { nodes = { 0 } } } }
end

return skeletons
