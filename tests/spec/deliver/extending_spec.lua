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
