-- The files that a command asks for. The host writes them once the command has returned: all of
-- them, or none if its guard refuses one. Content is as for rm.write.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local futures = require "rigmill.futures"
local outputs = require "rigmill.outputs"
local steps = require "rigmill.steps"
local values = require "rigmill.values"

local saves = {}

---@class rigmill.SaveOptions
---@field folder? string the output folder that the user named; the path is then relative to it
---@field is_picture? boolean the content is a PNG that may carry rigmill's mark; an image always is
---@field sign? string a file that holds this text is an earlier output, though no list names it

---@class rigmill.Save
---@field kind "output"|"picture"|"renewal"|"rewrite"
---@field path string
---@field content string|rigmill.Blob
---@field folder? string
---@field sign? string
---@field before? string

---@type rigmill.Save[]
saves.wanted = {}

---@param save table a rigmill.Save whose content may still be any value
local function add(save)
  local content = futures.get(save.content)
  if values.type(content) == "image" then
    content = steps.call_plugin("image", "encode", content)
    save.kind = save.kind == "output" and "picture" or save.kind
  end
  local bytes, problem = outputs.bytes_of(content)
  if not bytes then
    return errors.raise {
      code = "output",
      file = save.path,
      message = "cannot write it: " .. problem,
    }
  end
  -- A blob travels through the cache, which a direct command does not need otherwise.
  if type(bytes) ~= "string" and not context.planning then
    bytes = bytes:bytes()
  end
  save.content = bytes
  table.insert(saves.wanted, save)
end

---An output. It replaces only an earlier one, which is kept if it was edited.
---@param path string
---@param content any
---@param options? rigmill.SaveOptions
function saves.save(path, content, options)
  options = options or {}
  local kind = options.is_picture and "picture" or "output"
  add { kind = kind, path = path, content = content, folder = options.folder, sign = options.sign }
end

---A file that is meant for editing, and that the command has found to hold no edits.
---@param path string relative to the folder
---@param content any
---@param before? string what the command found there; nothing else is replaced
---@param folder string
function saves.renew(path, content, before, folder)
  add { kind = "renewal", path = path, content = content, before = before, folder = folder }
end

---A file of the user's that the command has read in order to change it, such as a lock file. It is
---replaced only if it is still as it was read.
---@param path string
---@param content any
---@param folder? string as for `save`
function saves.rewrite(path, content, folder)
  add { kind = "rewrite", path = path, content = content, folder = folder }
end

return saves
