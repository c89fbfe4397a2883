-- Parses the text form of Godot's scenes and resources, in versions 3 and 4.
local rm = require "rigmill"

local text = {}

---What follows one heading such as `[node name="Hero"]`.
---@class godot.Section
---@field tag string
---@field head table<string, any> what the heading says
---@field fields table<string, any>

---Arrays are lists, and dictionaries are tables by key. `Rect2(0, 0, 8, 8)` and its like are lists
---of their arguments with a `call`. Null is false.
---@alias godot.Value any

local DEPTH_LIMIT = 100
local BYTE_ORDER_MARK = "^\239\187\191"
local WORDS = { ["true"] = true, ["false"] = false, null = false, ["nil"] = false }
local ESCAPES = { n = "\n", t = "\t", r = "\r" }
local CLOSERS = { ["["] = "]", ["("] = ")", ["{"] = "}" }

---@class godot.Parser
---@field file rigmill.File
---@field text string
---@field at integer
local Parser = {}
Parser.__index = Parser

---@return any never
function Parser:fail(problem)
  local _, newlines = self.text:sub(1, self.at):gsub("\n", "")
  problem = self.at > #self.text and "it is cut short" or problem
  local message = problem .. "; mend it, or save it again in Godot"
  return rm.fail { file = self.file, line = newlines + 1, message = message }
end

---@return string? capture
function Parser:take(pattern)
  local _, last, capture = self.text:find(pattern, self.at)
  if last then
    self.at = last + 1
  end
  return capture
end

---@return string next the next character that is no blank and in no comment; empty at the end
function Parser:peek()
  repeat
    self:take "^%s*"
  until not self:take "^(;)[^\r\n]*"
  return self.text:sub(self.at, self.at)
end

function Parser:accept(character)
  local is_next = self:peek() == character
  if is_next then
    self.at = self.at + 1
  end
  return is_next
end

function Parser:expect(character)
  return self:accept(character) or self:fail(('"%s" is missing'):format(character))
end

function Parser:string()
  local parts = {}
  while true do
    table.insert(parts, self:take '^([^"\\]*)')
    if self:take '^(")' then
      return table.concat(parts)
    end
    local escaped = self:take "^\\(.)" or self:fail "a string does not end"
    table.insert(parts, ESCAPES[escaped] or escaped)
  end
end

---An object's properties are pairs among its arguments, so any brackets may hold pairs.
function Parser:items(opener, depth)
  local items = {}
  while not self:accept(CLOSERS[opener]) do
    local item = self:value(depth + 1)
    if self:accept ":" then
      items[tostring(item)] = self:value(depth + 1)
    else
      table.insert(items, item)
    end
    if self:peek() ~= CLOSERS[opener] then
      self:expect ","
    end
  end
  return items
end

---A typed array or dictionary is the plain one inside it.
function Parser:call(name, depth)
  local is_typed = self:take "^(%b[])"
  if not self:take "^%s*(%()" then
    return name
  end
  local arguments = self:items("(", depth)
  arguments.call = name
  return is_typed and arguments[1] or arguments
end

---@return godot.Value
function Parser:value(depth)
  local first = self:peek()
  if depth > DEPTH_LIMIT then
    self:fail(("its values nest more than %d deep"):format(DEPTH_LIMIT))
  elseif self:take '^([&^@]?")' then
    return self:string()
  elseif first == "[" or first == "{" then
    self.at = self.at + 1
    return self:items(first, depth)
  end
  local word = self:take "^([%w_.+#-]+)" or self:fail "a value is missing"
  if WORDS[word] ~= nil then
    return WORDS[word]
  end
  return word:find "^[%d.+-]" and tonumber(word) or self:call(word, depth)
end

---@return godot.Section
function Parser:heading()
  local section = { tag = self:take "^%s*([%w_]+)" or "", head = {}, fields = {} }
  while not self:accept "]" do
    local key = self:take "^([%w_]+)%s*=" or self:fail "a heading is not valid"
    section.head[key] = self:value(0)
  end
  return section
end

---@param file rigmill.File
---@return godot.Section[]
function text.read(file)
  local parser, sections = setmetatable({ file = file, text = rm.read(file), at = 1 }, Parser), {}
  parser:take(BYTE_ORDER_MARK)
  while parser:peek() ~= "" do
    if parser:accept "[" then
      table.insert(sections, parser:heading())
    else
      local key = parser:accept '"' and parser:string() or parser:take "^([^=\n]*)" or ""
      parser:expect "="
      local section = sections[#sections] or parser:fail "it does not begin with a heading"
      section.fields[key:match "^.*%S" or key] = parser:value(0)
    end
  end
  return sections
end

return text
