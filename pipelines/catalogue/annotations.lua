-- LuaLS annotations for the steps of plugins, from the plugins' own declarations.
local rm = require "rigmill"

local TYPES = { file = "rigmill.File|string", image = "rigmill.Image", blob = "rigmill.Blob" }

local function one_line(text)
  return ((text or ""):gsub("%s+", " "))
end

local function identifier(name)
  local word = name:gsub("[^%w_]", "_")
  return load("local " .. word) and word or "_" .. word
end

---Any argument may also be a future of its type.
---@param parameter catalogue.Parameter
---@return string
local function type_of(parameter)
  if not parameter.fields then
    return parameter.type:gsub("%a+", TYPES) .. "|rigmill.Future"
  end
  local fields = {}
  for index, field in ipairs(parameter.fields) do
    local mark = field.optional and "?" or ""
    fields[index] = ("%s%s: %s"):format(identifier(field.name), mark, type_of(field))
  end
  return "{ " .. table.concat(fields, ", ") .. " }"
end

local function add_step(lines, owner, name, step)
  local names = {}
  table.insert(lines, "\n---" .. one_line(step.summary))
  for index, parameter in ipairs(step.parameters) do
    names[index] = identifier(parameter.name)
    local mark, summary = parameter.optional and "?" or "", one_line(parameter.summary)
    local line = ("---@param %s%s %s # %s"):format(names[index], mark, type_of(parameter), summary)
    table.insert(lines, line)
  end
  table.insert(lines, "---@return any # " .. one_line(step.returns))
  table.insert(lines, ("%s[%q] = function(%s) end"):format(owner, name, table.concat(names, ", ")))
end

---@param entries catalogue.Entry[]
---@return string
return function(entries)
  local lines, fields, declared = { "---@meta" }, {}, {}
  for _, step in ipairs(entries) do
    local plugin, name = step.name:match "^(.-)%.(.*)$"
    local owner = identifier(plugin) .. "_steps"
    local hidden = rawget(rm, plugin) ~= nil -- the module's own rm.json wraps that plugin
    if not hidden and not declared[plugin] then
      declared[plugin] = true
      table.insert(lines, ("\n---@class rigmill.%s\nlocal %s = {}"):format(owner, owner))
      table.insert(fields, ("---@field [%q] rigmill.%s"):format(plugin, owner))
    end
    if not hidden then
      add_step(lines, owner, name, step)
    end
  end
  return ("%s\n\n---@class rigmill\n%s\n"):format(
    table.concat(lines, "\n"),
    table.concat(fields, "\n")
  )
end
