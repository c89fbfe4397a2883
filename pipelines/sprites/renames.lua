-- The option `clips.NAME.name`, which gives a clip another name than the one that was found.
local copy = require "pipelines.base.copy"
local names = require "pipelines.art.names"
local rm = require "rigmill"

---A lock file that was written before the new name still holds the clip.
---@param saved sprites.Lock
local function follow_in_lock(saved, old, new, before)
  saved.clips[new] = before.clips[old] or before.clips[new]
  if before.reference == old then
    saved.reference = new
  end
end

---Options may go on using the old name.
---@param list sprites.Clip[] of one character, with their overrides; changed in place
---@param saved? sprites.Lock changed in place
return function(list, saved)
  local taken, before = {}, saved and { clips = copy(saved.clips), reference = saved.reference }
  for _, clip in ipairs(list) do
    local old, new = clip.name, clip.override.name or clip.name
    if taken[new] then
      local MESSAGE = 'the clips "%s" and "%s" would both be called "%s"; give one another name'
      rm.fail { code = "option", message = MESSAGE:format(taken[new], old, new) }
    end
    taken[new], clip.name = old, new
    if new ~= old then
      clip.aliases[names.key(old)] = true
      if saved then
        follow_in_lock(saved, old, new, before)
      end
    end
  end
end
