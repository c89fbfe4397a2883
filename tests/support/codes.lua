-- Finds the code of every finding that the source can raise, by reading the source.
--
-- A code is a string that is given as the field `code` (or `question`, which a close decision turns
-- into its code), or that is passed to a function as the parameter of that name.
local shell = require "tests.support.shell"

local codes = {}

local FOLDERS = { "host", "pipelines", "plugins" }
local FIELDS = { code = true, question = true }

-- These use the field's name for something else.
local NOT_CODES = { 'code = "string"', 'question = "..."' }

local function sources(extension)
  local found = {}
  for _, folder in ipairs(FOLDERS) do
    for path, text in pairs(shell.tree(folder, folder .. "/")) do
      if path:find(extension) then
        found[path] = text
      end
    end
  end
  return found
end

-- The items of "(a, f(b, c), d)", of which only names and one-word strings stay whole.
local function items(parenthesised)
  local flat = parenthesised:sub(2, -2):gsub('%b""', function(quoted)
    return quoted:find '^"[%l_]+"$' and quoted or '""'
  end)
  local list = {}
  for item in (flat:gsub("%b()", ""):gsub("%b{}", "") .. ","):gmatch "%s*(.-)%s*," do
    table.insert(list, item)
  end
  return list
end

local function add_strings(found, expression, path)
  for code in expression:gmatch '"([%l_]+)"' do
    found[code] = path
  end
end

local function add_arguments(found, text, path, name, place)
  for arguments in text:gmatch("%f[%w_]" .. name .. "(%b())") do
    add_strings(found, items(arguments)[place] or "", path)
  end
end

local function add_from_lua(found, text, path)
  text = text:gsub("\n%s*%-%-[^\n]*", "")
  text = text:gsub("([%w_.]+), ([%w_.]+) = ([^,\n]+), ", "%1 = %3, %2 = ") -- a, b = 1, 2
  for _, other in ipairs(NOT_CODES) do
    text = text:gsub(other:gsub("%p", "%%%0"), "")
  end
  for field in pairs(FIELDS) do
    for value in text:gmatch("%f[%w_]" .. field .. " = ([^,{}\n]*)") do
      add_strings(found, value, path)
    end
    for value in text:gmatch("%." .. field .. ' or ("[%l_]+")') do
      add_strings(found, value, path)
    end
  end
  for name, parameters in text:gmatch "function [%w_.:]-([%w_]+)(%b())" do
    for place, parameter in ipairs(items(parameters)) do
      if FIELDS[parameter] then
        add_arguments(found, text, path, name, place)
      end
    end
  end
end

local function add_from_c(found, files)
  local macros, raisers = {}, {}
  for path, text in pairs(files) do
    for macro, value in text:gmatch '#define ([%u_]+_CODE) ("[%l_]+")' do
      macros[macro] = value
    end
    for name, parameters in text:gmatch "([%w_]+)(%b())" do
      for place, parameter in ipairs(parameters:find "*code" and items(parameters) or {}) do
        if parameter == "const char *code" then
          local is_static = path:find "%.c$" and text:find("static [^\n(]*" .. name .. "%(")
          table.insert(raisers, { name = name, place = place, only_in = is_static and path })
        end
      end
    end
  end
  for path, text in pairs(files) do
    text = text:gsub("[%u_]+_CODE", macros)
    for value in text:gmatch '"code",%s*rm_string(%b())' do
      add_strings(found, value, path)
    end
    for _, raiser in ipairs(raisers) do
      if (raiser.only_in or path) == path and text:find(raiser.name, 1, true) then
        add_arguments(found, text, path, raiser.name, raiser.place)
      end
    end
  end
end

-- By code, a file that raises it.
function codes.in_source()
  local found = {}
  for path, text in pairs(sources "%.lua$") do
    add_from_lua(found, text, path)
  end
  add_from_c(found, sources "%.[ch]$")
  return found
end

return codes
