-- From the clips that were found to the clips that were asked for: overrides, timing, reference.
local art = require "pipelines.art"
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local rename = require "pipelines.sprites.renames"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local clips = {}

---@class sprites.Clip: art.Clip
---@field override sprites.Override
---@field key string what names it, and no other character's, in the option `clips`

---@class sprites.Character
---@field name? string none if the source is taken as one character
---@field clips sprites.Clip[]

---The clips that go by a name. Letter case counts only where it tells two clips apart, and a file
---that has been divided stands for all of its clips.
local function called(list, name)
  local exact, alike, parts, key = {}, {}, {}, names.key(name)
  for _, clip in ipairs(list) do
    if clip.name == name then
      table.insert(exact, clip)
    elseif clip.name:lower() == name:lower() then
      table.insert(alike, clip)
    elseif (clip.aliases or {})[key] then
      table.insert(parts, clip)
    end
  end
  return #exact > 0 and exact or #alike == 1 and alike or #alike == 0 and parts or {}
end

local function refuse_name(list, name, option)
  local MESSAGE = 'option "%s" names the clip "%s", and there is none; %s'
  local mend = rm.suggest(name, lists.pluck(list, "name"))
  return rm.fail { code = "option", message = MESSAGE:format(option, name, mend) }
end

---The clip that an option names.
---@generic T: { name: string }
---@param list T[]
---@param name any
---@param option string
---@return T
function clips.named(list, name, option)
  return called(list, tostring(name))[1] or refuse_name(list, tostring(name), option)
end

local function listed(value)
  return type(value) == "table" and value or {}
end

---Every name that the options give a clip.
---@return string[]
local function names_in(options)
  local given = { options.reference }
  for name in pairs(options.clips) do
    table.insert(given, name)
  end
  lists.append(given, listed(options.loop))
  lists.append(given, listed(options.ring))
  lists.append(given, listed(listed(options.bake).clips))
  for _, acceptance in ipairs(listed(options.accept)) do
    lists.append(given, type(acceptance.clip) == "table" and acceptance.clip or { acceptance.clip })
  end
  return lists.map(given, tostring)
end

---A game knows a clip by the name in its lock file, so the clip keeps that name.
---@param list sprites.Clip[]
---@param saved sprites.Lock
local function keep_locked_names(list, saved)
  for name in pairs(saved.clips) do
    local found = called(list, name)
    if #found == 1 and not saved.clips[found[1].name] then
      found[1].name = name
    elseif #found > 1 then
      local MESSAGE = 'its clip "%s" is now several (%s); run `rigmill feet --lock` to hold those, '
        .. "and delete the old line"
      local message = MESSAGE:format(name, lists.some_of(lists.pluck(found, "name")))
      rm.finding { code = "drift", file = saved.path, message = message }
    end
  end
end

---Likewise by the name in its pipeline, unless the lock or another option has it as it is.
---@param list sprites.Clip[]
---@param asked string[] in any letter case
---@param locked table<string, any> by name
local function keep_asked_names(list, asked, locked)
  local is_asked = lists.set(lists.map(asked, string.lower))
  for _, name in ipairs(asked) do
    local found = called(list, name)
    if #found == 1 and not (locked[found[1].name] or is_asked[found[1].name:lower()]) then
      found[1].name = name
    end
  end
end

---The clips of every character that go by a name; or for "bat/fly", only the bat's.
---@param characters sprites.Character[]
---@return sprites.Clip[] found, boolean is_of_one
local function called_among(characters, name)
  local found, owner, own_name = {}, name:match "^([^/]+)/(.+)$"
  for _, character in ipairs(characters) do
    if owner and owner == character.name then
      return called(character.clips, own_name), true
    end
    lists.append(found, called(character.clips, name))
  end
  return found, false
end

---Each name must be that of a clip of some character.
---@param characters sprites.Character[]
---@return sprites.Clip[]
local function called_in(characters, name, option)
  local found, all = called_among(characters, tostring(name)), {}
  for _, character in ipairs(characters) do
    lists.append(all, character.clips)
  end
  return #found > 0 and found or refuse_name(all, tostring(name), option)
end

---An override of one character's clip beats that of all.
---@return table<string, sprites.Override> unused those that name no clip
local function attach_overrides(characters, overrides)
  local unused = {}
  for _, wants_one in ipairs { false, true } do
    for name, override in pairs(overrides) do
      local found, is_of_one = called_among(characters, tostring(name))
      if #found == 0 then
        unused[name] = override
      end
      for _, clip in ipairs(is_of_one == wants_one and found or {}) do
        for key, value in pairs(override) do
          clip.override[key] = value
        end
      end
    end
  end
  return unused
end

local function attach_options(characters, options, saved)
  local by_new_names = attach_overrides(characters, options.clips)
  for _, character in ipairs(characters) do
    for _, clip in ipairs(character.clips) do
      clip.key = #characters > 1 and character.name .. "/" .. clip.name or clip.name
    end
    rename(character.clips, saved)
  end
  for name in pairs(attach_overrides(characters, by_new_names)) do
    called_in(characters, name, "clips")
  end
  for _, name in ipairs(listed(options.loop)) do
    called_in(characters, name, "loop")
  end
  if options.reference then
    called_in(characters, options.reference, "reference")
  end
