-- Works out what rigmill.json is to hold after an edit, for `rigmill set` and for the page alike.
-- It writes nothing: host/choices tries the result in a build, and then replaces the file.
local assignments = require "rigmill.assignments"
local choices = require "rigmill.choices"
local errors = require "rigmill.errors"
local keys = require "rigmill.keys"
local native = require "rigmill.native"
local options = require "rigmill.options"
local steps = require "rigmill.steps"

local edits = {}

---What was asked for: words from a command line, or the body of a request. Neither changes nothing.
---@class rigmill.Edit
---@field assignments? string[] KEY=VALUE, KEY+=ITEM or KEY-=ITEM
---@field unset? string[]
---@field body? string JSON

---@class rigmill.Change
---@field owner? string the target that it is stored for; none for all
---@field key rigmill.Key
---@field value any nil unsets
---@field expect any NULL for unset; nil if anything will do

---What a project's targets take.
---@class rigmill.Outline
---@field names string[]
---@field single boolean
---@field schemas table<string, rigmill.Schema> none for a plain function, which may take any
---@field known rigmill.Schema all of those in one
---@field is_open boolean some target is a plain function

---JSON has no such number, and the host writes it as null.
local NULL = math.huge

local KEY_DEPTH_LIMIT = 16

---@return any never
local function refuse(format, ...)
  return errors.raise { code = "usage", message = format:format(...) }
end

local function are_equal(left, right)
  return native.hash(left) == native.hash(right)
end

local function or_null(value)
  return value == nil and NULL or value
end

local function stored_for(chosen, owner)
  return owner and (chosen.targets[owner] or {}) or chosen.shared
end

---@param outline rigmill.Outline
---@param owner? string
---@return rigmill.Schema schema, boolean is_open whether it may take other options too
local function schema_for(outline, owner)
  if owner then
    return outline.schemas[owner] or {}, outline.schemas[owner] == nil
  end
  return outline.known, outline.is_open
end

