-- Cocos Studio's armatures, whose parts lie in a .plist like any frames. They are refused.
local parts = require "pipelines.art.parts"

local function recognises(file)
  return parts.text_of(file):find '"armature_data"%s*:'
end

local function refusal()
  return "this is a Cocos Studio skeleton, which rigmill does not read; export its animations as "
    .. "PNG frames"
end

local function claims(file)
  return parts.named(file, parts.all_in(parts.text_of(file), '"([^"]+%.p[nl]%a+)"'))
end

---@type art.SkeletonFormat
return {
  title = "Cocos Studio",
  extensions = { "exportjson", "json" },
  recognises = recognises,
  refused = true,
  refusal = refusal,
  claims = claims,
}
