-- The host runs this command in its own process, so that a debugger sees the step.
local catalogue = require "pipelines.commands.catalogue"
local rm = require "rigmill"

---@param name string
---@param pipeline? string
---@return any step
local function find_step(name, pipeline)
  local names = {}
  for _, step in ipairs(rm.steps(pipeline)) do
    if step.name == name then
      return step
    end
    names[#names + 1] = step.source and step.name
  end
  local plugin, step = name:match "^(.-)%.(.+)$"
  if not plugin then
    local MESSAGE = 'there is no step "%s" (a plugin\'s is named PLUGIN.STEP); %s'
    rm.fail { code = "usage", message = MESSAGE:format(name, rm.suggest(name, names)) }
  end
  return rm[plugin][step]
end

---A plugin's step says what it takes. A Lua step gets the file, unless --decode says otherwise.
local function takes_an_image(name)
  for _, entry in ipairs(name:find "%." and catalogue.plugin_steps() or {}) do
    if entry.name == name then
      local types = entry.parameters[1] and entry.parameters[1].type or ""
      return types:find "image" and not types:find "file"
    end
  end
end

---A copy in which images and blobs are a few words.
local function summarise(value)
  local kind = rm.type(value)
  if kind == "image" or kind == "blob" then
    return tostring(value)
  elseif kind ~= "table" then
    return value
  end
  local copy = {}
  for key, field in pairs(value) do
    copy[key] = summarise(field)
  end
  return copy
end

---@param call rigmill.CommandCall
local function arguments_of(call)
  local function from_here(path)
    local absolute = call.absolute(call.from_here(path))
    local project = call.absolute "." .. "/"
    return absolute:sub(1, #project) == project and absolute:sub(#project + 1) or absolute
  end
  local file = rm.file(from_here(call.arguments[2]))
  local decode = call.flags.decode or takes_an_image(call.arguments[1])
  local arguments = { decode and rm.image.decode(file) or file }
  for index = 3, #call.arguments do
    arguments[index - 1] = tonumber(call.arguments[index]) or call.arguments[index]
  end
  return arguments, call.flags.output and from_here(call.flags.output)
end

---@type rigmill.CommandSpec
return {
  summary = "Runs one step in the foreground, uncached and with no timeout, and shows its result.",
  usage = "STEP FILE [ARGUMENT]... [-o FILE]",
  arguments = { 2, math.huge },
  flags = {
    output = { short = "o", takes = "FILE", summary = "Saves the result; an image as PNG." },
    decode = { summary = "Gives the step the file's image instead of the file." },
  },
  examples = {
    "rigmill run coverage art/idle_0.png --set threshold=128",
    "rigmill run image.scale art/idle_0.png 0.5 -o half.png",
    "gdb --args rigmill run tint.apply art/idle_0.png",
  },
  direct = true,
  run = function(call)
    local step = find_step(call.arguments[1], call.pipeline)
    local arguments, output = arguments_of(call)
    if next(call.options) or not step.plugin then
      table.insert(arguments, call.options)
    end
    local result = step(unpack(arguments))
    if output and result ~= nil then
      call.save(output, result)
    elseif rm.type(result) == "image" then
      rm.dump(result, call.arguments[1])
    end
    local shown = summarise(result)
    local text = type(shown) == "string" and shown or rm.json.encode(shown, 2)
    return { data = rm.json.object { result = shown }, text = text }
  end,
}
