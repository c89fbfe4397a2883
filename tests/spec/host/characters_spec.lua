-- A project with a target for each character in a folder.
local Project = require "tests.support.project"
local aseprite = require "tests.support.aseprite"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local FRAME = png.picture(8, 8):fill(2, 2, 4, 6, 200, 0, 0):encode()

local PIPELINE = [[
local rm = require "rigmill"
local targets = require("pipelines.auto").characters "art"
local keep = rm.step("keep", function(rig) return rig end)
targets.defaults = { report = false, finish = { keep } }
return rm.project(targets)]]

local function cast_of(names)
  local project = Project { ["pipeline.lua"] = PIPELINE }
  for _, name in ipairs(names) do
    project:write("art/" .. name .. "/idle/0.png", FRAME)
  end
  return project
end

describe("a folder of characters", function()
  it("takes any folder's name #posix", function()
    local NAMES =
      { "Smith, John", "defaults", "atlas", "a\\b", "a\tb", "a\nb", "[x]*", "1", "%s", "é=ü" }
    local project = cast_of(NAMES)
    project:build("--set", "atlas.padding=4", "--set", "report=true")
    local ESCAPED = { ["\\"] = "%5C", ["\t"] = "%09", ["\n"] = "%0A", ["*"] = "%2A" }
    for _, name in ipairs(NAMES) do
      local file = "out/" .. name:gsub(".", ESCAPED) .. ".rigpack"
      assert.equal(name, project:json("inspect", file).name)
    end
    assert.is_true(project:build("--set", "atlas.padding=4", "--set", "report=true", "--check").ok)
    project:remove "out"
    project:build("--only", "Smith, John", "--only", "defaults,1")
    assert.equal(3, #project:json("build", "--only", "Smith, John", "--only", "defaults,1").outputs)
    assert.is_nil(project:read "out/atlas.rigpack")
  end)

  it("builds both a folder and a file of one name, and no empty folder", function()
    local project = cast_of { "hero" }
    local cel = aseprite.cel { pixels = "\1\1\1\255" }
    project:write("art/hero.aseprite", aseprite.file { { aseprite.layer {}, cel } })
    project:write("art/empty/.keep", "")
    shell.make_folder(project:path "art/bare/idle")
    assert.equal(2, #project:build().outputs)
    assert.is_string(project:read "out/hero.rigpack")
    assert.is_string(project:read "out/hero.aseprite.rigpack")
    project:write("art/bare/idle/0.png", FRAME)
    assert.equal(3, #project:build().outputs)
  end)

  it("plans only the character that got a new frame #posix", function()
    local project = cast_of { "a", "b", "c" }
    local NOTE = 'rm.exec { "sh", "-c", "echo >> ../plans" }\nreturn rm.project'
    project:write("pipeline.lua", (PIPELINE:gsub("return rm.project", NOTE)))
    project:build()
    project:remove "../plans"
    project:write("art/b/idle/1.png", FRAME)
    project:build()
    assert.equal(3, #project:read "../plans") -- for the project, for b, and for b's own step
  end)
end)
