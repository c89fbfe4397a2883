-- LuaLS annotations, from the declarations of plugins and the schemas of pipelines.
local rm = require "rigmill"

local annotations = {}

annotations.MARK = "-- Written by `rigmill init editor`, and again whenever that is run."

local TYPES = {
  file = "rigmill.File|string",
  image = "rigmill.Image",
  blob = "rigmill.Blob",
  step = "rigmill.Step|function", -- a plugin's step is annotated as a function
  list = "any[]",
}

local function one_line(text)
  return ((text or ""):gsub("%s+", " "))
end

local function identifier(name)
  local word = name:gsub("[^%w_]", "_")
  return load("local " .. word) and word or "_" .. word
end

---A table with fields gets a class of its own, so that each field keeps its summary.
---@param lines string[] where that class goes
---@param class string its name
---@param parameter catalogue.Parameter
---@param also string what may stand for any value
---@return string
local function type_of(lines, class, parameter, also)
  local named = parameter.type:gsub("%a+", TYPES)
  if parameter.choices then
    local choices = '"' .. table.concat(parameter.choices, '"|"') .. '"'
    named =
      named:gsub("any%[%]", "string|string[]"):gsub("%f[%a]string%f[^%a[]", { string = choices })
  elseif parameter.item then
    named = named .. "|" .. parameter.item:gsub("%a+", TYPES) -- one item stands for a list of it
  end
  if not parameter.fields then
    return named .. also
  end
  local own = { "\n---@class " .. class }
  for _, field in ipairs(parameter.fields) do
    local name, mark = identifier(field.name), field.optional and "?" or ""
    local type = type_of(lines, class .. "." .. name, field, also)
    table.insert(own, ("---@field %s%s %s # %s"):format(name, mark, type, one_line(field.summary)))
  end
  table.insert(lines, table.concat(own, "\n"))
  local value = (parameter.each_type or "table"):gsub("%a+", TYPES):gsub("table", class)
  local shape = parameter.each and ("table<any, %s>"):format(value) or class
  return named:gsub("%a+%[?%]?", { table = shape, ["any[]"] = class .. "[]" }) .. also
end

---A step gives an image inside a step, and a future of one in a plan.
local IMAGE_RESULT = [[

---@class rigmill.ImageResult: rigmill.Image, rigmill.Future
---@field get fun(self, x?: number, y?: number): any, integer, integer, integer]]

---What a step returns is told only in words.
local function result_of(step)
  local image = step.returns == "an image"
  return ("%s # %s"):format(image and "rigmill.ImageResult" or "any", one_line(step.returns))
end

local function add_step(lines, owner, name, step)
  local own, names = { "\n---" .. one_line(step.summary) }, {}
  for index, parameter in ipairs(step.parameters) do
    names[index] = identifier(parameter.name)
    local class = ("rigmill.%s.%s.%s"):format(owner, identifier(name), names[index])
    local type, mark =
      type_of(lines, class, parameter, "|rigmill.Future"), parameter.optional and "?" or ""
    table.insert(
      own,
      ("---@param %s%s %s # %s"):format(names[index], mark, type, one_line(parameter.summary))
    )
  end
  table.insert(own, "---@return " .. result_of(step))
  local member = identifier(name) == name and "." .. name or ("[%q]"):format(name)
  table.insert(own, ("%s%s = function(%s) end"):format(owner, member, table.concat(names, ", ")))
  table.insert(lines, table.concat(own, "\n"))
end

---@param entries catalogue.Entry[]
---@return string
function annotations.of_plugins(entries)
  local lines, fields, declared =
    { "---@meta", annotations.MARK, IMAGE_RESULT }, { "\n---@class rigmill" }, {}
  for _, step in ipairs(entries) do
    local plugin, name = step.name:match "^(.-)%.(.*)$"
    local owner = identifier(plugin) .. "_steps"
    local hidden = rawget(rm, plugin) ~= nil -- the module's own rm.json wraps that plugin
    if not hidden and not declared[plugin] then
      declared[plugin] = true
      table.insert(lines, ("\n---@class rigmill.%s\nlocal %s = {}"):format(owner, owner))
      table.insert(fields, ("---@field %s rigmill.%s"):format(identifier(plugin), owner))
    end
    if not hidden then
      add_step(lines, owner, name, step)
    end
  end
  return ("%s\n%s\n"):format(table.concat(lines, "\n"), table.concat(fields, "\n"))
end

---@param pipeline catalogue.Entry
---@return string
function annotations.of_pipeline(pipeline)
  local lines = { "---@meta pipelines." .. pipeline.name, annotations.MARK }
  local options = { name = "options", type = "table", fields = pipeline.parameters }
  local type = type_of(lines, "rigmill.options." .. pipeline.name, options, "")
  local FUNCTION =
    "%s\n\n---@param options? %s\n---@return rigmill.Plan\nreturn function(options) end\n"
  return FUNCTION:format(table.concat(lines, "\n"), type)
end

return annotations
