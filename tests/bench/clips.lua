-- Measuring all of a character's clips beside Assimp's loading them, and how a take's cost grows.
local Project = require "tests.support.project"
local bench = require "tests.support.bench"
local runner = require "samples.strafe.runner"
local shell = require "tests.support.shell"

local RUNS, FRAMES_A_MINUTE = 5, 1800
local project = Project()

local function seconds_of(command)
  return bench.median(RUNS, function()
    return bench.seconds(function()
      shell.must(command)
    end)
  end)
end

local function take(minutes)
  local name = minutes .. ".bvh"
  project:write(name, runner.bvh { heading = 0, speed = 4, frames = minutes * FRAMES_A_MINUTE })
  return seconds_of(project:command("clips", project:path(name)))
end

if shell.corpus then
  local knight = shell.corpus .. "/motion/kaykit-knight/Knight.glb"
  local ours = seconds_of(project:command("clips", knight, "--json"))
  local theirs = seconds_of { "assimp", "info", knight }
  local remark = ("%.0f ms against %.0f ms"):format(ours * 1e3, theirs * 1e3)
  bench.at_most("76 clips measured: times `assimp info`", ours / theirs, 3, remark)
end
local short, long = take(1), take(10)
bench.at_most("a take of ten minutes: times one", long / short, 10, ("%.0f ms"):format(long * 1e3))
bench.finish()
