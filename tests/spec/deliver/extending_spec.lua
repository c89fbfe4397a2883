-- docs/architecture.md says that a check and an exporter are each one new file.
local Project = require "tests.support.project"
local figure = require "tests.support.figure"

local NOD = "{ nod = { duration = 1, bones = { head = { { 0.5, 5 }, { 1, 0 } } } } }"

describe("one new file", function()
  it("adds a check", function()
    local project = Project(figure(NOD))
    project:build()
    project:write(
      "pipelines/verify/checks/long.lua",
      [[return function(subject)
      if subject.count > 30 then subject:report(31, { code = "long", message = "too long" }) end
    end]]
    )
    local finding = project:build().findings[1]
    assert.same({ "long", "nod", 30 }, { finding.code, finding.clip, finding.frame })
  end)

  it("adds an exporter", function()
    local project = Project(figure(NOD))
    project:write(
      "pipelines/export/targets/name.lua",
      [[return {
      write = require("rigmill").step("name", function(character)
        return { ["name.txt"] = character.name }
      end) }]]
    )
    project:build("--set", "export=name")
    assert.equal("game", project:read "out/name.txt")
  end)
end)

describe("a pipeline of one's own", function()
  it("may deliver a pack that it has written, with no rig", function()
    local first = Project(figure(NOD))
    first:build()
    local project = Project {
      ["given.rigpack"] = first:read "out/game.rigpack",
      ["pipeline.lua"] = [[
        local deliver, rm = require "pipelines.deliver", require "rigmill"
        return rm.pipeline("own", deliver.with_options {}, function(options)
          deliver.run({ name = "game", pack = rm.blob(rm.read "given.rigpack") }, options)
        end) { report = false }]],
    }
    project:build "--set=export=godot4"
    assert.equal("nod", project:json("inspect", "out/game.rigpack").clips[1].name)
    assert.matches("nod", project:read "out/godot4/game.tscn")
  end)
end)
