-- The host runs this command in its own process, so that a debugger sees the step.
local catalogue = require "pipelines.commands.catalogue"
local pack = require "pipelines.pack"
local rm = require "rigmill"
local steps = require "pipelines.commands.shared.steps"

---A plugin's step says what it takes.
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

---What a stage would give a step for this file: the subject, and what it says about that.
---@type table<rigmill.Stage, fun(file: rigmill.File, options: table): any, any>
local STAGES = {}

function STAGES.frame(file, options)
  local about = { clip = file.stem, frame = 0, file = file.path }
  for key, value in pairs(options) do
    about[key] = value
  end
  return rm.image.decode(file), about
end

function STAGES.part(file)
  return rm.image.decode(file), file.stem
end

function STAGES.rig(file)
  return pack.read(file)
end

---As the project names it.
---@param call rigmill.CommandCall
---@param path string as typed
local function in_project(call, path)
  local absolute, project = call.absolute(call.from_here(path)), call.absolute "." .. "/"
  return absolute:sub(1, #project) == project and absolute:sub(#project + 1) or absolute
end

---@param call rigmill.CommandCall
---@param step rigmill.Step
---@return any[]
local function arguments_of(call, step)
  local file, stage = rm.file(in_project(call, call.arguments[2])), nil
  if not step.plugin then
    stage = steps.stage_of(step, call.pipeline)
  end
  local subject, last = file, (next(call.options) or not step.plugin) and call.options or nil
  if stage then
    subject, last = STAGES[stage](file, call.options)
  elseif call.flags.decode or takes_an_image(call.arguments[1]) then
    subject = rm.image.decode(file)
  end
  local arguments = { subject }
  for index = 3, #call.arguments do
    arguments[index - 1] = tonumber(call.arguments[index]) or call.arguments[index]
  end
  arguments[#arguments + 1] = last
  return arguments
end

---@type rigmill.CommandSpec
return {
  summary = "Runs one step in the foreground, uncached and with no timeout, and shows its result.",
  usage = "STEP FILE [ARGUMENT]... [-o FILE]",
  arguments = { 2, math.huge },
  flags = {
    output = { short = "o", takes = "FILE", summary = "Saves the result; an image as PNG." },
    decode = { summary = "Gives the file's image to a step that is at no stage." },
  },
  examples = {
    "rigmill run coverage art/idle_0.png --set threshold=128",
    "rigmill run image.scale art/idle_0.png 0.5 -o half.png",
    "gdb --args rigmill run tint.apply art/idle_0.png",
  },
  direct = true,
  run = function(call)
    local step = steps.find(call.arguments[1], call.pipeline)
    local result = step(unpack(arguments_of(call, step)))
    if call.flags.output and result ~= nil then
      call.save(in_project(call, call.flags.output), result)
    elseif rm.type(result) == "image" then
      rm.dump(result, call.arguments[1])
    end
    local shown = summarise(result)
    local text = type(shown) == "string" and shown or rm.json.encode(shown, 2)
    return { data = rm.json.object { result = shown }, text = text }
  end,
}