end

---@param source string
---@param options table
---@param saved? sprites.Lock a folder that has been locked as one character stays one
---@return sprites.Character[]
function clips.characters(source, options, saved)
  local asked, wanted = names_in(options), not (saved or options.name) and options.characters
  local characters = art.characters(source, options, wanted, asked)
  ---@cast characters sprites.Character[]
  asked = lists.filter(asked, function(name)
    return not select(2, called_among(characters, name))
  end)
  for _, character in ipairs(characters) do
    for _, clip in ipairs(character.clips) do
      clip.override = {}
    end
    if saved then
      keep_locked_names(character.clips, saved)
    end
    keep_asked_names(character.clips, asked, saved and saved.clips or {})
  end
  attach_options(characters, options, saved)
  return characters
end

---The clips of a source, as one character's.
---@param source string
---@param options table
---@param saved? sprites.Lock
---@return sprites.Clip[]
function clips.find(source, options, saved)
  local whole = copy(options)
  whole.characters = false
  return clips.characters(source, whole, saved)[1].clips
end

---The options as one character of several takes them: without the clips that it lacks.
---@param list sprites.Clip[]
---@param options table
---@return table
function clips.own_options(list, options)
  local own = copy(options)
  local reference = options.reference and called(list, options.reference)[1]
  own.reference = reference and reference.name
  if type(options.loop) == "table" then
    own.loop = {}
    for _, name in ipairs(options.loop) do
      lists.append(own.loop, lists.pluck(called(list, tostring(name)), "name"))
    end
  end
  return own
end

---@param list sprites.Clip[]
---@param loop? boolean|string[] the option
---@return table<string, boolean> by name
function clips.loops(list, loop)
  local is_listed, loops = {}, {}
  for _, name in ipairs(listed(loop)) do
    is_listed[clips.named(list, name, "loop")] = true
  end
  for _, clip in ipairs(list) do
    if clip.override.loop ~= nil then
      loops[clip.name] = clip.override.loop
    elseif loop ~= nil then
      loops[clip.name] = loop == true or is_listed[clip] == true
    elseif clip.loop ~= nil then
      loops[clip.name] = clip.loop
    else
      loops[clip.name] = vocabulary.says(clip.name, "looping")
    end
  end
  return loops
end

---The place in a clip's list of a frame that an option numbers from 0.
local function place_of(clip, frame, option)
  local number = tonumber(frame)
  if not number or not clip.frames[number + 1] then
    local MESSAGE = 'option "clips.%s.%s" names frame %s, but the frames run from 0 to %d'
    local message = MESSAGE:format(clip.name, option, tostring(frame), #clip.frames - 1)
    rm.fail { code = "option", clip = clip.name, message = message }
  end
  return number + 1
end

---The option replaces the art's boxes of the same name.
---@param clip sprites.Clip
---@return { name: string, x: number, y: number, width: number, height: number }[][] for each frame
function clips.boxes(clip)
  local given = clip.override.boxes or {}
  local boxes = lists.map(clip.frames, function(frame)
    return lists.filter(frame.boxes or {}, function(box)
      return not given[box.name]
    end)
  end)
  for name, places in pairs(given) do
    for frame, place in pairs(places) do
      local x, y, width, height = unpack(place)
      local box = { name = tostring(name), x = x, y = y, width = width, height = height }
      table.insert(boxes[place_of(clip, frame, "boxes." .. name)], box)
    end
  end
  return boxes
end

---@class sprites.Timing
---@field starts number[] of each frame, in seconds
---@field duration number
---@field fps number the rate at which the shortest frame lasts one tick
---@field events { name: string, time: number }[] in order

---The option replaces the art's events of the same name.
local function events_of(clip, starts)
  local events, given = {}, clip.override.events or {}
  for index, frame in ipairs(clip.frames) do
    for _, name in ipairs(frame.events or {}) do
      if not given[name] then
        table.insert(events, { name = name, time = starts[index] })
      end
    end
  end
  for name, frames in pairs(given) do
    for _, frame in ipairs(frames) do
      local time = starts[place_of(clip, frame, "events")]
      table.insert(events, { name = tostring(name), time = time })
    end
  end
  table.sort(events, function(left, right)
    return left.time < right.time or (left.time == right.time and left.name < right.name)
  end)
  return events
end

---@param clip sprites.Clip
---@param fps number for frames that have no duration
---@return sprites.Timing
function clips.timing(clip, fps)
  local holds, starts, time, rate = {}, {}, 0, 0
  for frame, hold in pairs(clip.override.holds or {}) do
    holds[place_of(clip, frame, "holds")] = hold
  end
  for index, frame in ipairs(clip.frames) do
    local own = frame.duration and frame.duration > 0 and 1 / frame.duration
    local frame_rate = clip.override.fps or own or fps
    starts[index], time = time, time + (holds[index] or 1) / frame_rate
    rate = math.max(rate, frame_rate)
  end
  return { starts = starts, duration = time, fps = rate, events = events_of(clip, starts) }
end

return clips
