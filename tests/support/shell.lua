-- Files and processes, for tests and benchmarks.
local ffi = require "ffi"
local lfs = require "lfs"

local shell = {}

ffi.cdef [[
char *mkdtemp(char *);
int usleep(unsigned);
int fork(void);
int execl(const char *, const char *, ...);
int waitpid(int, int *, int);
int kill(int, int);
int clock_gettime(int, long *);
]]

shell.root = lfs.currentdir()
shell.rigmill = os.getenv "RIGMILL" or shell.root .. "/build/release/rigmill"
shell.plugin_suffix = (os.getenv "CC" or ""):find "mingw" and ".dll" or ".so"
shell.corpus = os.getenv "CORPUS" ~= "" and os.getenv "CORPUS" or nil

function shell.quote(word)
  return "'" .. tostring(word):gsub("'", "'\\''") .. "'"
end

-- A command is a line for the shell, or a list of words.
function shell.line(command)
  if type(command) == "string" then
    return command
  end
  local words = {}
  for index, word in ipairs(command) do
    words[index] = shell.quote(word)
  end
  return table.concat(words, " ")
end

function shell.now()
  local MONOTONIC, time = 1, ffi.new "long[2]"
  ffi.C.clock_gettime(MONOTONIC, time)
  return tonumber(time[0]) + tonumber(time[1]) / 1e9
end

function shell.sleep(seconds)
  ffi.C.usleep(seconds * 1e6)
end

-- Polls until `ready` gives a value. The patience is for a hang; no test depends on speed.
function shell.wait_for(what, ready, patience)
  local deadline = shell.now() + (patience or 60)
  while true do
    local result = ready()
    if result then
      return result
    end
    assert(shell.now() < deadline, "gave up waiting for " .. what)
    shell.sleep(0.005)
  end
end

-- Under Wine, the program gives this machine's paths with the drive Z.
function shell.read(path)
  local file = io.open((path:gsub("^Z:", "")), "rb")
  if not file then
    return nil
  end
  local content = file:read "*a"
  file:close()
  return content
end

function shell.make_folder(path)
  for slash in (path .. "/"):gmatch ".()/" do
    lfs.mkdir(path:sub(1, slash - 1))
  end
end

function shell.write(path, content)
  shell.make_folder(path:match "^(.*)/" or ".")
  local file = assert(io.open(path, "wb"))
  assert(file:write(content))
  assert(file:close())
end

-- Every file under a folder, by relative path.
function shell.tree(folder, prefix, files)
  files = files or {}
  if lfs.attributes(folder, "mode") ~= "directory" then
    return files
  end
  for name in lfs.dir(folder) do
    local path, relative = folder .. "/" .. name, (prefix or "") .. name
    if lfs.symlinkattributes(path, "mode") ~= "directory" then
      files[relative] = shell.read(path)
    elseif name ~= "." and name ~= ".." then
      shell.tree(path, relative .. "/", files)
    end
  end
  return files
end

-- The files of a sample, without what `make demo` has built there.
function shell.sample(name)
  local files = shell.tree(shell.root .. "/samples/" .. name)
  for path in pairs(files) do
    if path:find "^out/" then
      files[path] = nil
    end
  end
  return files
end

local Process = {}
Process.__index = Process

local SIGNALS = { INT = 2, KILL = 9, TERM = 15, CONT = 18, STOP = 19 }

function shell.start(command)
  local line = shell.line(command)
  local pid = ffi.C.fork()
  if pid == 0 then
    ffi.C.execl("/bin/sh", "sh", "-c", line, nil)
    os.exit(127)
  end
  return setmetatable({ pid = pid }, Process)
end

-- The exit status, with 128 added to a signal. With `at_once`, nil if it still runs.
function Process:wait(at_once)
  local status = ffi.new "int[1]"
  if not self.status and ffi.C.waitpid(self.pid, status, at_once and 1 or 0) == self.pid then
    self.status = status[0] % 128 == 0 and math.floor(status[0] / 256) or 128 + status[0] % 128
  end
  return self.status
end

function shell.signal(pid, name)
  return ffi.C.kill(pid, SIGNALS[name] or 0) == 0
end

function Process:stop(signal)
  if not self.status then
    shell.signal(self.pid, signal or "INT")
  end
  return self:wait()
end

local scratch, folder_count, finalizer = nil, 0, newproxy(true)

-- A new empty folder, which goes when the process ends.
function shell.folder()
  if not scratch then
    local template = (os.getenv "TMPDIR" or "/tmp") .. "/rigmill-test-XXXXXX"
    scratch = ffi.string(ffi.C.mkdtemp(ffi.new("char[?]", #template + 1, template)))
    getmetatable(finalizer).__gc = function()
      os.execute("rm -rf " .. shell.quote(scratch))
    end
  end
  folder_count = folder_count + 1
  local path = ("%s/%d"):format(scratch, folder_count)
  shell.make_folder(path)
  return path
end

local capture

-- Gives { status, stdout, stderr, text }, where text is both.
function shell.run(command, folder)
  capture = capture or shell.folder()
  local LINE = "cd %s && { %s\n} >%s/stdout 2>%s/stderr </dev/null"
  local quoted = shell.quote(capture)
  local line = LINE:format(shell.quote(folder or "."), shell.line(command), quoted, quoted)
  local result = { status = shell.start(line):wait() }
  result.stdout, result.stderr = shell.read(capture .. "/stdout"), shell.read(capture .. "/stderr")
  result.text = result.stdout .. result.stderr
  return result
end

-- As run, but it must succeed.
function shell.must(command, folder)
  local result = shell.run(command, folder)
  assert(result.status == 0, shell.line(command) .. " failed:\n" .. result.text)
  return result
end

return shell
