-- Says which bone of a character follows which of a source, when the two are built differently.
local Tree = require "pipelines.humanoid.tree"
local copy = require "pipelines.base.copy"
local humanoid = require "pipelines.humanoid"
local lists = require "pipelines.base.lists"

---As plugins/retarget/drives.h describes.
---@class locomotion.Drive
---@field role? string "spine", "left_thigh"
---@field bone integer the character's
---@field from integer the source's
---@field toward integer
---@field share number
---@field tip? integer
---@field source_tip? integer
---@field carrier? integer
---@field is_loose? boolean

local LIMBS = { { "thigh", "shin", "foot", "toe" }, { "shoulder", "upper_arm", "forearm", "hand" } }

---The long bones point exactly as the source's do, at the next joint.
local TIPS = { thigh = "shin", shin = "foot", upper_arm = "forearm", forearm = "hand" }

local LEAST_FINGER = 2 -- bones; motion capture's single one stands for the whole hand

---@class locomotion.Drafting
---@field tree humanoid.Tree the character's
---@field list locomotion.Drive[]
---@field is_driven table<integer, true>

---@param drafting locomotion.Drafting
---@param drive table
---@param parent? integer the part that it belongs on
local function add(drafting, drive, parent)
  if drafting.is_driven[drive.bone] then
    return
  end
  drive.toward, drive.share = drive.toward or drive.from, drive.share or 0
  drive.is_loose = not drafting.tree:holds(parent, drive.bone)
  drive.carrier = drive.is_loose and parent or drafting.tree:parent(drive.bone)
  while drive.carrier and not drafting.is_driven[drive.carrier] do
    drive.carrier = drafting.tree:parent(drive.carrier)
  end
  drafting.is_driven[drive.bone] = true
  table.insert(drafting.list, drive)
end

---Both chains begin with a bone that is already driven, and end together, however long they are.
local function add_chain(drafting, role, own, theirs)
  for place = 2, #own do
    local along = 1 + (#theirs - 1) * (place - 1) / (#own - 1)
    local drive = { role = role, bone = own[place], share = along % 1 }
    drive.from, drive.toward = theirs[math.floor(along)], theirs[math.ceil(along)]
    add(drafting, drive, own[place - 1])
  end
end

---@param roles humanoid.Roles
local function chest_of(roles)
  return roles.spine[#roles.spine] or roles.hips
end

local function add_trunk(drafting, own, theirs)
  local function back(roles)
    return lists.append({ roles.hips }, roles.spine)
  end
  local function neck(roles)
    return lists.append(lists.append({ chest_of(roles) }, roles.neck), { roles.head })
  end
  add(drafting, { role = "hips", bone = own.hips, from = theirs.hips })
  add_chain(drafting, "spine", back(own), back(theirs))
  add_chain(drafting, "neck", neck(own), neck(theirs))
  for _, drive in ipairs(drafting.list) do
    drive.role = drive.bone == own.head and "head" or drive.role
  end
end

---A part that the source lacks turns with the one before it.
local function add_limb(drafting, side, parts, own, theirs, last)
  for _, part in ipairs(parts) do
    if own[part] then
      local drive =
        { role = side .. "_" .. part, bone = own[part], from = theirs[part] or last.from }
      if own[TIPS[part]] and theirs[TIPS[part]] then
        drive.tip, drive.source_tip = own[TIPS[part]], theirs[TIPS[part]]
      end
      add(drafting, drive, last.bone)
      last = drive
    end
  end
end

local function add_fingers(drafting, side, own, theirs)
  for _, finger in ipairs(humanoid.FINGERS) do
    local bones, sources = own.fingers[finger] or {}, theirs.fingers[finger] or {}
    for place = 1, #sources >= LEAST_FINGER and math.min(#bones, #sources) or 0 do
      local drive = { role = side .. "_" .. finger, bone = bones[place], from = sources[place] }
      add(drafting, drive, bones[place - 1] or own.hand)
    end
  end
end

local function add_riders(drafting, riders)
  local drive_of = {}
  for _, drive in ipairs(drafting.list) do
    drive_of[drive.bone] = drive
  end
  for _, rider in ipairs(riders) do
    if drive_of[rider.on] then
      local drive = copy(drive_of[rider.on])
      drive.role, drive.bone = nil, rider.bone
      add(drafting, drive, rider.on)
    end
  end
end

---Call it in a step. An arm that the source lacks gets no drive, and so keeps its rest pose.
---@param from gait.Body
---@param onto gait.Body
---@return locomotion.Drive[] the hips first, and each after its carrier
return function(from, onto)
  local drafting = { tree = Tree.new(onto.bones), list = {}, is_driven = {} }
  local own, theirs = onto.roles, from.roles
  add_trunk(drafting, own, theirs)
  for _, side in ipairs(humanoid.SIDES) do
    local hips = { bone = own.hips, from = theirs.hips }
    add_limb(drafting, side, LIMBS[1], own[side], theirs[side], hips)
    if own[side].upper_arm and theirs[side].upper_arm then
      local chest = { bone = chest_of(own), from = chest_of(theirs) }
      add_limb(drafting, side, LIMBS[2], own[side], theirs[side], chest)
      add_fingers(drafting, side, own[side], theirs[side])
    end
  end
  add_riders(drafting, own.riders)
  return drafting.list
end
