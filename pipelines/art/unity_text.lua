-- The YAML that Unity writes, and how its files refer to a sprite.
local rm = require "rigmill"

local unity_text = {}

---Its ids have more digits than a number holds, and a name or a guid may look like a number.
local TEXT_FIELDS = { "guid", "fileID", "internalID", "213", "name", "second", "m_Name" }

---@param file rigmill.File
---@return any
function unity_text.decode(file)
  local text = rm.read(file)
  for _, field in ipairs(TEXT_FIELDS) do
    text = text:gsub("(%f[%w_]" .. field .. ": )(%-?%x+)%f[,}\r\n]", '%1"%2"')
  end
  return rm.yaml.decode(text)
end

---@param guid any that of the image
---@param id any that of the sprite within it
---@return string
function unity_text.key(guid, id)
  return ("unity %s %s"):format(tostring(guid), tostring(id))
end

return unity_text