---@param text string KEY=VALUE or KEY
---@param outline rigmill.Outline
---@return string? owner, string rest
local function owner_of(text, outline)
  local owner = not outline.single and assignments.owner(text, outline.names, outline.known) or nil
  return owner, owner and text:sub(#owner + 2) or text
end

local function list_after(held, item, sign)
  local list, is_there = {}, false
  for _, own in ipairs(type(held) == "table" and held or { held }) do
    is_there = is_there or are_equal(own, item)
    if sign == "+" or not are_equal(own, item) then
      table.insert(list, own)
    end
  end
  if sign == "+" and not is_there then
    table.insert(list, item)
  end
  return #list > 0 and list or nil
end

---@return rigmill.Change
local function change_of_assignment(word, chosen, outline)
  local owner, rest = owner_of(word, outline)
  local schema = schema_for(outline, owner)
  local key, text, sign = keys.assignment(schema, rest)
  local option, change = keys.option(schema, key), { owner = owner, key = key }
  if sign then
    local held = keys.get(stored_for(chosen, owner), key) or keys.get(chosen.shared, key)
    change.value = list_after(held, options.item_from_text(text, option), sign)
  else
    change.value = options.from_text(text, option or {})
  end
  return change
end

---What the file holds can be unset even if no pipeline knows it, since that is the mend.
---@return rigmill.Change?
local function stored_key(text, chosen)
  for _, key in ipairs(keys.all(keys.with(chosen.shared, { "targets" }, chosen.targets))) do
    local owner = key[1] == "targets" and key[2] or nil
    local first = key[1] == "targets" and 2 or 1
    for last = first, #key do
      if table.concat(key, ".", first, last) == text then
        return { owner = owner, key = { unpack(key, owner and 3 or 1, last) } }
      end
    end
  end
end

---@return rigmill.Change
local function change_of_unsetting(text, chosen, outline)
  local owner, rest = owner_of(text, outline)
  local key, is_known = keys.split(schema_for(outline, owner), rest)
  return stored_key(text, chosen)
    or is_known and { owner = owner, key = key }
    or refuse('"%s" is no option, and is not in %s; check its spelling', text, choices.FILE)
end

local function key_of(given)
  local key = {}
  for index, name in ipairs(type(given) == "table" and given or {}) do
    if type(name) ~= "string" and type(name) ~= "number" then
      return nil
    end
    key[index] = tostring(name)
  end
  return #key > 0 and key or nil
end

---@return rigmill.Change[]
local function changes_of_body(body, outline)
  local SHAPE = 'send { "target": NAME, "changes": [ { "key": [NAME...], "value": VALUE } ] }'
  local is_json, request = pcall(steps.call_plugin, "json", "decode", body, { null = NULL })
  if not is_json or type(request) ~= "table" or type(request.changes) ~= "table" then
    refuse("the request is not understood; %s", SHAPE)
  end
  local target, is_known = request.target, false
  for _, name in ipairs(outline.names) do
    is_known = is_known or name == target
  end
  if not is_known then
    refuse('there is no target "%s"; %s', tostring(target), errors.suggest(target, outline.names))
  end
  local changes = {}
  for index, given in pairs(request.changes) do
    local key = type(index) == "number" and type(given) == "table" and key_of(given.key)
    if not key or given.value == nil then
      refuse("a change is not understood; %s", SHAPE)
    end
    changes[index] = { owner = not outline.single and target or nil, key = key }
    changes[index].expect = given.expect
    if given.value ~= NULL then
      changes[index].value = given.value
    end
  end
  return changes
end

---@param change rigmill.Change
---@param held table all that is then stored beside it
---@param outline rigmill.Outline
local function check(change, held, outline)
  local name, schema, is_open = change.key[1], schema_for(outline, change.owner)
  local layer = { values = { [name] = held[name] }, origin = "set" }
  if choices.RESERVED[name] and not change.owner then
    refuse('%s has a "%s" of its own; give that option in pipeline.lua', choices.FILE, name)
  elseif not schema[name] and not change.owner and not outline.single and #change.key > 1 then
    if not is_open then
      refuse('there is no target "%s"; %s', name, errors.suggest(name, outline.names))
    end
  elseif not is_open then
    options.check_names(schema, layer)
  end
  local own = { [name] = schema[name] or {} }
  options.resolve(own, { layer })
  choices.confine(layer, own)
end

---What takes a change back. One that replaces a plain value on its way is undone from there.
local function reversal(change, before, after)
  local value, depth = keys.follow(before, change.key)
  local key = { unpack(change.key, 1, value == nil and #change.key or depth) }
  return { key = key, value = or_null(value), expect = or_null(keys.get(after, key)) }
end

---@class rigmill.Edited
---@field chosen rigmill.Choices
---@field undo table[]
---@field told string[] each change, in words
---@field sets boolean whether any change stores a value
---@field names? boolean whether one of those has a name in its key, which only a build can check

---@param edited rigmill.Edited changed in place
---@param change rigmill.Change
local function apply(edited, change, outline)
  local chosen, owner = edited.chosen, change.owner
  local name = table.concat(owner and { owner, unpack(change.key) } or change.key, ".")
  if #change.key > KEY_DEPTH_LIMIT then
    refuse("a key may have %d parts at the most", KEY_DEPTH_LIMIT)
  end
  local before = stored_for(chosen, owner)
  local present = or_null(keys.get(before, change.key))
  if change.expect ~= nil and not are_equal(change.expect, present) then
    local message = ('"%s" has been changed meanwhile, so it is left as it is'):format(name)
    errors.raise { code = "conflict", message = message }
  end
  local after = #change.key > 0 and keys.with(before, change.key, change.value) or {}
  if change.value ~= nil then
    check(change, after, outline)
    edited.sets = true
    edited.names = edited.names or keys.has_name(schema_for(outline, owner), change.key)
    table.insert(edited.told, name .. " = " .. native.json(change.value, 0))
  else
    table.insert(edited.told, name .. " is unset")
  end
  table.insert(edited.undo, 1, reversal(change, before, after))
  edited.chosen = { shared = owner and chosen.shared or after, targets = chosen.targets }
  if owner then
    edited.chosen.targets = keys.with(chosen.targets, { owner }, next(after) and after or nil)
  end
end

---Raises an error if any of the changes is wrong.
---@param edit rigmill.Edit
---@param chosen rigmill.Choices it stays as it is
---@param outline rigmill.Outline
---@return rigmill.Edited
function edits.apply(edit, chosen, outline)
  local edited = { chosen = chosen, undo = {}, told = {}, sets = false }
  for _, text in ipairs(edit.unset or {}) do
    apply(edited, change_of_unsetting(text, chosen, outline), outline)
  end
  for _, word in ipairs(edit.assignments or {}) do
    apply(edited, change_of_assignment(word, edited.chosen, outline), outline)
  end
  for _, change in ipairs(edit.body and changes_of_body(edit.body, outline) or {}) do
    apply(edited, change, outline)
  end
  return edited
end

---The stored options as the page is given them: by the target that a change would name.
---@param chosen rigmill.Choices
---@param outline rigmill.Outline
---@return table
function edits.by_target(chosen, outline)
  local EMPTY_OBJECT, listed = { [true] = true }, {}
  for _, name in ipairs(outline.names) do
    local stored = stored_for(chosen, not outline.single and name or nil)
    listed[name] = next(stored) ~= nil and stored or EMPTY_OBJECT
  end
  return listed
end

return edits
