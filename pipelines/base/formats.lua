-- The file formats that rigmill reads. Each is one module, pipelines/FOLDER/formats/NAME.lua, stock
-- or in the project. Nothing else lists extensions: whoever needs them asks here.
local lists = require "pipelines.base.lists"
local modules_in = require "pipelines.base.modules"

local formats = {}

---@class base.Format
---@field title string as people know it
---@field extensions string[] in lower case, without the dot
---@field recognises? fun(file: rigmill.File): any by content, where other files have its extension
---@field read? fun(file: rigmill.File, options: table): any what its folder works on
---@field refused? boolean it is known only so that a message can say what to export instead
---@field name? string that of its module; it is filled in here

---@class base.Formats
---@field [integer] base.Format in order of folder and name
---@field by_extension table<string, any[]>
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

---@param list base.Format[]
---@return base.Formats
local function indexed(list)
  local all = setmetatable(lists.append({ by_extension = {} }, list), Formats)
  for _, format in ipairs(all) do
    for _, extension in ipairs(format.extensions) do
      all.by_extension[extension] = all.by_extension[extension] or {}
      table.insert(all.by_extension[extension], format)
    end
  end
  return all
end

---@param is_wanted fun(format: any): any
---@return base.Formats
function Formats:where(is_wanted)
  return indexed(lists.filter(self, is_wanted))
end

---The formats of some folders of pipelines/: the caller's own, or those below it.
---@param ... string
---@return base.Formats
function formats.of(...)
  local all = {}
  for _, folder in ipairs { ... } do
    local place = ("pipelines.%s.formats"):format(folder)
    for _, name in ipairs(modules_in(place)) do
      table.insert(all, (require(place .. "." .. name)))
      all[#all].name = name
    end
  end
  return indexed(all)
end

return formats
