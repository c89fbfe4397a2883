local Project = require "tests.support.project"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local UNIT, QUICK = 4096, { "--set", "report=false", "--set", "verify=false" }

describe("a hitbox", function()
  -- A body of 12 by 30 on a stance of 8, with a feather on top and an arm held out.
  local figure = png.picture(40, 40, function() end)
  figure:fill(14, 10, 12, 24, 200, 0, 0, 255)
  figure:fill(16, 34, 8, 6, 200, 0, 0, 255)
  figure:fill(20, 2, 1, 8, 200, 0, 0, 255)
  figure:fill(26, 15, 12, 3, 200, 0, 0, 255)

  local PIPELINE = [[
local rm = require "rigmill"
return function()
  rm.write("marks.json", rm.pack.pose(rm.file "../out/game.rigpack", { clip = "bob" }):get().marks)
end
]]
  local RIG = [[return {
  origin = { 20, 40 }, bones = { { "hips", at = { 20, 30 } } }, slots = { { "hips", image = "a.png" } },
  clips = { bob = { duration = 1, bones = { hips = { y = 3 } } } }, %s
}]]

  local function boxed(setting, more)
    local project =
      Project { ["a.png"] = figure:encode(), ["game.rig.lua"] = RIG:format(more or "") }
    local findings = project:build("--set", setting, unpack(QUICK)).findings
    project:write("look/pipeline.lua", PIPELINE)
    project:build "look"
    local marks = require("dkjson").decode(project:read "look/out/marks.json")
    assert.same({ 1, "hitbox" }, { #marks, marks[1].name })
    local corners = marks[1].corners
    return { corners[1], corners[2], corners[5], corners[6] }, findings
  end

  it("is derived from the body, and stays still while that moves", function()
    assert.same({ { -6, -30, 6, 0 }, {} }, { boxed "hitbox=true" })
  end)

  it("does not hang on a moving bone that has its name", function()
    local files =
      { ["a.png"] = figure:encode(), ["game.rig.lua"] = RIG:format(""):gsub("hips", "hitbox") }
    local project = Project(files)
    project:build("--set", "hitbox=true", unpack(QUICK))
    assert.same({ "hitbox", "hitbox_" }, project:json("inspect", "out/game.rigpack").bones)
  end)

  it("may be given, and is quiet while it is not much wider than the stance", function()
    assert.same({ { -8, -30, 8, 0 }, {} }, { boxed "hitbox.width=16" })
    assert.same({ -6, -20, 6, 0 }, (boxed "hitbox.height=20"))
  end)

  it("warns when the character would hover off a ledge", function()
    local _, findings = boxed "hitbox.width=24"
    local found = findings[1]
    assert.same(
      { "hover", "warning", 24, 17 },
      { found.code, found.severity, found.value, found.threshold }
    )
    local MARKS = 'marks = { { "hitbox", at = { 5, 10 }, size = { 30, 30 } } }'
    assert.equal(30, select(2, boxed("hitbox=true", MARKS))[1].value)
  end)

  it("is derived for frames too", function()
    local project = Project { ["idle/0.png"] = figure:encode() }
    project:build(unpack(QUICK))
    assert.is_nil(project:run("inspect", "out/game.rigpack").stdout:find "hitbox")
    assert.same({}, project:build("--set", "hitbox=true", "--strict", unpack(QUICK)).findings)
    assert.matches("marks +hitbox", project:run("inspect", "out/game.rigpack").stdout)
  end)
end)

describe("a surface", function()
  -- Columns of 2, 2, 4, 4, 6, 6, 0 and 0 pixels, under a faint haze and one drop of rain.
  local terrain = png.picture(8, 10, function(x, y)
    local is_solid = x < 6 and y >= 8 - 2 * math.floor(x / 2) or x == 0 and y == 1
    return 0, 99, 0, is_solid and 255 or 60
  end)
  local files = { ["2 hills.png"] = terrain:encode() }

  local function pixels(...)
    local heights = Project(files):json("surface", "2 hills.png", ...).heights
    for index, height in ipairs(heights) do
      heights[index] = height / UNIT
    end
    return heights
  end

  it("follows the top edge, in lines or in steps", function()
    assert.same({ 9, 2, 4, 4, 6, 6, 0, 0 }, pixels("--set", "stepped=true"))
    assert.same({ 2, 3, 5, 3, 0 }, pixels("--set", "depth=2", "--set", "spacing=2"))
  end)

  it("is printed as C on which an actor stands", function()
    local project, runtime = Project(files), shell.quote(shell.root .. "/runtime")
    project:write("hill.h", project:run("surface", "2 hills.png", "--set", "stepped=true").stdout)
    project:write(
      "stand.c",
      [[
#include <rigground.h>
#include "hill.h"
int main(void) {
  rig_obstacle hill = {RIG_BOARD, {0, 0, 8 * RIG_UNIT, 10 * RIG_UNIT}, .surface = terrain_2_hills_surface};
  rig_actor actor = {{2 * RIG_UNIT, -RIG_UNIT, 2 * RIG_UNIT, RIG_UNIT}};
  rig_move_actor(&(rig_world){.obstacles = &hill, .obstacle_count = 1}, &actor, 0, 20 * RIG_UNIT);
  return actor.box.y + actor.box.height != 6 * RIG_UNIT;
}]]
    )
    shell.must(
      ("cc -I%s stand.c %s/*.c -lz -lm && ./a.out"):format(runtime, runtime),
      project.folder
    )
  end)

  it("is scanned in a pipeline, and refused for a blank image", function()
    local project = Project(files)
    project:write(
      "pipeline.lua",
      [[
local rm = require "rigmill"
local surface = require "pipelines.ground.surface"
return function() rm.write("hill.json", surface.scan(rm.file "2 hills.png", { spacing = 8 })) end]]
    )
    project:build()
    assert.same({ 9 * UNIT, 0 }, require("dkjson").decode(project:read "out/hill.json").heights)
    project:write("2 hills.png", png.picture(4, 4, function() end):encode())
    assert.equal("2 hills.png", project:fail().file)
  end)
end)
