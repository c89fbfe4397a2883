-- Findings: what a step or a plan has to say about the art, short of failing.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local native = require "rigmill.native"
local values = require "rigmill.values"

local findings = {}

---@class rigmill.Finding
---@field severity? "error"|"warning"|"note" by default a warning
---@field code? string a short, stable name for the kind of finding
---@field message string the cause, and the mend
---@field file? string|rigmill.File
---@field line? integer
---@field clip? string
---@field frame? integer from 0
---@field bone? string
---@field variant? string
---@field value? number
---@field threshold? number
---@field settle? string|(string|rigmill.Settlement)[] the options that settle a guess: "cell=32x32"
---@field reason? string why it was accepted
---@field [string] any

local SEVERITIES = { error = true, warning = true, note = true }

---Decisions travel among the findings of a step, and so are cached with it, until they are merged.
local DECISION = "decision"

local FIELD_TYPES = { code = "string", line = "number", frame = "number" }

local acceptances = {}

---@param given rigmill.Finding|string
---@param name string of the function that was called
---@return rigmill.Finding
local function copy_of(given, name)
  local finding = {}
  for key, value in pairs(type(given) == "table" and given or { message = given }) do
    finding[key] = values.type(value) == "file" and value.path or value
    if type(value) ~= (FIELD_TYPES[key] or type(value)) then
      errors.misuse("%s: its %s must be a %s", name, key, FIELD_TYPES[key])
    end
  end
  if type(finding.message) ~= "string" then
    errors.misuse('%s takes a message, or a table with one: { message = "..." }', name)
  end
  return finding
end

---Raises a finding. The step goes on, but an error fails the build.
---@param given rigmill.Finding|string
function findings.raise(given)
  local finding = copy_of(given, "rm.finding")
  finding.severity, finding.code = finding.severity or "warning", finding.code or "custom"
  if not SEVERITIES[finding.severity] then
    local mend = errors.suggest(finding.severity, { "error", "warning", "note" })
    errors.misuse('"%s" is not a severity; %s', tostring(finding.severity), mend)
  end
  finding.file = finding.file or context.input and context.input.path
  table.insert(context.findings, finding)
end

---Records what was decided, for --explain and the report. It is no finding, and prints nothing.
---@param given { question: string, subject: string, message: string, [string]: any }
function findings.record_decision(given)
  local decision = copy_of(given, "rm.decision")
  if type(decision.question) ~= "string" or type(decision.subject) ~= "string" then
    errors.misuse 'rm.decision takes { question = "...", subject = "...", message = "..." }'
  end
  decision.severity = DECISION --[[@as any]]
  table.insert(context.findings, decision)
end

---Ends the step or the plan over bad input. Say the cause and the mend.
---@param given rigmill.Finding|string
---@return any never
function findings.fail(given)
  local failure = copy_of(given, "rm.fail")
  failure.code = failure.code or "input"
  if context.choices then
    require("rigmill.choices").claim(failure)
  end
  return errors.raise(failure)
end

---Turns each finding of this target that has all of the given fields into a note. A field may
---list several values.
---@param acceptance { reason: string, [string]: any }
function findings.accept(acceptance)
  if not context.planning or #context.loading > 0 then
    errors.misuse "rm.accept belongs in the function that the pipeline returns"
  elseif type(acceptance) ~= "table" or type(acceptance.reason) ~= "string" then
    errors.misuse 'accepting a finding needs a reason: { code = "pop", reason = "..." }'
  end
  table.insert(acceptances, acceptance)
end

local function allows(wanted, actual)
  for _, candidate in ipairs(values.type(wanted) == "table" and wanted or { wanted }) do
    if (values.type(candidate) == "file" and candidate.path or candidate) == actual then
      return true
    end
  end
  return false
end

local function reason_to_accept(finding)
  for _, acceptance in ipairs(acceptances) do
    local matches = true
    for key, wanted in pairs(acceptance) do
      matches = matches and (key == "reason" or allows(wanted, finding[key]))
    end
    if matches then
      return acceptance.reason
    end
  end
end

---@param finding rigmill.Finding changed in place
local function apply_acceptances(finding)
  finding.reason = finding.severity ~= "note" and reason_to_accept(finding) or nil
  if finding.reason then
    finding.severity, finding.settle = "note", nil
    finding.message = ("%s (accepted: %s)"):format(finding.message, finding.reason)
  end
end

---Takes the decisions out of what a job has raised, and says how each guess is settled.
---@param raised rigmill.Finding[] changed in place
---@return rigmill.Finding[] findings, table[] decisions
function findings.apart(raised)
  local kept, decisions = {}, {}
  for _, finding in ipairs(raised) do
    if finding.settle then
      require("rigmill.settle").complete(finding)
    end
    if finding.severity == DECISION then
      finding.severity = nil
      table.insert(decisions, finding)
    else
      table.insert(kept, finding)
    end
  end
  return kept, decisions
end

---The job's own findings and then these, without repeats, and with acceptances applied.
---@param others rigmill.Finding[]
---@return rigmill.Finding[] findings, table[] decisions
function findings.merge(others)
  local copies, seen = {}, {}
  for _, list in ipairs { context.findings, others } do
    for _, original in ipairs(list) do
      local hash = native.hash(original)
      if not seen[hash] then
        table.insert(copies, copy_of(original, "a finding"))
      end
      seen[hash] = true
    end
  end
  for _, finding in ipairs(copies) do
    if finding.severity ~= DECISION then
      apply_acceptances(finding)
    end
  end
  return findings.apart(copies)
end

local function merge_all()
  local reply = require("rigmill.futures").wait_for_all()
  if reply.failed then
    error(errors.STEP_FAILED, 0)
  end
  return findings.merge(reply.findings)
end

---In a plan: waits for every step called so far, and gives the target's findings.
---@return rigmill.Finding[]
function findings.all()
  return (merge_all())
end

---In a plan: likewise, the target's decisions.
---@return table[]
function findings.decisions()
  return (select(2, merge_all()))
end

return findings
