-- Refuses, in one message, all that a skeleton uses and that would give a wrong pose here.
local clips = require "pipelines.spine.clips"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local CONSTRAINTS = {
  ik = "IK constraints",
  transform = "transform constraints",
  path = "path constraints",
  physics = "physics constraints",
  constraints = "constraints",
}
local ATTACHMENTS = {
  region = false,
  boundingbox = false,
  point = false,
  path = false, -- it draws nothing, and only a constraint would follow it
  mesh = "meshes",
  linkedmesh = "linked meshes",
  clipping = "clipping attachments",
}
local SECTIONS = { bones = true, slots = true, events = true, drawOrder = true, draworder = true }

local function note_setup(root, note)
  for key, feature in pairs(CONSTRAINTS) do
    for _, constraint in root:child(key):items() do
      note(feature, constraint:get("name", "string"))
    end
  end
  for _, bone in root:child("bones"):items() do
    local inherit = bone:get("inherit", "string", bone:get("transform", "string", "normal"))
    note(inherit:lower() ~= "normal" and "bones with an inherit mode", bone:get("name", "string"))
    note(bone.value.skin and "bones that belong to a skin", bone:get("name", "string"))
  end
  for _, slot in root:child("slots"):items() do
    local is_black = slot:get("dark", "string", "000000"):find "^000000"
    note(not is_black and "two-colour tints", slot:get("name", "string"))
  end
end

local function note_attachment(name, attachment, note)
  local kind = attachment:get("type", "string", "region")
  local is_weighted = #attachment:child("vertices").value > 2 * attachment:number "vertexCount"
  note(ATTACHMENTS[kind] == nil and kind .. " attachments" or ATTACHMENTS[kind], name)
  note(attachment.value.sequence and "sequences", name)
  note(kind == "boundingbox" and is_weighted and "weighted bounding boxes", name)
end

local function note_animation(name, animation, note)
  for section, content in pairs(animation.value) do
    if type(content) == "table" and next(content) ~= nil and not SECTIONS[section] then
      local is_deform = section == "attachments" or section == "deform"
      note((is_deform and "deform or sequence" or tostring(section)) .. " keys", name)
    end
  end
  for section, known in pairs(clips.TIMELINES) do
    for _, timelines in animation:child(section):members() do
      for kind in timelines:members() do
        note(not known[kind] and kind .. " keys", name)
      end
    end
  end
end

local function refuse_format(root)
  local message
  if not root.value.skeleton then
    message = "this is not a Spine skeleton; export one as JSON from Spine 4"
  else
    local version = root:child("skeleton"):get("spine", "string", "of an unknown version")
    local MESSAGE = "this is from Spine %s, and rigmill reads 4.x; export it from Spine 4"
    message = not version:find "^4%." and MESSAGE:format(version)
  end
  return message and rm.fail { code = "unsupported", file = root.file, message = message }
end

---@param root spine.Node
return function(root)
  refuse_format(root)
  local users, described = {}, {}
  local function note(feature, name)
    if feature then
      local names = users[feature] or {}
      users[feature] = names
      names[#names + 1] = names[#names] ~= name and name or nil
    end
  end
  note_setup(root, note)
  for _, skin in root:child("skins"):items() do
    for _, attachments in skin:child("attachments"):members() do
      for name, attachment in attachments:members() do
        note_attachment(name, attachment, note)
      end
    end
  end
  for name, animation in root:child("animations"):members() do
    note_animation(name, animation, note)
  end
  for feature, names in pairs(users) do
    table.insert(described, ("%s (%s)"):format(feature, lists.some_of(names)))
  end
  if #described > 0 then
    local MESSAGE = "it uses what rigmill lacks, so its poses would be wrong: %s. In Spine, "
      .. "remove these or replace them with regions and bone keys, and export again"
    local message = MESSAGE:format(table.concat(described, "; "))
    rm.fail { code = "unsupported", file = root.file, message = message }
  end
end
