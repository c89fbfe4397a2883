-- `rigmill watch --json`, running on a project.
local json = require "dkjson"
local shell = require "tests.support.shell"

local Watcher = {}
Watcher.__index = Watcher

-- The summary of every build so far.
function Watcher:builds()
  local file = io.open(self.folder .. "/stdout", "rb")
  local news = file and file:seek("set", self.bytes_read) and file:read "*a" or ""
  for line in news:gmatch "([^\n]*)\n" do
    table.insert(self.summaries, (assert(json.decode(line), line)))
    self.bytes_read = self.bytes_read + #line + 1
  end
  if file then
    file:close()
  end
  return self.summaries
end

function Watcher:stderr()
  return shell.read(self.folder .. "/stderr") or ""
end

-- Waits for a build, later than the last one waited for, of which `accept` approves.
function Watcher:next_build(accept)
  return shell.wait_for("a build", function()
    assert(not self.process:wait(true), "the watcher ended:\n" .. self:stderr())
    local builds = self:builds()
    while self.seen < #builds do
      self.seen = self.seen + 1
      if not accept or accept(builds[self.seen]) then
        return builds[self.seen]
      end
    end
  end)
end

-- Waits for a build after which an output has this content; nil for none.
function Watcher:until_output(path, content)
  return self:next_build(function(build)
    return build.ok and self.project:read("out/" .. path) == content
  end)
end

function Watcher:port()
  return tonumber(shell.wait_for("the server", function()
    return self:stderr():match "http://127.0.0.1:(%d+)"
  end))
end

-- The ids of its workers.
function Watcher:children()
  local pid, children = self.process.pid, {}
  for child in (shell.read(("/proc/%d/task/%d/children"):format(pid, pid)) or ""):gmatch "%d+" do
    children[#children + 1] = tonumber(child)
  end
  return children
end

function Watcher:stop(signal)
  local status = self.process:stop(signal)
  assert(not self:stderr():find "Sanitizer", self:stderr())
  return status
end

return function(project, ...)
  local folder = shell.folder()
  local LINE = "cd %s && exec %s >%s/stdout 2>%s/stderr"
  local command, quoted = shell.line(project:command("watch", "--json", ...)), shell.quote(folder)
  local process = shell.start(LINE:format(shell.quote(project.folder), command, quoted, quoted))
  local watcher = { project = project, folder = folder, process = process }
  watcher.summaries, watcher.bytes_read, watcher.seen = {}, 0, 0
  return setmetatable(watcher, Watcher)
end
