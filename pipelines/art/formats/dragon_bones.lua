-- DragonBones skeletons, as JSON, XML or binary. They are refused.
local lists = require "pipelines.base.lists"
local parts = require "pipelines.art.parts"
local rm = require "rigmill"

local function recognises(file)
  local text = parts.text_of(file)
  return text:find "^DBDT" or text:find '"armature"%s*:%s*%[' or text:find "<dragonBones"
end

local function refusal()
  return "this is a DragonBones file, which rigmill does not read; use Spine 4 JSON or a rig "
    .. "file, or export its animations as PNG frames"
end

---NAME_ske.json comes with NAME_tex.json and its page, or with a folder NAME_texture. Older exports
---call those "texture".
local function claims(file)
  local name = file.name:match("^[^.]*"):gsub("_ske$", "")
  local claimed = parts.beside(file, "texture.*")
  for _, ending in ipairs { "_tex*", "_tex*/**", ".*", ".*/**" } do
    lists.append(claimed, parts.beside(file, rm.escape(name) .. ending))
  end
  lists.append(claimed, parts.beside(file, "texture/**"))
  return lists.append(claimed, parts.beside(file, "library/**"))
end

---@type art.SkeletonFormat
return {
  title = "DragonBones",
  extensions = { "json", "xml", "dbbin", "bytes" },
  recognises = recognises,
  refused = true,
  refusal = refusal,
  claims = claims,
}
