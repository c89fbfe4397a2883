local annotations = require "pipelines.commands.catalogue.annotations"
local art = require "pipelines.art"
local catalogue = require "pipelines.commands.catalogue"
local rm = require "rigmill"

local TEMPLATES = "rigmill:pipelines/commands/templates/"
local HEADER = "rigmill:host/include/rigmill_plugin.h"

---Each template gives its files by path, and what to do next.
---@type table<string, fun(call: rigmill.CommandCall, folder: string): table<string, string>, string>
local templates = {}

local function copy_of(template)
  local files, root = {}, TEMPLATES .. template .. "/"
  for _, file in ipairs(rm.glob(root .. "**")) do
    files[file.path:sub(#root + 1)] = rm.read(file)
  end
  return files
end

---Art that is in the folder already stays where it is.
---@param where string what to put where, if there is none
local function around_art(template, folder, where)
  local files, advice = copy_of(template), "Run `rigmill watch --serve` there."
  if art.fits(folder .. "/art") then
    return files, advice
  elseif art.fits(folder) then
    files["pipeline.lua"] = files["pipeline.lua"]:gsub('source = "art"', 'source = "."')
    return files, advice
  end
  return files, where .. " " .. advice
end

function templates.sprites(_, folder)
  return around_art("sprites", folder, "Put your frames in art/.")
end

function templates.project(_, folder)
  return around_art("project", folder, "Give each character a folder in art/.")
end

function templates.rig()
  return copy_of "rig", "Run `rigmill watch --serve` there, and edit puppet.rig.lua."
end

function templates.step()
  return copy_of "step", "Put PNG files in art/. Run `rigmill build` there."
end

function templates.plugin(call, folder)
  local folder_name = call.absolute(folder):match "[^/]*$"
  local name, files = folder_name:gsub("[^%w_]", "_"):gsub("^%d", "_%0"), {}
  local is_keyword = not load("local " .. name)
  if is_keyword or rawget(rm, name) or rm.glob(("rigmill:plugins/%s.*"):format(name))[1] then
    local message = ('the name "%s" is taken; give the plugin\'s folder another'):format(name)
    rm.fail { code = "usage", message = message }
  end
  for path, content in pairs(copy_of "plugin") do
    files[path:gsub("^example", name)] = content:gsub("%f[%w]example%f[%W]", name)
  end
  files["rigmill_plugin.h"] = rm.read(HEADER)
  local NEXT = "Run `make` there. With that folder in a project's plugins/, call rm.%s.tint."
  return files, NEXT:format(name)
end

function templates.editor(call)
  local settings = {
    ["runtime.version"] = "LuaJIT",
    ["workspace.library"] = {
      call.absolute "rigmill:host/lua",
      call.absolute "rigmill:pipelines/..",
    },
  }
  local files = { [".luarc.json"] = rm.json.encode(settings, 2) .. "\n" }
  files["types/plugins.lua"] = annotations.of_plugins(catalogue.plugin_steps())
  for _, pipeline in ipairs(catalogue.pipelines()) do
    files[("types/%s.lua"):format(pipeline.name)] = annotations.of_pipeline(pipeline)
  end
  return files, "An editor with the Lua language server now completes the API."
end

local function without_returns(text)
  return (text:gsub("\r\n", "\n"))
end

---Annotations are outputs, since a plugin may have come or changed. The rest is for editing.
---@param call rigmill.CommandCall
local function write(call, prefix, path, content)
  if content:find(annotations.MARK, 1, true) then
    return call.save(path, content, { folder = prefix, sign = annotations.MARK })
  end
  local existing = call.peek(prefix .. path)
  if existing and without_returns(existing) ~= without_returns(content) then
    local message = "it exists already; move it, or name another folder"
    rm.fail { file = prefix .. path, message = message }
  end
  call.renew(path, content, existing, prefix)
end

---@param call rigmill.CommandCall
local function start(call)
  local template = call.arguments[1]
  if not templates[template] then
    local names = {}
    for name in pairs(templates) do
      names[#names + 1] = name
    end
    local message = ('there is no template "%s"; %s'):format(template, rm.suggest(template, names))
    rm.fail { code = "usage", message = message }
  end
  local folder = call.arguments[2] or template == "plugin" and "plugins/example" or "."
  local files, advice = templates[template](call, folder)
  local prefix, paths = folder == "." and "" or folder:gsub("/*$", "/", 1), {}
  for path, content in pairs(files) do
    paths[#paths + 1] = prefix .. path
    write(call, prefix, path, content)
  end
  return {
    data = { files = paths },
    text = "Wrote " .. table.concat(paths, ", ") .. ".\n" .. advice,
  }
end

---@type rigmill.CommandSpec
return {
  summary = "Starts a project or a plugin: sprites, rig, project, step, plugin or editor.",
  usage = "sprites|rig|project|step|plugin|editor [DIR]",
  arguments = { 1, 2 },
  options = {},
  examples = {
    "rigmill init sprites hero",
    "rigmill init plugin plugins/glow",
    "rigmill init editor",
  },
  direct = true,
  run = start,
}
