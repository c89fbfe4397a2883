-- Turns whatever Lua raises into a finding that points at the user's own file and line.
local context = require "rigmill.context"
local native = require "rigmill.native"

local errors = {}

---@class rigmill.Site
---@field file string
---@field line integer

local SEARCH_DEPTH = 200

---Raised where a plan waits for a step that failed; the step tells its own story.
errors.STEP_FAILED = setmetatable({}, {
  __tostring = function()
    return "a step failed"
  end,
})

local failure_metatable = {
  __tostring = function(failure)
    return failure.message
  end,
}

---By a chunk's name. Every call of a step asks about each frame of the stack.
local user_files = {}

---@param source string a chunk's name
---@return string? path
function errors.user_file(source)
  if user_files[source] == nil then
    user_files[source] = not source:find "^@rigmill:" and source:match "^@(.*)" or false
  end
  return user_files[source] or nil
end

---The first line of a Lua file, from `first` on, that matches a pattern.
---@param file string
---@param first integer
---@param pattern string
---@return integer?
function errors.find_line(file, first, pattern)
  local number = 0
  for line in (native.read(file) or ""):gmatch "([^\n]*)\n?" do
    number = number + 1
    if number >= first and line:gsub("%-%-.*", ""):find(pattern) then
      return number
    end
  end
end

---The innermost line of the user's code that is running.
---@return rigmill.Site?
function errors.site()
  local loading = #context.loading > 0
    and errors.user_file("@" .. context.loading[#context.loading])
  for level = 2, SEARCH_DEPTH do
    local frame = debug.getinfo(level, "Slf")
    local file = frame and errors.user_file(frame.source)
    if file or not frame then
      return file and { file = file, line = frame.currentline }
    elseif loading and frame.func == xpcall then
      -- `return sprites { ... }` is a tail call, which leaves its file no frame.
      local line = errors.find_line(loading, 1, "^return") or errors.find_line(loading, 1, "return")
      return { file = loading, line = line or 1 }
    end
  end
end

---@param failure { message: string, code?: string, file?: string, line?: integer }
---@return any never
function errors.raise(failure)
  return error(setmetatable(failure, failure_metatable), 0)
end

---Raises a mistake in the use of the API.
---@param format string
---@return any never
function errors.misuse(format, ...)
  return errors.raise { code = "lua", message = format:format(...) }
end

---The end of a message about an unknown name: the nearest valid one, or else all of them.
---@param typed any
---@param names string[]
---@return string
function errors.suggest(typed, names)
  local MOST_LISTED = 30
  local nearest = native.suggest(tostring(typed), names)
  if nearest then
    return ('did you mean "%s"?'):format(nearest)
  elseif #names == 0 then
    return "there are none"
  end
  local listed = table.concat(names, ", ", 1, math.min(#names, MOST_LISTED))
  return "choose from " .. listed .. (#names > MOST_LISTED and ", ..." or "")
end

---Lua begins a message with a shortened file name, which the stack has in full.
---@param message string
---@return table
local function from_message(message)
  for level = 2, SEARCH_DEPTH do
    local frame = debug.getinfo(level, "Sl")
    if not frame then
      break
    end
    local file = errors.user_file(frame.source)
    local prefix = ("%s:%d: "):format(frame.short_src, frame.currentline)
    if file and message:sub(1, #prefix) == prefix then
      return { message = message:sub(#prefix + 1), file = file, line = frame.currentline }
    end
  end
  return { message = message }
end

---@param raised any
---@return table
local function from_raised(raised)
  if type(raised) == "table" and type(rawget(raised, "message")) == "string" then
    return raised
  end
  return from_message(tostring(raised))
end

---For xpcall.
---@param raised any
---@return table
function errors.handle(raised)
  if raised == errors.STEP_FAILED then
    return raised
  end
  local failure, site = from_raised(raised), errors.site()
  failure.severity, failure.code = "error", failure.code or "lua"
  if context.planning and failure.message:find "table expected, got userdata%)$" then
    failure.message = failure.message .. "; if that is a future, call :get() on it"
  end
  if site and not failure.line then
    if failure.file or failure.code == "input" then
      failure.site = ("%s:%d"):format(site.file, site.line)
    else
      failure.file, failure.line = site.file, site.line
    end
  end
  return failure
end

return errors
