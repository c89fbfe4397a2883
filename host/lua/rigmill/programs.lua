-- Outside programs as part of a step.
local errors = require "rigmill.errors"
local loader = require "rigmill.loader"
local native = require "rigmill.native"
local values = require "rigmill.values"

local programs = {}

local QUOTED_BYTES = 400

---@class rigmill.Command
---@field [integer] string|number|rigmill.File the program, then its arguments; no shell is used
---@field inputs? (string|rigmill.File)[] what it reads, beyond the files among its arguments
---@field outputs? string[] the files that it leaves in the folder that "{out}" stands for
---@field stdin? string|rigmill.Blob

local function declare(file)
  if not native.look("F", values.path(file)) then
    loader.read(file) -- raises the usual message
  end
end

---People name a script as they would in a shell: rm.exec { "python3", "tool.py" }.
local function may_be_a_path(argument)
  return type(argument) == "string" and not argument:find "%z" and not argument:find "{out}"
end

---@param command rigmill.Command
local function request_of(command)
  local stdin = command.stdin --[[@as any]]
  local request = { outputs = command.outputs }
  request.stdin = values.type(stdin) == "blob" and stdin:bytes() or stdin
  for index, argument in ipairs(command) do
    request[index] = tostring(argument)
    if values.type(argument) == "file" then
      declare(argument)
      request[index] = request[index]:gsub("^%-", "./-")
    elseif index > 1 and may_be_a_path(argument) and values.exists(request[index]) then
      declare(request[index])
    end
  end
  for _, input in ipairs(command.inputs or {}) do
    declare(input)
  end
  return request
end

---Runs a program in the project's folder. It and its declared inputs are tracked.
---@param command rigmill.Command
---@return { stdout: string, stderr: string, files: table<string, rigmill.Blob> }
function programs.exec(command)
  if type(command) ~= "table" or command[1] == nil then
    errors.misuse 'rm.exec takes a list: rm.exec { "program", "argument", file }'
  end
  local KEYS = { inputs = true, outputs = true, stdin = true }
  for key in pairs(command) do
    if type(key) ~= "number" and not KEYS[key] then
      local mend = errors.suggest(key, { "inputs", "outputs", "stdin" })
      errors.misuse('rm.exec has no option "%s"; %s', key, mend)
    end
  end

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
