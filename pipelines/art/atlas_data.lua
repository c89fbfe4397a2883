-- What the data file of an atlas says, in any format, and the checks that its readers share.
local limits = require "pipelines.base.limits"
local rm = require "rigmill"

local atlas_data = {}

---A frame as its data file gives it.
---@class art.Region
---@field label string
---@field stored integer[] x, y, width and height in the sheet, as it lies there
---@field rotated boolean
---@field place integer[] left and top on its canvas, and the canvas's width and height
---@field pivot? number[]
---@field duration? number

---@class art.AtlasData
---@field pages { image: string?, regions: art.Region[] }[]
---@field tags? art.Tag[]
---@field slices? art.Slice[]
---@field animations? { name: string, labels: string[] }[] Pixi's lists of frames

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

---The numbers under some keys, each of which must be there unless it has a fallback.
---@param holder table
---@param keys string[]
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

return atlas_data
