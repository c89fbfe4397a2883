-- Outside programs as part of a step.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local loader = require "rigmill.loader"
local native = require "rigmill.native"
local values = require "rigmill.values"

local programs = {}

local QUOTED_BYTES = 400

local OPTIONS = { "env", "inputs", "outputs", "stdin" }

---Every program gets these from rigmill's own environment.
---The last four are Windows's, where libuv adds those without which no program starts.
local PASSED_ON = { "PATH", "HOME", "TMPDIR", "PATHEXT", "COMSPEC", "APPDATA", "LOCALAPPDATA" }

---So that a program sorts, and writes numbers and dates, in the same way on every machine.
local FIXED = { LANG = "C.UTF-8", TZ = "UTC" }

---@class rigmill.Command
---@field [integer] string|number|rigmill.File the program, then its arguments; no shell is used
---@field inputs? (string|rigmill.File)[] the files and folders that it reads, beyond its arguments
---@field outputs? string[] the files that it leaves in the folder that "{out}" stands for
---@field stdin? string|rigmill.Blob
---@field env? table variables to pass on, by name, and to set: { "QUALITY", MODE = "fast" }

---Tracks a folder with all that it holds. Where there is none, its arrival is tracked.
---@param path string
---@return boolean found
local function declare_folder(path)
  local paths, problem = native.list_folder(path)
  paths = paths or errors.raise { code = "input", file = path, message = problem or "" }
  for _, inner in ipairs(paths) do
    if not inner:find "/$" then
      native.look("F", inner)
    end
  end
  return #paths > 0
end

local function declare(input)
  local path = values.path(input)
  if not declare_folder(path) and not native.look("F", path) then
    loader.read(path) -- raises the usual message
  end
end

---People name a script as they would in a shell: rm.exec { "python3", "tool.py", "--from=data" }.
---Slashes alone are a separator, as in `cut -d /`, and not the whole disk.
---@param argument string
local function declare_paths_in(argument)
  for _, path in ipairs { argument, argument:match "^[-%w_]+=(.*)" } do
    local may_be_a_path = path:find "[^/]" and not path:find "%z" and not path:find "{out}"
    if may_be_a_path and not declare_folder(path) and values.exists(path) then
      declare(path)
    end
  end
end

---@param env table
local function check_env(env)
  local MESSAGE = 'rm.exec: env lists names and sets values: env = { "QUALITY", MODE = "fast" }'
  if type(env) ~= "table" then
    errors.misuse(MESSAGE)
  end
  for key, value in pairs(env) do
    local name = type(key) == "number" and value or key
    local is_name = type(name) == "string" and name:find "^[^=%z]+$"
    if not is_name or (type(value) ~= "string" and type(value) ~= "number") then
      errors.misuse(MESSAGE)
    end
  end
end

---All that the program will see. What comes from outside comes by os.getenv, which tracks it.
---@param env table
---@return string[] assignments as NAME=VALUE
local function environment_of(env)
  local variables = {}
  for name, value in pairs(FIXED) do
    variables[name] = value
  end
  local function pass_on(name)
    variables[name] = os.getenv(name)
  end
  for _, name in ipairs(PASSED_ON) do
    pass_on(name)
  end
  for name in pairs(context.variables) do
    pass_on(name)
  end
  for key, value in pairs(env) do
    if type(key) == "number" then
      pass_on(value)
    else
      variables[key] = value
    end
  end
  local assignments = {}
  for name, value in pairs(variables) do
    table.insert(assignments, name .. "=" .. value)
  end
  return assignments
end

---@param command rigmill.Command
local function request_of(command)
  local stdin = command.stdin --[[@as any]]
  local request = { outputs = command.outputs, environment = environment_of(command.env or {}) }
  request.stdin = values.type(stdin) == "blob" and stdin:bytes() or stdin
  for index, argument in ipairs(command) do
    request[index] = tostring(argument)
    if values.type(argument) == "file" then
      declare(argument)
      request[index] = request[index]:gsub("^%-", "./-")
    elseif index > 1 and type(argument) == "string" then
      declare_paths_in(argument)
    end
  end
  for _, input in ipairs(command.inputs or {}) do
    declare(input)
  end
  return request
end

local function check_command(command)
  if type(command) ~= "table" or command[1] == nil then
    errors.misuse 'rm.exec takes a list: rm.exec { "program", "argument", file }'
  end
  local known = {}
  for _, name in ipairs(OPTIONS) do
    known[name] = true
  end
  for key in pairs(command) do
    if type(key) ~= "number" and not known[key] then
      errors.misuse('rm.exec has no option "%s"; %s', key, errors.suggest(key, OPTIONS))
    end
  end
  check_env(command.env or {})
end

---Runs a program in the project's folder. It, its inputs and its environment are tracked.
---@param command rigmill.Command
---@return { stdout: string, stderr: string, files: table<string, rigmill.Blob> }
function programs.exec(command)
  check_command(command)
  local result = native.execute(request_of(command))
  local function fail(format, ...)
    local message = ('program "%s": '):format(tostring(command[1])) .. format:format(...)
    errors.raise { code = "program", message = message }
  end
  if result.problem then
    fail("%s", result.problem)
  end
  local stderr = result.stderr and result.stderr:bytes() or ""
  if result.status ~= 0 then
    local last_words = stderr:sub(-QUOTED_BYTES):gsub("%s+$", ""):gsub("%s*\n%s*", " | ")
    fail("it ended with status %d: %s", result.status, last_words)
  end
  for _, name in ipairs(command.outputs or {}) do
    if not result.files[name] then
      fail('it left no file "%s"; tell it to write to "{out}/%s"', name, name)
    end
  end
  local stdout = result.stdout and result.stdout:bytes() or ""
  return { stdout = stdout, stderr = stderr, files = result.files }
end

return programs
