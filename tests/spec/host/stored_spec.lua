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

describe("what was stored with format version 1", function()
  local STORED = shell.root .. "/tests/stored/version-1"

  -- Each case holds a command, its arguments after the pack, and the JSON that it gave.
  local function assert_cases(name, pack)
    local project, cases = Project(), json.decode(shell.read(("%s/%s.json"):format(STORED, name)))
    assert.is_true(#cases >= 2)
    for _, case in ipairs(cases) do
      local result = project:json(case.command, pack, unpack(case.arguments))
      assert_close(
        case.result,
        result,
        table.concat({ name, case.command, unpack(case.arguments) }, " ")
      )
    end
  end

  for _, name in ipairs { "puppet", "villagers", "strafe", "flipbook" } do
    it("opens and poses: " .. name .. ".rigpack", function()
      assert_cases(name, ("%s/%s.rigpack"):format(STORED, name))
    end)
  end

  it("builds: a rig file and its pipeline", function()
    local project = Project()
    project:build(STORED .. "/puppet", "--out", "built", "--set", "report=false")
    assert_cases("puppet", project:path "built/puppet.rigpack")
  end)
end)
