-- Which layers of a file are drawn, and which of those the feet scan looks at.
local rm = require "rigmill"

local choice = {}

---@class layers.Entry
---@field name string
---@field visible boolean
---@field parent? integer the place of its group in the list, which comes before it

local SHADOWS = { "*shadow*" }

local function matches(name, pattern)
  local plain = pattern:lower():gsub("[%^$().%%+%-%[%]]", "%%%0")
  return name:lower():find("^%s*" .. plain:gsub("%?", "."):gsub("%*+", ".*") .. "%s*$") ~= nil
end

---By place in the list, the layers that a pattern names.
local function named(list, patterns, option)
  local found = {}
  for _, pattern in ipairs(patterns or {}) do
    local names, any = {}, false
    for index, layer in ipairs(list) do
      names[index] = layer.name
      if matches(layer.name, pattern) then
        found[index], any = true, true
      end
    end
    if not any and patterns ~= SHADOWS then
      local MESSAGE = '%s: it has no layer "%s"; %s'
      local message = MESSAGE:format(option, pattern, rm.suggest(pattern, names))
      rm.finding { code = "option", message = message }
    end
  end
  return found
end

---@param list layers.Entry[]
---@param options { hide_layers?: string[], show_layers?: string[], unscanned_layers?: string[] }
---@return boolean[] drawn
---@return boolean[]? scanned nil if they are the same
function choice.choose(list, options)
  local shown = named(list, options.show_layers, "show_layers")
  local hidden = named(list, options.hide_layers, "hide_layers")
  local unscanned = named(list, options.unscanned_layers or SHADOWS, "unscanned_layers")
  local drawn, scanned, differ = {}, {}, false
  for index, layer in ipairs(list) do
    drawn[index] = shown[index] or (layer.visible and not hidden[index])
    scanned[index] = drawn[index] and not unscanned[index]
    differ = differ or scanned[index] ~= drawn[index]
  end
  return drawn, differ and scanned or nil
end

return choice
