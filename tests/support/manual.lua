-- The manual's pages as text, in the checkout or in an installed copy.
local lfs = require "lfs"
local shell = require "tests.support.shell"

local manual = {}

-- The text of each page, by its path from the root.
function manual.pages(root)
  local pages = {}
  for path in shell.must("ls *.md docs/*.md samples/*/README.md", root).stdout:gmatch "[^\n]+" do
    pages[path] = shell.read(root .. "/" .. path)
  end
  return pages
end

local function has_heading(text, anchor)
  for heading in ("\n" .. text):gmatch "\n#+ ([^\n]+)" do
    if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then
      return true
    end
  end
  return false
end

-- Every link and picture that is no web address, as { page, target, anchor }.
function manual.links(root)
  local links = {}
  for path, text in pairs(manual.pages(root)) do
    local prose = text:gsub("```.-```", ""):gsub("`[^`\n]*`", ""):gsub('src="(.-)"', "](%1)")
    for file, anchor in prose:gmatch "%]%(([^)#:]*)#?([^):]*)%)" do
      local target = file == "" and path or (path:match "^.*/" or "") .. file
      table.insert(links, { page = path, target = target, anchor = anchor })
    end
  end
  return links
end

function manual.dead_links(root)
  local dead = {}
  for _, link in ipairs(manual.links(root)) do
    local path = root .. "/" .. link.target
    local exists = lfs.attributes(path) ~= nil
    if not exists or (link.anchor ~= "" and not has_heading(shell.read(path), link.anchor)) then
      table.insert(dead, ("%s links to %s#%s"):format(link.page, link.target, link.anchor))
    end
  end
  return dead
end

return manual
