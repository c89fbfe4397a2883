-- Finds and reads the files that hold 3D clips.
local Tree = require "pipelines.humanoid.tree"
local copy = require "pipelines.base.copy"
local formats = require "pipelines.base.formats"
local humanoid = require "pipelines.humanoid"
local legs = require "pipelines.gait.legs"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local sources = {}

---@class locomotion.Source
---@field file rigmill.File
---@field bones table[]
---@field body gait.Body
---@field clips locomotion.Clip[]
---@field roles? humanoid.Roles what was found of a body, if there is none
---@field moves? boolean one of its clips is more than a pose
---@field link? locomotion.Link to the character, if that is another file
---@field meshes? integer a BVH file has no place for any

---@class locomotion.Clip
---@field name string
---@field index integer its place in its file, from 0
---@field tracks rigmill.Blob
---@field source? locomotion.Source
---@field gait? gait.Gait
---@field written? string its name in the output
---@field baked? locomotion.Baked

---@class gait.Body
---@field roles humanoid.Roles
---@field stance? table what rm.retarget.stance gave

---@class locomotion.Format: base.Format
---@field read fun(file: rigmill.File): table as plugins/lib/motion/motion.h describes
---@field look? fun(file: rigmill.File): table its meshes for rm.gltf.write; a glTF file is kept whole
---@field nameless? boolean it has no place for a clip's name

sources.FORMATS = formats.of "locomotion"

sources.BONES_OPTION = { fields = {}, summary = "Corrects which bone is which part of a body." }
for _, role in ipairs(humanoid.ROLES) do
  sources.BONES_OPTION.fields[role] =
    { type = "list", summary = "Its bone's name, in one skeleton or in each." }
end

-- What exporters call a take that nobody named.
local STOCK_NAMES = { "mixamo%.com", "^take ?%d+$", "^unreal take$", "^animstack", "layer0$" }

local A_POSE = 0.1 -- seconds: Mixamo gives a character in its T-pose a clip of two keys
local LOOKS_AHEAD = math.cos(math.rad(70))

---@param file rigmill.File
---@return boolean
local function has_reader(file)
  return sources.FORMATS:by_name_of(file) ~= nil
end

---@param source string a file or a folder
---@return rigmill.File[]
function sources.find(source)
  if has_reader(rm.file(source)) and rm.exists(source) then
    return { rm.file(source) }
  end
  return lists.filter(rm.glob(rm.escape(source) .. "/**/*"), has_reader)
end

local function name_of(clip, file, is_alone)
  local is_stock = not clip.name and sources.FORMATS:find(file).nameless
  for _, pattern in ipairs(STOCK_NAMES) do
    is_stock = is_stock or clip.name and clip.name:lower():find(pattern) ~= nil
  end
  if is_stock then
    return is_alone and file.stem or ("%s %d"):format(file.stem, clip.index)
  end
  return clip.name or tostring(clip.index)
end

---Under a negative scale, the side that is named left is on the right.
local function is_mirrored(bones, number)
  local product = 1
  while number do
    local scale = bones[number].scale
    product, number = product * scale[1] * scale[2] * scale[3], bones[number].parent
  end
  return product < 0
end

local function roles_of(bones, feet, corrections)
  corrections = copy(corrections or {})
  if feet and #feet > 0 then
    corrections.left_foot, corrections.right_foot = feet[1], feet[2]
  end
  return humanoid.match(bones, corrections)
end

---Legs that are no humanoid's, such as those with no knees, can still be measured.
---@return gait.Body?
local function legs_of(bones, roles, feet)
  if feet and #feet > 0 or #humanoid.missing(roles) > 0 then
    return legs.find(bones, feet)
  end
  local body = { bones = bones, hips = legs.fork(bones, roles.left.thigh, roles.right.thigh) }
  for _, side in ipairs(humanoid.SIDES) do
    local own = roles[side]
    body[side] = { thigh = own.thigh, ankle = own.foot, toe = own.toe or own.foot }
  end
  body.hips = body.hips or roles.hips
  return body
end

