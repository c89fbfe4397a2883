-- The host's one way into Lua: takes a request, runs it, and gives the outcome.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local native = require "rigmill.native"
local values = require "rigmill.values"
require "rigmill.sandbox"
require "rigmill.steps"

local kinds = {}

function kinds.project(request)
  return require("rigmill.planner").project(request)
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
  local is_data, problem = pcall(native.hash, result)
  if not is_data then
    local step, message = request.step, "its result is not data: " .. tostring(problem)
    errors.raise { code = "lua", file = step.source, line = step.line, message = message }
  end
  return result
end

---@param request table
---@return rigmill.Outcome
return function(request)
  local ok, result = xpcall(kinds[request.kind], errors.handle, request)
  local outcome = { findings = context.findings, log = context.log }
  if ok then
    outcome.value = result
  elseif type(result) ~= "table" then
    error(result, 0) -- out of memory or of stack, where no handler can run
  elseif result ~= errors.STEP_FAILED then
    outcome.failure = result
  end
  if context.planning and not outcome.failure then
    local reply = require("rigmill.futures").wait_for_all()
    outcome.findings = require("rigmill.findings").merge(reply.findings)
  end
  return outcome
end
