-- The lock file: anchors and scales that levels have been tuned to, and that new art must not move.
local placement = require "pipelines.sprites.placement"
local rm = require "rigmill"

local lock = {}

---@class sprites.Lock
---@field path string
---@field reference? string
---@field fields table all that the file holds
---@field clips table<string, { anchor: number[], scale: number, feet: number[]?, method: any }>

local NAME = "anchors.lock"
local FARTHEST = 1e6

-- The edition of the method that found the reference's `feet`. It goes up when that finds them
-- elsewhere in the same art, so that a change of method is not taken for a change in the art.
local METHOD = 2

---@param number number
---@param digits integer
---@return number
function lock.round(number, digits)
  return math.floor(number * 10 ^ digits + 0.5) / 10 ^ digits
end

---@param source string a folder, or one file of art
---@param option string|boolean
---@return string
function lock.path(source, option)
  if type(option) == "string" then
    return option
  elseif rm.exists(source) then
    return ("%s.%s"):format(source, NAME)
  end
  return source == "." and NAME or ("%s/%s"):format(source:gsub("/+$", ""), NAME)
end

local function is_within(number, low, high)
  return type(number) == "number" and number >= low and number <= high
end

local function is_point(point)
  return type(point) == "table"
    and is_within(point[1], -FARTHEST, FARTHEST)
    and is_within(point[2], -FARTHEST, FARTHEST)
end

local function is_sound(entry)
  return type(entry) == "table"
    and is_point(entry.anchor)
    and (entry.feet == nil or is_point(entry.feet))
    and is_within(entry.scale, 1 / FARTHEST, FARTHEST)
end

---@param source string
---@param option string|boolean
---@return sprites.Lock?
function lock.read(source, option)
  local path = lock.path(source, option)
  if not option or (option == true and not rm.exists(path)) then
    return nil
  end
  local function refuse(problem)
    local message = problem .. "; mend it, or delete it and run `rigmill feet --lock`"
    rm.fail { code = "lock", file = path, message = message }
  end
  local saved = rm.json.decode(rm.file(path))
  if type(saved) ~= "table" or type(saved.clips) ~= "table" then
    refuse 'it has no "clips"'
  end
  for name, entry in pairs(saved.clips) do
    if not is_sound(entry) then
      local PROBLEM = 'clip "%s" needs a "scale" above 0, and [x, y] for "anchor" and any "feet"'
      refuse(PROBLEM:format(tostring(name)))
    end
  end
  return { path = path, reference = saved.reference, clips = saved.clips, fields = saved }
end

local function value_text(value)
  if is_point(value) and #value == 2 then
    return ("[%s, %s]"):format(rm.json.encode(value[1]), rm.json.encode(value[2]))
  end
  return rm.json.encode(value)
end

---`"key": value` for the keys in `first`, and then for any that somebody added.
---@return string[]
local function field_texts(fields, first)
  local texts, done = {}, {}
  local function add(key)
    if fields[key] ~= nil and not done[key] then
      table.insert(texts, ("%s: %s"):format(rm.json.encode(key), value_text(fields[key])))
    end
    done[key] = true
  end
  for _, key in ipairs(first) do
    add(key)
  end
  for key in pairs(fields) do
    add(key)
  end
  return texts
end

local function clip_line(name, entry)
  local fields = table.concat(field_texts(entry, { "anchor", "scale", "feet", "method" }), ", ")
  return ("    %s: { %s }"):format(rm.json.encode(name), fields)
end

---The text of a lock file, one clip to a line so that it merges well. All that the file held before
---stays, even the line of a clip that is missing now.
---@param clips { name: string }[]
---@param alignment sprites.Alignment
---@param before? sprites.Lock
---@return string
function lock.text(clips, alignment, before)
  local old, lines, is_present = before and before.clips or {}, {}, {}
  for _, clip in ipairs(clips) do
    local place = alignment.clips[clip.name]
    local entry = old[clip.name] or { anchor = place.anchor, scale = place.factor }
    if place.feet then
      entry.feet, entry.method = place.feet, METHOD
    end
    table.insert(lines, clip_line(clip.name, entry))
    is_present[clip.name] = true
  end
  for name, entry in pairs(old) do
    if not is_present[name] then
      table.insert(lines, clip_line(name, entry))
    end
  end
  local fields = before and before.fields or {}
  fields.reference, fields.clips = alignment.reference, nil
  local texts = field_texts(fields, { "reference" })
  table.insert(texts, ('"clips": {\n%s\n  }'):format(table.concat(lines, ",\n")))
  return ("{\n  %s\n}\n"):format(table.concat(texts, ",\n  "))
end

---Where the reference stood when it was locked, if the lock says so by today's method.
---@param saved? sprites.Lock
---@param name string the reference's
---@return number[]?
function lock.feet(saved, name)
  local entry = saved and saved.clips[name]
  return entry and entry.method == METHOD and entry.feet or nil
end

---Puts a clip where the lock has it, with a warning if the art now says otherwise.
---@param saved sprites.Lock
---@param clip sprites.Measured
---@param place sprites.Aligned as measured
---@param height? number the character's
function lock.apply(saved, clip, place, height)
  local entry = saved.clips[clip.name]
  local right, down = place.anchor[1] - entry.anchor[1], place.anchor[2] - entry.anchor[2]
  local growth = entry.scale / place.factor - 1
  local most = placement.tolerance(height or 0)
  local has_drifted = math.abs(right) > most.side
    or math.abs(down) > most.ground
    or math.abs(growth) > most.scale
  if has_drifted and not clip.override.anchor then
    local MESSAGE = "since it was locked, the art has moved by %+.1f, %+.1f px and changed size by "
      .. "%+.1f%%; the lock holds. Mend the art, or delete the clip's line to let it move"
    local message = MESSAGE:format(right, down, growth * 100)
    rm.finding { code = "drift", file = saved.path, clip = clip.name, message = message }
  end
  place.anchor, place.factor = entry.anchor, clip.override.scale or entry.scale
  place.evidence, place.confidence = { "lock" }, 1
end

return lock
