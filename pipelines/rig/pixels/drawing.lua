-- One drawing: rows of letters or a PNG, with a pivot. It is read once and painted in any palette.
local check = require "pipelines.rig.check"
local rm = require "rigmill"

---@class pixels.Drawing
---@field rows? string[]
---@field file? rigmill.File
---@field pivot? number[] by default its middle

---@alias pixels.Palette table<string, string> by letter, four bytes: red, green, blue, alpha

local drawing = {}

local CLEAR, CHANNELS, SIDE_LIMIT = "\0\0\0\0", 4, 1024
local FIELDS = { pivot = "point", image = "string" }

---A written palette, laid over another.
---@param written table?
---@param base? pixels.Palette
---@return pixels.Palette
function drawing.palette(written, base)
  local palette = { ["."] = CLEAR, [" "] = CLEAR }
  for letter, colour in pairs(base or {}) do
    palette[letter] = colour
  end
  for letter in check.named(written, "colour") do
    if not letter:find "^[!-~]$" or letter == "." then
      local MESSAGE = '"%s" cannot stand for a colour; use one ASCII letter, digit or sign but "."'
      check.mistake(written or {}, letter, MESSAGE, letter)
    end
    local bytes = check.rgba((written or {})[letter])
    for index, share in ipairs(bytes) do
      bytes[index] = math.floor(share * 255 + 0.5)
    end
    palette[letter] = string.char(unpack(bytes))
  end
  return palette
end

local function check_letters(written, row, name, palette)
  local text = written[row]
  for column = 1, #text do
    if not palette[text:sub(column, column)] then
      local MESSAGE = '%s, row %d, column %d: "%s" is not in the palette; add it, or use one of %s'
      local letter = text:match("^.[\128-\191]*", column)
      local letters = table.concat(check.names(palette)):gsub(" ", "")
      check.mistake(written, row, MESSAGE, name, row, column, letter, letters)
    end
  end
end

---The width that most rows have, so that a ragged first row is the one that is blamed.
local function usual_width(rows)
  local counts, usual = {}, #rows[1]
  for _, row in ipairs(rows) do
    counts[#row] = (counts[#row] or 0) + 1
    usual = counts[#row] > counts[usual] and #row or usual
  end
  return usual
end

local function read_rows(written, name, palette)
  local rows = {}
  for row in ipairs(written) do
    rows[row] = check.value(written, row, "string", ("%s, row %d,"):format(name, row))
    if row > SIDE_LIMIT or #rows[row] > SIDE_LIMIT then
      check.mistake(written, row, "%s is over %d letters on a side; use a PNG", name, SIDE_LIMIT)
    end
    check_letters(written, row, name, palette)
  end
  local width = usual_width(rows)
  for row, text in ipairs(rows) do
    if #text ~= width then
      local MESSAGE =
        "%s, row %d, column %d: this row has %d letters and the others %d; even them up"
      check.mistake(written, row, MESSAGE, name, row, math.min(#text, width) + 1, #text, width)
    end
  end
  return rows
end

---@class pixels.Context
---@field name string what a mistake calls the drawing
---@field palette pixels.Palette
---@field folder string
---@field fields? table<string, string> further fields that it may have

---@param written table
---@param context pixels.Context
---@return pixels.Drawing
function drawing.read(written, context)
  local fields = setmetatable({}, { __index = context.fields })
  for field, kind in pairs(FIELDS) do
    fields[field] = kind
  end
  for row in ipairs(written) do
    fields[row] = "any"
  end
  check.fields(written, fields, "a drawing")
  if (written.image == nil) == (written[1] == nil) then
    local MESSAGE = '%s needs either rows, such as { ".oo.", "oxxo" }, or image = "file.png"'
    check.mistake(written, nil, MESSAGE, context.name)
  elseif not written.image then
    return { rows = read_rows(written, context.name, context.palette), pivot = written.pivot }
  end
  local path = context.folder .. written.image
  if not rm.exists(path) then
    local MESSAGE = 'there is no file "%s"; paths are relative to the rig file'
    check.mistake(written, "image", MESSAGE, path)
  end
  return { file = rm.file(path), pivot = written.pivot }
end

---In a PNG, the colours of the rig's own palette stand for their letters.
local function recolour(image, palette, base)
  local swaps = {}
  for letter, colour in pairs(base) do
    swaps[colour] = palette[letter] ~= colour and palette[letter] or swaps[colour]
  end
  return (image:bytes():gsub(("."):rep(CHANNELS), swaps))
end

---@param read pixels.Drawing
---@param palette pixels.Palette
---@param base pixels.Palette
---@return string bytes, integer width, integer height
function drawing.paint(read, palette, base)
  if read.file then
    local image = rm.image.decode(read.file)
    return recolour(image, palette, base), image.width, image.height
  end
  return (table.concat(read.rows):gsub(".", palette)), #read.rows[1], #read.rows
end

return drawing