---A clip's file may rest in a moment of a strafe, with its hips turned far from the way it faces.
---Its chest has turned less.
local function rests_in_strafe(body)
  local left, right = body.roles.left.upper_arm, body.roles.right.upper_arm
  if
    body.up[2] < 1
    or body.facing[3] == 1
    or #humanoid.missing(body.roles) > 0
    or not (left and right)
  then
    return false
  end
  local tree = Tree.new(body.bones)
  return tree:way(right, left)[1] > LOOKS_AHEAD * tree:distance(right, left)
    and rm.retarget.stance(body, {}).is_posed
end

---Finds the parts of a motion's skeleton, and which way it stands. Call it in a step.
---@param motion table what a reader gave
---@param feet? string[]
---@param corrections? humanoid.Corrections
---@return gait.Body?
function sources.body(motion, feet, corrections)
  local roles = roles_of(motion.bones, feet, corrections)
  local body = legs_of(motion.bones, roles, feet)
  if not body then
    return nil
  end
  if is_mirrored(motion.bones, body.hips) then
    roles.left, roles.right = roles.right, roles.left
  end
  local bearing = rm.phase.orient(body, lists.pluck(motion.clips, "tracks"))
  body.roles, body.up, body.facing = roles, bearing.up, bearing.facing
  body.facing = rests_in_strafe(body) and { 0, 0, 1 } or body.facing
  return body
end

---Fails, and names the parts that a skeleton lacks.
---@param file rigmill.File
---@param bones table[]
---@param roles humanoid.Roles
function sources.refuse(file, bones, roles)
  local missing = humanoid.missing(roles)
  local MESSAGE = "its %d bones hold no %s, by name or by shape; name the ankles: "
    .. "feet=LEFT,RIGHT, or any part: bones.%s=NAME"
  local message = MESSAGE:format(#bones, table.concat(missing, ", "), missing[1])
  rm.fail { code = "bones", file = file, message = message }
end

---A file with no clips may lack a body: it is a prop, or a character for other files' clips.
---@type fun(file: rigmill.File, feet: string[]?, corrections: table?): locomotion.Source
sources.read = rm.step("locomotion.read", function(file, feet, corrections)
  local format = sources.FORMATS:find(file)
  if not format then
    local message = ("clips are read from %s; export one"):format(sources.FORMATS:extensions())
    rm.fail { file = file, message = message }
  end
  local source = format.read(file)
  source.file, source.body = file, sources.body(source, feet, corrections)
  if not source.body then
    source.roles = roles_of(source.bones, feet, corrections)
  end
  if not source.body and #source.clips > 0 then
    sources.refuse(file, source.bones, source.roles)
  end
  for number, clip in ipairs(source.clips) do
    clip.index = number - 1
    clip.name = name_of(clip, file, #source.clips == 1)
    if (clip.unresolved or 0) > 0 then
      local MESSAGE = '%d tracks of "%s" move no bone, and baking drops them; key bones instead'
      local message = MESSAGE:format(clip.unresolved, clip.name)
      rm.finding { code = "track", file = file, clip = clip.name, message = message }
    end
  end
  return source
end, "Reads the bones and clips of a 3D file, and finds its legs.") --[[@as function]]

---Reads and measures every clip of some files.
---@param files rigmill.File[]
---@param options { feet: string[]?, bones: table?, window: number[]? }
---@return locomotion.Clip[]
---@return locomotion.Source[]
function sources.measure(files, options)
  local read, clips = {}, {}
  for index, file in ipairs(files) do
    read[index] = sources.read(file, options.feet, options.bones)
  end
  read = rm.get(read)
  for _, source in ipairs(read) do
    for _, clip in ipairs(source.clips) do
      local gait = rm.phase.measure(source.body, clip.tracks, { window = options.window })
      local entry = { name = clip.name, index = clip.index, tracks = clip.tracks }
      entry.source, entry.gait = source, gait
      clips[#clips + 1] = entry
    end
  end
  for _, clip in ipairs(clips) do
    clip.gait = rm.get(clip.gait)
    clip.source.moves = clip.source.moves or clip.gait.duration_s > A_POSE
  end
  return clips, read
end

return sources
