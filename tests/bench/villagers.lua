-- A crowd from samples/villagers on one core, and the size of their pack.
local Project = require "tests.support.project"
local bench = require "tests.support.bench"
local shell = require "tests.support.shell"

local PROGRAM, CROWD = shell.root .. "/build/release/bench_villagers", "10000"

local project = Project()
local SAMPLE = shell.root .. "/samples/villagers"
project:build(SAMPLE, "--out", project:path "out", "--set", "report=false", "--set", "verify=false")

local function frame(shadows)
  local printed = shell.must { PROGRAM, project:path "out/villagers.rigpack", CROWD, shadows }
  local milliseconds, quads = printed.stdout:match "(%S+) (%d+)"
  return tonumber(milliseconds), quads
end

local plain, quads = frame "0"
local remark = ("%s quads; with shadows %.2f ms"):format(quads, (frame "1"))
bench.at_most("10,000 villagers walked, aimed, posed and listed: ms", plain, 5, remark)
bench.at_most("villagers.rigpack: bytes", #project:read "out/villagers.rigpack", 24000)
bench.finish()
