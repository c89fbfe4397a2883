-- What a Lua step has captured. A worker loads the step's file afresh, and so knows nothing of what
-- the plan has since done to its upvalues. A description of them is therefore part of the step: it
-- goes into the key, and the worker puts the same values back.
--
-- A description is a list with one entry for each table and function, so that sharing and cycles
-- survive. Within it, `{ value }` is plain data, a number is an index, a string names a stock
-- module or one of its functions, and `true` is something that loading the file brings back.
local errors = require "rigmill.errors"
local folds = require "rigmill.folds"
local loader = require "rigmill.loader"
local values = require "rigmill.values"

local captures = {}

local OPAQUE = { cdata = true, userdata = true, thread = true }

local function is_stock_function(value)
  return type(value) == "function" and not errors.user_file(debug.getinfo(value, "S").source)
end

---"MODULE" or "MODULE KEY", by value.
local stock_names, named_modules = {}, {}

local function name_module(name, module)
  named_modules[name], stock_names[module] = true, stock_names[module] or name
  for key, field in pairs(type(module) == "table" and module or {}) do
    if type(key) == "string" and is_stock_function(field) then
      stock_names[field] = stock_names[field] or name .. " " .. key
    end
  end
end

local function name_new_modules()
  for _, modules in ipairs { package.loaded, loader.stock } do
    for name, module in pairs(modules) do
      if not named_modules[name] and (type(module) == "table" or type(module) == "function") then
        name_module(name, module)
      end
    end
  end
end

local function find_stock(name)
  local module, key = name:match "^(%S+) (.*)$"
  return module and loader.require(module)[key] or loader.require(name)
end

local function origin_of(body)
  local info = debug.getinfo(body, "S")
  return info.source .. ":" .. info.linedefined
end

---@param body function
---@param body_of fun(step: table): function? nil for a plugin's step
---@return table[]
function captures.describe(body, body_of)
  local entries, indices = {}, {}
  local refer
  name_new_modules()

  local function fill(entry, value)
    if values.type(value) == "step" then
      local step_body = body_of(value)
      entry.step = { plugin = value.plugin, file = value.file, name = value.name }
      entry.step.ordinal, entry.body = value.ordinal, step_body and refer(step_body)
    elseif type(value) == "function" then
      entry.origin, entry.upvalues = origin_of(value), {}
      for index = 1, debug.getinfo(value, "u").nups do
        entry.upvalues[index] = refer((select(2, debug.getupvalue(value, index))))
      end
    else
      folds.open(value)
      local metatable = debug.getmetatable(value)
      entry.fields, entry.metatable = {}, metatable and refer(metatable)
      for key, field in pairs(value) do
        entry.fields[key] = refer(field)
      end
    end
  end

  function refer(value)
    local kind = values.type(value)
    if kind ~= "table" and kind ~= "function" and kind ~= "step" then
      return OPAQUE[kind] or { value }
    elseif stock_names[value] or is_stock_function(value) then
      return stock_names[value] or true
    elseif not indices[value] then
      entries[#entries + 1] = {}
      indices[value] = #entries
      fill(entries[#entries], value)
    end
    return indices[value]
  end

  refer(body)
  return entries
end

---@param body function
---@param entries table[]
---@param find_step fun(name: table): table, function? gives the step and its body
function captures.restore(body, entries, find_step)
  local restored, taken = {}, {}
  local resolve
  name_new_modules()

  local function restore_function(entry, current)
    if type(current) ~= "function" or origin_of(current) ~= entry.origin then
      local MESSAGE = "the step captures a function (%s) that was chosen after its file loaded; "
      errors.misuse(MESSAGE .. "pass a step as an argument instead", entry.origin:sub(2))
    end
    for index, reference in ipairs(entry.upvalues) do
      local _, upvalue = debug.getupvalue(current, index)
      debug.setupvalue(current, index, resolve(reference, upvalue))
    end
  end

  local function restore_table(entry, target)
    for key in pairs(target) do
      if entry.fields[key] == nil then
        rawset(target, key, nil)
      end
    end
    for key, reference in pairs(entry.fields) do
      rawset(target, key, resolve(reference, rawget(target, key)))
    end
    debug.setmetatable(
      target,
      entry.metatable and resolve(entry.metatable, debug.getmetatable(target))
    )
  end

  local function restore_entry(index, current)
    local entry = entries[index]
    if entry.step then
      local step, step_body = find_step(entry.step)
      restored[index] = step
      resolve(entry.body or true, step_body)
    elseif entry.origin then
      restored[index] = current
      restore_function(entry, current)
    else
      local reusable = values.type(current) == "table" and not taken[current]
      restored[index] = reusable and not stock_names[current] and current or {}
      taken[restored[index]] = true
      restore_table(entry, restored[index])
    end
  end

  function resolve(reference, current)
    if reference == true then
      return current
    elseif type(reference) == "string" then
      return find_stock(reference)
    elseif type(reference) == "table" then
      return reference[1]
    elseif not restored[reference] then
      restore_entry(reference, current)
    end
    return restored[reference]
  end

  resolve(#entries > 0 and 1 or true, body)
end

return captures
