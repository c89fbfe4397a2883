-- The output folder, and projects of several targets.
local Project = require "tests.support.project"
local shell = require "tests.support.shell"

local PROJECT = [[
local rm = require "rigmill"
local copy = rm.step("copy", function(file, suffix)
  local text = rm.read(file)
  if text == "bad" then rm.fail "it is bad" end
  if text == "odd" then rm.finding { severity = "error", code = "odd", message = "it is odd" } end
  return text .. suffix
end)
local copies = rm.pipeline("copies", {
  source = { type = "string" },
  suffix = { type = "string", default = "" },
  sizes = { type = "list", of = "integer", default = {} },
  deep = { fields = { level = { type = "integer", min = 0, max = 9, default = 1 } } },
}, function(options)
  local name = rm.target().name
  for _, file in ipairs(rm.glob(options.source .. "/**")) do
    rm.write(file.path, copy(file, options.suffix))
  end
  rm.write(name .. ".json", rm.json.encode { options.sizes, options.deep.level })
  rm.write(name .. ".findings", #rm.findings(), { diagnostic = true })
  rm.write("index", table.concat(rm.target().all, " "))
end)
return rm.project {
  defaults = { suffix = "." },
  hero = copies { source = "h" },
  boss = copies { source = "b", suffix = "!", accept = { { code = "odd", reason = "he is" } } },
}
]]

local function paths(project, folder)
  local list = {}
  for path in pairs(project:outputs(folder)) do
    list[#list + 1] = path:find "/" and path or nil
  end
  table.sort(list)
  return list
end

describe("a project", function()
  local project

  before_each(function()
    project = Project { ["pipeline.lua"] = PROJECT, ["h/1"] = "a", ["h/in/2"] = "b", ["b/1"] = "c" }
    project:build()
  end)

  it("lays --set over a target's options, and those over the defaults", function()
    assert.same({ "a.", "c!" }, { project:read "out/h/1", project:read "out/b/1" })
    project:build("--set", "suffix=007", "--set", "boss.suffix=a,b", "--set", "sizes=1,2")
    assert.same({ "a007", "ca,b" }, { project:read "out/h/1", project:read "out/b/1" })
    assert.equal("[[1,2],1]", project:read "out/hero.json")
    project:build("--set", "sizes=", "--set", "hero.deep.level=4")
    assert.equal("[[],4]", project:read "out/hero.json")
    local text = project:run("build", "--explain").stdout
    assert.matches('[hero] option suffix = "." (defaults at pipeline.lua:22)', text, 1, true)
    assert.matches('[boss] option suffix = "!" (pipeline.lua:25)', text, 1, true)
  end)

  it("suggests what a mistyped option or target meant", function()
    assert.matches('did you mean "suffix"', project:fail("--set", "sufix=1").message)
    assert.matches('did you mean "level"', project:fail("--set", "hero.deep.levl=1").message)
    assert.matches('did you mean "hero"', project:fail("--set", "heor.suffix=1").message)
    assert.matches("from 0 to 9", project:fail("--set", "hero.deep.level=10").message)
    assert.matches('did you mean "hero"', project:run("build", "--only", "her").stderr)
    project:write("pipeline.lua", (PROJECT:gsub('source = "h"', 'sauce = "h"')))
    assert.equal(24, project:fail().line)
    project:write("pipeline.lua", (PROJECT:gsub('suffix = "%."', 'sufix = "."')))
    assert.equal(23, project:fail().line)
  end)

  it("builds the other targets when one fails, whose last outputs stay", function()
    project:write("h/1", "new")
    project:write("h/in/2", "bad")
    project:write("b/1", "new")
    assert.equal("hero", project:fail().target)
    assert.same({ "a.", "new!" }, { project:read "out/h/1", project:read "out/b/1" })
  end)

  it("writes only diagnostics when findings fail it, and notes what was accepted", function()
    project:write("h/1", "odd")
    project:write("b/1", "odd")
    local finding, summary = project:fail()
    assert.same({ "odd", "h/1" }, { finding.code, finding.file })
    assert.same({ "a.", "1" }, { project:read "out/h/1", project:read "out/hero.findings" })
    assert.equal("odd!", project:read "out/b/1")
    assert.same({ "note", "he is" }, { summary.findings[1].severity, summary.findings[1].reason })
  end)

  it("builds one target with --only, and leaves the rest alone", function()
    project:write("h/1", "new")
    project:remove "b/1"
    assert.equal(1, project:build("--only", "hero").ran)
    assert.same({ "b/1", "h/1", "h/in/2" }, paths(project))
  end)

  it("removes its own stale files and empty folders, and nobody else's", function()
    project:write("out/h/mine", "precious")
    project:write("out/b/1", "edited since")
    project:remove "h/in"
    project:write("pipeline.lua", (PROJECT:gsub("  boss = [^\n]*", "")))
    project:build()
    assert.same({ ".rigmill-kept/b/1", "h/1", "h/mine" }, paths(project))
    assert.is_nil(project:read "out/boss.json")
    assert.equal(1, shell.run({ "test", "-e", project:path "out/h/in" }).status)
  end)

  it("lets a file become a folder, and back", function()
    project:remove "h/in"
    project:write("h/in", "flat")
    project:build()
    assert.equal("flat.", project:read "out/h/in")
    project:remove "h/in"
    project:write("h/in/3", "deep")
    project:build()
    assert.equal("deep.", project:read "out/h/in/3")
  end)

  it("mends an output that was deleted or changed, with no step run", function()
    local good = project:outputs()
    project:remove "out/h/1"
    project:write("out/b/1", "x")
    assert.equal(0, project:build().ran)
    good[".rigmill-kept/b/1"] = "x"
    assert.same(good, project:outputs())
  end)

  it("writes nothing under --check, and fails if anything is out of date", function()
    project:build "--check"
    local good = project:outputs()
    project:write("h/1", "new")
    assert.equal("out/h/1", project:fail("--check").file)
    project:write("h/1", "a")
    project:remove "h/in"
    assert.equal("out/h/in/2", project:fail("--check").file)
    assert.equal(1, project:run("build", "--check", "--out", "fresh").status)
    assert.same({ good, {} }, { project:outputs(), project:outputs "fresh" })
  end)

  it("shares an output folder with another project", function()
    local out = shell.folder()
    local other = Project(
      { ["pipeline.lua"] = 'return function() require("rigmill").write("o/x", "") end' },
      "other"
    )
    project:build("--out", out)
    other:build("--out", out)
    project:build("--out", out)
    assert.same({ "", "a." }, { shell.read(out .. "/o/x"), shell.read(out .. "/h/1") })
  end)

  it("keeps the outputs of another project whose folder has the same name", function()
    local PLAN = 'return function() require("rigmill").write("%s", "") end'
    project:write("hero/art/pipeline.lua", PLAN:format "x/hero")
    project:write("boss/art/pipeline.lua", PLAN:format "x/boss")
    project:build("hero/art", "--out", "assets")
    project:build("boss/art", "-o", "assets")
    assert.same({ "x/boss", "x/hero" }, paths(project, "assets"))
    project:write("hero/art/pipeline.lua", PLAN:format "x/heroine")
    project:build("hero/art", "--out", "assets")
    assert.same({ "x/boss", "x/heroine" }, paths(project, "assets"))
  end)

  it("says so when it has no targets, and deletes nothing", function()
    project:write("pipeline.lua", 'return require("rigmill").project { defaults = { scale = 1 } }')
    assert.matches("no targets", project:fail().message)
    assert.equal("a.", project:read "out/h/1")
  end)

  it("warns of a link or a folder that it cannot read, until that is mended #posix", function()
    for link, cause in pairs { nowhere = "link to nothing", ["2"] = "form a loop" } do
      shell.must({ "ln", "-sfn", link, "h/2" }, project.folder)
      local finding = project:build().findings[1]
      assert.same({ "warning", "h/2" }, { finding.severity, finding.file })
      assert.matches(cause, finding.message)
    end
    project:remove "h/2"
    assert.same({}, project:build().findings)
    project:remove "b"
    shell.must("ln -s b b", project.folder)
    assert.equal("b", project:build().findings[1].file)
  end)

  it("refuses an output folder that it searches for sources", function()
    local result = project:run("build", "--only", "hero", "--out", "h")
    assert.equal(2, result.status)
    assert.matches("folder of its own", result.stderr)
    assert.same({ ["1"] = "a", ["in/2"] = "b" }, project:outputs "h")
  end)

  it("lists its inputs for Make", function()
    project:build("--depfile", "out.d")
    assert.matches("out/h/1 .*:.*/game/h/in/2 ", project:read "out.d")
    project:build("--depfile", "cold.d", "--cache", shell.folder())
    assert.equal(project:read "out.d", project:read "cold.d")
  end)

  it("refuses two targets that write one file differently", function()
    project:write("pipeline.lua", (PROJECT:gsub('source = "b"', 'source = "h"')))
    assert.matches('target "boss" writes it too', project:fail().message)
  end)
end)

describe("the output folder", function()
  it("is never globbed, nor is an earlier one, nor a cache inside the project", function()
    local project = Project {
      ["pipeline.lua"] = 'local rm = require "rigmill" return function() rm.write("list", rm.glob "**") end',
      ["._junk"] = "",
      ["__MACOSX/a"] = "",
      ["walk 10"] = "",
      ["Walk 9"] = "",
      ["walk 9~"] = "",
    }
    shell.must("ln -s . loop; ln -s self self", project.folder)
    project:build("--out", "first", "--cache", "cache")
    project:build("--cache", "cache")
    assert.equal('["pipeline.lua","Walk9","walk10"]', (project:read("out/list"):gsub("%s", "")))
  end)

  it("is a warning if it hides files that a wildcard would have found", function()
    local project = Project {
      ["pipeline.lua"] = 'local rm = require "rigmill" return function() rm.write("list", rm.glob "**/*.png") end',
      ["art/walk/0.png"] = "",
      ["game/main.lua"] = "",
    }
    assert.same({}, project:build("--out", "game").findings)
    local findings = project:build("--out", "art/walk").findings
    assert.same({ 1, "warning", "art/walk" }, { #findings, findings[1].severity, findings[1].file })
    assert.matches("folder of its own", findings[1].message)
  end)

  for kind, value in pairs {
    image = "rm.image.new(1, 1)",
    blob = 'rm.blob "a"',
    step = "rm.image.new",
  } do
    for _, content in ipairs { "{ { a = %s } }", "rm.json.encode { %s }" } do
      it("gets no JSON that has lost its " .. kind, function()
        local PLAN = 'local rm = require "rigmill"\nreturn function() rm.write("a", %s) end'
        local failure = Project({ ["pipeline.lua"] = PLAN:format(content:format(value)) }):fail()
        assert.matches("JSON can hold no " .. kind, failure.message)
        assert.same({ "pipeline.lua", 2 }, { failure.file, failure.line })
      end)
    end
  end

  it("never takes the place of a source", function()
    local project = Project {
      ["pipeline.lua"] = 'local rm = require "rigmill" return function() rm.write("a", rm.read "art/a" .. "!") end',
      ["art/a"] = "mine",
    }
    assert.matches("source of this build", project:fail("--out", "art").message)
    assert.same({ a = "mine" }, project:outputs "art")
  end)
end)
