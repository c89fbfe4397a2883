-- From saving a rig file with one key changed to the new pack. The rig also has the starter clips
-- and their pins.
local Project = require "tests.support.project"
local bench = require "tests.support.bench"
local figure = require "tests.support.figure"

local CLIPS = "{ biped(roles), nod = { duration = 1, bones = { head = { { 0.5, %d } } } } }"
local EDITS, MOST_MILLISECONDS = 9, 50

local project = Project(figure(CLIPS:format(0)))
local command = project:command("build", project.folder, "--set", "report=false")
bench.run(command)
local seconds = bench.median(EDITS, function(run)
  local before = project:read "out/game.rigpack"
  project:write("a.rig.lua", figure(CLIPS:format(run))["a.rig.lua"])
  local taken = bench.run(command)
  assert(project:read "out/game.rigpack" ~= before, "the edit did not reach the pack")
  return taken
end)
bench.at_most("one key of a rig edited, to a new pack: ms", seconds * 1e3, MOST_MILLISECONDS)
bench.finish()
