-- Finds the modules of a folder in which each file adds one thing: a format, a check, an exporter.
local rm = require "rigmill"

---The stock ones in order of name, and then those that only the project or its search path has.
---@param folder string as `require` has it: "pipelines.art.formats"
---@return string[] names
return function(folder)
  local names, seen = {}, {}
  for _, root in ipairs { "rigmill:", "", unpack(rm.search_path()) } do
    for _, file in ipairs(rm.glob(rm.escape(root) .. folder:gsub("%.", "/") .. "/*.lua")) do
      if not seen[file.stem] then
        seen[file.stem] = true
        table.insert(names, file.stem)
      end
    end
  end
  return names
end
