-- rigmill.json and `rigmill set`, through a pipeline that only writes down its options.
local Watcher = require "tests.support.watcher"
local chooser = require "tests.support.chooser"
local json = require "dkjson"
local shell = require "tests.support.shell"
local with_code = require "tests.support.with_code"

local function options_of(project, target, ...)
  project:build(...)
  return json.decode(project:read("out/" .. (target or "game") .. ".json"))
end

local function stored(project)
  return json.decode(project:read "rigmill.json")
end

local TWO = [[return require("rigmill").project { hero = noted {}, boss = noted {} }]]

describe("rigmill.json", function()
  it("beats a default, and gives way to pipeline.lua and --set", function()
    local project = chooser "return noted { size = 2, clips = { walk = { fps = 5 } } }"
    project:json("set", "size=3", "source=art", "clips.walk.anchor=1,2", "clips.idle.fps=7")
    local options = options_of(project, nil, "--set", "clips.idle.fps=8")
    assert.same({ 2, "art" }, { options.size, options.source })
    assert.same({ walk = { fps = 5, anchor = { 1, 2 } }, idle = { fps = 8 } }, options.clips)
    assert.matches('source = "art" %(rigmill.json%)', project:run("build", "--explain").stdout)
  end)

  it("says where pipeline.lua overrides it, and how to take the choice back", function()
    local project = chooser "return noted {\n  size = 2,\n  clips = { walk = { fps = 5 } },\n}"
    assert.matches("overrides", project:run("set", "clips.walk.fps=6", "size=2").stderr)
    local overrides = with_code(project:build(), "overridden")
    assert.same({ 1, "pipeline.lua", 4 }, { #overrides, overrides[1].file, overrides[1].line })
    project:follow(overrides[1].message:match "`(.*)`")
    assert.same({ version = 1, size = 2 }, stored(project))
  end)

  it("is keyed by target, and plans again only the target that changed", function()
    local project = chooser(TWO)
    project:json("set", "size=2", "boss.size=3", "boss.clips.walk.01.fps=4")
    local boss = { size = 3, clips = { ["walk.01"] = { fps = 4 } } }
    assert.same({ version = 1, size = 2, targets = { boss = boss } }, stored(project))
    assert.same({ 2, 3 }, { options_of(project, "hero").size, options_of(project, "boss").size })
    project:write("rigmill.json", '{ "size": 2, "targets": { "boss": { "size": 4 } } }')
    local summary = project:build()
    assert.same({ 1, { "boss.json" } }, { summary.ran, summary.written })
    project:remove "rigmill.json"
    assert.equal(1, options_of(project, "boss").size)
  end)

  it("is read as people save it", function()
    local project, TEXT = chooser(), '{\r\n\t"size": 2.0,\r\n\t"source": null\r\n}'
    for _, text in ipairs { "\239\187\191" .. TEXT, "\255\254" .. TEXT:gsub(".", "%0\0") } do
      project:write("rigmill.json", text)
      assert.equal(2, options_of(project).size)
    end
    project:write("rigmill.json", "")
    assert.equal(1, options_of(project).size)
  end)

  it("is refused, by name, for anything that it may not hold", function()
    local project = chooser()
    shell.must("ln -s .. up", project.folder)
    for text, cause in pairs {
      ['{ "sise": 2 }'] = 'did you mean "size"',
      ['{ "clips": { "walk": { "fsp": 2 } } }'] = 'no option "clips.walk.fsp"',
      ['{ "size": "big" }'] = "must be of type number",
      ['{ "size": 2, "size": 3 }'] = "duplicate",
      ['{ "size": 2, }'] = "line 1",
      ["[1]"] = "one object",
      ['{ "version": 2 }'] = "update rigmill",
      ['{ "targets": { "hero": { "size": 2 } } }'] = "no such target",
      ['{ "targets": [1] }'] = "by name",
      ['{ "finish": "os.exit" }'] = "must be of type",
      ['{ "source": "../art" }'] = "leaves the project",
      ['{ "source": "up/cache" }'] = "leaves the project",
      ['{ "label": "/etc" }'] = "leaves the project",
      ['{ "label": "a\\\\..\\\\..\\\\b" }'] = "leaves the project",
      ['{ "label": "rigmill:plugins" }'] = "leaves the project",
      ['{ "exclude": ["a", "../*"] }'] = "leaves the project",
    } do
      project:write("rigmill.json", text)
      local finding = project:fail()
      assert.equal("rigmill.json", finding.file, text)
      assert.matches(cause, finding.message, 1, true)
    end
  end)

  it("says how to drop the choices for a clip or a target that is gone", function()
    local project = chooser(TWO)
    local GONE =
      '{ "targets": { "old": { "size": 2 }, "hero": { "clips": { "x": { "fps": 1 } } } } }'
    project:write("rigmill.json", GONE)
    for _ = 1, 2 do
      local finding = project:fail()
      assert.equal("rigmill.json", finding.file)
      project:follow(finding.message:match "`(.*)`")
    end
    assert.same({ version = 1 }, stored(project))
  end)

  it("is no match for a wildcard, and is pointed out where it is not read", function()
    local project = chooser [[return function(options)
      require("rigmill").write("found", tostring(#require("rigmill").glob "**/*.json"))
      return noted { source = "art" }
    end]]
    project:write("art/rigmill.json", "{}")
    project:write("rigmill.json", "{}")
    assert.equal("art/rigmill.json", with_code(project:build(), "option")[1].file)
    assert.equal("0", project:read "out/found")
  end)

  it("reaches a plain function, and stays under the pipeline that it calls", function()
    local project = chooser [[return function(options)
      require("rigmill").write("own", tostring(options.own))
      noted { size = 2 }(options)
    end]]
    project:json("set", "own=5", "size=3", "label=x")
    local options = options_of(project)
    assert.same({ "5", 2, "x" }, { project:read "out/own", options.size, options.label })
    assert.matches('did you mean "own"', project:run("set", "owm=5").stderr)
  end)

  it("is followed by watch, as it comes and goes", function()
    local project = chooser()
    local watcher = Watcher(project)
    finally(function()
      watcher:stop()
    end)
    local function until_size(size)
      watcher:next_build(function()
        return json.decode(project:read "out/game.json").size == size
      end)
    end
    until_size(1)
    project:json("set", "size=2")
    until_size(2)
    project:remove "rigmill.json"
    until_size(1)
  end)
end)

describe("rigmill set", function()
  it("changes nothing unless all of it is right", function()
    local project = chooser(TWO)
    project:json("set", "size=2")
    local before = project:read "rigmill.json"
    for word, status in pairs {
      ["sise=1"] = 2,
      ["size=big"] = 2,
      ["size=1e999"] = 2,
      ["hreo.size=1"] = 2,
      ["hero.clips.walk.anchor=1"] = 2,
      ["version=2"] = 2,
      ["source=../art"] = 2,
      ["finish=x"] = 2,
      ["--unset=sise"] = 2,
      ["hero.clips.wlak.fps=1"] = 1,
      ["label=fatal"] = 1,
      ["label=idle"] = 1,
    } do
      local result = project:run("set", ".", "boss.size=3", word)
      assert.equal(status, result.status, word)
      assert.equal(before, project:read "rigmill.json")
    end
    assert.same({}, project:outputs())
  end)

  it("stores what it can check while something else breaks the build", function()
    local project = chooser 'return noted { label = "fatal" }'
    assert.matches("warning: the build fails: it is fatal", project:run("set", "size=2").stderr)
    assert.matches("cannot be checked", project:run("set", "clips.wlak.fps=2").stderr)
    assert.same({ version = 1, size = 2 }, stored(project))
  end)

  it("adds to lists and takes from them, reads JSON, and unsets", function()
    local project = chooser()
    project:json("set", "exclude=/a", "exclude+=b,c", "exclude+=[12]", "exclude+=/a", "label=007")
    project:json("set", "exclude-=/a", 'clips.walk={"fps":2}', "clips.idle.fps=3")
    project:json("set", "--unset", "clips.idle.fps", "--unset", "size")
    local clips = { walk = { fps = 2 } }
    local expected = { version = 1, exclude = { "b,c", "[12]" }, label = "007", clips = clips }
    assert.same(expected, stored(project))
  end)

  it("loses no edit that is made at the same time", function()
    local project, running, COUNT = chooser(), {}, 6
    for index = 1, COUNT do
      local line = shell.line(project:command("set", project.folder, "exclude+=" .. index))
      running[index] = shell.start(line .. " >/dev/null")
    end
    for _, process in ipairs(running) do
      assert.equal(0, process:wait())
    end
    assert.equal(COUNT, #stored(project).exclude)
  end)

  it("writes through no link, and over no file that it cannot read #posix", function()
    local project = chooser()
    project:write("../other.json", "{}")
    shell.must("ln -s ../other.json rigmill.json", project.folder)
    assert.matches("it is a link", project:run("set", "size=2").stderr)
    assert.equal("{}", project:read "rigmill.json")
    project:remove "rigmill.json"
    project:write("rigmill.json", '{ "size": ')
    assert.equal(1, project:run("set", "size=2").status)
    assert.equal('{ "size": ', project:read "rigmill.json")
  end)
end)

describe("the command in a warning", function()
  it("runs as it is printed, whatever the folder, the target and the clip are called", function()
    local PIPELINE = [[return require("rigmill").project { ["-a b"] = noted { doubts = true } }]]
    local project = chooser(PIPELINE, "it's $HOME")
    local function doubts()
      local result = shell.must(project:command("build", "it's $HOME"), project:path "..")
      return result.stderr:gmatch "`(rigmill set [^\n]*)`"
    end
    local count = 0
    for command in doubts() do
      project:follow(command, project:path "..")
      count = count + 1
    end
    assert.equal(4, count)
    assert.is_nil(doubts()())
    assert.equal(2, #stored(project).targets["-a b"].exclude)
  end)

  it("is in the data too, and is not offered where pipeline.lua would override it", function()
    local project = chooser 'return noted { doubts = true, exclude = { "z" } }'
    local summary = project:build()
    local settlement = with_code(summary, "rate")[1].settle[1]
    assert.same({ { "clips", chooser.ODD_CLIP, "fps" }, 9 }, { settlement.key, settlement.value })
    local role = with_code(summary, "role")[1]
    assert.is_nil(role.settle)
    assert.matches("in pipeline.lua$", role.message)
  end)
end)

describe("a key that is written twice", function()
  it("is a warning in a pipeline, with both lines", function()
    local project = chooser 'return noted {\n  clips = {},\n  size = 1,\n  ["clips"] = {},\n}'
    local found = with_code(project:build(), "repeated")
    assert.same({ 1, "pipeline.lua", 5 }, { #found, found[1].file, found[1].line })
    assert.matches('"clips" .* line 3 is lost', found[1].message)
  end)
end)
