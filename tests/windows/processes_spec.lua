-- Workers, programs, held files, the console and the desktop, where Windows has its own ways.
local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local http = require "socket.http"
local shell = require "tests.support.shell"
local wine = require "tests.windows.wine"
local writer = require "tests.support.writer"

local function running(body)
  local PIPELINE = 'local rm = require "rigmill"\nlocal work = rm.step("work", function()\n%s\nend)\n'
    .. 'return function() rm.write("a.txt", work()) end'
  return Project {
    ["pipeline.lua"] = PIPELINE:format(body),
    ["tools/actor.exe"] = shell.read(wine.actor),
  }
end

local function until_gone(text)
  shell.wait_for(text .. " to end", function()
    return not wine.is_running(text)
  end)
end

-- A project whose step starts a program, which starts another. Gives a word among their arguments.
local function nesting()
  local word = "nested" .. shell.folder():gsub("%W", "")
  return running(('rm.exec { "tools/actor", "nest", "%s" }'):format(word)), word
end

local function start(project, ...)
  return shell.start(
    ("cd %s && exec %s >/dev/null 2>&1"):format(
      shell.quote(project.folder),
      shell.line(project:command(...))
    )
  )
end

local function until_nested(word)
  shell.wait_for("the programs", function()
    return wine.is_running("wait " .. word)
  end)
end

describe("a worker", function()
  it("is ended on a timeout, with all that it started", function()
    local project, word = nesting()
    assert.equal("timeout", project:fail("--timeout", "4").code)
    until_gone(word)
  end)

  for signal, status in pairs { KILL = 137, INT = 130 } do
    it("does not outlive a host that gets " .. signal, function()
      local project, word = nesting()
      local host = start(project, "build")
      until_nested(word)
      assert.equal(status, host:stop(signal))
      until_gone(word)
      until_gone("worker Z:" .. project.folder)
    end)
  end

  it("keeps to the cap on memory", function()
    local project =
      running 'local all = {} for i = 1, 2000 do all[i] = ("x"):rep(1e6) .. i end return ""'
    assert.equal("memory", project:fail("--memory", "200").code)
  end)

  it("that crashes is told of in words", function()
    local project = running 'require("ffi").cast("int *", 8)[0] = 1'
    assert.matches("crashed %(Access violation%)", project:fail().message)
  end)
end)

describe("a user's plugin", function()
  it("is a DLL, which can be compiled again while it is in use", function()
    local project = Project {
      ["a.png"] = writer.sheet(200),
      ["pipeline.lua"] = [[local rm = require "rigmill"
        return function() rm.write("a.png", rm.glow.tint(rm.image.decode "a.png")) end]],
    }
    project:json("init", "plugin", "plugins\\glow")
    assert.matches("compile it to plugins/glow.dll", project:fail().message)
    local source = project:read "plugins/glow/glow.c"
    local function compile(text)
      project:write("plugins/glow/glow.c", text)
      shell.must("make -B", project:path "plugins/glow")
    end
    compile(source)
    local watcher = Watcher(project)
    finally(function()
      watcher:stop()
    end)
    assert.is_true(watcher:next_build().ok)
    shell.must(
      { "wine", "cmd", "/c", "copy", "/y", "a.png", "plugins\\glow\\glow.dll" },
      project.folder
    )
    compile((source:gsub("return result;", "__builtin_abort();")))
    watcher:next_build(function(build)
      return not build.ok and build.findings[1].message:find '"glow.tint" crashed %(Aborted%)'
    end)
  end)
end)

