-- Folded fields. Every table that passes to or from a step is copied several times, which is most
-- of a rebuild when a rig has ten thousand keys. A folded field travels as one string instead, and
-- becomes a table again only where something reads it: by its name, by `pairs`, or in a plugin.
--
-- The string is kept under the field's name with MARK before it. host/lua/convert.c knows that too.
local native = require "rigmill.native"
local values = require "rigmill.values"

local folds = {}

local MARK, FOLDED = "\0", native.folded_metatable
local unordered_next = next -- the sandbox's own unfolds

local function bytes_of(subject, name)
  return type(name) == "string" and rawget(subject, MARK .. name) or nil
end

function FOLDED.__newindex(subject, name, value)
  if bytes_of(subject, name) then
    rawset(subject, MARK .. name, nil)
  end
  rawset(subject, name, value)
end

function FOLDED.__index(subject, name)
  local bytes = bytes_of(subject, name)
  if bytes then
    subject[name] = native.unfold(bytes)
  end
  return rawget(subject, name)
end

local function can_hold_folds(subject)
  return getmetatable(subject) == nil or getmetatable(subject) == FOLDED
end

---Makes large fields quick to hand from step to step. Each then holds a copy of its table. A field
---that is no table, or that holds a file, image, blob, step or future, is left as it is.
---@generic T: table
---@param subject T changed in place
---@param ... string the fields' names
---@return T subject
function folds.fold(subject, ...)
  if type(subject) ~= "table" or not can_hold_folds(subject) then
    require("rigmill.errors").misuse "rm.fold takes a table with no metatable, and names of fields"
  end
  for _, name in ipairs { ... } do
    local field = type(name) == "string" and rawget(subject, name)
    local bytes = values.type(field) == "table" and native.fold(field)
    if bytes then
      rawset(subject, name, nil)
      rawset(setmetatable(subject, FOLDED), MARK .. name, bytes)
    end
  end
  return subject
end

---As `#subject[name]`, but a folded list stays folded.
---@param subject table
---@param name string
---@return integer
function folds.count(subject, name)
  local bytes = getmetatable(subject) == FOLDED and bytes_of(subject, name)
  return bytes and native.count_folded(bytes) or #subject[name]
end

---Makes a table an ordinary one, if it has folded fields of its own.
---@param subject table
function folds.open(subject)
  if getmetatable(subject) ~= FOLDED then
    return
  end
  local names = {}
  for key in unordered_next, subject do
    names[#names + 1] = type(key) == "string" and key:match "^%z(.*)" or nil
  end
  for _, name in ipairs(names) do
    FOLDED.__index(subject, name)
  end
  setmetatable(subject, nil)
end

---A copy of a table with each field passed through a function, in no fixed order. Folded fields stay folded.
---@param subject table
---@param change fun(field: any): any it must leave strings as they are
---@return table
function folds.map(subject, change)
  local copy = {}
  for key, field in unordered_next, subject do
    copy[key] = change(field)
  end
  return getmetatable(subject) == FOLDED and setmetatable(copy, FOLDED) or copy
end

return folds
