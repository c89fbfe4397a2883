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
---@field defaults? rigmill.Layer the options that the project gives all of its targets
local context = { planning = false, loading = {}, findings = {}, log = {}, variables = {} }

return context
