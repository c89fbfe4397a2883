local commands = require "rigmill.commands"

local SHARED = [[
Options of every command:
  --set KEY=VALUE         Sets an option; a list takes commas. `rigmill steps NAME` lists them.
  --json                  Standard output holds only JSON.
  --strict                Warnings fail.
  --cache DIR             By default $RIGMILL_CACHE, else the user's cache folder.
  -j N                    Worker processes; by default one for each core.
  --timeout SECONDS       For each step; by default 60.
  --memory MIB            For each worker; by default 4096.

Exit status: 0 success; 1 a failed build, unreadable input or an error finding; 2 wrong usage.]]

---@return string[]
local function overview()
  local lines = {
    "rigmill turns character art into rig packs that a game poses at run time.",
    "",
    "Usage: rigmill COMMAND [OPTIONS]    rigmill COMMAND --help    rigmill --version",
    "",
  }
  for _, name in ipairs(commands.names()) do
    lines[#lines + 1] = ("  %-9s%s"):format(name, commands.find(name).summary)
  end
  return lines
end

---@param name string
---@return string[]
local function page(name)
  local spec = commands.find(name)
  local lines = { ("Usage: rigmill %s %s"):format(name, spec.usage), "", spec.summary, "" }
  for flag_name, flag in pairs(spec.flags or {}) do
    local short = flag.short and "-" .. flag.short .. ", " or ""
    local spelling = ("%s--%s %s"):format(short, flag_name, flag.takes or "")
    lines[#lines + 1] = ("  %-24s%s"):format(spelling, flag.summary)
  end
  for key, option in pairs(spec.options or {}) do
    lines[#lines + 1] = ("  %-23s %s"):format("--set " .. key .. "=", option.summary or "")
  end
  if lines[#lines] ~= "" then
    lines[#lines + 1] = ""
  end
  lines[#lines + 1] = "Examples:"
  for _, example in ipairs(spec.examples) do
    lines[#lines + 1] = "  " .. example
  end
  return lines
end

---@type rigmill.CommandSpec
return {
  summary = "Explains a command.",
  usage = "[COMMAND]",
  arguments = { 0, 1 },
  examples = { "rigmill help build" },
  direct = true,
  run = function(call)
    local lines = call.arguments[1] and page(call.arguments[1]) or overview()
    local text = table.concat(lines, "\n") .. "\n\n" .. SHARED
    return { text = text, data = { help = text } }
  end,
}
