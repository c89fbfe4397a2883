-- The state of the one job that this Lua state exists for.

---@class rigmill.Outcome
---@field value? any
---@field failure? rigmill.Finding
---@field findings rigmill.Finding[]
---@field decisions? table[] of a plan
---@field log string[]

---@class rigmill.Context
---@field planning boolean whether calling a step gives a future
---@field loading string[] the files whose top level is running, outermost first
---@field findings rigmill.Finding[]
---@field log string[]
---@field variables table<string, true> the names that os.getenv was asked for
---@field input? rigmill.File the first file that the running step was given
---@field target? rigmill.Target
---@field is_single? boolean the project is one plain pipeline
---@field given? { pipeline: string?, set: string[] } by the command line
---@field choices? rigmill.TargetChoices
---@field schema? rigmill.Schema of the pipeline that was last called
---@field options? table those that it was given
---@field weaker? rigmill.Layer[] its options from rigmill.json, and before those what was guessed
---@field stronger? rigmill.Layer[] its options that beat those
---@field defaults? rigmill.Layer the options that the project gives all of its targets
local context = { planning = false, loading = {}, findings = {}, log = {}, variables = {} }

return context
