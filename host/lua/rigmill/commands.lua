-- Runs a command: a module in pipelines/commands that returns a rigmill.CommandSpec.
local assignments = require "rigmill.assignments"
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local futures = require "rigmill.futures"
local loader = require "rigmill.loader"
local native = require "rigmill.native"
local options = require "rigmill.options"
local saves = require "rigmill.saves"

local commands = {}

---@class rigmill.Flag
---@field summary string
---@field takes? string the name of its value in help; without one it is a switch
---@field short? string one letter
---@field number? boolean its value must be a number
---@field many? boolean it may be repeated, and gives a list
---@field required? boolean

---@class rigmill.CommandSpec
---@field summary string
---@field usage string what follows the command's name
---@field examples string[]
---@field arguments integer[] the least and the most
---@field flags? table<string, rigmill.Flag>
---@field options? rigmill.Schema what --set takes; without one, anything
---@field takes_choices? boolean its first argument is a folder, whose rigmill.json gives options too
---@field direct? boolean steps run at once and uncached, as they do inside a step
---@field run? fun(call: rigmill.CommandCall): { data: any, text: string }? nothing gives a summary

---Paths are relative to the current folder, which is a command's project.
---@class rigmill.CommandCall
---@field arguments string[]
---@field flags table<string, any>
---@field options table
---@field pipeline? string what --pipeline gave
---@field from_here fun(path: string): string a typed path, joined to the current folder
---@field save fun(path: string, content: any, options?: rigmill.SaveOptions) see rigmill.saves
---@field renew fun(path: string, content: any, before: string?, folder: string)
---@field rewrite fun(path: string, content: any, folder?: string)
---@field dump fun(name: string, content: string): string? saves it in the cache, and gives the path
---@field peek fun(path: string): string? a file's bytes, without making it an input
---@field is_folder fun(path: string): boolean
---@field absolute fun(path: string): string

local function misuse(format, ...)
  errors.raise { code = "usage", message = format:format(...) }
end

---@return string[]
function commands.names()
  local names = {}
  for index, file in ipairs(native.glob("rigmill:pipelines/commands/*.lua").files) do
    names[index] = file.stem
  end
  return names
end

---@param name string
---@return rigmill.CommandSpec
function commands.find(name)
  local names = commands.names()
  for _, known in ipairs(names) do
    if known == name then
      return loader.require("pipelines.commands." .. name)
    end
  end
  return misuse('there is no command "%s"; %s', name, errors.suggest(name, names)) --[[@as any]]
end

local function find_flag(spec, word)
  local names = {}
  for name, flag in pairs(spec.flags or {}) do
    if word == "--" .. name or (flag.short and word == "-" .. flag.short) then
      return name, flag
    end
    names[#names + 1] = "--" .. name
  end
  if (spec.options or {})[word:sub(#"--" + 1)] then
    misuse("unknown option %s; write --set %s=VALUE", word, word:sub(#"--" + 1))
  end
  local nearest = native.suggest(word, names)
  misuse(
    "unknown option %s; %s",
    word,
    nearest and "did you mean " .. nearest .. "?" or "see --help"
  )
end

---@param words string[] the flag's value is taken from the front
local function take_flag(spec, word, words, flags)
  local spelling, attached = word:match "^(%-%-[^=]+)=(.*)$"
  local name, flag = find_flag(spec, spelling or word)
  ---@type any
  local value = not flag.takes or attached or table.remove(words, 1)
  if not value or value == "" then
    misuse("%s needs a value: %s", word, flag.takes)
  elseif flag.number then
    local number = assignments.scalar(value)
    value = type(number) == "number" and number
      or misuse('%s takes a number, not "%s"', word, value)
  end
  if flag.many then
    table.insert(flags[name], value)
  else
    flags[name] = value
  end
end

local function parse(spec, request)
  local arguments, flags, words, only_arguments = {}, {}, request.words, false
  for name, flag in pairs(spec.flags or {}) do
    if flag.many then
      flags[name] = {}
    end
  end
  flags.output = request.out ~= "" and request.out or nil -- people write --out for -o
  while #words > 0 do
    local word = table.remove(words, 1)
    if only_arguments or not word:find "^%-." then
      arguments[#arguments + 1] = word
    elseif word == "--" then
      only_arguments = true
    else
      take_flag(spec, word, words, flags)
    end
  end

  local complete = #arguments >= spec.arguments[1] and #arguments <= spec.arguments[2]
  for name, flag in pairs(spec.flags or {}) do
    complete = complete and (flags[name] ~= nil or not flag.required)
  end
  if not complete then
    misuse("usage: rigmill %s %s", request.command, spec.usage)
  end
  return arguments, flags
end

---A file that is named on the command line is an input, whether or not it was read.
local function track_arguments(arguments, from_here)
  for _, argument in ipairs(arguments) do
    native.look("F", from_here(argument))
  end
end

---A path there starts from that folder, and a command's from the current one, so those are left out.
---@return rigmill.Layer
local function choices_in(folder, schema)
  local choices = require "rigmill.choices"
  local layer = choices.layer(choices.read(folder).shared)
  for name, option in pairs(schema) do
    if option.holds == "path" then
      layer.values[name] = nil
    end
  end
  choices.confine(layer, schema)
  return layer
end

---@param request table
---@return table
function commands.run(request)
  local spec = commands.find(request.command)
  local arguments, flags = parse(spec, request)
  local set = assignments.parse(request.set)
  if spec.options then
    local layer = { values = set, origin = "--set" }
    options.check_names(spec.options, layer)
    local chosen = spec.takes_choices and choices_in(arguments[1], spec.options)
    set = options.resolve(spec.options, chosen and { chosen, layer } or { layer })
  end
  local function from_here(path)
    return native.root(path) ~= "" and path or request.here .. "/" .. path
  end
  context.planning = not spec.direct
  local result = futures.get(spec.run {
    arguments = arguments,
    flags = flags,
    options = set,
    pipeline = request.pipeline,
    from_here = from_here,
    save = saves.save,
    renew = saves.renew,
    rewrite = saves.rewrite,
    dump = native.dump,
    peek = native.peek,
    is_folder = native.is_folder,
    absolute = native.absolute,
  }) or {}
  if #saves.wanted > 0 then
    track_arguments(arguments, from_here)
    result.saves = saves.wanted
  end
  return result
end

return commands
