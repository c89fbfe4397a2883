-- The runtime's player: a crowd of duelists, each of which changes state twice a second.
local Project = require "tests.support.project"
local bench = require "tests.support.bench"
local shell = require "tests.support.shell"

local PIPELINE = [[
local machine = { start = "idle", fade = 0.15, parameters = { order = 0 }, states = {}, transitions = {} }
for index, name in ipairs { "idle", "walk", "run", "slash", "guard", "thrust", "hit_front" } do
  machine.states[name] = {}
  machine.transitions[index] = { to = name, when = { order = index - 1 } }
end
return require "pipelines.rig" { source = "duelist", machine = machine, verify = false, report = false }
]]

local project = Project { ["pipeline.lua"] = PIPELINE }
shell.must { "cp", "-r", "samples/duelist", project.folder }
project:build()

local printed =
  shell.must { shell.root .. "/build/release/bench_player", project:path "out/game.rigpack" }
local whole, poses, layers = printed.stdout:match "(%S+) (%S+) (%S+)"
local remark = ("%s layers a pose"):format(layers)
bench.at_most("1,000 duelists, updated and posed: ms", whole / 1000, 1, remark)
bench.at_most(
  "the player, against rig_pose alone",
  whole / poses,
  1.1,
  ("%.2f ms"):format(poses / 1000)
)
bench.finish()
