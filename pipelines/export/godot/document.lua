-- A .tres or .tscn file, for Godot 3 or 4.
local text = require "pipelines.export.godot.text"

---Properties are set in the order given, which can matter: { { name, value }... }. One whose value
---is nil is left out.
---@alias godot.Properties table[]

-- Godot 3's names for what Godot 4 has renamed.
local OLD_NAMES = {
  AnimatedSprite2D = "AnimatedSprite",
  Marker2D = "Position2D",
  PackedFloat32Array = "PoolRealArray",
  PackedInt32Array = "PoolIntArray",
  PackedVector2Array = "PoolVector2Array",
  Sprite2D = "Sprite",
  Texture2D = "Texture",
}

---@class godot.Document
---@field version 3|4
---@field private externals string[]
---@field private references table<string, godot.Literal> to those, by file
---@field private internals string[]
---@field private nodes string[]
local Document = {}
Document.__index = Document

---@param version 3|4
---@return godot.Document
function Document.new(version)
  local document =
    { version = version, externals = {}, references = {}, internals = {}, nodes = {} }
  return setmetatable(document, Document)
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

---@param kind string such as PackedInt32Array
---@param numbers number[]
---@return godot.Literal
function Document:array(kind, numbers)
  return text.new(self:type(kind), numbers)
end

---A string that Godot 4 keeps as a StringName.
---@param name string
---@return godot.Literal
function Document:symbol(name)
  return text.literal(self:either("", "&") .. text.quote(name))
end

local function section(heading, properties)
  local lines = { "[" .. heading .. "]" }
  for _, property in ipairs(properties) do
    local name, value = property[1], property[2]
    if value ~= nil then
      name = name:find "^[%w_/]+$" and name or text.quote(name)
      table.insert(lines, name .. " = " .. text.encode(value))
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

---Godot looks for a bare file name beside the document, wherever in the game that lies.
---@param kind string
---@param file string
---@return godot.Literal reference
function Document:external(kind, file)
  if self.references[file] then
    return self.references[file]
  end
  local id = self:either(#self.externals + 1, tostring(#self.externals + 1))
  local HEADING = 'ext_resource type="%s" path=%s id=%s'
  local heading = HEADING:format(self:type(kind), text.quote(file), text.encode(id))
  table.insert(self.externals, section(heading, {}))
  self.references[file] = text.new("ExtResource", { id })
  return self.references[file]
end

---@param kind string
---@param properties godot.Properties
---@return godot.Literal reference
function Document:internal(kind, properties)
  local id = self:either(#self.internals + 1, tostring(#self.internals + 1))
  local heading = ('sub_resource type="%s" id=%s'):format(kind, text.encode(id))
  table.insert(self.internals, section(heading, properties))
  return text.new("SubResource", { id })
end

---@param kind string
---@param parent? string a path; none for the root, which comes first
---@param name string
---@param properties godot.Properties
---@return string path from the root
function Document:node(kind, parent, name, properties)
  local heading = ('node name=%s type="%s"'):format(text.quote(name), self:type(kind))
  heading = parent and heading .. " parent=" .. text.quote(parent) or heading
  table.insert(self.nodes, section(heading, properties))
  return not parent and "." or parent == "." and name or parent .. "/" .. name
end

---Adds another scene, or a model, under the root.
---@param name string
---@param file string
function Document:instance(name, file)
  local scene = text.encode(self:external("PackedScene", file))
  table.insert(
    self.nodes,
    section(('node name=%s parent="." instance=%s'):format(text.quote(name), scene), {})
  )
end

---@private
function Document:finish(tag, ending)
  local steps = #self.externals + #self.internals + 1
  local heading = ("%s load_steps=%d format=%d"):format(tag, steps, self:either(2, 3))
  local sections = { section(heading, {}) }
  for _, list in ipairs { self.externals, self.internals, ending } do
    if #list > 0 then
      table.insert(sections, table.concat(list, "\n"))
    end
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

return Document
