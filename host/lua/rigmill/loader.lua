-- Loads Lua files through tracked reads, so that an edit to any of them is noticed.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local native = require "rigmill.native"
local values = require "rigmill.values"

local loader = { PIPELINE_FILE = "pipeline.lua" }

local builtin_require = require

---@type table<string, any> by path, what each module returned
loader.modules = {}

---The content of a file, as an input of the running step or plan.
---@param file rigmill.File|string
---@return string
function loader.read(file)
  local path = values.path(file)
  local content, problem = native.read(path)
  return content or errors.raise { code = "input", file = path, message = problem or "" }
end

---@param path string
---@return function? chunk, string? problem with reading it
local function try_to_compile(path)
  local chunk = native.recall(path)
  if chunk then
    return chunk
  end
  local source, problem = native.read(path)
  if not source then
    return nil, problem
  elseif source:find "^\255\254" or source:find "^\254\255" then
    errors.raise { code = "lua", file = path, message = "it is saved as UTF-16; save it as UTF-8" }
  elseif source:find "^\27" then
    errors.raise { code = "lua", file = path, message = "it is compiled Lua; give its source text" }
  end
  chunk, problem = native.compile(path, source)
  if not chunk then
    local line, message = tostring(problem):match "^.-:(%d+): (.*)"
    errors.raise { code = "lua", file = path, line = tonumber(line), message = message or problem }
  end
  return chunk
end

---A Lua file as a function, not yet run.
---@param file rigmill.File|string
---@return function
function loader.compile(file)
  local path = values.path(file)
  local chunk, problem = try_to_compile(path)
  return chunk or errors.raise { code = "input", file = path, message = problem or "" }
end

---Runs a Lua file of data, such as a rig, and gives what it returns.
---@param file rigmill.File|string
---@param ... any what the file sees as `...`
---@return any
function loader.load(file, ...)
  return loader.compile(file)(...)
end

---@param path string
---@param chunk function
---@param name? string
local function run_module(path, chunk, name)
  for _, loading in ipairs(context.loading) do
    if loading == path then
      errors.misuse("%s requires itself, by way of %s", path, context.loading[#context.loading])
    end
  end
  local depth = #context.loading + 1
  context.loading[depth] = path
  local ok, result = xpcall(chunk, errors.handle, name)
  context.loading[depth] = nil
  if not ok then
    error(result, 0)
  end
  loader.modules[path] = result == nil or result
end

---Runs a file once, as a module: the only kind of file that may define steps.
---@param path string
---@return any
function loader.module(path)
  if loader.modules[path] == nil then
    run_module(path, loader.compile(path))
  end
  return loader.modules[path]
end

---@param name string
---@param roots string[]
---@return string[]
local function paths_under(name, roots)
  local stem, paths = name:gsub("%.", "/"), {}
  for _, root in ipairs(roots) do
    table.insert(paths, root .. stem .. ".lua")
    table.insert(paths, root .. stem .. "/init.lua")
  end
  return paths
end

---Stock modules first, then the project's, then those beside the file that asks.
---@param name string
---@return string[]
local function own_candidates(name)
  if name:find "^pipelines[./]" then
    return paths_under(name, { "rigmill:", "" })
  end
  local site = errors.site()
  return paths_under(name, { "", site and site.file:match "^.*/" })
end

---These come last, so that the search path is an input only of what needs it.
---@param name string
---@return string[]
local function shared_candidates(name)
  return paths_under(name, native.search_path())
end

---Stock modules, by name. Captures know them from users' tables by this.
---@type table<string, any>
loader.stock = {}

---@param name string
---@param paths string[]
---@return any module nil if there is none
local function first_module(name, paths)
  for _, path in ipairs(paths) do
    local chunk = loader.modules[path] == nil and try_to_compile(path)
    if chunk then
      run_module(path, chunk, name)
    end
    if loader.modules[path] ~= nil then
      if path:find "^rigmill:" then
        loader.stock[name] = loader.modules[path]
      end
      return loader.modules[path]
    end
  end
end

---@param name string
---@return any module nil if there is none
function loader.find(name)
  return loader.stock[name]
    or first_module(name, own_candidates(name))
    or first_module(name, shared_candidates(name))
end

local function mend_for_missing(name)
  local stock = {}
  for index, file in ipairs(native.glob("rigmill:pipelines/*/init.lua").files) do
    stock[index] = file.path:match "([^/]+)/init%.lua$"
  end
  local nearest = native.suggest((name:gsub("^pipelines?%.", "")), stock)
  local tried = "rigmill looked for " .. table.concat(own_candidates(name), ", ")
  local shared = table.concat(shared_candidates(name), ", ")
  tried = tried .. (shared ~= "" and ", " .. shared or "; no RIGMILL_PATH names other folders")
  return nearest and ('did you mean "pipelines.%s"? %s'):format(nearest, tried) or tried
end

---@param name string
---@return any
function loader.require(name)
  if package.loaded[name] or package.preload[name] or name:find "^rigmill%f[.%z]" then
    return builtin_require(name)
  end
  local module = loader.find(name)
  if module == nil then
    errors.misuse('there is no module "%s"; %s', name, mend_for_missing(name))
  end
  return module
end

return loader
