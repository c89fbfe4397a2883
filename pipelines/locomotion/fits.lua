local sources = require "pipelines.locomotion.sources"

---@param source string
---@return string? evidence
return function(source)
  local files = sources.find(source)
  return files[1] and files[1].path .. (files[2] and (" and %d more"):format(#files - 1) or "")
end
