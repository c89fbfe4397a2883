-- Checks that a clip, which all of a rig's characters share, uses only parts that all of them have.
local check = require "pipelines.rig.check"

local sharing = {}

local MESSAGE = 'clip "%s" uses %s, which "%s" lacks; draw it for every character, '
  .. "or give its tracks optional = true"

---@param has fun(looks: table<string, table<string, true>>): any
local function require_of_all(clip, subject, key, what, has)
  local lacking, is_had = nil, false
  for _, character in ipairs(clip.slots.characters) do
    is_had = is_had or has(character.looks)
    lacking = lacking or not has(character.looks) and character.name
  end
  if is_had and lacking then
    check.mistake(subject, key, MESSAGE, clip.name, what, lacking)
  end
end

---A slot, or one of its looks, that is named at `subject[key]`.
---@param clip rig.Clip
---@param subject table
---@param key any
---@param slot string
---@param look? string
function sharing.slot(clip, subject, key, slot, look)
  local what = ('"%s"'):format(look and slot .. "." .. look or slot)
  require_of_all(clip, subject, key, what, function(looks)
    return looks[slot] and (not look or looks[slot][look])
  end)
end

---A bone that is a key of `subject`. Moving it uses the parts that hang on it or below it.
---@param clip rig.Clip
---@param subject table
---@param bone string
function sharing.bone(clip, subject, bone)
  require_of_all(clip, subject, bone, ('the part on bone "%s"'):format(bone), function(looks)
    for slot in pairs(looks) do
      if clip.skeleton:is_under(clip.slots.named[slot].bone, bone) then
        return true
      end
    end
  end)
end

return sharing
