-- Refuses, in one message, all that a skeleton uses and that Spine 4.0 to 4.2 do not have.
local clips = require "pipelines.spine.clips"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local ATTACHMENTS =
  lists.set { "region", "mesh", "linkedmesh", "clipping", "boundingbox", "point", "path" }
local SECTIONS = lists.set {
  "bones",
  "slots",
  "events",
  "drawOrder",
  "draworder",
  "attachments",
  "deform",
  "ik",
  "transform",
  "path",
  "physics",
}

local function note_animation(name, animation, note)
  for section, content in pairs(animation.value) do
    if type(content) == "table" and next(content) ~= nil and not SECTIONS[section] then
      note(tostring(section) .. " keys", name)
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
      if names[#names] ~= name then
        table.insert(names, name)
      end
    end
  end
  for _, constraint in root:child("constraints"):items() do
    note("constraints as Spine 4.3 writes them", constraint:get("name", "string"))
  end
  for _, skin in root:child("skins"):items() do
    for _, attachments in skin:child("attachments"):members() do
      for name, attachment in attachments:members() do
        local kind = attachment:get("type", "string", "region")
        note(not ATTACHMENTS[kind] and kind .. " attachments", name)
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
    local MESSAGE = "it uses what rigmill lacks, so its poses would be wrong: %s. Export it "
      .. "as version 4.2"
    local message = MESSAGE:format(table.concat(described, "; "))
    rm.fail { code = "unsupported", file = root.file, message = message }
  end
end
