-- What `rigmill cut` wrote into a folder, by hash, so that an artist's edits can be told from it.
local rm = require "rigmill"

local ledger = {}

ledger.PARTS = "parts"
local FILE = "written.json" -- in the folder of parts

---@class cut.Written
---@field path string from the folder above the parts
---@field hash string
---@field part? string the part that it shows
---@field at? number[] where that part is on the drawing

local function hash_of(path)
  return rm.exists(path) and rm.hash(rm.read(path)) or nil
end

local function is_entry(entry)
  return type(entry) == "table" and type(entry.path) == "string" and type(entry.hash) == "string"
end

---@param parts_folder string
---@return table<string, cut.Written> by path
local function read(parts_folder)
  local path, entries = parts_folder .. "/" .. FILE, {}
  local list = rm.exists(path) and rm.json.decode(rm.file(path))
  for _, entry in ipairs(type(list) == "table" and list or {}) do
    if is_entry(entry) then
      entries[entry.path] = entry
    end
  end
  return entries
end

---The part images that were changed since they were written.
---@param parts_folder string
---@return table<string, { file: rigmill.File, at: number[] }> by the name of the part
function ledger.retouched(parts_folder)
  local parts = {}
  for path, entry in pairs(read(parts_folder)) do
    local file = rm.file(parts_folder .. "/" .. rm.file(path).name)
    if entry.part and entry.at and (hash_of(file) or entry.hash) ~= entry.hash then
      parts[entry.part] = { file = file, at = entry.at }
    end
  end
  return parts
end

---Writes each file, unless the one that is there was edited, or was never written by rigmill.
---@param folder string
---@param files { path: string, content: string, part: string?, at: number[]? }[]
---@param save fun(path: string, content: any)
---@return string[] current, string[] kept
function ledger.write(folder, files, save)
  local parts_folder = folder .. "/" .. ledger.PARTS
  local entries, current, kept = read(parts_folder), {}, {}
  for _, file in ipairs(files) do
    local path, hash = folder .. "/" .. file.path, rm.hash(file.content)
    local found, before = hash_of(path), entries[file.path]
    local is_ours = not found or before and before.hash == found
    if is_ours then
      entries[file.path] = { path = file.path, hash = hash, part = file.part, at = file.at }
    end
    if is_ours and found ~= hash then
      save(path, file.content)
    end
    table.insert((is_ours or found == hash) and current or kept, file.path)
  end

  local list = {}
  for _, entry in pairs(entries) do
    table.insert(list, entry)
  end
  save(parts_folder .. "/" .. FILE, list)
  return current, kept
end

return ledger
