-- Runs a project's own tests of its steps. The host makes DIR the project.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local new_check = require "pipelines.commands.testing.check"
local rm = require "rigmill"

local PATTERN = "**/*.test.lua"
local FORM = 'return { ["what it does"] = function(check) ... end }'

---@param file rigmill.File
---@return table<string, function>
local function tests_in(file)
  local tests = rm.load(file)
  local is_well_formed = type(tests) == "table" and next(tests) ~= nil
  for name, test in pairs(is_well_formed and tests or {}) do
    is_well_formed = is_well_formed and type(name) == "string" and type(test) == "function"
  end
  if not is_well_formed then
    rm.fail { code = "test", file = file, message = "it must end with: " .. FORM }
  end
  return tests
end

---The findings of the steps are the test's own business, but for an error that it did not take.
---@param test function
---@param check testing.Check
---@return rigmill.Finding? failure
local function attempt(test, check)
  local others = check.findings()
  local passed, failure = xpcall(test, errors.handle, check)
  local left = check.findings()
  context.findings = others
  if not passed then
    return failure
  end
  for _, finding in ipairs(left) do
    if finding.severity == "error" then
      return finding
    end
  end
end

---@param file rigmill.File
---@param name string
---@param failure rigmill.Finding
local function report(file, name, failure)
  rm.finding {
    severity = "error",
    code = "test",
    file = failure.file or file,
    line = failure.line,
    message = ('"%s": %s'):format(name, failure.message),
  }
end

---@alias testing.Result { file: string, name: string, ok: boolean }

---@param run testing.Run
---@return testing.Result[]
local function run_all(run)
  local results, wanted = {}, run.call.flags.match or ""
  for _, file in ipairs(rm.glob(PATTERN)) do
    for name, test in pairs(tests_in(file)) do
      if (file.path .. " " .. name):find(wanted, 1, true) then
        local failure = attempt(test, new_check(run, file))
        table.insert(results, { file = file.path, name = name, ok = not failure })
        if failure then
          report(file, name, failure)
        end
      end
    end
  end
  return results
end

---@param results testing.Result[]
---@param accepted string[]
local function summarise(results, accepted)
  local lines, failed = {}, 0
  for index, result in ipairs(results) do
    lines[index] = ("%-8s %s: %s"):format(result.ok and "ok" or "FAILED", result.file, result.name)
    failed = failed + (result.ok and 0 or 1)
  end
  for _, path in ipairs(accepted) do
    table.insert(lines, "accepted " .. path)
  end
  table.insert(lines, ("%d passed, %d failed"):format(#results - failed, failed))
  local data =
    { ok = failed == 0, tests = results, accepted = accepted, findings = context.findings }
  return { data = data, text = table.concat(lines, "\n") }
end

---@type rigmill.CommandSpec
return {
  summary = "Runs a project's tests of its own steps: every file named NAME.test.lua.",
  usage = "[DIR] [--accept] [--match TEXT] [-o DIR]",
  arguments = { 0, 1 },
  flags = {
    accept = { summary = "Stores the results that differ as the new golden files." },
    match = { takes = "TEXT", summary = "Runs only the tests whose file or name holds this." },
    output = { short = "o", takes = "DIR", summary = "Saves the pictures of differences there." },
  },
  examples = { "rigmill test", "rigmill test hero --match outline --accept" },
  direct = true,
  run = function(call)
    local folder = call.arguments[1]
    if folder and call.absolute(call.from_here(folder)) ~= call.absolute "." then
      rm.fail { code = "usage", message = "name the project's folder first: rigmill test DIR ..." }
    end
    local run = { call = call, goldens = {}, accepted = {} }
    local results = run_all(run)
    if #results == 0 and call.flags.match then
      rm.fail { code = "test", message = ('no test matches "%s"'):format(call.flags.match) }
    elseif #results == 0 then
      rm.fail { code = "test", message = "there is no file NAME.test.lua; write one: " .. FORM }
    end
    return summarise(results, run.accepted)
  end,
}
