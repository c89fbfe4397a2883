-- Writing steps of one's own: running one, testing them, and sharing them between projects.
local Project = require "tests.support.project"
local png = require "tests.support.png"
local shell = require "tests.support.shell"
local writer = require "tests.support.writer"

local PIPELINE = [[
local rm = require "rigmill"
local dot = rm.step("dot", function(image, about)
  image:set(about and about.x or 1, 0, 255, 0, 0)
  rm.log(rm.json.encode(about))
  return image
end)
local count = rm.step("count", function(rig) rm.log(#rig.clips .. " clip") return rig end)
return require "pipelines.sprites" { after_scale = dot, finish = { count } }]]

local function project_with(tests)
  return Project {
    ["pipeline.lua"] = PIPELINE,
    ["walk_0.png"] = writer.sheet(10),
    ["tests/dot.test.lua"] = tests and 'local rm = require "rigmill"\nreturn {\n' .. tests .. "}",
  }
end

describe("`rigmill run`", function()
  it("gives a step at a stage of frames an image, and what that stage tells", function()
    local project = project_with()
    local result = project:run("run", "dot", "walk_0.png", "--set", "x=2", "-o", "../dotted.png")
    assert.matches('{"clip":"walk_0","file":"walk_0.png","frame":0,"x":2}', result.text, 1, true)
    assert.same({ 255, 0, 0, 255 }, { png.decode(project:read "../dotted.png"):get(2, 0) })
  end)

  it("gives a step at `finish` the rig of a pack", function()
    local project = project_with()
    project:build()
    assert.matches("^1 clip\n", project:run("run", "count", "out/game.rigpack").stderr)
  end)

  it("gives a step at a stage of parts the image and its name, in any target", function()
    local project = project_with()
    project:write(
      "pipeline.lua",
      [[local rm = require "rigmill"
      local name = rm.step("name", function(image, name) return name .. image.width end)
      return rm.project { a = function() end, b = require "pipelines.rig" { before_scale = name } }]]
    )
    assert.equal("walk_016\n", project:run("run", "name", "walk_0.png").stdout)
  end)
end)

describe("`rigmill test`", function()
  local DOTTED = [[dots = function(check)
    check.golden("dotted", check.step "dot"(rm.image.decode "walk_0.png"))
    check.golden("facts", { size = 16 })
  end]]
  local GOLDEN = "tests/dot.test.dotted.golden.png"

  local function failures(project, ...)
    local result, messages = project:run("test", "--json", ...), {}
    for _, finding in ipairs(result.json.findings) do
      table.insert(messages, ("%s:%s: %s"):format(finding.file, finding.line, finding.message))
    end
    assert.equal(1, result.status)
    return messages
  end

  it("fails until a golden file is accepted, which no build then takes for art", function()
    local project = project_with(DOTTED)
    assert.matches(
      '^tests/dot.test.lua:4: "dots": .*no such file yet.*%-%-accept',
      failures(project)[1]
    )
    assert.is_nil(project:read(GOLDEN))
    assert.same(
      { GOLDEN, "tests/dot.test.facts.golden.json" },
      project:json("test", "--accept").accepted
    )
    assert.same({}, project:json("test", "--accept").accepted)
    project:write("tests/dot.test.facts.golden.json", '{\r\n  "size": 16\r\n}\r\n')
    local printed = shell.must(project:command("test", "game"), project:path "..").stdout
    assert.equal("ok       tests/dot.test.lua: dots\n1 passed, 0 failed\n", printed)
    project:build()
    assert.equal(1, #project:json("inspect", "out/game.rigpack").clips)
  end)

  it("draws the difference, and leaves the golden image until the change is accepted", function()
    local project = project_with(DOTTED)
    project:json("test", "--accept")
    local before = project:read(GOLDEN)
    project:write("pipeline.lua", (PIPELINE:gsub("or 1", "or 3")))
    local message = failures(project, "-o", "../seen")[1]
    assert.matches("2 of its pixels differ, by up to 255 levels; the first is at 1, 0", message)
    local picture = png.decode(project:read(message:match "See (%S+png)"))
    local ZOOM, GAP = 16, 8
    local function colour(panel, x)
      return { picture:get(GAP + panel * (16 * ZOOM + GAP) + x * ZOOM, GAP) }
    end
    local RED, PAPER, MARK = { 255, 0, 0, 255 }, { 232, 232, 232, 255 }, { 255, 0, 96, 255 }
    assert.same({ RED, PAPER, MARK }, { colour(0, 1), colour(1, 1), colour(2, 1) })
    assert.same({ PAPER, RED, MARK }, { colour(0, 3), colour(1, 3), colour(2, 3) })
    assert.equal(before, project:read(GOLDEN))
    assert.same({ GOLDEN }, project:json("test", "--accept").accepted)
    assert.is_true(project:json("test").ok)
  end)

  it("runs every test, and tells of each failure at its line", function()
    local project = project_with [[
      a = function(check) check.equal({ 1, 2 }, { 1, 3 }) end,
      b = function(check) check.fails("no such file", function() rm.read "gone" end) end,
      c = function(check) check.fails("this", function() end) end,
      d = function() return nil + 1 end,
      e = function() rm.finding { severity = "error", message = "too big" } end,
      f = function(check) rm.finding { severity = "error", message = "x" } check.equal(#check.findings(), 1) end,
    ]]
    local messages = failures(project)
    assert.equal('tests/dot.test.lua:3: "a": got [1,2], and expected [1,3]', messages[1])
    assert.equal('tests/dot.test.lua:5: "c": it should have failed with "this"', messages[2])
    assert.matches('^tests/dot.test.lua:6: "d": attempt to perform arithmetic', messages[3])
    assert.same({ 'tests/dot.test.lua:nil: "e": too big' }, { unpack(messages, 4) })
    assert.equal(1, #project:json("test", "--match", "lua b").tests)
  end)

  it("does not pass with nothing to run", function()
    assert.matches("there is no file NAME.test.lua", failures(project_with())[1])
    assert.matches("it must end with", failures(project_with "")[1])
    assert.matches('no test matches "x"', failures(project_with(DOTTED), "--match", "x")[1])
  end)

  it("passes the test of the template", function()
    local project = Project()
    project:json("init", "step")
    assert.is_true(project:json("test").ok)
  end)
end)

describe("RIGMILL_PATH", function()
  local function greeting(word)
    return ('return require("rigmill").step("greet", function() return "%s" end)'):format(word)
  end

  local function build(project, path)
    return shell.run(
      { "env", "RIGMILL_PATH=" .. path, unpack(project:command "build") },
      project.folder
    )
  end

  it("shares modules, and a build follows the files and the path", function()
    local project = Project {
      ["pipeline.lua"] = 'local greet = require "studio.greet"\n'
        .. 'return function() require("rigmill").write("a.txt", greet()) end',
      ["../one/studio/greet.lua"] = greeting "one",
      ["../two/studio/greet.lua"] = greeting "two",
    }
    local function built_with(path)
      local result = build(project, path)
      return result.status == 0 and project:read "out/a.txt" or result.text
    end
    assert.matches("no RIGMILL_PATH names other folders", built_with "")
    assert.equal("one", built_with "../one")
    assert.equal("two", built_with(project:path "../two/"))
    project:write("../two/studio/greet.lua", greeting "new")
    assert.equal("new", built_with(project:path "../two/"))
    project:write("studio/greet.lua", greeting "own")
    assert.equal("own", built_with(project:path "../two/"))
  end)

  it("shares plugins and exporters #posix", function()
    local project = Project {
      ["walk_0.png"] = writer.sheet(10),
      ["pipeline.lua"] = [[return require "pipelines.sprites" {
        after_scale = require("rigmill").glow.tint, export = "list" }]],
      ["../tools [2]/pipelines/export/targets/list.lua"] = [[
        local write = require("rigmill").step("list", function() return { ["list.txt"] = "" } end)
        return { write = write }]],
    }
    project:json("init", "plugin", "../tools [2]/plugins/glow")
    shell.must("make CFLAGS=-O0", project:path "../tools [2]/plugins/glow")
    local result = build(project, "../nowhere:../tools [2]")
    assert(result.status == 0, result.text)
    assert.matches("list.txt", shell.must("ls -R out", project.folder).stdout)
    shell.must { "rm", project:path "../tools [2]/plugins/glow/glow.so" }
    assert.matches('there is no plugin "glow"', build(project, "../nowhere:../tools [2]").text)
  end)
end)