describe("rm.exec", function()
  local WORDS = [["a b", "é勇", "x&y", "end\\"]]
  local ECHOED = "a b\né勇\nx&y\nend\\\n"

  it("finds a program with no extension, and passes each word as it is", function()
    local project =
      running(([[return rm.exec({ "tools\\actor", "echo", %s, 'q"' }).stdout]]):format(WORDS))
    project:build()
    assert.equal(ECHOED .. 'q"\n', project:read "out/a.txt")
  end)

  it("finds one on PATH, and takes the files that it leaves", function()
    local project = running [[
      return rm.exec({ "cmd", "/c", "copy", rm.file "in.txt", "{out}\\b.txt", outputs = { "b.txt" } }).files["b.txt"] ]]
    for _, content in ipairs { "one", "two" } do
      project:write("in.txt", content)
      project:build()
      assert.equal(content, project:read "out/a.txt")
    end
  end)

  it("runs a batch file, and lets no word become a command", function()
    local project = running(([[return rm.exec({ "tools/say", %s }).stdout]]):format(WORDS))
    project:write("tools/say.cmd", "@tools\\actor echo %*\r\n")
    project:build()
    assert.equal(ECHOED, project:read "out/a.txt")
    project:write("pipeline.lua", (project:read("pipeline.lua"):gsub("x&y", "%%PATH%%")))
    assert.matches("a batch file cannot be given", project:fail().message)
  end)
end)

describe("an output that another program holds", function()
  local project, holder

  local function hold(path, manner)
    local log = shell.folder() .. "/log"
    local words = shell.line { "wine", wine.actor, "hold", project:path(path), manner }
    holder = shell.start(("exec %s >%s"):format(words, shell.quote(log)))
    shell.wait_for("the holder", function()
      return shell.read(log) == "held\n"
    end)
  end

  local function contents()
    return { project:read "out/a.txt", project:read "out/b.txt" }
  end

  before_each(function()
    project =
      Project { ["pipeline.lua"] = writer.PIPELINE, ["files/a.txt"] = "1", ["files/b.txt"] = "1" }
    project:build()
    project:write("files/a.txt", "2")
    project:write("files/b.txt", "2")
  end)

  after_each(function()
    holder:stop "KILL"
  end)

  it("is named, and all the last good files stay", function()
    hold("out/b.txt", "strict")
    local finding = project:fail()
    assert.equal("out/b.txt", finding.file)
    assert.matches("another program holds it open", finding.message)
    assert.same({ "1", "1" }, contents())
    holder:stop "KILL"
    project:build()
    assert.same({ "2", "2" }, contents())
  end)

  it("is named if it is stale, and removed by a later build", function()
    hold("out/b.txt", "strict")
    project:remove "files/b.txt"
    assert.matches("stale.*another program holds it open", project:fail().message)
    holder:stop "KILL"
    project:build()
    assert.same({ "2" }, contents())
  end)

  it("is replaced if that program allows it", function()
    hold("out/b.txt", "sharing")
    project:build()
    assert.same({ "2", "2" }, contents())
  end)
end)

describe("the console", function()
  it("shows colour, progress and any letters", function()
    local project = running [[for _ = 1, 1e9 do end rm.finding { message = "勇者" } return ""]]
    local line = shell.line(project:command "build")
    local shown = shell.must(
      { "env", "TERM=xterm", "LC_ALL=C.UTF-8", "script", "-qec", line, "/dev/null" },
      project.folder
    ).stdout
    assert.matches("\27%[32mok", shown)
    assert.matches("░.*steps", shown)
    assert.matches("勇.*者", shown)
  end)
end)

describe("a folder that is dropped on the program", function()
  it("must come alone", function()
    local project = Project { ["a/0.png"] = "", ["b/0.png"] = "" }
    local result = project:run(wine.path(project:path "a"), wine.path(project:path "b"))
    assert.matches("takes one folder", result.stderr)
  end)

  it("is watched, and its page is opened", function()
    local project = Project { ["hero/walk_0.png"] = writer.sheet(10) }
    os.remove(wine.opened_page)
    local host = start(project, wine.path(project:path "hero"))
    finally(function()
      host:stop()
    end)
    local address = shell.wait_for("the browser", function()
      return (shell.read(wine.opened_page) or ""):match "^http://127.0.0.1:%d+/$"
    end)
    local function next_pack(before)
      return shell.wait_for("a pack", function()
        local body, status = http.request(address .. "hero.rigpack")
        return status == 200 and body ~= before and body
      end)
    end
    local first = next_pack()
    project:write("hero/jump/up/0.png", writer.sheet(20))
    next_pack(first)
    assert.matches("<html", (http.request(address)))
    assert.equal(404, select(2, http.request(address .. "report%5C..%5C..%5Cwalk_0.png")))
  end)
end)
