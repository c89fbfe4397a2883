-- Paths that are written inside art, such as the name of an atlas's image. Art is not trusted, so
-- no reader joins such a path to a folder itself. plugins/lib/base/references.h has the rule.
local rm = require "rigmill"

local references = {}

---@param holder rigmill.File the file that the path is written in
---@param written string
---@return rigmill.File? file none if the path leaves the project; it need not exist
function references.resolve(holder, written)
  local path = rm.now(rm.reference.resolve, holder.path, written)
  return path and rm.file(path)
end

---Fails over a path that leaves the project.
---@param holder rigmill.File
---@param written string
---@param line? integer
---@return any never
function references.refuse(holder, written, line)
  local MESSAGE = 'it refers to "%s", which leaves the project; put that file beside it, and name '
    .. "it without a folder"
  return rm.fail { file = holder, line = line, message = MESSAGE:format(written) }
end

return references
