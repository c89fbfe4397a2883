-- Finds the rigs in a folder: rig files, or failing those the files of other programs.
local formats = require "pipelines.base.formats"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local find = {}

---@class rig.Format: base.Format
---@field read fun(file: rigmill.File, joints?: table): rig.Source in a plan
---@field pattern? string what its files are called, if the extension does not say enough
---@field beside? string the extension of a file that comes with it, without which subfolders are not searched
---@field guesses_loops? boolean it does not say which clips loop, so the option `loop` may

---A layered file is a rig too.
find.FORMATS = formats.of("rig", "layers")

local function files_of(format, place)
  local found = {}
  for _, extension in ipairs(format.extensions) do
    lists.append(found, rm.glob(place .. (format.pattern or ("*." .. extension))))
  end
  return format.recognises and lists.filter(found, format.recognises) or found
end

local function is_worth_searching(format, folder, depth)
  if format.kind == "painting" then
    return false
  end
  return depth == "" or not format.beside or #rm.glob(folder .. "**/*." .. format.beside .. "*") > 0
end

---A layered file is a rig by itself when it is the only art in its folder. Its own export, such as
---hero.png beside hero.psd, does not count as other art.
---@param folder string as a pattern: empty, or ending in a slash
---@return rigmill.File[]
local function lone_painting(folder)
  local kind_of = require("pipelines.art.readers").kind_of
  local paintings, stems, stem_count = {}, {}, 0
  for _, file in ipairs(rm.glob(folder .. "**/*")) do
    local kind = kind_of(file)
    if kind and kind ~= "atlas" and not stems[file.stem] then
      stems[file.stem], stem_count = true, stem_count + 1
    end
    if kind == "painting" then
      table.insert(paintings, file)
    end
  end
  return #paintings == 1 and stem_count == 1 and paintings or {}
end

---@param source string a folder, or one file
---@return rigmill.File[]
function find.rigs(source)
  if rm.exists(source) then
    local file = rm.file(source)
    return find.FORMATS:find(file) and { file } or {}
  end
  local folder = source == "." and "" or rm.escape((source:gsub("/+$", ""))) .. "/"
  for _, depth in ipairs { "", "**/" } do
    for _, format in ipairs(find.FORMATS) do
      local found = is_worth_searching(format, folder, depth) and files_of(format, folder .. depth)
      if found and #found > 0 then
        return found
      end
    end
  end
  return lone_painting(folder)
end

---It takes paths, so that only the files that it reads are its inputs. While it is cached, the plan
---need not load the formats of art.
local skeletons_among = rm.step("rig.unreadable", function(paths)
  return require("pipelines.art.skeletons").among(lists.map(paths, rm.file))
end, "Finds the skeletons beside some rigs that rigmill cannot read.")

---In a plan: the skeletons that rigmill cannot read, each with the files that it claims. One that
---is only another export of a rig in `rigs` is left out. Subfolders are searched as for those.
---@param source string a folder, or one file
---@param rigs rigmill.File[]
---@return art.Skeleton[]
function find.unreadable(source, rigs)
  local folder = source == "." and "" or rm.escape((source:gsub("/+$", ""))) .. "/"
  local is_at_top = rigs[1] and rm.escape(rigs[1].path:match "^.*/" or "") == folder
  local files = rm.exists(source) and { rm.file(source) }
    or rm.glob(folder .. (is_at_top and "*" or "**/*"))
  local built = {}
  for _, rig in ipairs(rigs) do
    built[rig.name:match "^[^.]*"] = true
  end
  local others = lists.filter(files, function(file)
    return not built[file.name:match "^[^.]*"]
  end)
  return #others > 0 and skeletons_among(lists.pluck(others, "path")):get() or {}
end

return find
