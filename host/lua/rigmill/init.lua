-- The `rigmill` module: all that a pipeline or a step needs. docs/pipelines.md is its manual.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local findings = require "rigmill.findings"
local folds = require "rigmill.folds"
local futures = require "rigmill.futures"
local loader = require "rigmill.loader"
local native = require "rigmill.native"
local options = require "rigmill.options"
local outputs = require "rigmill.outputs"
local pipelines = require "rigmill.pipelines"
local programs = require "rigmill.programs"
local sandbox = require "rigmill.sandbox"
local steps = require "rigmill.steps"
local values = require "rigmill.values"

---Any other name is a plugin, and holds its steps: `rm.image.decode(file)`.
---@class rigmill
---@field [string] table<string, fun(...): any>
local rm = {
  version = native.version,

  step = steps.define,
  get = futures.get,
  fold = folds.fold,
  count = folds.count,
  preview = futures.preview,
  write = outputs.write,
  pipeline = pipelines.define,
  choose = pipelines.choose,
  project = pipelines.project,
  options = options.check,

  file = values.file,
  exists = values.exists,
  escape = values.escape,
  unreserved = outputs.unreserved,
  read = loader.read,
  load = loader.load,
  exec = programs.exec,
  search_path = native.search_path,

  log = sandbox.log,
  fail = findings.fail,
  finding = findings.raise,
  findings = findings.all,
  decision = findings.record_decision,
  decisions = findings.decisions,
  accept = findings.accept,
  site = errors.site,
  suggest = errors.suggest,

  type = values.type,
}

---The files that match a pattern, in natural order. `*`, `?` and `[a-z]` match within a name, in
---any letter case, and `**` matches any run of folders. One that ends in `*/` gives the folders
---that hold any file.
---@param pattern string relative to the project
---@return rigmill.File[]
function rm.glob(pattern)
  local glob = native.glob(values.path(pattern))
  if glob.searches_out then
    local MESSAGE = 'outputs would be taken for the sources "%s"; give --out a folder of its own'
    errors.raise { code = "usage", message = MESSAGE:format(values.path(pattern)) }
  end
  for _, omission in ipairs(glob.omissions) do
    local message = "it is left out: " .. omission.cause
    findings.raise { code = "unreadable", file = omission.path, message = message }
  end
  return glob.files
end

---Whether one name comes before another as people count: "walk 2" before "Walk 10".
---@param left string
---@param right string
---@return boolean
function rm.natural_less(left, right)
  return native.natural_less(left, right)
end

---32 hexadecimal digits that stand for a value's content. A file counts by its path alone.
---@param value any
---@return string
function rm.hash(value)
  return native.hash(value)
end

---@param content string
---@return rigmill.Blob
function rm.blob(content)
  if type(content) ~= "string" then
    errors.misuse("rm.blob takes a string, but got a %s", values.type(content))
  end
  return native.new_blob(content)
end

---In a plan: the target that is being planned.
---@return rigmill.Target
function rm.target()
  return context.target or errors.misuse "rm.target belongs in a plan; pass the name to the step"
end

---In a plan: what rigmill.json holds for this target alone, and how a command changes that: it is
---`command`, and then KEY=VALUE with `prefix` before each key.
---@return { chosen: table?, command: string, prefix: string }
function rm.choices()
  if not context.target then
    errors.misuse "rm.choices belongs in a plan"
  end
  local settle, stored = require "rigmill.settle", context.choices or {}
  local chosen = stored[context.is_single and "shared" or "own"]
  return { chosen = chosen, command = settle.command {}, prefix = settle.prefix() }
end

---Saves an image to look at, and logs where.
---@param image rigmill.Image|rigmill.Future
---@param name? string by default, that of the step's file
function rm.dump(image, name)
  name = (name or context.input and context.input.stem or "dump"):gsub("[/%c]", "_")
  local png = steps.call_plugin("image", "encode", futures.get(image))
  local path, problem = native.dump(name .. ".png", png:bytes())
  rm.log(path and "dumped " .. path or "cannot dump " .. problem)
end

---Every plugin that the project can call, by name, with the declarations of its `steps`. One that
---cannot be loaded is a warning, and the others are still given.
---@return table<string, { summary: string, steps: table[] }>
function rm.plugins()
  local names, described = {}, {}
  for _, name in ipairs(native.plugins()) do
    names[name] = true
  end
  for name in pairs(names) do
    local plugin, problem = native.describe(name)
    if not plugin then
      findings.raise { code = "plugin", message = ('plugin "%s": %s'):format(name, problem) }
    end
    described[name] = plugin
  end
  return described
end

---Loads the project's pipeline, and gives the Lua steps defined so far, stock ones included.
---@param pipeline? string a file; by default pipeline.lua, if there is one
---@return rigmill.Step[]
function rm.steps(pipeline)
  if pipeline and pipeline:find "[./]" then
    loader.module(pipeline)
  elseif values.exists(loader.PIPELINE_FILE) then
    loader.module(loader.PIPELINE_FILE)
  end
  return steps.defined
end

---Runs a plugin's step at once and uncached, even in a plan. It is for steps that take no time.
---@param step rigmill.Step|function
---@return any
function rm.now(step, ...)
  if values.type(step) ~= "step" or not step.plugin then
    errors.misuse "rm.now takes a plugin's step, such as rm.image.size, and its arguments"
  end
  return (steps.call_plugin(step.plugin, step.name, ...))
end

rm.json = {}

---Keys are written in order. An empty table is an array; `rm.json.object {}` is an object.
---@param value any
---@param indent? integer spaces for each level; without it the text is one line
---@return string
function rm.json.encode(value, indent)
  local text, problem = native.json(futures.get(value), indent or 0)
  return text or errors.misuse("rm.json.encode: %s", problem)
end

---Null reads as nil, or in an array as false. With `ordered`, an object's list part holds its
---keys in the order of the text. It runs at once, even in a plan.
---@param source string|rigmill.File|rigmill.Blob
---@param settings? { ordered: boolean?, unique: boolean?, null: number? }
---@return any
function rm.json.decode(source, settings)
  return (steps.call_plugin("json", "decode", source, settings))
end

---Marks a table, which may be empty, as a JSON object.
---@generic T: table
---@param fields T
---@return T
function rm.json.object(fields)
  fields[true] = next(fields) == nil or nil
  return fields
end

-- Nothing is loaded here: a plugin or a step that does not exist is reported when it is called.
local function plugin_named(_, plugin)
  local metatable = {}
  function metatable.__index(_, name)
    return steps.of_plugin(plugin, name)
  end
  function metatable.__call()
    local names = {}
    for name, value in pairs(rm) do
      if type(value) == "function" then
        table.insert(names, name)
      end
    end
    errors.misuse("rm.%s is not a function; %s", plugin, errors.suggest(plugin, names))
  end
  return setmetatable({}, metatable)
end

return setmetatable(rm, { __index = plugin_named })
