-- What all commands share, and the small ones: `run` and `steps`.
local Project = require "tests.support.project"
local lfs = require "lfs"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

describe("a command", function()
  local project

  before_each(function()
    project = Project { ["a.png"] = png.picture(2, 2):fill(0, 0, 1, 1, 9, 9, 9):encode() }
  end)

  it("never replaces a pipe, or a link to one, that it is told to write to #posix", function()
    shell.must("mkfifo pipe; ln -s pipe link", project.folder)
    for _, name in ipairs { "pipe", "link" } do
      local saved = project:run("run", "image.decode", "a.png", "-o", name)
      assert.equal(1, saved.status)
      assert.matches("not a regular file", saved.stderr)
      assert.matches("not a regular file", project:fail("--depfile", name).message)
    end
    assert.equal("named pipe", lfs.symlinkattributes(project:path "pipe", "mode"))
    assert.equal("link", lfs.symlinkattributes(project:path "link", "mode"))
  end)

  it("writes nothing under --check, and fails if a file would change", function()
    assert.equal(1, project:run("extract", "a.png", "-o", "frames", "--check").status)
    assert.same({}, project:outputs "frames")
    project:json("extract", "a.png", "-o", "frames")
    project:json("extract", "a.png", "-o", "frames", "--check")
  end)

  it("fails when its standard output is lost", function()
    local result =
      shell.run(shell.line(project:command("steps", "--json")) .. " 1<a.png", project.folder)
    assert.equal(1, result.status)
    assert.matches("standard output cannot be written", result.stderr)
  end)

  it("answers wrong usage in JSON, wherever --json stands", function()
    local result = project:run("build", "-j", "0", "--json")
    assert.same({ 2, "usage" }, { result.status, result.json.findings[1].code })
  end)

  it("lists a pipeline's options while pipeline.lua has a wrong one", function()
    project:write("pipeline.lua", 'return require "pipelines.sprites" { sclae = 1 }')
    local result = project:run("steps", "sprites")
    assert.equal(0, result.status)
    assert.matches("scale: number", result.stdout)
    assert.matches("pipeline.lua:1: warning", result.stderr)
  end)
end)
