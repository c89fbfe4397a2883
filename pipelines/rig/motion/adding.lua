-- Makes clips of a rig's motion files, and puts them among its own.
local Chains = require "pipelines.rig.chains"
local Drawing = require "pipelines.rig.motion.drawing"
local choose = require "pipelines.rig.motion.choice"
local lists = require "pipelines.base.lists"
local make_clip = require "pipelines.rig.motion.clip"
local measure_figure = require "pipelines.rig.motion.figure"
local rm = require "rigmill"
local takes = require "pipelines.rig.motion.takes"

local function clash(clip, message, ...)
  local MEND = "; rename the file, or set motion.clips.%s=false"
  message = message:format(...) .. MEND:format(clip.name)
  rm.fail { code = "motion", file = clip.file, clip = clip.name, message = message }
end

---Names that differ only in letter case clash too, as the files of an export would.
---@param source rig.Source
---@return pack.Clip[] kept the rig's own clips, less the starter clips that are replaced
local function make_room(source, chosen, rig_file)
  local taken = {}
  for _, entry in ipairs(chosen) do
    local clip = entry.clip
    local other = taken[clip.name:lower()]
    if other then
      clash(clip, 'it would become the clip "%s", and so would %s', clip.name, other.file.name)
    end
    taken[clip.name:lower()] = clip
  end
  return lists.filter(source.rig.clips or {}, function(own)
    local clip = taken[own.name:lower()]
    if clip and not (source.starters or {})[own.name] then
      clash(clip, '%s already has a clip "%s" of its own', rig_file.name, own.name)
    end
    return not clip
  end)
end

---Without its clips, so that editing one does not measure the figure again.
local function figure_of(source, entries, request)
  local rig, named, pieces = source.rig, lists.by_name(entries), {}
  local still = { bones = rig.bones, slots = rig.slots, skins = rig.skins, meshes = rig.meshes }
  for _, part in ipairs(Drawing.parts_shown(rig)) do
    pieces[part.image] = named[part.image].picture
  end
  return measure_figure(still, pieces, request)
end

---In a plan.
---@param source rig.Source whose rig has its meshes; it is changed in place
---@param rig_file rigmill.File
---@param entries atlas.Entry[] its images
---@param wanted { files: rigmill.File[], settings: table, scale: number }
return function(source, rig_file, entries, wanted)
  local settings = wanted.settings
  local chosen = choose(wanted.files, settings)
  if #chosen == 0 then
    return
  end
  local clips = make_room(source, chosen, rig_file)
  local request =
    { file = rig_file, scale = wanted.scale, stated = select(2, next(source.starters or {})) }
  request.options = { view = settings.view, facing = settings.facing, bones = settings.bones }
  local figure = figure_of(source, entries, request)
  local made = lists.map(chosen, function(entry)
    return make_clip(figure, takes.settle(entry.read.body, entry.clip))
  end)
  for _, result in ipairs(rm.get(made)) do
    table.insert(clips, result.clip)
    Chains.blow_on(source.chains, source.springs, result.clip, result.way)
  end
  table.sort(clips, function(one, other)
    return rm.natural_less(one.name, other.name)
  end)
  source.rig.clips = clips
end
