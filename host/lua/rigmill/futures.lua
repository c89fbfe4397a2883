-- Futures: what calling a step gives in a plan. They are userdata, since `#` and `ipairs` would
-- take a table for an empty result and say nothing.
local errors = require "rigmill.errors"
local folds = require "rigmill.folds"
local native = require "rigmill.native"
local values = require "rigmill.values"

local futures = {}

---@class rigmill.Future
---@field get fun(self): any waits for the step, and gives its result

local CALL_LIMIT = 1000000

-- Files' names become those of clips and images, which packs and exports hold as UTF-8.
local MISNAMED = "its name is not UTF-8; rename it, or unpack its archive with the encoding named"

local count, numbers = 0, {}

---@param step rigmill.Step
---@return rigmill.Future
function futures.submit(step, ...)
  if count == CALL_LIMIT then
    errors.misuse("a target may call %d steps; look for an endless loop", CALL_LIMIT)
  end
  local ok, problem = native.submit(step, errors.site(), ...)
  if not ok then
    errors.raise { code = "disk", message = problem or "" }
  elseif type(ok) == "string" then
    errors.raise { code = "input", file = ok, message = MISNAMED }
  end
  count = count + 1
  local future = newproxy(false) --[[@as any]]
  debug.setmetatable(future, native.future_metatable)
  numbers[future] = count
  return future
end

local function get(future, ...)
  if not numbers[future] or select("#", ...) > 0 then
    errors.misuse "a future's :get() takes nothing; read an image's pixels from what it gives"
  end
  local reply = native.wait(numbers[future])
  if reply.failed then
    error(errors.STEP_FAILED, 0)
  end
  return reply.value
end

---Waits for every future in a value, however deep, and gives a copy that holds their results.
---In a step there are no futures, so code that uses this works in both places.
---@param value any
---@return any
function futures.get(value)
  local kind = values.type(value)
  if kind == "future" then
    return get(value)
  elseif kind ~= "table" then
    return value
  end
  return folds.map(value, futures.get)
end

---In a plan: sends a step's result, as JSON, to those who listen for previews under `watch --serve`.
---If there are any, it waits for the step, so that nothing later slows that. It changes no output.
---@param future rigmill.Future
---@param subject any data that tells listeners what it is
function futures.preview(future, subject)
  if not numbers[future] then
    errors.misuse "rm.preview belongs in a plan, and takes the future of a step"
  end
  native.preview(numbers[future], futures.get(subject))
end

---Waits for every step so far.
---@return { failed: boolean, findings: rigmill.Finding[] }
function futures.wait_for_all()
  return count > 0 and native.wait() or { failed = false, findings = {} }
end

local function not_a_result()
  errors.misuse "this is a future, not yet a result; pass it to a step, or call :get() on it"
end

function native.future_metatable.__index(future, key)
  return key == "get" and get or key == "future" and numbers[future] or not_a_result()
end

for _, event in ipairs {
  "concat",
  "add",
  "sub",
  "mul",
  "div",
  "unm",
  "lt",
  "le",
  "call",
  "len",
  "mod",
  "pow",
  "newindex",
} do
  native.future_metatable["__" .. event] = not_a_result
end
native.future_metatable.__tostring = not_a_result

return futures
