-- What users stored with a release opens, whole, in every later one. Never change tests/stored:
-- add a folder for each new format version.
local Project = require "tests.support.project"
local json = require "dkjson"
local shell = require "tests.support.shell"

local function assert_close(expected, actual, place)
  if type(expected) == "table" then
    assert.equal(#expected, #actual, place)
    for key, value in pairs(expected) do
      assert_close(value, actual[key], place .. "." .. key)
    end
  elseif type(expected) == "number" then
    assert.near(expected, actual, 0.01, place)
  else
    assert.equal(expected, actual, place)
  end
end

-- Each case holds a command, its arguments after the pack, and the JSON that it gave.
local function assert_cases(stem, pack)
  local project, cases = Project(), json.decode(shell.read(stem .. ".json"))
  assert.is_true(#cases >= 2)
  for _, case in ipairs(cases) do
    local result = project:json(case.command, pack, unpack(case.arguments))
    assert_close(
      case.result,
      result,
      table.concat({ stem, case.command, unpack(case.arguments) }, " ")
    )
  end
end

describe("what was stored with format version 1", function()
  local STORED = shell.root .. "/tests/stored/version-1"

  for _, name in ipairs { "puppet", "villagers", "strafe", "flipbook" } do
    it("opens and poses: " .. name .. ".rigpack", function()
      assert_cases(STORED .. "/" .. name, ("%s/%s.rigpack"):format(STORED, name))
    end)
  end

  describe("is honoured: a list of outputs", function()
    local project

    before_each(function()
      project = Project(shell.tree(STORED .. "/shared-folder"))
    end)

    it("passes --check as it is", function()
      assert.same({}, project:build("hero", "--out", "assets", "--check").findings)
    end)

    it("lets its files be replaced and deleted, but not another project's", function()
      project:write("hero/a.txt", "new")
      project:remove "hero/b.txt"
      assert.same({}, project:build("hero", "--out", "assets").findings)
      assert.same({ ["a.txt"] = "new", ["c.txt"] = "hero c\n" }, project:outputs "assets/hero")
      assert.equal("boss b\n", project:read "assets/boss/b.txt")
      project:remove "boss/b.txt"
      assert.same({}, project:build("boss", "--out", "assets").findings)
      assert.is_nil(project:read "assets/boss/b.txt")
    end)

    it("shows which file was edited, and which project is gone", function()
      project:write("assets/hero/a.txt", "mine")
      project:remove "boss"
      local findings = project:build("hero", "--out", "assets").findings
      assert.same({ "leftover", "kept" }, { findings[1].code, findings[2].code })
      assert.equal("mine", project:read "assets/.rigmill-kept/hero/a.txt")
      assert.equal("boss a\n", project:read "assets/boss/a.txt")
    end)

    it("keeps its files from another pipeline of the same project", function()
      project:write("hero/test.lua", 'return function() require("rigmill").write("t", "") end')
      project:build("hero", "--out", "assets", "--pipeline", "test.lua")
      assert.equal("hero a\n", project:read "assets/hero/a.txt")
    end)
  end)

  it("builds: a rig file and its pipeline", function()
    local project = Project()
    project:build(STORED .. "/puppet", "--out", "built", "--set", "report=false")
    assert_cases(STORED .. "/" .. "puppet", project:path "built/puppet.rigpack")
  end)
end)

describe("what was stored with format version 2", function()
  it("opens and poses", function()
    local stem = shell.root .. "/tests/stored/version-2/bending"
    assert_cases(stem, stem .. ".rigpack")
  end)
end)
