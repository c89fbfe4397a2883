-- The part of the report that all targets share: the page itself, and where it looks for them.
local rm = require "rigmill"

local site = {}

local PAGE_FOLDER = "rigmill:pipelines/report/page/"
local LONGEST_FOLDER_NAME, HASH_DIGITS = 40, 8

---A target's folder in the report: a name that is safe in a URL, and unique in any letter case.
---@param target string
---@return string
function site.folder(target)
  local plain = target:lower():gsub("[^a-z0-9_-]", "_"):sub(1, LONGEST_FOLDER_NAME)
  return plain == target and plain or plain .. "." .. rm.hash(target):sub(1, HASH_DIGITS)
end

---A script that hands a value to the page, which cannot fetch anything when it is opened from disk.
---@param value table
---@return rigmill.Blob
function site.script(value)
  return rm.blob("receive(" .. rm.json.encode(value) .. ");\n")
end

local function inlined(tag)
  return function(name)
    return ("<%s>\n%s</%s>"):format(tag, rm.read(PAGE_FOLDER .. name), tag)
  end
end

---Takes the names of all targets, so that each of them writes the same bytes.
site.page = rm.step("report.page", function(targets)
  local folders = {}
  for index, name in ipairs(targets) do
    folders[index] = site.folder(name)
  end
  local page = rm.read(PAGE_FOLDER .. "index.html")
    :gsub('data%-folders=""', ('data-folders="%s"'):format(table.concat(folders, " ")))
    :gsub('<link rel="stylesheet" href="([%w.]+)" />', inlined "style")
    :gsub('<script src="([%w.]+)"></script>', inlined "script")
  return rm.blob(page)
end, "Joins the report page's files into one.")

return site
