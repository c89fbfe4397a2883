-- The commands that the stock pipelines give for their guesses, and choices on real art.
local Project = require "tests.support.project"
local png = require "tests.support.png"
local sheets = require "tests.support.sheets"
local with_code = require "tests.support.with_code"

local function build(project)
  return project:build("--set", "report=false", "--set", "verify=false")
end

local function figure(left, sunk, lift)
  local picture, top = png.picture(32, 48), 16 - (lift or 0)
  picture:fill(11, top + 6 + sunk, 10, 16 - sunk, 200, 60, 40, 255)
  picture:fill(12 - left, top + 22, 3, 8, 200, 60, 40, 255)
  return picture:fill(17 + left, top + 22, 3, 8, 200, 60, 40, 255):encode()
end

local function unsure_loops()
  local files = {}
  for depth = 2, 8 do
    files[("nod%d_0.png"):format(depth)] = figure(0, 0)
    files[("nod%d_1.png"):format(depth)] = figure(0, depth)
  end
  return files
end

local function unnamed_rows()
  return { ["my hero.v2.png"] = sheets.grid { cell = { 32, 40 }, rows = { 4, 2, 3 } }:encode() }
end

local function floating_walk()
  return { ["idle_0.png"] = figure(0, 0), ["walk_0.png"] = figure(1, 0, 9) }
end

describe("each command in a warning about a guess", function()
  for code, files in pairs { loop = unsure_loops, rows = unnamed_rows, floats = floating_walk } do
    it("silences it: " .. code, function()
      local project = Project(files())
      local warning = assert(with_code(build(project), code)[1])
      local pack = project:read "out/game.rigpack"
      assert(#warning.settle > 0)
      for _, settlement in ipairs(warning.settle) do
        assert.matches("`" .. settlement.command .. "`", warning.message, 1, true)
        project:follow(settlement.command)
        for _, finding in ipairs(with_code(build(project), code)) do
          assert(finding.severity == "note" or finding.clip ~= warning.clip, finding.message)
        end
        if settlement.is_kept then
          assert(pack == project:read "out/game.rigpack", "keeping the guess changed the pack")
        end
        project:remove "rigmill.json"
      end
    end)
  end
end)

describe("choices", function()
  it("reach one character of a folder that has no pipeline", function()
    local project = Project()
    for _, name in ipairs { "bat", "rat" } do
      project:write(name .. "/idle_0.png", figure(0, 0))
      project:write(name .. "/walk_0.png", figure(1, 0))
    end
    assert.equal(1, project:run("set", "rat.clips.fly.name=x").status)
    project:json("set", "rat.clips.walk.name=creep", "report=false")
    project:build()
    local function second_clip(name)
      return project:json("inspect", "out/" .. name .. ".rigpack").clips[2].name
    end
    assert.same({ "walk", "creep" }, { second_clip "bat", second_clip "rat" })
  end)

  it("count for `feet` too", function()
    local project = Project(floating_walk())
    project:write("rigmill.json", '{ "clips": { "walk": { "anchor": [3, 4] } }, "fps": 5 }')
    assert.same({ 3, 4 }, project:json("feet", ".").animations.walk.anchor)
  end)
end)

describe("the option joints", function()
  local RIG = [[return { origin = { 0, 20 }, cut = { drawing = "a.png" }, bones = {
    { "upper", at = { 4, 10 }, tip = { %d, %d } },
    { "lower", parent = "upper", at = { %d, %d } },
    { "hand", parent = "lower", at = { 56, 10 } },
  } }]]
  local DRAWING = png.picture(60, 20):fill(2, 4, 56, 12, 90, 120, 200, 255):encode()

  local function arm(x, y)
    return Project { ["a.png"] = DRAWING, ["a.rig.lua"] = RIG:format(x, y, x, y) }
  end

  it("gives the pack that editing the rig file would, cut and all", function()
    local moved, edited = arm(30, 10), arm(20, 12)
    moved:json("set", "joints.lower=20,12")
    build(moved)
    build(edited)
    assert(moved:read "out/game.rigpack" == edited:read "out/game.rigpack")
    assert.matches('did you mean "lower"', moved:run("set", "joints.lowr=1,2").stderr)
  end)
end)
