local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local edits = require "tests.support.edits"
local shell = require "tests.support.shell"

local JOIN = [[
local rm = require "rigmill"
local shout = require "shout"
local read = rm.step("read", function(file)
  local text = rm.read(file)
  while text == "loop" do end
  return shout(text)
end)
return function()
  local texts = {}
  for index, file in ipairs(rm.glob "art/**") do texts[index] = read(file) end
  rm.write("all", table.concat(rm.get(texts)))
end]]

local function has_failed(build)
  return not build.ok
end

describe("watch", function()
  local project, watcher

  local function watch(files, ...)
    files["pipeline.lua"], files["shout.lua"] = files["pipeline.lua"] or JOIN, "return string.upper"
    project = Project(files)
    watcher = Watcher(project, ...)
    return watcher:next_build()
  end

  after_each(function()
    watcher:stop()
  end)

  it("sees every save by rename, and never takes the temporary file", function()
    watch { ["art/a"] = "a" }
    for _, text in ipairs { "b", "c", "d" } do
      project:write("art/a.tmp", text)
      shell.sleep(0.05)
      project:rename("art/a.tmp", "art/a")
      watcher:until_output("all", text:upper())
    end
    assert.equal(4, #watcher:builds())
  end)

  -- Only inotify says that a file is still open, so elsewhere a slow write may be built twice.
  it("builds once for the same bytes written twice, and not a third time #inotify", function()
    watch { ["art/a"] = "a", ["art/b"] = "" }
    for _ = 1, 2 do
      project:write("art/a.tmp", "b")
      project:rename("art/a.tmp", "art/a")
      shell.sleep(0.01)
    end
    watcher:until_output("all", "B")
    project:write("art/a", "b")
    shell.sleep(0.4)
    project:write("art/b", "c")
    watcher:until_output("all", "BC")
    assert.equal(3, #watcher:builds())
  end)

  it("follows new, renamed and remade folders, and a link's target", function()
    watch { ["other"] = "", ["far/real"] = "r" }
    project:write("art/x/y/z/a", "a")
    watcher:until_output("all", "A")
    project:write("art/x/y/z/a", "b")
    watcher:until_output("all", "B")
    project:rename("art", "old")
    watcher:until_output("all", "")
    project:write("art/x/y/z/a", "c")
    shell.must("ln -s ../far/real art/z", project.folder)
    watcher:until_output("all", "CR")
    project:write("far/real", "s")
    watcher:until_output("all", "CS")
  end)

  it("follows a change to any link on the way to the art #posix", function()
    watch { ["far/v1/a"] = "a", ["far/v2/a"] = "b", ["files/x"] = "x", ["files/y"] = "y" }
    shell.must("ln -s v1 far/current; ln -s far/current art", project.folder)
    watcher:until_output("all", "A")
    shell.must("ln -sfn v2 far/current", project.folder)
    watcher:until_output("all", "B")
    shell.must("mkdir hop; ln -s ../../hop/file far/v2/z", project.folder) -- to nothing, so far
    watcher:next_build()
    shell.must("ln -s ../files/x hop/file", project.folder)
    watcher:until_output("all", "BX")
    shell.must("ln -sf ../files/y hop/file", project.folder)
    watcher:until_output("all", "BY")
  end)

  it("follows the link by which the project was named", function()
    local files = {}
    for _, version in ipairs { "a", "b" } do
      files[version .. "/pipeline.lua"], files[version .. "/art/a"] = JOIN, version
      files[version .. "/shout.lua"] = "return string.upper"
    end
    project = Project(files)
    shell.must("mkdir links; ln -s ../a links/current", project.folder)
    watcher = Watcher(project, "links/current", "--out", "out")
    watcher:until_output("all", "A")
    project:remove "out"
    shell.must("ln -sfn ../b links/current", project.folder)
    watcher:until_output("all", "B")
    project:write("b/art/a", "c")
    watcher:until_output("all", "C")
  end)

  it("takes a burst of more events than the system queues", function()
    watch { ["art/a"] = "a" }
    shell.signal(watcher.process.pid, "STOP")
    for index = 1, 6000 do
      project:write(("art/%d.tmp"):format(index), "x")
    end
    project:write("art/a", "b")
    shell.signal(watcher.process.pid, "CONT")
    watcher:until_output("all", "B")
  end)

  it("starts broken, and takes edits to the pipeline and its modules", function()
    local first = watch { ["art/a"] = "Ab", ["pipeline.lua"] = "\nlocal = 1" }
    assert.same({ "pipeline.lua", 2 }, { first.findings[1].file, first.findings[1].line })
    project:write("pipeline.lua", JOIN)
    watcher:until_output("all", "AB")
    project:write("shout.lua", "return string.lower")
    watcher:until_output("all", "ab")
  end)

  it("takes a plugin that is compiled anew, and outlives its crash", function()
    watch {
      ["pipeline.lua"] = [[local rm = require "rigmill"
      return function() rm.write("all", (rm.example.tint(rm.image.new(1, 1, "\100\100\100\100")):get():get(0, 0))) end]],
    }
    project:json("init", "plugin")
    local source = project:read "plugins/example/example.c"
    local function compile(from, to)
      project:write("plugins/example/example.c", (source:gsub(from, to)))
      shell.must("make -B CFLAGS=-O0", project:path "plugins/example")
    end
    compile("%* factor", "* factor")
    watcher:until_output("all", "100")
    compile("return result;", "__builtin_abort();")
    watcher:next_build(function(build)
      return has_failed(build) and build.findings[1].message:find "Abort"
    end)
    compile("%* factor", "* factor + 1")
    watcher:until_output("all", "101")
  end)

  it("keeps a depfile up to date", function()
    watch({ ["art/a"] = "a" }, "--depfile", "out.d")
    project:write("art/b", "b")
    watcher:until_output("all", "AB")
    assert.matches("art/b:", project:read "out.d")
  end)

  it("outlives its terminal under nohup", function()
    local plain = Project { ["pipeline.lua"] = JOIN, ["shout.lua"] = "return string.upper" }
    function plain.command(...)
      return { "nohup", unpack(getmetatable(plain).command(...)) }
    end
    watcher = Watcher(plain)
    watcher:next_build()
    shell.must { "sh", "-c", "kill -HUP " .. watcher.process.pid }
    plain:write("art/a", "a")
    assert.is_true(watcher:until_output("all", "A").ok)
  end)

  it("lets a newer save supersede an endless loop", function()
    watch({ ["art/a"] = "a" }, "--timeout", "1000")
    project:write("art/a", "loop")
    shell.sleep(0.3)
    project:write("art/a", "b")
    watcher:until_output("all", "B")
  end)

  it("leaves no process behind at Ctrl-C, or when it is killed #posix", function()
    for signal, status in pairs { INT = 0, KILL = 137 } do
      watch { ["art/a"] = "a" }
      project:write("art/a", "loop")
      shell.sleep(0.2)
      local children = watcher:children()
      assert.is_true(#children > 0)
      assert.equal(status, watcher:stop(signal))
      for _, child in ipairs(children) do
        shell.wait_for("a worker's end", function()
          return not (shell.read(("/proc/%d/stat"):format(child)) or ""):find "%) [RS]"
        end)
      end
      assert.equal("A", project:outputs().all)
    end
  end)

  describe("over frames", function()
    local function watch_frames()
      math.randomseed(1)
      local files = { ["pipeline.lua"] = 'return require "pipelines.sprites" { source = "art" }' }
      for index = 0, 2 do
        files[("art/walk_%d.png"):format(index)] = edits.frame()
      end
      assert.same({}, watch(files).findings)
    end

    local function frame_count()
      return project:json("inspect", "out/game.rigpack").clips[1].frames
    end

    it("keeps the last good output while a file is half written", function()
      watch_frames()
      local good, bytes = project:read "out/game.rigpack", edits.frame()
      local file = assert(io.open(project:path "art/walk_1.png", "wb"))
      file:write(bytes:sub(1, 60))
      file:flush()
      assert.equal("art/walk_1.png", watcher:next_build(has_failed).findings[1].file)
      assert.equal(good, project:read "out/game.rigpack")
      file:write(bytes:sub(61))
      file:close()
      assert.is_true(watcher:next_build().ok)
      assert.equal(3, frame_count())
      assert.not_equal(good, project:read "out/game.rigpack")
    end)

    it("warns of the gap that a rename leaves, and builds the new art", function()
      watch_frames()
      project:rename("art/walk_1.png", "art/walk_1.png.bak")
      assert.equal("warning", watcher:next_build().findings[1].severity)
      project:write("art/walk_1.png", edits.frame())
      watcher:next_build()
      project:build("--check", "--cache", shell.folder())
      assert.equal(3, frame_count())
    end)

    it("drops a frame that is deleted just after it changed", function()
      watch_frames()
      project:write("art/walk_2.png", edits.frame())
      shell.sleep(0.03)
      os.remove(project:path "art/walk_2.png")
      watcher:next_build(function(build)
        return build.ok and frame_count() == 2
      end)
    end)
  end)
end)

describe("watch, for people", function()
  it("names the file that came or changed, in one line a build", function()
    local project =
      Project { ["pipeline.lua"] = JOIN, ["shout.lua"] = "return string.upper", ["art/a"] = "a" }
    local log = shell.folder() .. "/log"
    local command = shell.line(project:command("watch", project.folder))
    local process = shell.start(("exec %s >%s"):format(command, shell.quote(log)))
    finally(function()
      process:stop()
    end)
    local function line_for(cause)
      return shell.wait_for(cause, function()
        return (shell.read(log) or ""):match("%d+:%d+:%d+ " .. cause .. ": ([^\n]*)\n")
      end)
    end
    assert.matches("^ok: 1 ran, 0 cached", line_for "first build")
    project:write("art/b.tmp", "b")
    project:rename("art/b.tmp", "art/b")
    assert.matches("^ok: 1 ran, 1 cached; 1 of 1 written", line_for "art/b")
    project:remove "art/a"
    assert.matches("^ok: 0 ran, 1 cached", line_for "art/a")
  end)
end)
