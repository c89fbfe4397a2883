-- Which clips a rig's motion files give, and what those are called.
local copy = require "pipelines.base.copy"
local find_named = require "pipelines.base.find_named"
local humanoid = require "pipelines.humanoid"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local takes = require "pipelines.rig.motion.takes"
local vocabulary = require "pipelines.base.vocabulary"

---A clip that is to be made. It also has the options that were set for it.
---@class motion.Clip
---@field name string
---@field file rigmill.File
---@field take string its name in the file
---@field tracks rigmill.Blob
---@field window? number[]
---@field loop? boolean
---@field in_place? boolean

local function misuse(message, ...)
  rm.fail { code = "option", message = message:format(...) }
end

---@return table<string, { file: rigmill.File, name: string }> by clip, for those that name a file
local function named_files(files, settings)
  local named = lists.map(files, function(file)
    return { name = file.name, file = file }
  end)
  local chosen = {}
  for name, own in pairs(settings) do
    if own and own.file then
      chosen[name] =
        find_named(named, rm.file(own.file).name, ("motion.clips.%s.file"):format(name))
    end
  end
  return chosen
end

---The take that is asked for, or that has the clip's name; else all that move.
local function takes_for(read, name, wanted)
  if wanted then
    return { find_named(read.takes, wanted, ("motion.clips.%s.take"):format(name)) }
  end
  local moving = lists.filter(read.takes, function(take)
    return take.moves
  end)
  local alike = lists.filter(moving, function(take)
    return vocabulary.bare(take.name):lower() == name:lower()
  end)
  if alike[1] or not moving[1] then
    return { alike[1] or read.takes[1] }
  end
  return moving
end

---@param known table<string, true> gets the names that an option may use
local function add_clips(chosen, known, read, name, settings)
  local own = settings[name] or {}
  local found = read.takes[1] and takes_for(read, name, own.take) or {}
  if #found == 0 then
    local MESSAGE =
      "it holds no animation, so it gives no clip; move it, or set motion.clips.%s=false"
    rm.finding { code = "motion", file = read.file, message = MESSAGE:format(name) }
  end
  local counts = {}
  for _, take in ipairs(found) do
    local full = #found > 1 and name .. "_" .. vocabulary.bare(take.name) or name
    counts[full:lower()] = (counts[full:lower()] or 0) + 1
    full = counts[full:lower()] > 1 and ("%s %d"):format(full, counts[full:lower()]) or full
    local clip = copy(settings[full] or own)
    clip.name, clip.file, clip.take, clip.tracks = full, read.file, take.name, take.tracks
    if settings[full] ~= false then
      table.insert(chosen, { clip = clip, read = read })
    end
    known[full] = true
  end
end

local function check_names(settings, known)
  local names = {}
  for name in pairs(known) do
    table.insert(names, name)
  end
  for name in pairs(settings) do
    if not known[name] then
      local MESSAGE = 'option "motion.clips" names "%s", which no motion file gives; %s'
      misuse(MESSAGE, name, names[1] and rm.suggest(name, names) or "there is none beside the rig")
    end
  end
end

---One skeleton may lack a bone that is named for another, but not all of them.
local function check_actor(corrections, chosen)
  for role, wanted in pairs(chosen[1] and corrections or {}) do
    for _, name in ipairs(type(wanted) == "table" and wanted or { wanted }) do
      local having = lists.filter(chosen, function(entry)
        return humanoid.bone_named(entry.read.body.bones, name)
      end)
      if not having[1] then
        find_named(chosen[1].read.body.bones, name, "motion.actor." .. role)
      end
    end
  end
end

---In a plan. A file that an option names gives only the clips that name it.
---@param files rigmill.File[]
---@param options table the option `motion`
---@return { clip: motion.Clip, read: motion.File }[]
return function(files, options)
  local settings = options.clips or {}
  local wanted, is_named, chosen, known = {}, {}, {}, {}
  for name, named in pairs(named_files(files, settings)) do
    table.insert(wanted, { name = name, read = takes.read(named.file, options.actor) })
    is_named[named.file.path] = true
  end
  for _, file in ipairs(files) do
    known[file.stem] = true
    if not is_named[file.path] and settings[file.stem] ~= false then
      table.insert(wanted, { name = file.stem, read = takes.read(file, options.actor) })
    end
  end
  for _, entry in ipairs(wanted) do
    add_clips(chosen, known, entry.read:get(), entry.name, settings)
    known[entry.name] = true
  end
  check_names(settings, known)
  check_actor(options.actor, chosen)
  return chosen
end
