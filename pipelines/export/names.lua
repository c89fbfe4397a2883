-- Names for places that cannot hold every character. One that does not fit is written as "~" and
-- its byte in hexadecimal, as "~" itself is, so names that differ stay different.
local rm = require "rigmill"

local names = {}

-- Bytes: with a hash and an extension, well within any file system's limit.
local LONGEST_STEM = 160

---@param name string
---@param unfit string the characters to escape besides control characters, as in a pattern's set
---@return string
function names.escape(name, unfit)
  local escaped = name:gsub("[%c~" .. unfit .. "]", function(character)
    return ("~%02X"):format(character:byte())
  end)
  return escaped ~= "" and escaped or "~"
end

---Fit for a file name and for a URL. It has no dot, so any ending may follow it.
---@param name string
---@return string
function names.file(name)
  local stem = rm.unreserved(names.escape(name, ' ./\\:*?"<>|#%%&+;,'))
  if #stem <= LONGEST_STEM then
    return stem
  end
  local whole_characters = stem:sub(1, LONGEST_STEM):gsub("[\192-\255][\128-\191]*$", "")
  return whole_characters .. "~~" .. rm.hash(name)
end

return names
