-- rigmill.json: the options that a user has chosen, as plain data. docs/choices.md is its manual.
-- This reads the file and lays it under a pipeline's options; rigmill.edits changes it.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local keys = require "rigmill.keys"
local native = require "rigmill.native"
local options = require "rigmill.options"
local steps = require "rigmill.steps"
local values = require "rigmill.values"

local choices = { FILE = "rigmill.json" }

local VERSION = 1
local SIZE_LIMIT_MEBIBYTES = 16
local INDENT = 2

---The file's own keys, which no option can have there.
choices.RESERVED = { version = true, targets = true }

---@class rigmill.Choices
---@field shared table for every target, and so all that a project of one pipeline has
---@field targets table<string, table>

---What one target's plan is told.
---@class rigmill.TargetChoices
---@field shared? table
---@field own? table

---Of the file that was last read.
local read_path = choices.FILE

local function refuse(format, ...)
  errors.raise { code = "option", file = read_path, message = format:format(...) }
end

local function check_version(version)
  if type(version) == "number" and version > VERSION then
    refuse(
      "it is of version %g, and this rigmill reads version %d; update rigmill",
      version,
      VERSION
    )
  elseif version ~= nil and version ~= VERSION then
    refuse('its "version" must be the number %d', VERSION)
  end
end

local function decode(text)
  if #text > SIZE_LIMIT_MEBIBYTES * 2 ^ 20 then
    refuse(
      "it is larger than the limit of %d MiB; take out what is not needed",
      SIZE_LIMIT_MEBIBYTES
    )
  elseif text:gsub("^\239\187\191", ""):find "^%s*$" then
    return {}
  end
  local is_json, data = pcall(steps.call_plugin, "json", "decode", text, { unique = true })
  if not is_json then
    refuse("%s", (tostring(data):gsub(" or export it again$", "")))
  elseif not keys.is_holder(data) then
    refuse 'it must hold one object, such as { "version": 1, "scale": 0.5 }'
  end
  return data
end

---A project without the file has no choices.
---@param folder? string by default the project's own
---@return rigmill.Choices choices, string? text
function choices.read(folder)
  read_path = folder and folder:gsub("/*$", "/", 1) .. choices.FILE or choices.FILE
  local text, problem = native.read(read_path)
  if not text and native.look("F", read_path) then
    refuse("%s", problem)
  end
  local shared = decode(text or "")
  local targets = shared.targets == nil and {} or shared.targets
  check_version(shared.version)
  for _, own in pairs(keys.is_holder(targets) and targets or { false }) do
    if not keys.is_holder(own) then
      refuse 'its "targets" must hold options by name, such as { "hero": { "scale": 0.5 } }'
    end
  end
  shared.version, shared.targets = nil, nil
  return { shared = shared, targets = targets }, text
end

---@param chosen rigmill.Choices
---@return string
function choices.encode(chosen)
  local data = keys.with(chosen.shared, { "version" }, VERSION)
  data.targets = next(chosen.targets) ~= nil and chosen.targets or nil
  return native.json(data, INDENT) .. "\n"
end

---@param chosen rigmill.Choices
---@param target string
---@param has_own_source? boolean it is one of several that were found in the shared source
---@return rigmill.TargetChoices?
function choices.of_target(chosen, target, has_own_source)
  local shared = has_own_source and keys.with(chosen.shared, { "source" }, nil) or chosen.shared
  local own = chosen.targets[target]
  if own or next(shared) ~= nil then
    return { shared = shared, own = own }
  end
end

---@param chosen rigmill.Choices
---@param targets table<string, any> the project's
---@param names string[] of those
function choices.check_targets(chosen, targets, names)
  for name in pairs(chosen.targets) do
    if not targets[name] then
      local MESSAGE = 'it has choices for "%s", and there is no such target; %s '
        .. "To drop them, run `%s`"
      local nearest = errors.suggest(name, names):gsub("[^?]$", "%0.")
      refuse(MESSAGE, name, nearest, choices.unsetting { name })
    end
  end
end

---@param chosen table options from the file
---@return rigmill.Layer
function choices.layer(chosen)
  return { values = chosen, origin = choices.FILE, site = { file = read_path, line = 1 } }
end

