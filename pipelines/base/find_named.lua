-- Finds the clip or the bone that an option names.
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

---The item that an option names: exactly, or else but for letter case or a prefix like "Rig|".
---@generic T: { name: string }
---@param list T[]
---@param name any
---@param option string
---@return T
return function(list, name, option)
  local known, alike = {}, nil
  name = tostring(name)
  for index, item in ipairs(list) do
    if item.name == name then
      return item
    end
    alike = alike or vocabulary.bare(item.name):lower() == name:lower() and item
    known[index] = item.name
  end
  if not alike then
    local MESSAGE = 'option "%s" names "%s", and there is none; %s'
    rm.fail { code = "option", message = MESSAGE:format(option, name, rm.suggest(name, known)) }
  end
  return alike
end
