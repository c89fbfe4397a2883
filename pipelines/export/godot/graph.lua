-- An AnimationNodeBlendTree in the making. The node that was added last is its output.
local lists = require "pipelines.base.lists"
local text = require "pipelines.export.godot.text"

---@class godot.Graph
---@field last string
---@field private document godot.Document
---@field private properties godot.Properties
---@field private connections any[]
---@field private columns table<string, integer> by node: how far it is from those with no inputs
---@field private heights table<integer, integer> by column: how many nodes it has
local Graph = {}
Graph.__index = Graph

local SPACING = 250 -- in the editor

---@param document godot.Document
---@return godot.Graph
function Graph.new(document)
  local graph =
    { document = document, properties = {}, connections = {}, columns = {}, heights = {} }
  return setmetatable(graph, Graph)
end

---@param name string
---@param node? godot.Literal none for the output
---@param ... string its inputs
function Graph:add(name, node, ...)
  local document, column = self.document, 0
  for index, input in ipairs { ... } do
    lists.append(self.connections, { document:symbol(name), index - 1, document:symbol(input) })
    column = math.max(column, self.columns[input] + 1)
  end
  local row = self.heights[column] or 0
  self.last, self.columns[name], self.heights[column] = name, column, row + 1
  lists.append(self.properties, {
    { ("nodes/%s/node"):format(name), node },
    {
      ("nodes/%s/position"):format(name),
      text.new("Vector2", { column * SPACING, row * SPACING }),
    },
  })
end

---Adds `choose`, which takes some tracks from its second input and the rest from its first.
---@param first string
---@param second string
---@param paths string[]
function Graph:choose(first, second, paths)
  local filters = lists.map(paths, function(path)
    return text.new("NodePath", { path })
  end)
  local properties = { { "filter_enabled", true }, { "filters", filters } }
  self:add("choose", self.document:internal("AnimationNodeBlend2", properties), first, second)
end

---@return godot.Literal
function Graph:finish()
  self:add("output", nil, self.last)
  table.insert(self.properties, { "node_connections", self.connections })
  return self.document:internal("AnimationNodeBlendTree", self.properties)
end

return Graph
