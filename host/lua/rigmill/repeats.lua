-- Of a key that is written twice in one table, Lua keeps the later and says nothing. This does.
local context = require "rigmill.context"
local loader = require "rigmill.loader"

local repeats = {}

local MESSAGE = '"%s" is written twice in one table, so the one on line %d is lost; join the two'

---@param path string
local function warn_in(path)
  local _, constructors = require "rigmill.constructors"(loader.read(path), "")
  for _, constructor in ipairs(constructors) do
    for _, repeated in ipairs(constructor.repeats) do
      local finding = { severity = "warning", code = "repeated", file = path, line = repeated.line }
      finding.message = MESSAGE:format(repeated.key, repeated.earlier)
      table.insert(context.findings, finding)
    end
  end
end

---Looks at each of the user's modules that has been loaded, such as pipeline.lua.
function repeats.warn()
  for path in pairs(loader.modules) do
    if not path:find "^rigmill:" then
      warn_in(path)
    end
  end
end

return repeats
