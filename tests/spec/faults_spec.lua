-- What the machine can do to a build: kill it, fill the disk, run two at once.
local Project = require "tests.support.project"
local shell = require "tests.support.shell"

local PIPELINE = [[
local rm = require "rigmill"
local swell = rm.step("swell", function(file, n) return rm.blob((rm.read(file) .. n):rep(20000)) end)
return function()
  local edition = rm.read "edition"
  for n = 1, 6 do rm.write(("deep/%d/%d"):format(n % 2, n), swell(rm.file "edition", n)) end
  rm.write("only-" .. edition, "")
end]]

-- The leak checker runs as a child process at exit, and a program whose checker is killed hangs.
local function start_build(project, ...)
  local line = shell.line(project:command("build", project.folder, ...))
  return shell.start(("ASAN_OPTIONS=detect_leaks=0 exec %s >/dev/null 2>&1"):format(line))
end

local function is_whole(path, content, editions)
  local n = path:match "^deep/%d/(%d)$"
  for _, edition in ipairs(editions) do
    if not n or content == (edition .. n):rep(20000) then
      return true
    end
  end
  return false
end

local function assert_is_edition(project, edition)
  local count = 0
  for path, content in pairs(project:outputs()) do
    assert(path:find "^deep/" or path == ".rigmill" or path == "only-" .. edition, path)
    assert(is_whole(path, content, { edition }), path)
    count = count + 1
  end
  assert.equal(8, count)
end

describe("a build", function()
  local project

  before_each(function()
    project = Project { ["pipeline.lua"] = PIPELINE, edition = "0" }
    project:build()
  end)

  it("that is killed at 200 random moments leaves whole files, and the next is right", function()
    math.randomseed(11)
    project:write("edition", "timing")
    local began = shell.now()
    project:build()
    local duration, previous, interrupted = shell.now() - began, "timing", 0
    for edition = 1, 200 do
      project:write("edition", edition)
      local process = start_build(project)
      shell.sleep(math.random() * duration)
      local children = ("/proc/%d/task/%d/children"):format(process.pid, process.pid)
      local worker = edition % 2 == 0 and tonumber((shell.read(children) or ""):match "(%d+) $")
      shell.signal(worker or process.pid, "KILL")
      interrupted = interrupted + (process:wait() ~= 0 and 1 or 0)
      for path, content in pairs(project:outputs()) do
        assert(is_whole(path, content, { previous, edition }), path)
      end
      project:build()
      assert_is_edition(project, edition)
      previous = edition
    end
    assert.is_true(interrupted >= 20)
  end)

  it("beside three others, on one cache and one output folder, is right", function()
    for edition = 1, 10 do
      project:write("edition", edition)
      local processes = {}
      for index = 1, 4 do
        processes[index] = start_build(project)
      end
      for _, process in ipairs(processes) do
        assert.equal(0, process:wait())
      end
      assert_is_edition(project, edition)
    end
  end)

  it("whose cache is deleted between two of its steps is right", function()
    project:write(
      "pipeline.lua",
      [[
      local rm = require "rigmill"
      local make = rm.step("make", function() return rm.blob "made" end)
      local use = rm.step("use", function(blob) return blob:bytes() .. " and used" end)
      return function(options)
        local blob = make():get()
        rm.exec { "sh", "-c", 'test -e "$0.gone" || { touch "$0.gone"; rm -r "$0"/store/?; }', options.cache }
        rm.write("result", use(blob))
      end]]
    )
    project:build("--set", "cache=" .. project.cache)
    assert.same(
      { "made and used", "" },
      { project:read "out/result", shell.read(project.cache .. ".gone") }
    )
  end)

  -- A limit on file size fails a write halfway, as a full disk does, and needs no privilege.
  it(
    "with no room for the cache, or for an output, says so and keeps the last good ones",
    function()
      local function build_without_room()
        local result =
          shell.run("ulimit -f 40; " .. shell.line(project:command "build"), project.folder)
        assert.equal(1, result.status)
        assert.equal(1, select(2, result.stderr:gsub("error:", "")))
        assert_is_edition(project, 0)
        return result.stderr
      end
      project:write("edition", "1")
      assert.matches("the cache in .* cannot be written", build_without_room())
      project:build("--out", shell.folder())
      assert.matches("^out/deep/1/1: error: it cannot be written", build_without_room())
      project:build()
      assert_is_edition(project, 1)
    end
  )

  it("whose output or cache folder cannot be made says which", function()
    shell.must("ln -s loop loop", project.folder)
    assert.equal("edition/out", project:fail("--out", "edition/out").file)
    assert.matches("^loop", project:fail("--out", "loop").file)
    assert.matches(
      "edition/cache cannot be written",
      project:fail("--cache", "edition/cache").message
    )
    assert.equal("0", project:read "edition")
  end)

  it("moves none of a target's files when a folder stands in the way of one", function()
    project:remove "out/deep/0/6"
    project:write("out/deep/0/6/mine", "precious")
    project:write("edition", "1")
    assert.equal("out/deep/0/6", project:fail().file)
    assert.is_true(is_whole("deep/1/1", project:read "out/deep/1/1", { 0 }))
    assert.same({ "precious", "" }, { project:read "out/deep/0/6/mine", project:read "out/only-0" })
  end)

  it("does not wait on a named pipe among its sources", function()
    shell.must("rm edition; mkfifo edition", project.folder)
    assert.matches("not a regular file", project:fail().message)
  end)
end)
