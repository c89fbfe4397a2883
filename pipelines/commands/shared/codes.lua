-- The manual's page of findings, read for `rigmill help CODE`. A "### CODE" heading begins an entry.
local rm = require "rigmill"

local codes = {}

local PAGE = "docs/findings.md"
local WIDTH = 80

---@class codes.Entry
---@field text string what the code means, and its mend
---@field pages string[] those that its section links to, from the manual's folder

---@return table<string, codes.Entry> by code
function codes.read()
  local entries, pages, entry = {}, {}, nil
  for line in rm.read("rigmill:" .. PAGE):gmatch "[^\r\n]+" do
    local code = line:match "^### (%S+)"
    if code then
      entry = { text = "", pages = pages }
      entries[code] = entry
    elseif line:find "^#" then
      pages, entry = {}, nil
    elseif entry then
      entry.text = entry.text .. " " .. line:gsub("%[(.-)%]%b()", "%1")
    else
      for page in line:gmatch "%]%(([^)#]+)" do
        table.insert(pages, "docs/" .. page)
      end
    end
  end
  return entries
end

local function wrap(text)
  local lines = {}
  for word in text:gmatch "%S+" do
    local last = lines[#lines]
    if not last then
      lines[1] = word
    elseif #last + #word < WIDTH then
      lines[#lines] = last .. " " .. word
    else
      table.insert(lines, "  " .. word)
    end
  end
  return table.concat(lines, "\n")
end

---@param code string
---@param entry codes.Entry
---@param folder string the one that holds the manual
---@return string
function codes.describe(code, entry, folder)
  local lines = { wrap(("[%s] %s"):format(code, entry.text)) }
  for _, page in ipairs(entry.pages) do
    table.insert(lines, ("See %s/%s"):format(folder, page))
  end
  return table.concat(lines, "\n")
end

return codes
