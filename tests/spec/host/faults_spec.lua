-- What the machine can do to a build: kill it, fill the disk, run two at once.
local Project = require "tests.support.project"
local shell = require "tests.support.shell"

local PIPELINE = [[
local rm = require "rigmill"
local swell = rm.step("swell", function(file, n) return rm.blob((rm.read(file) .. n):rep(20000)) end)
return function()
  local edition = rm.read "edition"
  for n = 1, 6 do rm.write(("deep/%d/%d"):format(n % 2, n), swell(rm.file "edition", n)) end
  rm.write("only/" .. edition .. "/here", "")
end]]

-- The leak checker runs as a child process at exit, and a program whose checker is killed hangs.
local function start_build(project, ...)
  local line = shell.line(project:command("build", project.folder, ...))
  return shell.start(("ASAN_OPTIONS=detect_leaks=0 exec %s >/dev/null 2>&1"):format(line))
end

local KILLED = 128 + 9

local function worker_of(process)
  local children, workers = ("/proc/%d/task/%d/children"):format(process.pid, process.pid), {}
  for pid in (shell.read(children) or ""):gmatch "%d+" do
    table.insert(workers, tonumber(pid))
  end
  return #workers > 0 and workers[math.random(#workers)] or nil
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

-- Every file and folder below one, with its inode, size and time of change if `closely`.
local function listing(folder, closely)
  local format = closely and "%P %i %s %C@\\n" or "%P\\n"
  return shell.must(("find . -mindepth 1 -printf '%s' | LC_ALL=C sort"):format(format), folder).stdout
end

local LISTING = ".rigmill deep deep/0 deep/0/2 deep/0/4 deep/0/6 deep/1 deep/1/1 deep/1/3 deep/1/5 "
  .. "only only/%s only/%s/here "

local function assert_is_edition(project, edition)
  assert.equal(LISTING:format(edition, edition), (listing(project:path "out"):gsub("\n", " ")))
  for path, content in pairs(project:outputs()) do
    assert(is_whole(path, content, { edition }), path)
  end
  assert.equal(1 + 7, select(2, project:read("out/.rigmill"):gsub("\n", "")))
end

describe("a build", function()
  local project

  before_each(function()
    project = Project { ["pipeline.lua"] = PIPELINE, edition = "0" }
    project:build()
  end)

  it(
    "that is killed at 200 random moments leaves whole files, and the next is right #posix",
    function()
      math.randomseed(11)
      project:write("edition", "timing")
      local began = shell.now()
      project:build()
      local duration, previous, edition = shell.now() - began, "timing", 0
      local left = { host = 100, worker = 100 } -- only a kill that finds its process alive counts
      while left.host + left.worker > 0 do
        edition = edition + 1
        assert(edition <= 2000, "the kills keep missing")
        project:write("edition", edition)
        local victim = left.host >= left.worker and "host" or "worker"
        local process = start_build(project)
        shell.sleep(math.random() * duration)
        local pid = victim == "host" and process.pid or worker_of(process)
        local was_sent, status = pid and shell.signal(pid, "KILL"), process:wait()
        if was_sent and (victim == "worker" or status == KILLED) then
          left[victim] = left[victim] - 1
        end
        if victim == "host" then -- follow the machine's pace, so that one kill in six comes too late
          duration = duration * (status == KILLED and 1.02 or 0.9)
        end
        assert(status == 0 or status == (victim == "host" and KILLED or 1), status)
        for path, content in pairs(project:outputs()) do
          assert(is_whole(path, content, { previous, edition }), path)
        end
        project:build()
        assert_is_edition(project, edition)
        previous = edition
      end
    end
  )

  -- Chance seldom finds the moments between two renames. Some containers allow no tracing.
  local it_traced = shell.run("strace -o /dev/null true").status == 0 and it or pending
  it_traced("that is killed at each change to the disk is made good by the next #posix", function()
    local kills = 0
    local function is_killed_at(call, number)
      local LINE =
        "ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e inject=?/^%s:signal=KILL:when=%d %s"
      project:write("edition", "1")
      local line = LINE:format(call, number, shell.line(project:command "build"))
      return shell.run(line, project.folder).status ~= 0
    end
    for _, call in ipairs { "write", "rename", "mkdir", "unlink", "rmdir" } do
      local number = 1
      while is_killed_at(call, number) do
        for path, content in pairs(project:outputs()) do
          assert(is_whole(path, content, { 0, 1, 2 }), path)
        end
        project:write("edition", "2")
        project:build()
        assert_is_edition(project, 2)
        number, kills = number + 1, kills + 1
        assert(number < 200, "the build never ends well")
      end
      project:write("edition", "0")
      project:build()
    end
    assert.is_true(kills >= 25, kills)
  end)

  it(
    "beside another that writes other bytes to its folder leaves all of one or the other",
    function()
      project:write(
        "pipeline.lua",
        (PIPELINE:gsub('"edition"', "(options.from)"):gsub("function%(%)", "function(options)"))
      )
      for round = 1, 20 do
        project:write("a", "a" .. round)
        project:write("b", "b" .. round)
        local first, second =
          start_build(project, "--set", "from=a"), start_build(project, "--set", "from=b")
        assert.same({ 0, 0 }, { first:wait(), second:wait() })
        assert_is_edition(project, project:read("out/deep/1/1"):sub(1, 1) .. round)
      end
    end
  )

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

  it("whose cache is deleted between two of its steps is right #posix", function()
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
    "with no room for the cache, or for an output, says so and keeps the last good ones #posix",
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
    assert.same(
      { "precious", "" },
      { project:read "out/deep/0/6/mine", project:read "out/only/0/here" }
    )
  end)

  it("does not wait on a named pipe among its sources #posix", function()
    shell.must("rm edition; mkfifo edition", project.folder)
    assert.matches("not a regular file", project:fail().message)
  end)
end)

describe("a stock pipeline", function()
  local project, clean, sources

  local function build()
    project:build("--out", project.folder .. "-out", "--set", "bake.clips=bow")
    return shell.tree(project.folder .. "-out")
  end

  before_each(function()
    project = Project(shell.tree "pipelines/commands/templates/rig")
    shell.must("ln -s .. parts/up; ln -s . parts/same; ln -s loop parts/loop", project.folder)
    sources = listing(project.folder, true)
    clean = build()
  end)

  after_each(function()
    assert.equal(sources, listing(project.folder, true))
  end)

  -- Each is done to every file of the cache at once, and then to every other one.
  for name, damage in pairs {
    ["emptied"] = ': >"$file"',
    ["overwritten"] = 'printf "%64s" x | dd of="$file" conv=notrunc status=none',
    ["deleted"] = 'rm "$file"',
    ["links to themselves"] = 'ln -sf "${file##*/}" "$file.new"; mv "$file.new" "$file"',
    ["links to a source #posix"] = 'ln -sf "$PWD/../game/puppet.rig.lua" "$file"',
    ["named pipes #posix"] = 'rm "$file"; mkfifo "$file"',
  } do
    it(("is right, and touches no source, when the cache's files are %s"):format(name), function()
      for stride = 1, 2 do
        local LINE = "for file in $(find . -type f | sort | sed -n 1~%dp); do %s; echo; done"
        assert.is_true(#shell.must(LINE:format(stride, damage), project.cache).stdout >= 10)
        shell.must { "rm", "-r", project.folder .. "-out" }
        assert.same(clean, build())
      end
    end)
  end
end)
