-- What the report writes. The page itself is tested in tests/engines.
local Project = require "tests.support.project"
local figure = require "tests.support.figure"
local json = require "dkjson"

local NOD = "{ nod = { duration = 1, bones = { head = { { 0.5, %d }, { 1, 0 } } } } }"

local function data(project, path)
  local script = assert(project:read("out/report/" .. path), path)
  return (assert(json.decode(script:match "^receive%((.*)%);\n$")))
end

describe("the report", function()
  it("is one page and its data, hidden from Godot, and can be left out", function()
    local project = Project(figure(NOD:format(10)))
    assert.same({
      "game.rigpack",
      "report/.gdignore",
      "report/game/1-pack.js",
      "report/game/1-page-0.png",
      "report/game/1.js",
      "report/index.html",
    }, project:build().outputs)
    assert.is_nil(project:read("out/report/index.html"):find '<script src="')
    local page = project:read "out/report/game/1-page-0.png"
    assert.truthy(project:read("out/game.rigpack"):find(page, 1, true))

    assert.same({ "game.rigpack" }, project:build("--set", "report=false").outputs)
    assert.is_nil(project:read "out/report/index.html")
  end)

  it("rewrites only its data after an edit, to the bytes of a clean build", function()
    local project, clean = Project(figure(NOD:format(10))), Project(figure(NOD:format(20)))
    project:build()
    project:write("a.rig.lua", clean:read "a.rig.lua")
    local written = project:build().written
    table.sort(written)
    assert.same({ "game.rigpack", "report/game/1-pack.js", "report/game/1.js" }, written)
    clean:build()
    assert.same(clean:outputs(), project:outputs())
  end)

  it("is written when findings fail the build, and tells each of them once", function()
    local project = Project(figure "{}")
    project:write(
      "pipeline.lua",
      [[local rm, rig = require "rigmill", require "pipelines.rig"
      return function(options)
        rm.finding { severity = "error", code = "early", message = "One." }
        rig { name = "first", verify = false }(options)
        rm.finding { code = "late", message = "Two." }
        rig { name = "second", verify = false }(options)
      end]]
    )
    project:fail()
    assert.is_nil(project:read "out/first.rigpack")
    local folder = project:read("out/report/index.html"):match 'folders="(.-)"'
    for number, code in ipairs { "early", "late" } do
      local entry = data(project, ("%s/%d.js"):format(folder, number))
      assert.same({ 1, code }, { #entry.findings, entry.findings[1].code })
      assert.equal(number == 2, entry.is_last)
    end
  end)

  it("holds each target's choices, and the command that changes them", function()
    local project = Project(figure "{}")
    local TWO = "return require('rigmill').project { a = rig {}, b = rig {} }"
    project:write("pipeline.lua", "local rig = require 'pipelines.rig' " .. TWO)
    project:write("rigmill.json", '{ "verify": false, "targets": { "b": { "scale": 2 } } }')
    project:build("--set", "physics=false")
    local command = "rigmill set . --set physics=false"
    assert.same({ command = command, prefix = "a." }, data(project, "a/1.js").set)
    assert.same({ scale = 2 }, data(project, "b/1.js").set.chosen)
  end)

  it("gives targets folders that differ on any file system", function()
    local project = Project(figure "{}")
    project:write(
      "pipeline.lua",
      [[local rig = require "pipelines.rig"
      local targets = {}
      for index, name in ipairs { "hero", "Hero", "a b", "a_b", "index.html" } do
        targets[name] = rig { name = "pack" .. index, verify = false }
      end
      return require("rigmill").project(targets)]]
    )
    project:build()
    local targets = {}
    for folder in project:read("out/report/index.html"):match('folders="(.-)"'):gmatch "%S+" do
      assert.matches("^[a-z0-9_.]+$", folder)
      table.insert(targets, data(project, folder .. "/1.js").target)
    end
    table.sort(targets)
    assert.same({ "Hero", "a b", "a_b", "hero", "index.html" }, targets)
  end)

  it("holds the pack itself, and so does not grow with the length of clips", function()
    local project = Project(figure "{}")
    project:write(
      "a.rig.lua",
      [[local bones, spin = { { "0" } }, { ["0"] = { { 0, 0 }, { 0.5, 90 } } }
      for index = 1, 999 do
        bones[index + 1] = { tostring(index), parent = tostring(math.floor(index / 2)), x = 1 }
      end
      return {
        bones = bones,
        slots = { { "0", image = "head.png" } },
        clips = { long = { duration = 600, bones = spin }, short = { duration = 0.5, bones = spin } },
      }]]
    )
    project:build("--set", "verify=false")
    local outline = data(project, "game/1-pack.js")
    assert.is_true(#project:read "out/report/game/1-pack.js" < 1e5)
    project:write("tables.rigpack", (outline.tables:gsub("..", function(digits)
      return string.char(tonumber(digits, 16))
    end)))
    local function pose(file)
      return project:json("pose", file, "--clip", "long", "--time", "0.25")
    end
    assert.same(pose "out/game.rigpack", pose "tables.rigpack")
  end)

  it("takes the game's background as a colour or a picture, and refuses anything else", function()
    local project = Project(figure "{}")
    project:build("--set", "report.background=001020", "--set", "report.game_size=64")
    assert.same({ colour = "001020", size = 64 }, data(project, "game/1.js").game)

    project:build("--set", "report.background=head.png")
    local picture = data(project, "game/1.js").game.picture:match "^[^?]+"
    assert.equal(project:read "head.png", project:read("out/report/" .. picture))

    local finding = project:fail("--set", "report.background=sky.png")
    assert.matches('report.background is "sky.png"', finding.message, 1, true)
  end)
end)
