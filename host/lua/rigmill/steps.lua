-- Steps as Lua values. A step is a small table that names a function, so that any process can find
-- it: by plugin and name, or by the file that defines it, its name, and its place among namesakes.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local loader = require "rigmill.loader"
local native = require "rigmill.native"

local steps = {}

---@class rigmill.Step
---@field name string
---@field plugin? string
---@field file? string the file whose loading defines it
---@field ordinal? integer
---@field summary? string
---@field source? string the user's file that holds its function
---@field line? integer
---@field captures? table[] set only on a step that came from another process
---@operator call: any

---@type rigmill.Step[] the Lua steps that this state has defined, in order
steps.defined = {}

local bodies = {}

local function lookup(name)
  for _, step in ipairs(steps.defined) do
    if step.file == name.file and step.name == name.name and step.ordinal == name.ordinal then
      return step
    end
  end
end

---Makes a function a cached step. Legal only while a file loads.
---@param name string
---@param body function takes and returns plain data, files, images, blobs and steps
---@param summary? string what `rigmill steps` says of it
---@return rigmill.Step
function steps.define(name, body, summary)
  local file = context.loading[#context.loading]
  if type(name) ~= "string" or type(body) ~= "function" then
    errors.misuse 'rm.step takes a name and a function: rm.step("name", function(...) end)'
  elseif not file then
    errors.misuse('rm.step is legal only while a file loads; move step "%s" to the top level', name)
  end
  local info = debug.getinfo(body, "S")
  local step = { name = name, file = file, ordinal = 1, summary = summary }
  step.source = errors.user_file(info.source)
  step.line = step.source and info.linedefined
  while lookup(step) do
    step.ordinal = step.ordinal + 1
  end
  table.insert(steps.defined, step)
  bodies[step] = body
  return setmetatable(step, native.step_metatable)
end

---@param plugin string
---@param name string
---@return rigmill.Step
function steps.of_plugin(plugin, name)
  return setmetatable({ plugin = plugin, name = name }, native.step_metatable)
end

local function find(name)
  if name.plugin then
    return steps.of_plugin(name.plugin, name.name)
  end
  if not lookup(name) then
    loader.module(name.file)
  end
  local step = lookup(name)
  if not step then
    errors.misuse('%s no longer defines step "%s"; build again', name.file, name.name)
  end
  return step, bodies[step]
end

local restored = setmetatable({}, { __mode = "k" })

---The function of a Lua step, which may have come from another process.
local function body_of(step)
  if bodies[step] or step.plugin then
    return bodies[step]
  end
  local _, body = find(step)
  if step.captures and not restored[step] then
    restored[step] = true
    require("rigmill.captures").restore(body, step.captures, find)
  end
  return body
end

---What stands for a step outside this state; the host calls it.
function native.step_metatable.describe(step)
  if not bodies[step] then
    return step
  end
  return {
    name = step.name,
    file = step.file,
    ordinal = step.ordinal,
    source = step.source,
    line = step.line,
    hash = native.look("F", step.file),
    captures = step.source and require("rigmill.captures").describe(bodies[step], body_of),
  }
end

---Runs a plugin's step in this process.
---@param plugin string
---@param name string
---@return any
function steps.call_plugin(plugin, name, ...)
  local outcome = native.call(plugin, name, ...)
  for _, finding in ipairs(outcome.findings) do
    table.insert(context.findings, finding)
  end
  for _, line in ipairs(outcome.log) do
    table.insert(context.log, line)
  end
  if outcome.failure then
    errors.raise(outcome.failure)
  end
  return outcome.value
end

function native.step_metatable.__call(step, ...)
  if #context.loading > 0 then
    local MESSAGE = 'step "%s" is called while its file loads; call it in the function that the '
    errors.misuse(MESSAGE .. "pipeline returns", step.name)
  elseif context.planning then
    return (require("rigmill.futures").submit(step, ...))
  elseif step.plugin then
    return (steps.call_plugin(step.plugin, step.name, ...))
  end
  return (body_of(step)(...))
end

function native.step_metatable.__tostring(step)
  return step.plugin and step.plugin .. "." .. step.name or step.name
end

-- Every step of the image plugin is also a method of images, and runs at once even in a plan.
setmetatable(native.image, {
  __index = function(_, name)
    return function(...)
      return (steps.call_plugin("image", name, ...))
    end
  end,
})

return steps
