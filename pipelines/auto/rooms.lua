-- A folder's files, sorted by the subfolder at which they part ways, with what their names say.
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local owners = require "pipelines.art.owners"
local vocabulary = require "pipelines.base.vocabulary"

---One such subfolder; or, with no name, the files that lie loose among them.
---@class auto.Room
---@field name? string
---@field path string
---@field art rigmill.File[]
---@field rigs rigmill.File[]
---@field motion rigmill.File[]
---@field clips table<string, true> what the clips of its character are called
---@field acting integer how many of its files of art name an action

---The deepest folder that holds all of some files, with its slash.
local function common_folder(files)
  local common = files[1].path:match "^.*/" or ""
  for _, file in ipairs(files) do
    while file.path:sub(1, #common) ~= common do
      common = common:match "^(.*/)[^/]*/$" or ""
    end
  end
  return common
end

---@return auto.Room
local function new_room(name, path)
  return { name = name, path = path, art = {}, rigs = {}, motion = {}, clips = {}, acting = 0 }
end

---@param inner string the file's path, from the room's name on
local function read_name(room, file, inner)
  local folders = names.telling_folders(inner:match "^(.*)/" or "")
  local label = names.parse(file.stem)
  local owner, clip = owners.divide(table.concat(lists.append(folders, { label }), "/"))
  if clip and (not room.name or owner[1] == room.name) then
    room.clips[clip] = true
  end
  if vocabulary.says(inner:sub(#(room.name or "") + 1), "action") then
    room.acting = room.acting + 1
  end
end

---@param kinds { art: rigmill.File[], rigs: rigmill.File[], motion: rigmill.File[] } not all empty
---@return auto.Room[] subfolders, auto.Room loose
return function(kinds)
  local all, rooms, by_name = {}, {}, {}
  for _, files in pairs(kinds) do
    lists.append(all, files)
  end
  local place = common_folder(all)
  local loose = new_room(nil, place:match "^(.+)/$" or ".")
  for kind, files in pairs(kinds) do
    for _, file in ipairs(files) do
      local name = file.path:match("^([^/]+)/", #place + 1)
      if name and not by_name[name] then
        by_name[name] = new_room(name, place .. name)
        table.insert(rooms, by_name[name])
      end
      local room = by_name[name] or loose
      table.insert(room[kind], file)
      if kind == "art" then
        read_name(room, file, file.path:sub(#place + 1))
      end
    end
  end
  return rooms, loose
end
