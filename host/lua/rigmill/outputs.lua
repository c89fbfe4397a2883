-- The files that a plan asks for. The host writes them once the whole target has succeeded.
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local futures = require "rigmill.futures"
local loader = require "rigmill.loader"
local native = require "rigmill.native"
local steps = require "rigmill.steps"
local values = require "rigmill.values"

local outputs = {}

local JSON_INDENT = 2

local wanted, paths, folders = {}, {}, {}

local DEVICES =
  { con = true, prn = true, aux = true, nul = true, ["conin$"] = true, ["conout$"] = true }

---Windows allows these in no name, and drops a dot or a space from the end of one.
local FORBIDDEN, DROPPED = '[%c<>:"\\|?*]', "[. ]$"

---Whether Windows keeps a file's name for a device, as it does "CON", "nul.txt" and "com1.png".
---@param name string
---@return boolean
local function is_reserved(name)
  local stem = name:match("^[^.]*"):gsub(" +$", ""):lower()
  local port = stem:match "^(%a%a%a)%d$" or stem:match "^(%a%a%a)\194[\178\179\185]$" -- or ¹, ², ³
  return DEVICES[stem] or port == "com" or port == "lpt"
end

local function percent_code(character)
  return ("%%%02X"):format(character:byte())
end

---A name that rm.write takes for a file or a folder. One that Windows reserves gets "_" before it,
---and a character that Windows forbids is written as in a URL: "why?" gives "why%3F".
---@param name string
---@return string
function outputs.unreserved(name)
  local allowed = name:gsub(FORBIDDEN, percent_code):gsub(DROPPED, percent_code)
  return is_reserved(allowed) and "_" .. allowed or allowed
end

---@param path string
---@return string?
local function path_problem(path)
  if path:find "^/" or ("/" .. path .. "/"):find "[/\\]%.%.[/\\]" then
    return "it leaves the output folder; give a relative path without .."
  elseif path == "" or path:find "/$" or path:find "%z" or ("/" .. path):find "/%.$" then
    return "it is not the name of a file"
  elseif ("/" .. path:lower()):find "/%.rigmill" then
    return "names that begin with .rigmill are rigmill's own; choose another"
  elseif folders[path] then
    return "another output needs a folder of that name; rename one of the two"
  end
  for name in path:gmatch "[^/]+" do
    if is_reserved(name) then
      return ('Windows reserves the name "%s"; choose another, or use rm.unreserved'):format(name)
    elseif name:find(FORBIDDEN) or name:find(DROPPED) then
      return 'Windows allows no name that holds < > : " \\ | ? * or a control character, or ends '
        .. "in a dot or a space; choose another, or use rm.unreserved"
    end
  end
  for slash in path:gmatch "()/" do
    if paths[path:sub(1, slash - 1)] then
      return "another output has the name of its folder; rename one of the two"
    end
    folders[path:sub(1, slash - 1)] = true
  end
end

---Asks for a file in the output folder. An image is written as PNG and a table as JSON; a file is
---copied. A `diagnostic` output is written even when findings fail the build.
---@param path string relative to the output folder
---@param content any a string, number, blob, image, file or table, or a future of one
---@param options? { diagnostic: boolean }
function outputs.write(path, content, options)
  if not context.target or #context.loading > 0 then
    errors.misuse "rm.write belongs in the function that the pipeline returns; a step returns data"
  elseif type(path) ~= "string" then
    errors.misuse("rm.write takes a path and then the content, but got a %s", values.type(path))
  end
  local tidy = path:gsub("//+", "/"):gsub("%f[^/%z]%./", "")
  local problem = path_problem(tidy)
  if problem then
    errors.misuse('cannot write "%s": %s', path, problem)
  end
  local diagnostic = options and options.diagnostic
  paths[tidy] = true
  table.insert(wanted, { path = tidy, content = content, diagnostic = diagnostic })
  wanted[#wanted].site = errors.site()
end

---What is written for a value that holds no future and is no image.
---@param content any
---@return string|rigmill.Blob|nil bytes, string? problem
function outputs.bytes_of(content)
  local kind = values.type(content)
  if kind == "blob" then
    return content
  elseif kind == "file" then
    return loader.read(content)
  elseif kind == "table" then
    local text, problem = native.json(content, JSON_INDENT)
    return text and text .. "\n", problem
  elseif kind == "string" or kind == "number" or kind == "boolean" then
    return tostring(content)
  end
  return nil, ("its content is %s; does the step return it?"):format(kind)
end

local function refuse(output, problem)
  local site = output.site or {}
  local message = ('cannot write "%s": %s'):format(output.path, problem)
  errors.raise { code = "lua", file = site.file, line = site.line, message = message }
end

local function blob_of(output)
  local bytes, problem = outputs.bytes_of(futures.get(output.content))
  if not bytes then
    refuse(output, problem)
  end
  return type(bytes) == "string" and native.new_blob(bytes) or bytes
end

---Waits for all content.
---@return { path: string, content: rigmill.Blob, diagnostic: boolean? }[]
function outputs.collect()
  for _, output in ipairs(wanted) do
    output.content = futures.get(output.content)
    if values.type(output.content) == "image" then
      output.content = steps.of_plugin("image", "encode")(output.content)
    end
  end
  local list, hashes = {}, {}
  for _, output in ipairs(wanted) do
    local blob = blob_of(output)
    if not hashes[output.path] then
      hashes[output.path] = native.hash(blob)
      list[#list + 1] = { path = output.path, content = blob, diagnostic = output.diagnostic }
    elseif hashes[output.path] ~= native.hash(blob) then
      refuse(output, "it is written twice, with different content; give one another name")
    end
  end
  return list
end

return outputs
