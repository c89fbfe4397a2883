-- The files of a source, which is a folder or one file, less those that the options leave out.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

---@class art.Source
---@field root string the folder, ending in "/"; empty for the project's own
---@field files rigmill.File[] in natural order
---@field is_one_file? boolean
---@field namesakes? table<string, true> the paths that a pattern finds at more than one depth
---@field included table<string, boolean> by path, the files that the user asked for
local Source = {}
Source.__index = Source

---@param file rigmill.File
---@return string path under the root
function Source:relative(file)
  return file.path:sub(#self.root + 1)
end

---@param file rigmill.File
---@return string folder under the root; empty at its top
function Source:folder_of(file)
  return self:relative(file):match "^(.*)/" or ""
end

---What its folder is called; for the project's own, the target.
---@return string
function Source:name()
  local name = self.root:match "([^/]*[^/.][^/]*)/$"
  local is_planning, target = pcall(rm.target)
  return name or is_planning and target.name or "default"
end

---Every ending of a path that leaves out some of its folders.
---@return string[]
local function deeper_paths(source)
  local paths = {}
  for _, file in ipairs(source.files) do
    local path = source:relative(file):lower()
    for slash in path:gmatch "()/" do
      table.insert(paths, path:sub(slash + 1))
    end
  end
  return paths
end

---For each file, an assignment that adds it, and no other of its name, to `include` or `exclude`.
---@param option "include"|"exclude"
---@param files (rigmill.File|string)[]
---@return string[]
function Source:naming(option, files)
  return lists.map(files, function(file)
    local path = self:relative(rm.file(file))
    self.namesakes = self.namesakes or lists.set(deeper_paths(self))
    return ('%s="%s%s"'):format(option, self.namesakes[path:lower()] and "/" or "", path)
  end)
end

---Says in one note that some files are not used, and how to change that.
---@param files rigmill.File[]
---@param reason string
function Source:set_aside_all(files, reason)
  local others = {}
  for index = 2, #files do
    table.insert(others, self:relative(files[index]))
  end
  if #others == 0 then
    return self:set_aside(files[1], reason)
  end
  rm.finding {
    severity = "note",
    code = "ignored",
    file = files[1],
    message = ("left out, with %s: %s"):format(lists.some_of(others), reason),
    settle = { { option = self:naming("include", files), lead = "to use them" } },
  }
end

---Says that a file is not used, and how to change that.
---@param file rigmill.File
---@param reason string
function Source:set_aside(file, reason)
  rm.finding {
    severity = "note",
    code = "ignored",
    file = file,
    message = "left out: " .. reason,
    settle = { { option = self:naming("include", { file }), lead = "to use it" } },
  }
end

---Leaves out some files, with one note, unless the user has asked for them.
---@param files rigmill.File[]
---@param unwanted rigmill.File[]
---@param reason string
---@return rigmill.File[] kept
function Source:without(files, unwanted, reason)
  unwanted = lists.filter(unwanted, function(file)
    return not self.included[file.path]
  end)
  if #unwanted == 0 then
    return files
  end
  self:set_aside_all(unwanted, reason)
  local is_unwanted = lists.set(unwanted)
  return lists.filter(files, function(file)
    return not is_unwanted[file]
  end)
end

---A pattern names files or folders, at any depth unless it begins with a slash. A name that holds
---brackets also names itself.
local function matching(root, patterns, option)
  local paths = {}
  for _, pattern in ipairs(patterns or {}) do
    local found, own = false, pattern:gsub("^/+", "")
    local place = rm.escape(root) .. (own == pattern and "**/" or "")
    for _, tail in ipairs { own, own .. "/**", rm.escape(own) } do
      for _, file in ipairs(rm.glob(place .. tail)) do
        paths[file.path], found = true, true
      end
    end
    if not found then
      local message = ('%s: no file matches "%s"; check its spelling'):format(option, pattern)
      rm.finding { code = "option", message = message }
    end
  end
  return paths
end

---A path without its "." and "folder/.." parts.
---@param path string
---@return string
function Source.tidy(path)
  local parts = {}
  for part in path:gmatch "[^/]+" do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return (path:match "^//?" or "") .. table.concat(parts, "/")
end

---@param path string a folder or a file
---@param options { include?: string[], exclude?: string[] }
---@return art.Source
function Source.open(path, options)
  local source = setmetatable({ root = "", files = {}, included = {} }, Source)
  local file = rm.glob(rm.escape(path))[1]
  if file then
    source.root, source.files = file.path:match "^.*/" or "", { file }
    source.included[file.path], source.is_one_file = true, true
    return source
  end

  for part in path:gmatch "[^/]+" do
    source.root = part == "." and source.root or source.root .. part .. "/"
  end
  source.root = (path:match "^//?" or "") .. source.root
  source.included = matching(source.root, options.include, "include")
  local excluded = matching(source.root, options.exclude, "exclude")
  for _, found in ipairs(rm.glob(rm.escape(source.root) .. "**/*")) do
    if source.included[found.path] or not excluded[found.path] then
      table.insert(source.files, found)
    end
  end
  return source
end

return Source
