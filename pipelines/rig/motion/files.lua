-- Finds the motion files of a rig.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local sources = require "pipelines.locomotion.sources"

local function is_motion(file)
  return sources.FORMATS:by_name_of(file) ~= nil
end

local function files_beside(rig_file)
  local folder = rm.escape(rig_file.path:match "^.*/" or "")
  local files = lists.filter(rm.glob(folder .. "*"), is_motion)
  local below = not files[1] and lists.filter(rm.glob(folder .. "*/*"), is_motion)[1]
  if below then
    local MESSAGE =
      "it is not beside %s, so it gives that no clip; move it, or set motion.source=%s"
    local message = MESSAGE:format(rig_file.name, below.path:match "^(.*)/")
    rm.finding { severity = "note", code = "motion", file = below, message = message }
  end
  return files
end

---@param rig_file rigmill.File
---@param source? string the option `motion.source`
---@return rigmill.File[]
return function(rig_file, source)
  if not source then
    return files_beside(rig_file)
  end
  local files = sources.find(source)
  if #files == 0 then
    local MESSAGE = 'option "motion.source" names "%s", where there is no %s file'
    rm.fail { code = "option", message = MESSAGE:format(source, sources.FORMATS:extensions()) }
  end
  return files
end
