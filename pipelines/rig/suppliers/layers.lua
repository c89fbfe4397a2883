-- Serves a rig file's `layers`: parts from a layered file, or from the separate shapes in an image.
local check = require "pipelines.rig.check"
local layers = require "pipelines.layers"
local rm = require "rigmill"
local source = require "pipelines.rig.source"

local LISTS = { "hide_layers", "show_layers", "split", "join", "names" }

local function request(given, folder)
  local section, fields = check.value(given, "layers", "string|table"), { "string" }
  if type(section) == "string" then
    section = source.at({ section }, given, "layers")
  end
  for _, name in ipairs(LISTS) do
    fields[name] = "table"
  end
  check.fields(section, fields, "`layers`")
  local path, options = folder .. check.value(section, 1, "string", "the file's name"), {}
  if not rm.exists(path) then
    check.mistake(section, 1, 'there is no file "%s"; paths are relative to the rig file', path)
  end
  for _, name in ipairs(LISTS) do
    for key in pairs(section[name] or {}) do
      check.value(section[name], key, "string", ("a name in `%s`"):format(name))
    end
    options[name] = section[name]
  end
  return { path = path, options = options }
end

local function supply(wanted)
  return layers.supply(rm.file(wanted.path), wanted.options)
end

---@type rig.Supplier
return { request = request, supply = supply }
