-- A layered file as plain data, whatever program saved it. plugins/lib/document/document.h has the
-- shape.
local choice = require "pipelines.layers.choice"
local formats = require "pipelines.base.formats"
local rm = require "rigmill"

local document = {}

---@class layers.Layer: atlas.Piece
---@field name string
---@field visible boolean
---@field opacity integer from 0 to 255
---@field blend string
---@field layers? layers.Layer[] of a group, back to front
---@field passes? boolean a group whose layers blend with what is below it
---@field mask? table
---@field clipped? boolean it shows only on the layer below that is not clipped
---@field atop? boolean it shows only on all that is below it in its group
---@field problem? string a feature of it that is not drawn

---@class layers.Document
---@field width integer
---@field height integer
---@field layers layers.Layer[] back to front

---@class layers.Format: base.Format
---@field kind "painting"
---@field read fun(file: rigmill.File): layers.Document
---@field merged fun(file: rigmill.File): rigmill.Image? the paint program's own picture of it

document.FORMATS = formats.of "layers"

local OPAQUE = 255

---A layer's name as that of a part or a bone.
---@param name string
---@return string
function document.tidy(name)
  return (name:gsub("%c", " "):match "^%s*(.*%S)" or "layer")
end

---The same for two spellings of a layer's name.
---@param name string
---@return string
function document.key_of(name)
  return document.tidy(name):lower()
end

---Every layer, each group before what it holds.
---@param layers layers.Layer[]
---@param only_shown? boolean
---@return layers.Layer[]
function document.all(layers, only_shown)
  local list = {}
  local function add(siblings)
    local base_shows = true
    for _, layer in ipairs(siblings) do
      if not only_shown or (layer.visible and (base_shows or not layer.clipped)) then
        table.insert(list, layer)
        add(layer.layers or {})
      end
      if not layer.clipped then
        base_shows = layer.visible
      end
    end
  end
  add(layers)
  return list
end

---In a step.
---@param file rigmill.File
---@param options { hide_layers?: string[], show_layers?: string[] }
---@return layers.Document
function document.read(file, options)
  local read = document.FORMATS:find(file).read(file)
  local all = document.all(read.layers)
  local drawn = choice.choose(all --[[@as layers.Entry[] ]], options)
  for index, layer in ipairs(all) do
    layer.visible = drawn[index]
  end
  return read
end

---Whether a layer is simply laid over what is below it.
---@param layer layers.Layer
---@return boolean
function document.is_plain(layer)
  return layer.opacity == OPAQUE and layer.blend == "normal" and not layer.mask and not layer.atop
end

local function blends_through(group)
  for _, layer in ipairs(group.passes and group.layers or {}) do
    local is_drawn = layer.visible and not layer.clipped
    if is_drawn and (layer.blend ~= "normal" or blends_through(layer)) then
      return true
    end
  end
  return false
end

---What would be drawn wrongly, in words.
---@param layers layers.Layer[]
---@return string[]
function document.problems(layers)
  local problems = {}
  for _, layer in ipairs(document.all(layers, true)) do
    local problem = layer.problem
    if not document.is_plain(layer) and blends_through(layer) then
      problem = problem or "blend modes that pass through its opacity or mask"
    end
    problems[#problems + 1] = problem and ('layer "%s" has %s'):format(layer.name, problem)
  end
  return problems
end

---@param file rigmill.File
---@param problems string[]
function document.warn(file, problems)
  for _, problem in ipairs(problems) do
    local message = problem .. ", which rigmill does not draw; rasterise or merge it, or hide it"
    rm.finding { severity = "warning", code = "layer", file = file, message = message }
  end
end

return document
