-- Makes Lua fit for caching: `pairs` has a fixed order, globals are strict, and every way of
-- reading the world is tracked or refused. It guards against mistakes, not against malice.
---@diagnostic disable: duplicate-set-field
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local folds = require "rigmill.folds"
local loader = require "rigmill.loader"
local native = require "rigmill.native"
local values = require "rigmill.values"

local unordered_next, type, sort = next, type, table.sort

local RANKS = { number = 1, string = 2, boolean = 3 }

local function comes_before(left, right)
  local left_type, right_type = type(left), type(right)
  if left_type ~= right_type then
    return (RANKS[left_type] or math.huge) < (RANKS[right_type] or math.huge)
  elseif left_type == "boolean" then
    return right and not left
  elseif RANKS[left_type] then
    return left < right
  elseif values.type(left) == "file" and values.type(right) == "file" then
    return left.path < right.path
  elseif not rawequal(left, right) then
    errors.misuse("keys that are %ss have no fixed order; keep them in a list", left_type)
  end
  return false
end

local function ordered_pairs(subject)
  if type(subject) ~= "table" then
    error(("bad argument #1 to 'pairs' (table expected, got %s)"):format(type(subject)), 2)
  end
  folds.open(subject)
  local keys, index, count, is_list, are_names = {}, 0, 0, true, true
  for key in unordered_next, subject do
    count = count + 1
    keys[count] = key
    is_list, are_names = is_list and key == count, are_names and type(key) == "string"
  end
  if not is_list then
    sort(keys, not are_names and comes_before or nil)
  end
  local function advance()
    while index < count do
      index = index + 1
      local value = rawget(subject, keys[index])
      if value ~= nil then
        return keys[index], value
      end
    end
  end
  return advance, subject, nil
end

local function ordered_next(subject, previous)
  folds.open(subject)
  local least
  for key in unordered_next, subject do
    local later = previous == nil or comes_before(previous, key)
    if later and (least == nil or comes_before(key, least)) then
      least = key
    end
  end
  if least == nil then
    return nil
  end
  return least, rawget(subject, least)
end

local function log(...)
  local words = {}
  for index = 1, select("#", ...) do
    words[index] = tostring((select(index, ...)))
  end
  table.insert(context.log, table.concat(words, " "))
end

local function refusal(name, mend)
  return function()
    return errors.misuse("%s is refused, since the cache cannot track it; %s", name, mend)
  end
end

local function guard_files()
  local READ_OR_WRITE = "use rm.read to read a file and rm.write to write one"
  for _, name in ipairs { "open", "lines", "read", "input", "output", "tmpfile" } do
    io[name] = refusal("io." .. name, READ_OR_WRITE)
  end
  for _, name in ipairs { "remove", "rename", "tmpname" } do
    os[name] = refusal("os." .. name, READ_OR_WRITE)
  end
  io.stdin, io.stdout = nil, io.stderr
  io.popen = refusal("io.popen", "use rm.exec")
  os.execute = refusal("os.execute", "use rm.exec")
  package.loadlib = refusal("package.loadlib", "make the library a plugin: rigmill init plugin")
  _G.require, _G.loadfile, _G.dofile = loader.require, loader.compile, loader.load
end

local function guard_the_rest()
  for _, name in ipairs { "time", "clock", "date" } do
    os[name] = refusal("os." .. name, "pass the time in with --set, and read it from the options")
  end
  os.exit = refusal("os.exit", "use rm.fail")

  local getenv = os.getenv
  function os.getenv(name)
    native.look("V", name)
    context.variables[name] = true
    return getenv(name)
  end

  local random, randomseed, seeded = math.random, math.randomseed, false
  local unseeded = refusal("math.random with no seed", "call math.randomseed with a fixed number")
  function math.randomseed(seed)
    seeded = true
    randomseed(seed)
  end
  function math.random(...)
    return seeded and random(...) or unseeded()
  end

  local load_any = load
  function _G.load(chunk, name, _, environment)
    return load_any(chunk, name, "t", environment or _G)
  end
  _G.loadstring = _G.load
end

local function make_globals_strict()
  local strict = {}
  function strict.__index(_, name)
    local names = {}
    for known in ordered_pairs(_G) do
      names[#names + 1] = known
    end
    local nearest = native.suggest(tostring(name), names)
    local mend = nearest and ('did you mean "%s"?'):format(nearest) or "declare it with `local`"
    mend = name == "rm" and 'begin the file with: local rm = require "rigmill"' or mend
    errors.misuse('the global "%s" is not defined; %s', tostring(name), mend)
  end
  function strict.__newindex(_, name)
    errors.misuse('assignment to the global "%s"; declare it with `local`', tostring(name))
  end
  setmetatable(_G, strict)
end

_G.pairs, _G.next, _G.print, io.write = ordered_pairs, ordered_next, log, log
guard_files()
guard_the_rest()
make_globals_strict()

return { log = log }
