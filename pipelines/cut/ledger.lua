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
---@return table<string, cut.Written> entries by path
---@return boolean is_ledger false if the file is missing, or holds anything else
local function read(parts_folder)
  local path, entries = parts_folder .. "/" .. FILE, {}
  local list = rm.exists(path) and rm.json.decode(rm.file(path))
  local is_ledger = type(list) == "table"
  for _, entry in pairs(is_ledger and list or {}) do
    if is_entry(entry) then
      entries[entry.path] = entry
    else
      is_ledger = false
    end
  end
  return entries, is_ledger
end

---The part images that were changed since they were written.
---@param parts_folder string
---@return table<string, { file: rigmill.File, at: number[] }> by the name of the part
function ledger.retouched(parts_folder)
  local parts = {}
  for path, entry in pairs((read(parts_folder))) do
    local file = rm.file(parts_folder .. "/" .. rm.file(path).name)
    if entry.part and entry.at and (hash_of(file) or entry.hash) ~= entry.hash then
      parts[entry.part] = { file = file, at = entry.at }
    end
  end
  return parts
end

---A checkout may have changed a text file's line ends, which is no edit.
local function has_hash(bytes, hash)
  return rm.hash(bytes) == hash or rm.hash((bytes:gsub("\r\n", "\n"))) == hash
end

---Writes each file, unless the one that is there was edited, or was never written by rigmill.
---@param folder string
---@param files { path: string, content: string, part: string?, at: number[]? }[]
---@param call rigmill.CommandCall
---@return string[] current, string[] kept
function ledger.write(folder, files, call)
  local parts_folder = folder .. "/" .. ledger.PARTS
  local entries, is_ledger = read(parts_folder)
  local current, kept = {}, {}
  for _, file in ipairs(files) do
    local hash, before = rm.hash(file.content), entries[file.path]
    local found = call.peek(folder .. "/" .. file.path)
    local is_ours = not found or before and has_hash(found, before.hash)
    if is_ours then
      entries[file.path] = { path = file.path, hash = hash, part = file.part, at = file.at }
      call.renew(file.path, file.content, found, folder)
    end
    table.insert((is_ours or has_hash(found, hash)) and current or kept, file.path)
  end

  local list = {}
  for _, entry in pairs(entries) do
    table.insert(list, entry)
  end
  if is_ledger then
    call.rewrite(ledger.PARTS .. "/" .. FILE, list, folder)
  else
    call.renew(ledger.PARTS .. "/" .. FILE, list, nil, folder)
  end
  return current, kept
end

return ledger