---Any text may be a path to some pipeline. Links are followed only where the option says that it is
---one, since a clip may well be named like a linked folder.
---@param text string
---@param option? rigmill.Option
---@return boolean
function choices.leaves_project(text, option)
  local holds = option and option.holds
  local path = ("/" .. text .. "/"):gsub("\\", "/")
  local is_rooted = text:find "^[/\\]" and holds ~= "patterns"
  if is_rooted or path:find "/%.%./" or path:find "^/%a:/" or text:find "^rigmill:" then
    return true
  end
  local inside = native.project:gsub("/?$", "/", 1)
  return holds == "path" and (native.absolute(text) .. "/"):sub(1, #inside) ~= inside
end

local function check_value(layer, name, value, option)
  if type(value) == "table" then
    for key, item in pairs(value) do
      local is_item = type(key) == "number"
      local inner = is_item and option or keys.inner(option, key)
      check_value(layer, is_item and name or name .. "." .. key, item, inner)
    end
  elseif type(value) == "number" and math.abs(value) == math.huge then
    options.refuse(layer, 'option "%s" holds a null or an endless number; leave that out', name)
  elseif type(value) == "string" and choices.leaves_project(value, option) then
    local MESSAGE = 'option "%s" is "%s", which leaves the project; only pipeline.lua and --set '
      .. "can name such a path"
    options.refuse(layer, MESSAGE, name, value)
  end
end

---Refuses what the file may not hold, whatever the option's type.
---@param layer rigmill.Layer
---@param schema rigmill.Schema
function choices.confine(layer, schema)
  for name, value in pairs(layer.values) do
    if schema[name] then
      check_value(layer, name, value, schema[name])
    end
  end
end

---The layers of the target that is being planned, the weaker first.
---@return rigmill.Layer[]
function choices.layers()
  local chosen = context.choices or {}
  return { choices.layer(chosen.shared or {}), choices.layer(chosen.own or {}) }
end

---The last of these layers that sets the key, or sets a plain value on the way to it.
---@param layers rigmill.Layer[]
---@param key rigmill.Key
---@return rigmill.Layer? layer, any value
function choices.overrider(layers, key)
  for index = #layers, 1, -1 do
    local value = keys.follow(layers[index].values, key)
    if value ~= nil then
      return layers[index], value
    end
  end
end

local function are_equal(left, right)
  return pcall(native.check_data, left) and native.hash(left) == native.hash(right)
end

---Warns of each choice that has no effect, because the pipeline's own file says otherwise.
---@param layer rigmill.Layer of the file
---@param schema rigmill.Schema
---@param stronger rigmill.Layer[] those of the pipeline's file
function choices.warn_of_overrides(layer, schema, stronger)
  for _, key in ipairs(keys.all(layer.values)) do
    local winner, value = choices.overrider(stronger, key)
    local is_counted = schema[key[1]] and key[1] ~= "accept"
    if winner and is_counted and not are_equal(value, keys.get(layer.values, key)) then
      local name = table.concat(key, ".")
      local MESSAGE = 'it overrides the choice of "%s" in %s; remove it here, or run `%s`'
      local owner = layer.values == context.choices.own and context.target.name or nil
      table.insert(context.findings, {
        severity = "warning",
        code = "overridden",
        file = winner.site and winner.site.file,
        line = winner.site and options.line_of(winner.site, name),
        key = key,
        message = MESSAGE:format(name, choices.FILE, choices.unsetting(key, owner)),
      })
    end
  end
end

---The command that takes a choice back.
---@param key rigmill.Key
---@param owner? string the target that it is stored for
---@return string
function choices.unsetting(key, owner)
  local name = (owner and owner .. "." or "") .. table.concat(key, ".")
  return require("rigmill.settle").command { "--unset", name }
end

---`rigmill set` on a character's folder makes a file that the project around it does not read.
---@param source any the option
function choices.warn_of_stray_file(source)
  local path = type(source) == "string" and source:gsub("/*$", "/", 1) .. choices.FILE
  if path and values.exists(path) and native.absolute(source) ~= native.project then
    local MESSAGE = "it counts only when its own folder is built; for this project, move its "
      .. "choices to the project's %s"
    local finding = { severity = "warning", code = "option", file = path }
    finding.message = MESSAGE:format(choices.FILE)
    table.insert(context.findings, finding)
  end
end

---A pipeline refuses an option without knowing where it was set. If it was here, as after a clip
---was renamed, this makes the failure say so.
---@param failure rigmill.Finding changed in place
function choices.claim(failure)
  local option, rest = failure.message:match '^option "([^"]+)"(.*)'
  if failure.code ~= "option" or failure.file or not option then
    return
  end
  local named = rest:match '"([^"]+)"'
  local key = keys.split({}, option)
  for _, layer in ipairs(choices.layers()) do
    local value = keys.get(layer.values, key)
    local is_holder = keys.is_holder(value)
    if value ~= nil and (not is_holder or not named or value[named] ~= nil) then
      local owner = layer.values == context.choices.own and context.target.name or nil
      key[#key + 1] = is_holder and named or nil
      local cause, command = failure.message, choices.unsetting(key, owner)
      failure.file, failure.cause = choices.FILE, cause
      failure.settle = { { key = key, command = command, lead = "to drop the choice" } }
      failure.message = ("%s (to drop the choice, run `%s`)"):format(cause, command)
      return
    end
  end
end

return choices
