-- Pairs the bones of two exports of one skeleton, by name.
local vocabulary = require "pipelines.base.vocabulary"

local function bare(bone)
  return vocabulary.bare(bone.name):lower()
end

---Each bone's name without what the hips' and the ankles' all begin with, such as "mixamorig_".
---@param body gait.Body
---@return string[]
local function keys_of(body)
  local prefix, keys = bare(body.bones[body.hips]), {}
  for _, number in ipairs { body.left.ankle, body.right.ankle } do
    while bare(body.bones[number]):sub(1, #prefix) ~= prefix do
      prefix = prefix:sub(1, -2)
    end
  end
  for number, bone in ipairs(body.bones) do
    local name = bare(bone)
    keys[number] = name:sub(1, #prefix) == prefix and name:sub(#prefix + 1) or name
  end
  return keys
end

---For each bone, the number of its namesake: exact, or else but for a prefix.
---@param from gait.Body
---@param onto gait.Body
---@return (integer|false)[]
return function(from, onto)
  local exact, loose, is_taken, matches = {}, {}, {}, {}
  for number, key in ipairs(keys_of(onto)) do
    local name = onto.bones[number].name
    exact[name], loose[key] = exact[name] or number, loose[key] or number
  end
  for number, key in ipairs(keys_of(from)) do
    local match = exact[from.bones[number].name] or loose[key]
    matches[number] = false
    if match and not is_taken[match] then
      matches[number], is_taken[match] = match, true
    end
  end
  return matches
end
