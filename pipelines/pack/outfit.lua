-- Several skins as one, named as in "body+hair", with the rules of the runtime's rig_wear_skins.
local lists = require "pipelines.base.lists"

local function is_below(parents, bone, tops)
  while bone and not tops[bone] do
    bone = parents[bone].parent
  end
  return bone ~= nil
end

---The bones that every one of the skins lacks.
local function absent_in_all(bones, skins)
  local named, absent = lists.by_name(bones), lists.pluck(bones, "name")
  for _, skin in ipairs(skins) do
    local tops = lists.set(skin.absent or {})
    absent = lists.filter(absent, function(bone)
      return is_below(named, bone, tops)
    end)
  end
  return absent
end

---@param bones pack.Bone[]
---@param name string
---@param skin_named fun(name: string): pack.Skin
---@return pack.Skin
return function(bones, name, skin_named)
  local outfit, skins, places = { name = name, parts = {} }, {}, {}
  for member in (name .. "+"):gmatch "([^+]*)%+" do
    table.insert(skins, skin_named(member))
  end
  for _, skin in ipairs(skins) do
    outfit.order = skin.order or outfit.order
    for _, part in ipairs(skin.parts) do
      local look = part.slot .. "\0" .. part.look
      places[look] = places[look] or #outfit.parts + 1
      local worn = outfit.parts[places[look]]
      if not worn or worn.borrowed == 1 or part.borrowed ~= 1 then
        outfit.parts[places[look]] = part
      end
    end
  end
  outfit.absent = absent_in_all(bones, skins)
  return outfit
end
