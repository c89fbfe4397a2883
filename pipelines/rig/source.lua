-- Runs a rig file, and the files that it loads, and remembers where each table was written.
local mark_lines = require "rigmill.constructors"
local rm = require "rigmill"

local source = {}

local MARKER = "rigmill_table"

local places = setmetatable({}, { __mode = "k" })
local rig_path

---Where a table was written, or one of its fields. Failing that, the rig file.
---@param subject any
---@param key? any
---@return { file: string, line: integer? }
function source.site(subject, key)
  local place = places[subject]
  if not place then
    return { file = rig_path }
  end
  return { file = place.file, line = place.lines[key] or place.line }
end

---Makes mistakes in a table that code has made point at the one that it was made from.
---@generic T: table
---@param made T
---@param original any
---@return T
function source.inherit(made, original)
  places[made] = places[original] or places[made]
  return made
end

---Like `inherit`, for a table that was made from one field of another.
---@generic T: table
---@param made T
---@param subject table
---@param key any
---@return T
function source.at(made, subject, key)
  local site = source.site(subject, key)
  places[made] = { file = site.file, line = site.line, lines = {} }
  return made
end

---Makes mistakes in a table point at the user's line that is running.
---@param made table
---@return table
function source.here(made)
  local site = rm.site()
  places[made] = site and { file = site.file, line = site.line, lines = {} }
  return made
end

---A shallow copy that keeps its lines, with other fields laid over it.
---@param original table
---@param fields? table
---@return table
function source.copy(original, fields)
  local copy = {}
  for _, from in ipairs { original, fields } do
    for key, value in pairs(from) do
      copy[key] = value
    end
  end
  return source.inherit(copy, original)
end

local function find_module(name, from)
  if name:find "^pipelines%." or name:find "^rigmill%f[.%z]" then
    return nil
  end
  local stem = name:gsub("%.", "/")
  for _, root in ipairs { "", from:match "^.*/" } do
    for _, path in ipairs { root .. stem .. ".lua", root .. stem .. "/init.lua" } do
      if rm.exists(path) then
        return path
      end
    end
  end
end

local run

local LOADING = {}

---Globals by which a file loads others through `run`, so that their tables have lines too.
local function loaders_for(path, modules)
  local globals = {}
  function globals.dofile(file, ...)
    return run(tostring(file), modules, ...)
  end
  function globals.require(name)
    local found = find_module(tostring(name), path)
    if name == "rigmill" then
      return setmetatable({ load = globals.dofile }, { __index = rm })
    elseif not found then
      return require(name)
    elseif modules[found] == LOADING then
      error(("%s requires itself, by way of %s"):format(found, path), 2)
    elseif modules[found] == nil then
      modules[found] = LOADING
      modules[found] = run(found, modules, name)
    end
    return modules[found]
  end
  return globals
end

function run(path, modules, ...)
  assert(loadfile(path)) -- for its syntax errors, in the file's own words
  local text, constructors = mark_lines(rm.read(path), MARKER)
  local globals = loaders_for(path, modules)
  globals[MARKER] = function(index, made)
    local place = constructors[index]
    place.file, places[made] = path, place
    local repeated = place.repeats[1]
    if repeated then
      local message = ('"%s" is written twice in one table; remove one'):format(repeated.key)
      rm.fail { code = "rig", file = path, line = repeated.line, message = message }
    end
    return made
  end
  setmetatable(globals, { __index = _G, __newindex = _G })
  return assert(load(text, "@" .. path, "t", globals))(...)
end

---@param file rigmill.File
---@return table
function source.load(file)
  rig_path = file.path
  if file.extension ~= "lua" then
    return { layers = file.name } -- a layered file is a rig file that names only itself
  end
  local given = run(file.path, {})
  if rm.type(given) ~= "table" then
    local MESSAGE = "a rig file must return a table: return { bones = { ... }, slots = { ... } }"
    rm.fail { code = "rig", file = file, message = MESSAGE }
  end
  return given
end

return source
