local catalogue = require "pipelines.commands.catalogue"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

---@param pipeline? string
---@return catalogue.Entry[]
local function own_steps(pipeline)
  local entries, loaded, defined = {}, pcall(rm.steps, pipeline)
  if not loaded then -- which is just when people look up an option
    local failure = defined --[[@as rigmill.Finding]]
    rm.finding {
      code = failure.code,
      file = failure.file,
      line = failure.line,
      message = failure.message,
    }
  end
  for _, step in ipairs(loaded and defined or {}) do
    if step.source then
      local summary = step.summary or ("A Lua step at %s:%d."):format(step.source, step.line)
      table.insert(entries, { name = step.name, kind = "lua", summary = summary, parameters = {} })
    end
  end
  return entries
end

---@param entries catalogue.Entry[]
---@param wanted string a step, a plugin or a pipeline
local function select_entries(entries, wanted)
  local selected, names = {}, {}
  for index, entry in ipairs(entries) do
    names[index] = entry.name
    if entry.name == wanted or entry.name:sub(1, #wanted + 1) == wanted .. "." then
      table.insert(selected, entry)
    end
  end
  if #selected == 0 then
    local MESSAGE = 'there is no step, plugin or pipeline "%s"; %s'
    rm.fail { code = "usage", message = MESSAGE:format(wanted, rm.suggest(wanted, names)) }
  end
  return selected
end

---@param entry catalogue.Entry
local function signature(entry)
  local names = {}
  for index, parameter in ipairs(entry.parameters) do
    names[index] = parameter.name .. (parameter.optional and "?" or "")
  end
  return entry.name .. (entry.kind == "plugin" and "(" .. table.concat(names, ", ") .. ")" or "")
end

---@param parameters catalogue.Parameter[]
local function add_parameters(lines, parameters, indent)
  for _, parameter in ipairs(parameters) do
    local default = parameter.default
    if type(default) == "table" then
      default = next(default) and rm.json.encode(default)
    end
    local shown = default ~= nil and " = " .. tostring(default) or ""
    local name = parameter.name .. (parameter.each and ".NAME" or "")
    local types = parameter.choices and table.concat(parameter.choices, "|") or parameter.type
    local heading = ("%s%s: %s%s"):format(indent, name, types, shown)
    table.insert(lines, ("%-39s %s"):format(heading, parameter.summary or ""))
    add_parameters(lines, parameter.fields or {}, indent .. "  ")
  end
end

local function as_text(entries, in_full)
  local lines = {}
  for _, entry in ipairs(entries) do
    if in_full then
      lists.append(lines, { signature(entry), "  " .. (entry.summary or "") })
      if entry.formats then
        table.insert(lines, "  Reads " .. table.concat(catalogue.format_lines(entry.name), ", "))
      end
      add_parameters(lines, entry.parameters, "  ")
      table.insert(lines, entry.returns and "  Gives " .. entry.returns .. "\n" or "")
    else
      table.insert(lines, ("%-47s %s"):format(signature(entry), entry.summary or ""))
    end
  end
  table.insert(lines, not in_full and "\n`rigmill steps NAME` explains the arguments." or nil)
  return table.concat(lines, "\n")
end

---@type rigmill.CommandSpec
return {
  summary = "Lists steps with their arguments, and pipelines with their options.",
  usage = "[NAME]",
  arguments = { 0, 1 },
  options = {},
  examples = { "rigmill steps", "rigmill steps image.scale", "rigmill steps sprites" },
  direct = true,
  run = function(call)
    local wanted = call.arguments[1]
    local entries = lists.append(catalogue.plugin_steps(), own_steps(call.pipeline))
    lists.append(entries, catalogue.pipelines())
    entries = wanted and select_entries(entries, wanted) or entries
    return { data = { steps = entries }, text = as_text(entries, wanted) }
  end,
}
