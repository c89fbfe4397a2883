-- A project in a folder of its own, with a cache of its own, driven through the real program.
--
--   local project = Project { ["pipeline.lua"] = "...", ["art/a.png"] = bytes }
--   local summary = project:build("--set", "scale=2")       -- must succeed
--   local finding = project:fail()                          -- must fail with one error
--   local result = project:run("pose", "out/game.rigpack")  -- { status, stdout, stderr, text, json }
local json = require "dkjson"
local shell = require "tests.support.shell"

local Project = {}
Project.__index = Project

function Project:path(relative)
  return self.folder .. "/" .. relative
end

function Project:write(path, content)
  shell.write(self:path(path), content)
end

function Project:read(path)
  return shell.read(self:path(path))
end

function Project:remove(path)
  shell.must { "rm", "-r", self:path(path) }
end

function Project:rename(from, to)
  shell.make_folder(self:path(to):match "^(.*)/")
  assert(os.rename(self:path(from), self:path(to)))
end

-- The content of each file under out/, or under another folder, by path.
function Project:outputs(folder)
  return shell.tree(self:path(folder or "out"))
end

function Project:command(...)
  return { "env", "RIGMILL_CACHE=" .. self.cache, shell.rigmill, ... }
end

function Project:run(...)
  local result = shell.run(self:command(...), self.folder)
  assert(
    not result.stderr:find "Sanitizer" and not result.stderr:find "runtime error:",
    result.text
  )
  result.json = result.stdout:find "^{" and json.decode(result.stdout) or nil
  return result
end

-- Runs a `rigmill ...` line as a message gives it, in a shell. It must succeed.
function Project:follow(line, folder)
  local program = shell.line(self:command())
  return shell.must(program .. assert(line:match "^rigmill( .*)"), folder or self.folder)
end

-- The JSON of a command that must succeed.
function Project:json(command, ...)
  local result = self:run(command, "--json", ...)
  assert(result.status == 0, result.text)
  assert(result.json, result.text)
  return result.json
end

function Project:build(...)
  return self:json("build", ...)
end

-- Builds, and gives the one error that there must be, and the summary.
function Project:fail(...)
  local result, errors = self:run("build", "--json", ...), {}
  assert(result.json, result.text)
  for _, finding in ipairs(result.json.findings) do
    errors[#errors + 1] = finding.severity == "error" and finding or nil
  end
  assert(#errors == 1, "expected one error:\n" .. result.text)
  local status = errors[1].code == "usage" and 2 or 1
  assert(result.status == status, ("status %d:\n%s"):format(result.status, result.text))
  return errors[1], result.json
end

-- The folder, and so a pack that has no other name, is called `name`: by default "game".
return function(files, name)
  local base = shell.folder()
  local project = { folder = base .. "/" .. (name or "game"), cache = base .. "/cache" }
  shell.make_folder(project.folder)
  setmetatable(project, Project)
  for path, content in pairs(files or {}) do
    project:write(path, content)
  end
  return project
end
