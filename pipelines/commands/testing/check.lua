-- What a project's test is given. A check that fails ends its test.
local context = require "rigmill.context"
local golden = require "pipelines.commands.testing.golden"
local rm = require "rigmill"
local steps = require "pipelines.commands.shared.steps"

---@class testing.Run one run of `rigmill test`
---@field call rigmill.CommandCall
---@field goldens table<string, true> the paths that were compared
---@field accepted string[] those that were written

---@class testing.Check
---@field step fun(name: string): function a step that the pipeline defines, or PLUGIN.STEP
---@field equal fun(actual: any, expected: any) of plain data and images, however deep
---@field fails fun(words: string, work: function) it must stop with a message that holds the words
---@field findings fun(): rigmill.Finding[] takes those raised so far; an error that is left fails
---@field golden fun(name: string, value: any, options?: { tolerance: number }) compares with a file

local function fail(format, ...)
  rm.fail { code = "test", message = format:format(...) }
end

local function shown(value)
  local is_data, text = pcall(rm.json.encode, value)
  return is_data and text or tostring(value)
end

local function equal(actual, expected)
  if rm.hash(actual) ~= rm.hash(expected) then
    fail("got %s, and expected %s", shown(actual), shown(expected))
  end
end

local function fails(words, work)
  local succeeded, failure = pcall(work)
  if succeeded then
    fail('it should have failed with "%s"', words)
  elseif not tostring(failure):find(words, 1, true) then
    fail('it should have failed with "%s", but said: %s', words, tostring(failure))
  end
end

local function take_findings()
  local taken = context.findings
  context.findings = {}
  return taken
end

---@param call rigmill.CommandCall
---@param path string of the golden image
---@param picture rigmill.Image
---@return string where it is
local function save_difference(call, path, picture)
  local name = rm.file(path).name:gsub("golden%.png$", "difference.png")
  if not call.flags.output then
    return call.dump(name, rm.image.encode(picture):bytes()) or name
  end
  call.save(name, picture, { folder = call.from_here(call.flags.output) })
  return call.flags.output .. "/" .. name
end

---@param run testing.Run
---@param path string
---@param content rigmill.Image|string
---@param tolerance number
local function compare(run, path, content, tolerance)
  ---@type string?, rigmill.Image?
  local problem, picture = "there is no such file yet", nil
  if rm.exists(path) then
    problem, picture = golden.compare(path, content, tolerance)
  end
  if problem and run.call.flags.accept then
    run.call.rewrite(path, content)
    table.insert(run.accepted, path)
  elseif problem then
    local look = picture and (". See %s"):format(save_difference(run.call, path, picture)) or ""
    fail("%s: %s%s. If the new result is right, run again with --accept", path, problem, look)
  end
end

---@param run testing.Run
---@param file rigmill.File of the test
---@return testing.Check
return function(run, file)
  local check = { equal = equal, fails = fails, findings = take_findings }

  function check.step(name)
    return steps.find(name, run.call.pipeline)
  end

  function check.golden(name, value, options)
    if type(name) ~= "string" or value == nil then
      fail 'check.golden takes a name and a result: check.golden("outlined", image)'
    end
    local path = golden.path(file, name, value)
    if run.goldens[path:lower()] then
      fail('the name "%s" is used twice in this file; give each result its own', name)
    end
    run.goldens[path:lower()] = true
    compare(run, path, golden.content(value), options and options.tolerance or 0)
  end

  return check
end
