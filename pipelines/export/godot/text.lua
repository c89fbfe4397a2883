-- Godot's text resources: values, and the .tres and .tscn files that hold them.
local names = require "pipelines.export.names"

local text = {}

---A value that is written as it stands.
---@class godot.Literal
---@field literal string

---Properties are set in the order given, which can matter: { { name, value }... }. One whose value
---is nil is left out.
---@alias godot.Properties table[]

-- Godot 3's names for what Godot 4 has renamed.
local OLD_NAMES = {
  AnimatedSprite2D = "AnimatedSprite",
  PackedFloat32Array = "PoolRealArray",
  Sprite2D = "Sprite",
  Texture2D = "Texture",
}

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t" }

local function quote(content)
  local escaped = content:gsub('[%c"\\]', function(character)
    return ESCAPES[character] or ("\\u%04x"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

local function digits(number)
  return number == 0 and "0" or ("%.8g"):format(number)
end

---Tables are arrays, or else dictionaries.
local function encode(value)
  if type(value) == "string" then
    return quote(value)
  elseif type(value) ~= "table" then
    return type(value) == "number" and digits(value) or tostring(value)
  elseif getmetatable(value) == text then
    return value.literal
  end
  local items = {}
  if #value > 0 or next(value) == nil then
    for index, item in ipairs(value) do
      items[index] = encode(item)
    end
    return "[" .. table.concat(items, ", ") .. "]"
  end
  for key, item in pairs(value) do
    table.insert(items, quote(key) .. ": " .. encode(item))
  end
  table.sort(items)
  return "{\n" .. table.concat(items, ",\n") .. "\n}"
end

---@return godot.Literal
local function literal(content)
  return setmetatable({ literal = content }, text)
end

---Godot takes 1 for an integer, and would then animate in whole numbers.
---@param number number
---@return godot.Literal
function text.float(number)
  return literal((digits(number):gsub("^-?%d+$", "%0.0")))
end

---Such as Vector2(1, 2).
---@param constructor string
---@param arguments any[]
---@return godot.Literal
function text.new(constructor, arguments)
  return literal(("%s(%s)"):format(constructor, encode(arguments):sub(2, -2)))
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

---@class godot.Document
---@field version 3|4
---@field private externals string[]
---@field private internals string[]
---@field private nodes string[]
local Document = {}
Document.__index = Document

---@param version 3|4
---@return godot.Document
function text.document(version)
  return setmetatable({ version = version, externals = {}, internals = {}, nodes = {} }, Document)
end

---What suits this document's Godot.
---@generic T
---@param old T for Godot 3
---@param new T for Godot 4
---@return T
function Document:either(old, new)
  if self.version == 3 then
    return old
  end
  return new
end

---@param name string as Godot 4 has it
---@return string
function Document:type(name)
  return self:either(OLD_NAMES[name] or name, name)
end

---A string that Godot 4 keeps as a StringName.
---@param name string
---@return godot.Literal
function Document:symbol(name)
  return literal(self:either("", "&") .. quote(name))
end

local function section(heading, properties)
  local lines = { "[" .. heading .. "]" }
  for _, property in ipairs(properties) do
    local name, value = property[1], property[2]
    if value ~= nil then
      name = name:find "^[%w_/]+$" and name or quote(name)
      table.insert(lines, name .. " = " .. encode(value))
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

---Godot looks for a bare file name beside the document, wherever in the game that lies.
---@param kind string
---@param file string
---@return godot.Literal reference
function Document:external(kind, file)
  local id = self:either(#self.externals + 1, tostring(#self.externals + 1))
  local HEADING = 'ext_resource type="%s" path=%s id=%s'
  table.insert(
    self.externals,
    section(HEADING:format(self:type(kind), quote(file), encode(id)), {})
  )
  return text.new("ExtResource", { id })
end

---@param kind string
---@param properties godot.Properties
---@return godot.Literal reference
function Document:internal(kind, properties)
  local id = self:either(#self.internals + 1, tostring(#self.internals + 1))
  local heading = ('sub_resource type="%s" id=%s'):format(kind, encode(id))
  table.insert(self.internals, section(heading, properties))
  return text.new("SubResource", { id })
end

---@param kind string
---@param parent? string a path; none for the root, which comes first
---@param name string
---@param properties godot.Properties
---@return string path from the root
function Document:node(kind, parent, name, properties)
  local heading = ('node name=%s type="%s"'):format(quote(name), self:type(kind))
  heading = parent and heading .. " parent=" .. quote(parent) or heading
  table.insert(self.nodes, section(heading, properties))
  return not parent and "." or parent == "." and name or parent .. "/" .. name
end

---@private
function Document:finish(tag, ending)
  local steps = #self.externals + #self.internals + 1
  local heading = ("%s load_steps=%d format=%d"):format(tag, steps, self:either(2, 3))
  local sections = { section(heading, {}) }
  for _, list in ipairs { self.externals, self.internals, ending } do
    sections[#sections + 1] = list[1] and table.concat(list, "\n")
  end
  return table.concat(sections, "\n")
end

---@param kind string
---@param properties godot.Properties
---@return string tres
function Document:resource(kind, properties)
  return self:finish(('gd_resource type="%s"'):format(kind), { section("resource", properties) })
end

---@return string tscn
function Document:scene()
  return self:finish("gd_scene", self.nodes)
end

return text
