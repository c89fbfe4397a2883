-- Values and names as Godot's text resources write them.
local names = require "pipelines.export.names"

local text = {}

---A value that is written as it stands.
---@class godot.Literal
---@field literal string

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t" }

---@param content string
---@return string
function text.quote(content)
  local escaped = content:gsub('[%c"\\]', function(character)
    return ESCAPES[character] or ("\\u%04x"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

local function digits(number)
  return number == 0 and "0" or ("%.8g"):format(number)
end

---Tables are arrays, or else dictionaries.
---@param value any
---@return string
function text.encode(value)
  if type(value) == "string" then
    return text.quote(value)
  elseif type(value) ~= "table" then
    return type(value) == "number" and digits(value) or tostring(value)
  elseif getmetatable(value) == text then
    return value.literal
  end
  local items = {}
  if #value > 0 or next(value) == nil then
    for index, item in ipairs(value) do
      items[index] = text.encode(item)
    end
    return "[" .. table.concat(items, ", ") .. "]"
  end
  for key, item in pairs(value) do
    table.insert(items, text.quote(key) .. ": " .. text.encode(item))
  end
  table.sort(items)
  return "{\n" .. table.concat(items, ",\n") .. "\n}"
end

---@param content string
---@return godot.Literal
function text.literal(content)
  return setmetatable({ literal = content }, text)
end

---Godot takes 1 for an integer, and would then animate in whole numbers.
---@param number number
---@return godot.Literal
function text.float(number)
  return text.literal((digits(number):gsub("^-?%d+$", "%0.0")))
end

---Such as Vector2(1, 2).
---@param constructor string
---@param arguments any[]
---@return godot.Literal
function text.new(constructor, arguments)
  return text.literal(("%s(%s)"):format(constructor, text.encode(arguments):sub(2, -2)))
end

---@param matrix number[] a, b, c, d, x, y
---@return godot.Literal
function text.transform(matrix)
  local a, b, c, d, x, y = unpack(matrix)
  return text.new("Transform2D", { a, c, b, d, x, y })
end

---@param name string
---@return string
function text.node_name(name)
  return names.escape(name, '.:@/"%%\\')
end

---RESET is the rest pose, so a clip cannot have that name.
---@param name string
---@return string
function text.animation_name(name)
  return name == "RESET" and "~52ESET" or names.escape(name, "/:,[")
end

return text
