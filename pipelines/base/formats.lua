-- The file formats that rigmill reads. Each is one module, pipelines/FOLDER/formats/NAME.lua, stock
-- or in the project. Nothing else lists extensions: whoever needs them asks here.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local formats = {}

---@class base.Format
---@field title string as people know it
---@field extensions string[] in lower case, without the dot
---@field recognises? fun(file: rigmill.File): any by content, where other files have its extension
---@field read? fun(file: rigmill.File, options: table): any what its folder works on
---@field name? string that of its module; it is filled in here

---@class base.Formats
---@field [integer] base.Format in order of folder and name
---@field by_extension table<string, base.Format[]>
local Formats = {}
Formats.__index = Formats

---The first format that has a file's extension. Reads no file.
---@param file rigmill.File
---@return any format
function Formats:by_name_of(file)
  return (self.by_extension[file.extension] or {})[1]
end

---The format that a file is in, by its extension and its content.
---@param file rigmill.File
---@return any format
function Formats:find(file)
  for _, format in ipairs(self.by_extension[file.extension] or {}) do
    if not format.recognises or format.recognises(file) then
      return format
    end
  end
end

---For a message: ".bvh, .fbx or .glb".
---@return string
function Formats:extensions()
  local dotted = {}
  for extension in pairs(self.by_extension) do
    table.insert(dotted, "." .. extension)
  end
  return (table.concat(dotted, ", "):gsub(", ([^,]*)$", " or %1"))
end

local function modules_in(folder)
  local found, seen = {}, {}
  for _, root in ipairs { "rigmill:", "" } do
    for _, file in ipairs(rm.glob(("%spipelines/%s/formats/*.lua"):format(root, folder))) do
      local format = require(("pipelines.%s.formats.%s"):format(folder, file.stem))
      if not seen[format] then
        format.name, seen[format] = file.stem, true
        table.insert(found, format)
      end
    end
  end
  return found
end

---The formats of some folders of pipelines/: the caller's own, or those below it.
---@param ... string
---@return base.Formats
function formats.of(...)
  local all = setmetatable({ by_extension = {} }, Formats)
  for _, folder in ipairs { ... } do
    lists.append(all, modules_in(folder))
  end
  for _, format in ipairs(all) do
    for _, extension in ipairs(format.extensions) do
      all.by_extension[extension] = all.by_extension[extension] or {}
      table.insert(all.by_extension[extension], format)
    end
  end
  return all
end

return formats
