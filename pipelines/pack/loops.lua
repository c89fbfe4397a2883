-- Says which clips loop, where the user has named them.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

---@param clips { name: string, loop: boolean? }[] changed in place
---@param wanted? string[] without it, they stay as they are
return function(clips, wanted)
  local by_name = {}
  for _, clip in ipairs(wanted and clips or {}) do
    by_name[clip.name], clip.loop = clip, false
  end
  for _, name in ipairs(wanted or {}) do
    if not by_name[name] then
      local MESSAGE = 'loop names "%s", but there is no such clip; %s'
      local mend = rm.suggest(name, lists.pluck(clips, "name"))
      rm.fail { code = "option", message = MESSAGE:format(name, mend) }
    end
    by_name[name].loop = true
  end
end
