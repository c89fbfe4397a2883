-- A reader who follows a page of the manual word for word, in a home folder and a shell of their own.
--
--   ```sh        Each line is a command, which must succeed.
--   ```console   "$ " begins a command, and what follows is what it must print. "..." is any lines.
--   ```lua       A file to save, whose first line is "-- PATH".
local shell = require "tests.support.shell"

local Reader = {}
Reader.__index = Reader

local NOT_INHERITED = "RIGMILL RIGMILL_CACHE RIGMILL_PATH XDG_CACHE_HOME CONFIG MAKEFLAGS MAKELEVEL"

-- The checkout is built already, and tests must not build it again.
local MAKE = 'make() { command make --assume-old=all "MAKE=make --assume-old=all" "$@"; }'

-- What differs from run to run, or with the art's route through the stock steps: times, the port, how
-- many steps there are, and the spaces between columns. Whether any step ran still counts.
local function steady(text, home)
  return (
    text
      :gsub(home:gsub("%p", "%%%0"), "~")
      :gsub("%([%d.]+ m?s%)", "(TIME)")
      :gsub("127%.0%.0%.1:%d+", "ADDRESS")
      :gsub("[1-9]%d* ran, %d+ cached", "some ran")
      :gsub(" 0 ran, %d+ cached", " none ran")
      :gsub("%s+", " ")
      :gsub("^ ", "")
      :gsub(" $", "")
  )
end

function Reader:is_as_shown(printed, shown)
  local literal = steady(shown, self.home):gsub("%p", "%%%0")
  local pattern = (" " .. literal .. " "):gsub(" %%%.%%%.%%%. ", " .*")
  return (" " .. steady(printed, self.home) .. " "):find("^" .. pattern .. "$") ~= nil
end

-- A line for the shell that begins with the folder and the variables that the last command left.
function Reader:resumed(line)
  return ("unset %s; . %s; %s; %s"):format(NOT_INHERITED, shell.quote(self.state), MAKE, line)
end

function Reader:run(command)
  local KEEP = "{ %s\n} 2>&1; status=$?; { export -p; echo \"cd '$PWD'\"; } >%s; exit $status"
  return shell.run(self:resumed(KEEP:format(command, shell.quote(self.state))))
end

function Reader:folder()
  return self:run("pwd").text:match "[^\n]*"
end

-- Leaves the command running until `self.on_serving` has looked at the address, then presses Ctrl-C.
function Reader:serve(command)
  local log = shell.folder() .. "/log"
  local process = shell.start(self:resumed(("exec %s >%s 2>&1"):format(command, shell.quote(log))))
  local has_looked, problem = pcall(function()
    shell.wait_for("the first build", function()
      assert(not process:wait(true), shell.read(log))
      return (shell.read(log) or ""):find "ok: "
    end)
    self.on_serving(shell.read(log):match "http://[%d.:]+/%S*")
  end)
  process:stop "INT"
  assert(has_looked, problem)
  return { status = 0, text = shell.read(log) }
end

function Reader:type(command, shown)
  local result
  if command:find "^rigmill watch " then
    result = self:serve(command)
  elseif command:find "^love " then
    result = self.on_playing(self:folder() .. "/" .. command:match "^love (.*)")
  else
    result = self:run(command)
  end
  local should_fail = shown ~= nil and shown:find "error: " ~= nil
  local transcript = ("$ %s\n%s"):format(command, result.text)
  assert(result.status == (should_fail and 1 or 0), transcript .. "status " .. result.status)
  if shown and not self:is_as_shown(result.text, shown) then
    table.insert(self.differences, transcript .. "but the page shows:\n" .. shown)
  end
end

local BLOCKS = {}

function BLOCKS.sh(reader, text)
  for line in text:gmatch "[^\n]+" do
    reader:type(line)
  end
end

function BLOCKS.console(reader, text)
  for command, shown in ("\n" .. text):gsub("\n%$ ", "\n\1"):gmatch "\1([^\n]*)\n([^\1]*)" do
    reader:type(command, shown)
  end
end

function BLOCKS.lua(reader, text)
  local path = assert(text:match "^%-%- (%S+%.lua)\n", "this names no file:\n" .. text)
  shell.write(reader:folder() .. "/" .. path, text)
end

-- Fails if a command does not do what the text shows.
function Reader:follow(text)
  local count = 0
  for language, block in text:gmatch "```(%w*)\n(.-)```" do
    assert(BLOCKS[language], "no test runs this:\n" .. block)(self, block)
    count = count + 1
  end
  assert(count > 0, "there is nothing to follow")
  assert(#self.differences == 0, table.concat(self.differences, "\n"))
end

-- Starts in `folder`, with the program's folder, if one is given, on the PATH.
return function(folder, programs)
  local reader = { home = shell.folder(), state = shell.folder() .. "/state", differences = {} }
  local START = "export HOME=%s PATH=%s$PATH; cd %s\n"
  local path = programs and shell.quote(programs .. ":") or ""
  shell.write(reader.state, START:format(shell.quote(reader.home), path, shell.quote(folder)))
  return setmetatable(reader, Reader)
end
