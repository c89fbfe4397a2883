-- The part of the report that all targets share: the page itself, and where it looks for them.
-- The page is plain scripts, joined into index.html, because browsers load no modules from disk.
local rm = require "rigmill"

local site = {}

local PAGE_FOLDER = "rigmill:pipelines/report/page/"

-- runtime/web with its WebAssembly, as one script. `make` puts it beside the plugins.
local RUNTIME = "rigpack.js"

local LONGEST_FOLDER_NAME, HASH_DIGITS = 40, 8

---A target's folder in the report: a name that is safe in a URL and on any disk. Builds that share
---an output folder may have targets of one name, but not products.
---@param target string
---@param product string the name of its first
---@return string
function site.folder(target, product)
  local name = product == target and target or target .. "/" .. product
  local plain = name:lower():gsub("[^a-z0-9_-]", "_"):sub(1, LONGEST_FOLDER_NAME)
  plain = rm.unreserved(plain)
  return plain == name and plain or plain .. "." .. rm.hash(name):sub(1, HASH_DIGITS)
end

---A script that hands a value to the page, which cannot fetch anything when it is opened from disk.
---@param value table
---@return rigmill.Blob
function site.script(value)
  return rm.blob("receive(" .. rm.json.encode(value) .. ");\n")
end

---A source file of the page, less its indentation and its comments on lines of their own or of types,
---which are a third of it.
local function compact(name)
  local text = "\n" .. rm.read(PAGE_FOLDER .. name):gsub("/%*%*.-%*/", "")
  return (text:gsub("\n *//[^\n]*", ""):gsub("\n%s+", "\n"))
end

local function inlined(tag)
  return function(name)
    local text = name == RUNTIME and rm.read("rigmill:plugins/" .. name) or compact(name)
    return ("<%s>%s</%s>"):format(tag, text, tag)
  end
end

---The same for every target and every build. The host fills in `data-folders` with the folders of
---all that share the output folder.
site.page = rm.step("report.page", function()
  local page = rm.read(PAGE_FOLDER .. "index.html")
    :gsub('<link rel="stylesheet" href="([%w.]+)" />', inlined "style")
    :gsub('<script src="([%w.]+)"></script>', inlined "script")
  return rm.blob(page)
end, "Joins the report page's files into one.")

return site
