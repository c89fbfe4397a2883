-- --depfile: whose file it is, and a Makefile that uses it.
local Project = require "tests.support.project"
local shell = require "tests.support.shell"
local writer = require "tests.support.writer"

describe("a depfile", function()
  local project

  before_each(function()
    project = Project { ["pipeline.lua"] = writer.PIPELINE, ["files/a"] = "a" }
  end)

  for kind, text in pairs {
    ["a compiler's"] = "main.o: main.c \\\n  main.h\nmain.h:\n",
    ["a Makefile"] = "out/a: files/a\n\trigmill build\n",
  } do
    it("does not replace " .. kind .. ", and no output is written", function()
      project:write("deps", text)
      assert.equal("deps", project:fail("--depfile", "deps").file)
      assert.same({ text, {} }, { project:read "deps", project:outputs() })
      project:build("--depfile", "deps", "--force")
      assert.matches("^out/a:", project:read "deps")
    end)
  end

  it("replaces no input and no output, even by force", function()
    assert.matches("source of this", project:fail("--depfile", "files/a", "--force").message)
    assert.matches("an output too", project:fail("--depfile", "out/a", "--force").message)
  end)

  it("replaces its earlier self, whatever has changed, and keeps an edit", function()
    project:build("--depfile", "deps")
    project:rename("files/a", "files/b c")
    assert.same({}, project:build("--depfile", "deps", "--out", "new").findings)
    local edited = project:read "deps" .. "# mine\n"
    project:write("deps", edited)
    project:build("--depfile", "deps", "--out", "new")
    assert.equal(edited, project:read ".rigmill-kept/deps")
  end)

  it("leaves the dates of unchanged outputs alone, unless Make asks", function()
    project:build("--depfile", "deps")
    shell.must("touch -d @1000 out/a", project.folder)
    shell.must(
      { "env", "-u", "MAKELEVEL", unpack(project:command("build", "--depfile", "deps")) },
      project.folder
    )
    assert.equal("1000\n", shell.must("stat -c %Y out/a", project.folder).stdout)
  end)
end)

describe("Make, with the manual's example, #posix", function()
  it("comes to rest after every kind of change", function()
    local project = Project { Makefile = shell.read("docs/installing.md"):match "```make\n(.-)```" }
    writer.add_clip(project, "art/hero/idle", 9)
    local function has_work()
      local LINE = "PATH=%s:$PATH RIGMILL_CACHE=%s MAKEFLAGS= make"
      local line =
        LINE:format(shell.quote(shell.rigmill:match "^(.*)/"), shell.quote(project.cache))
      local text = shell.must(line, project.folder).stdout
      shell.sleep(0.02) -- so that the next edit has a later time
      return text:find "rigmill build" ~= nil
    end
    for _, change in ipairs {
      "true",
      "touch art/hero/idle/0.png",
      "touch art/hero/notes.txt",
      "cp art/hero/idle/0.png art/hero/idle/2.png",
      "rm art/hero/idle/1.png",
    } do
      shell.must(change, project.folder)
      assert.same({ true, false }, { has_work(), has_work() }, change)
    end
  end)
end)

describe("Make follows a folder called #posix", function()
  for _, name in ipairs { "a=b;c", "[wip]", "hero (1)", "50%" } do
    it(name, function()
      local project = Project { ["pipeline.lua"] = writer.PIPELINE, ["files/a"] = "a" }
      local folder = shell.quote("files/" .. name)
      local line = shell.line(project:command("build", "--depfile", "deps"))
      project:write("Makefile", ("out/a:\n\t%s\n-include deps\n"):format(line))
      project:write(("files/%s/b"):format(name), "b")
      local function has_work()
        local text = shell.must("MAKEFLAGS= make", project.folder).stdout
        shell.sleep(0.02) -- so that the next edit has a later time
        return text:find "written to" ~= nil
      end
      for _, change in ipairs { "true", "touch DIR/b", "touch DIR/c", "rm -r DIR" } do
        shell.must((change:gsub("DIR", { DIR = folder })), project.folder)
        assert.same({ change, true, false }, { change, has_work(), has_work() })
      end
    end)
  end
end)
