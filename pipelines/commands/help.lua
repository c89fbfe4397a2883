local auto = require "pipelines.auto"
local catalogue = require "pipelines.commands.catalogue"
local codes = require "pipelines.commands.shared.codes"
local commands = require "rigmill.commands"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local PURPOSE = "turns character art into rig packs that a game poses at run time"

---@alias help.Row string[] a term and what it means

---@type help.Row[]
local SHARED = {
  { "--set KEY=VALUE", "Sets an option; a list takes commas. `rigmill steps NAME` lists them." },
  { "--json", "Standard output holds only JSON." },
  { "--strict", "Warnings fail." },
  { "--force", "Replaces a file that rigmill did not write, unless it is an input." },
  { "--cache DIR", "By default $RIGMILL_CACHE, else the user's cache folder." },
  { "-j N", "Worker processes; by default one for each core." },
  { "--timeout SECONDS", "For each step; by default 60." },
  { "--memory MIB", "For each worker; by default 4096." },
}

local STATUS = "0 success; 1 a failed build, unreadable input or an error finding; 2 wrong usage."

local LOOK_UP =
  "A warning or an error ends in a code, such as [pop]: `rigmill help pop` explains it."

---@param spec rigmill.CommandSpec
---@return help.Row[]
local function rows_of(spec)
  local rows = {}
  for name, flag in pairs(spec.flags or {}) do
    local short, value = flag.short and "-" .. flag.short .. ", ", flag.takes and " " .. flag.takes
    table.insert(rows, { (short or "") .. "--" .. name .. (value or ""), flag.summary })
  end
  for key, option in pairs(spec.options or {}) do
    table.insert(rows, { "--set " .. key .. "=", option.summary or "" })
  end
  return rows
end

---@param rows help.Row[]
---@param format string
---@param escape? fun(text: string): string
local function list(rows, format, escape)
  local lines = {}
  for index, row in ipairs(rows) do
    lines[index] = format:format((escape or tostring)(row[1]), (escape or tostring)(row[2]))
  end
  return table.concat(lines)
end

local ROW = "  %-23s %s\n"

local function overview()
  local rows = {}
  for index, name in ipairs(commands.names()) do
    rows[index] = { name, commands.find(name).summary }
  end
  local USAGE = "Usage: rigmill COMMAND [OPTIONS]    rigmill COMMAND --help    rigmill --version"
  return ("rigmill %s.\n\n%s\n\n%s"):format(PURPOSE, USAGE, list(rows, "  %-9s%s\n"))
end

local function formats_read()
  local rows = {}
  for _, pipeline in ipairs(auto.NAMES) do
    for index, line in ipairs(catalogue.format_lines(pipeline)) do
      table.insert(rows, { index == 1 and pipeline or "", line })
    end
  end
  return "\nWhat each pipeline reads:\n" .. list(rows, ROW)
end

---@param name string
local function page(name)
  local spec = commands.find(name)
  local rows = list(rows_of(spec), ROW) .. (name == "build" and formats_read() or "")
  return ("Usage: rigmill %s %s\n\n%s\n\n%sExamples:\n  %s\n"):format(
    name,
    spec.usage,
    spec.summary,
    rows ~= "" and rows .. "\n" or "",
    table.concat(spec.examples, "\n  ")
  )
end

local function roff(text)
  return "\\&" .. text:gsub("\\", "\\e"):gsub("%-", "\\-")
end

local function manual_page()
  local TERM = ".TP\n.B\n%s\n%s\n"
  local parts = {
    ('.TH RIGMILL 1 "" "rigmill %s"\n.SH NAME\nrigmill \\- %s\n'):format(rm.version, PURPOSE),
    ".SH SYNOPSIS\n.B rigmill\nCOMMAND [OPTIONS]\n.SH COMMANDS\n",
  }
  for _, name in ipairs(commands.names()) do
    local spec = commands.find(name)
    table.insert(
      parts,
      (".SS %s\n%s\n"):format(roff(name .. " " .. spec.usage), roff(spec.summary))
    )
    table.insert(parts, list(rows_of(spec), TERM, roff))
    table.insert(parts, (".PP\n.EX\n%s\n.EE\n"):format(roff(table.concat(spec.examples, "\n"))))
  end
  table.insert(parts, ".SH OPTIONS\n" .. list(SHARED, TERM, roff))
  table.insert(parts, ".SH FINDINGS\n" .. roff(LOOK_UP) .. "\n")
  table.insert(parts, ".SH EXIT STATUS\n" .. roff(STATUS))
  return table.concat(parts)
end

local function with_shared_options(text)
  local ALL = "%s\nOptions of every command:\n%s\nExit status: %s"
  return ALL:format(text, list(SHARED, ROW), STATUS)
end

---@param name string a command, a finding's code, or both
---@param folder string the one that holds the manual
local function explain(name, folder)
  local names, entries, parts = commands.names(), codes.read(), {}
  if lists.set(names)[name] then
    table.insert(parts, with_shared_options(page(name)))
  end
  if entries[name] then
    table.insert(parts, codes.describe(name, entries[name], folder))
  end
  if #parts == 0 then
    for code in pairs(entries) do
      table.insert(names, code)
    end
    local MESSAGE = 'there is no command or finding "%s"; %s'
    rm.fail { code = "usage", message = MESSAGE:format(name, rm.suggest(name, names)) }
  end
  return table.concat(parts, "\n\n")
end

---@param call rigmill.CommandCall
local function answer(call)
  local folder, typed = call.absolute "rigmill:", call.arguments[1]
  if call.flags.man then
    return manual_page()
  elseif call.flags.folder then
    return folder
  elseif typed then
    return explain(typed:match "^%[(.+)%]$" or typed, folder)
  end
  local FRONT = "%s\n\n%s\nNew to rigmill? Start with %s/docs/tutorial.md"
  return FRONT:format(with_shared_options(overview()), LOOK_UP, folder)
end

---@type rigmill.CommandSpec
return {
  summary = "Explains a command, or the code of a warning or an error.",
  usage = "[COMMAND | CODE]",
  arguments = { 0, 1 },
  flags = {
    folder = { summary = "Prints the folder that holds the manual and the samples." },
    man = { summary = "Prints all help as a man page." },
  },
  examples = { "rigmill help build", "rigmill help pop" },
  direct = true,
  run = function(call)
    local text = answer(call)
    return { text = text, data = { help = text } }
  end,
}
