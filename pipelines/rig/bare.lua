-- Warns of tracks that can show nothing, because their bone carries nothing.
local check = require "pipelines.rig.check"

local MESSAGE = 'bone "%s" carries no part or mark, so clip "%s" moves it to no effect; key the '
  .. "bone above it, or give it a mark if the game reads it"

---Every bone that holds or bends a slot, holds a mark or steers a pin, and all above those.
local function bones_in_use(skeleton, slots, marks, clips)
  local in_use = {}
  local function use(name)
    while name and not in_use[name] do
      in_use[name], name = true, skeleton.named[name].parent
    end
  end
  for _, list in ipairs { slots.slots, marks } do
    for _, item in ipairs(list) do
      use(item.bone)
    end
  end
  for _, bend in pairs(slots.bends) do
    for _, bone in ipairs(bend.bones) do
      use(bone.name)
    end
  end
  for _, clip in ipairs(clips) do
    for name in pairs(clip.relies_on) do
      use(name)
    end
  end
  return in_use
end

---Each bone is named once, where it is first keyed. A rig with no art is all for a game to read.
---@param skeleton rig.Skeleton
---@param slots rig.Slots
---@param marks pack.Mark[]
---@param clips rig.Clip[]
return function(skeleton, slots, marks, clips)
  local excused = bones_in_use(skeleton, slots, marks, clips)
  for _, clip in ipairs(#slots.slots > 0 and clips or {}) do
    for name, subject in pairs(clip.keyed_at) do
      if not excused[name] then
        local message = MESSAGE:format(name, clip.name)
        check.warn(
          { code = "track", clip = clip.name, bone = name, message = message },
          subject,
          name
        )
        excused[name] = true
      end
    end
  end
end
