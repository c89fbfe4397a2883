-- A place in a JSON document. It hands out only values of the type that is asked for, and a
-- failure says where in the file it is.
local rm = require "rigmill"

---@class spine.Node
---@field file rigmill.File
---@field path string such as "bones[3]"
---@field value table
local Node = {}
Node.__index = Node

local NUMBER_LIMIT = 1e7

local function mended(word)
  local is_wild = word:find "^%-?NaN$" or math.abs(tonumber(word) or 0) == math.huge
  return is_wild and "true" or nil
end

---A damaged mesh is exported with NaN or Infinity, which JSON lacks. As `true`, such a number is
---refused by its place in the skeleton, and not by a line and a column.
---@return string? text none if it has no such number
local function without_wild_numbers(text)
  if
    not (text:find("NaN", 1, true) or text:find("Infinity", 1, true) or text:find "%d[eE]%+?%d%d%d")
  then
    return nil
  end
  local pieces, is_string = {}, false
  for piece, slashes, quote in text:gmatch '([^"\\]*)(\\*)("?)' do
    piece = is_string and piece or piece:gsub("[%w.+-]+", mended)
    table.insert(pieces, piece .. slashes .. quote)
    is_string = is_string ~= (quote ~= "" and #slashes % 2 == 0)
  end
  return table.concat(pieces)
end

---@param file rigmill.File
---@return spine.Node
function Node.root(file)
  local value = rm.json.decode(without_wild_numbers(rm.read(file)) or file)
  local root = { file = file, path = "", value = type(value) == "table" and value or {} }
  return setmetatable(root, Node)
end

function Node:path_of(key)
  if type(key) == "number" then
    return ("%s[%d]"):format(self.path, key - 1)
  end
  return self.path == "" and key or self.path .. "." .. key
end

---@param key string|integer
---@return any never
function Node:fail(key, format, ...)
  local message = ("%s %s"):format(self:path_of(key), format:format(...))
  return rm.fail { file = self.file, message = message }
end

---@return any never
function Node:damaged(key, problem)
  return self:fail(key, "%s; export the skeleton again", problem)
end

---@param key string|integer
---@param kind "number"|"string"|"table"|"boolean"
---@param default? any without one, the field is required
---@return any
function Node:get(key, kind, default)
  local value = self.value[key]
  if value == nil and default ~= nil then
    return default
  elseif type(value) ~= kind then
    local noun = kind == "table" and "collection" or kind
    self:damaged(key, value == nil and "is missing" or "is not a " .. noun)
  elseif kind == "number" and math.abs(value) > NUMBER_LIMIT then
    self:damaged(key, "is past the limit of ten million")
  end
  return value
end

---@param default? number by default 0
---@return number
function Node:number(key, default)
  return self:get(key, "number", default or 0)
end

---@param default? boolean by default false
---@return boolean
function Node:flag(key, default)
  return self:get(key, "boolean", default or false)
end

---@param default? integer without one, the field is required
---@return integer
function Node:whole(key, least, most, default)
  local number = self:get(key, "number", default)
  if number % 1 ~= 0 or number < least or number > most then
    self:damaged(
      key,
      ("is %g, and must be a whole number from %d to %d"):format(number, least, most)
    )
  end
  return number
end

---What `meanings` has for a word, whose capitals differ between versions of Spine.
---@param meanings table<string, any> by words in lower case
---@return any
function Node:word(key, meanings, default)
  return self:known(key, self:get(key, "string", default):lower(), meanings, "mode")
end

---A colour that is written as rrggbb or rrggbbaa.
---@return number[]
function Node:colour(key)
  local text, colour = self:get(key, "string", "ffffff"), {}
  if not text:find "^%x%x%x%x%x%x$" and not text:find "^%x%x%x%x%x%x%x%x$" then
    self:damaged(key, "is not a colour")
  end
  for index = 1, 4 do
    colour[index] = (tonumber(text:sub(2 * index - 1, 2 * index), 16) or 255) / 255
  end
  return colour
end

---What `named` has for a name that is written at `key`.
---@param what string such as "bone"
---@return any
function Node:known(key, name, named, what)
  if named[name] == nil then
    local names = {}
    for other in pairs(named) do
      table.insert(names, tostring(other))
    end
    self:fail(key, 'names the %s "%s", which is not there; %s', what, name, rm.suggest(name, names))
  end
  return named[name]
end

---An object or an array, which is empty if it is missing.
---@return spine.Node
function Node:child(key)
  local child = { file = self.file, path = self:path_of(key), value = self:get(key, "table", {}) }
  return setmetatable(child, Node)
end

local function children(node, key_type)
  local advance = pairs(node.value)
  return function()
    local key = advance(node.value)
    if key ~= nil and type(key) ~= key_type then
      node:damaged(key, "is out of place")
    end
    return key, key and node:child(key)
  end
end

---Iterates over an array of objects.
---@return fun(): integer, spine.Node
function Node:items()
  return children(self, "number")
end

---Iterates over an object of collections, by name.
---@return fun(): string, spine.Node
function Node:members()
  return children(self, "string")
end

return Node
