-- A cold build of a Spine export with meshes and IK, with the checks and the report.
local Project = require "tests.support.project"
local bench = require "tests.support.bench"
local shell = require "tests.support.shell"

local RUNS, MOST_SECONDS = 3, 3

if not shell.corpus then
  print "spine: passed over, since CORPUS is not set"
  return
end

local seconds = bench.median(RUNS, function()
  local project, source = Project(), shell.corpus .. "/rigs/raptor-pro"
  return (bench.run(project:command("build", source, "--out", project:path "out", "-j", "2")))
end)
bench.at_most("raptor-pro, built cold with checks on 2 cores: s", seconds, MOST_SECONDS)
bench.finish()
