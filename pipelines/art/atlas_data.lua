-- What the data file of an atlas says, in any format, and the checks that its readers share.
local limits = require "pipelines.base.limits"
local rm = require "rigmill"

local atlas_data = {}

---Packers store a frame turned clockwise.
atlas_data.UNDO_CLOCKWISE = 270

local SECONDS_LIMIT = 3600
local SHORTEST = 0.001 -- seconds; a key at the very end of a timeline lasts as the one before it
local PLAYED_LIMIT = 20000

---A frame as its data file gives it.
---@class art.Region
---@field label string
---@field stored integer[] x, y, width and height in the sheet, as it lies there
---@field place integer[] left and top on its canvas, and the canvas's width and height
---@field turn? integer degrees clockwise that make it upright
---@field triangles? number[] its outline on the sheet: x, y for each corner of each
---@field is_mirrored? boolean left and right are to be swapped
---@field keeps_position? boolean its canvas was cropped to it, but its offset was kept
---@field above? art.Region[] layers to lay over it
---@field is_named? boolean the file gives its label, which is not only its place
---@field pivot? number[] this and the rest: as in an art.Picture
---@field duration? number
---@field keys? string[]
---@field moment? integer

---@class art.Page
---@field image? string its name, as written
---@field file? rigmill.File the image, if the reader has found it itself
---@field size? integer[] as written
---@field premultiplied? boolean
---@field is_lenient? boolean regions may reach past it
---@field regions? art.Region[]
---@field whole? art.Picture in place of regions: the image is one frame

---A clip whose frames may be in any data file of the source.
---@class art.Animation
---@field name string
---@field keys string[] of its frames
---@field durations? number[]
---@field loop? boolean
---@field is_strict? boolean a missing frame is an error
---@field is_titled? boolean as in an art.List

---@class art.AtlasData
---@field pages art.Page[]
---@field animations? art.Animation[]

---Ends the step that reads a data file.
---@param format string
---@return any never
function atlas_data.refuse(format, ...)
  return rm.fail((format .. "; mend it or export it again"):format(...))
end

---@param value any
---@param limit? number by default the longest side of an image
---@return number? number none if it is no number, or too large
function atlas_data.bounded(value, limit)
  local number = tonumber(value)
  return number and math.abs(number) <= (limit or limits.IMAGE_SIDE) and number or nil
end

---@param value any
---@return string?
function atlas_data.text_of(value)
  return (type(value) == "string" or type(value) == "number") and tostring(value) or nil
end

---@param holder any
---@param key string|integer
---@return table inner an empty one if there is none
function atlas_data.table_in(holder, key)
  return type(holder) == "table" and type(holder[key]) == "table" and holder[key] or {}
end

---@param value any
---@param per_second? number how many of its units make a second
---@return number? seconds none unless it is more than none, and at most an hour
function atlas_data.seconds(value, per_second)
  local units = atlas_data.bounded(value, SECONDS_LIMIT * (per_second or 1))
  return units and units > 0 and units / (per_second or 1) or nil
end

---The centre and a corner are what packers write when nobody has set a pivot.
---@param x number as a fraction of the canvas
---@param y number
---@return boolean
function atlas_data.is_unset_pivot(x, y)
  return x == y and (x == 0 or x == 0.5)
end

---The numbers under some keys, each of which must be there unless it has a fallback.
---@param holder table
---@param keys (string|integer)[]
---@param what string for the message
---@param fallbacks? table<integer, number>
---@return integer[]
function atlas_data.numbers(holder, keys, what, fallbacks)
  local list = {}
  for index, key in ipairs(keys) do
    local value = holder[key] == nil and fallbacks and fallbacks[index]
      or atlas_data.bounded(holder[key])
    if not value then
      atlas_data.refuse('%s has no usable "%s"', what, key)
    end
    list[index] = math.floor(value + 0.5)
  end
  return list
end

---Some packers write a canvas of no size for a frame that is not trimmed.
---@param left integer
---@param top integer
---@param canvas integer[]
---@param untrimmed integer[]
---@return integer[] place as in an art.Region
function atlas_data.place_of(left, top, canvas, untrimmed)
  if canvas[1] == 0 or canvas[2] == 0 then
    return { 0, 0, untrimmed[1], untrimmed[2] }
  end
  return { left, top, canvas[1], canvas[2] }
end

---@param vertices any[] x, y for each
---@param indices any[] three for each triangle, from 0
---@param what string for the message
---@return number[] triangles as in an art.Region
function atlas_data.triangles(vertices, indices, what)
  local corners = {}
  for _, index in ipairs(indices) do
    for axis = 1, 2 do
      local number = atlas_data.bounded(vertices[2 * (tonumber(index) or -1) + axis])
      if not number or #indices % 3 ~= 0 then
        atlas_data.refuse("%s has no usable triangles", what)
      end
      table.insert(corners, number)
    end
  end
  return corners
end

---From the times at which a timeline sets a picture. One that is set again is only held.
---@param name string
---@param changes { time: number, key: string }[] in order
---@param length number in seconds
---@return art.Animation
function atlas_data.animation_of(name, changes, length)
  local keys, starts, durations = {}, {}, {}
  for _, change in ipairs(changes) do
    if change.key ~= keys[#keys] then
      table.insert(starts, #keys > 0 and change.time or 0)
      table.insert(keys, change.key)
    end
  end
  for index, start in ipairs(starts) do
    local duration = (starts[index + 1] or length) - start
    durations[index] = duration > SHORTEST and duration or durations[index - 1]
  end
  return { name = name, keys = keys, durations = durations }
end

---Makes one cycle of a clip that plays back and forth: 1, 2, 3, 2.
---@param frames any[] changed in place
---@param durations number[] likewise
function atlas_data.add_way_back(frames, durations)
  for index = #frames - 1, 2, -1 do
    table.insert(frames, frames[index])
    durations[#frames] = durations[index]
  end
end

---@param animations art.Animation[]
function atlas_data.check_played(animations)
  local played = 0
  for _, animation in ipairs(animations) do
    played = played + #animation.keys
  end
  if played > PLAYED_LIMIT then
    rm.fail(("its animations are past the limit of %d frames; split it"):format(PLAYED_LIMIT))
  end
end

return atlas_data
