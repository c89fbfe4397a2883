-- The host's one way into Lua: takes a request, runs it, and gives the outcome.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local native = require "rigmill.native"
local values = require "rigmill.values"
require "rigmill.sandbox"
require "rigmill.steps"

-- Each job has a fresh state, so a loop must run long to repay compiling it.
jit.opt.start("hotloop=2000", "hotexit=200")

local kinds = {}

function kinds.project(request)
  return require("rigmill.targets").find(request)
end

function kinds.plan(request)
  return require("rigmill.planner").plan(request)
end

function kinds.command(request)
  return require("rigmill.commands").run(request)
end

function kinds.step(request)
  local arguments = request.arguments
  context.input = values.type(arguments[1]) == "file" and arguments[1] or nil
  local result = request.step(unpack(arguments, 1, table.maxn(arguments)))
  local is_data, problem = pcall(native.check_data, result)
  if not is_data then
    errors.misuse("its result is not data: %s", tostring(problem))
  end
  return result
end

---Without memory or stack no handler can run, so `raised` may still be a bare message.
---@param raised table|string
---@param step? rigmill.Step
---@return table
local function failure_of(raised, step)
  if raised == "not enough memory" then
    error(raised, 0)
  end
  local failure = type(raised) == "table" and raised or { message = tostring(raised) }
  if failure.message:find "stack overflow$" or failure.message == "error in error handling" then
    failure = { message = "stack overflow; look for endless recursion" }
  end
  failure.severity, failure.code = "error", failure.code or "lua"
  if step and failure.code == "lua" and not failure.file then
    failure.file, failure.line = step.source, step.line
  end
  return failure
end

---@param request table
---@return rigmill.Outcome
return function(request)
  local ok, result = xpcall(kinds[request.kind], errors.handle, request)
  local outcome = { findings = context.findings, log = context.log }
  if ok then
    outcome.value = result
  elseif result ~= errors.STEP_FAILED then
    outcome.failure = failure_of(result, request.step)
  end
  if context.planning and not outcome.failure then
    local reply = require("rigmill.futures").wait_for_all()
    outcome.findings, outcome.decisions = require("rigmill.findings").merge(reply.findings)
  elseif request.kind ~= "step" then
    outcome.findings, outcome.decisions = require("rigmill.findings").apart(context.findings)
  end
  return outcome
end
