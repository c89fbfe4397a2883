-- The runtime's speed: spineboy beside Spine's runtimes, and a large rig.
local Project = require "tests.support.project"
local bench = require "tests.support.bench"
local shell = require "tests.support.shell"

local PROGRAM = shell.root .. "/build/release/bench_pose"
local PEER = "@esotericsoftware/spine-core@4.2.119"

-- spine-c 4.2 at -O2, as recorded on this class of machine. Its licence keeps it out of the build.
local SPINE_C = { instructions = 8099, nanoseconds = 1650, bytes = 6223 }

-- Every bone turns through eased keys and carries a part; every fourth also moves.
local PIPELINE = [[
local pack = require "pipelines.pack"
local rm = require "rigmill"

local function swing(bone, channel, reach)
  local keys = {}
  for index = 0, 4 do
    local time, value = index / 4, index % 2 * reach
    local curve = index < 4 and { time + 0.1, value, time + 0.15, reach - value } or nil
    keys[index + 1] = { time = time, value = value, curve = curve }
  end
  return { bone = bone, channel = channel, keys = keys }
end

local function rig(count)
  local names = { [3] = "arm" }
  local bones, slots, parts, tracks = {}, {}, {}, {}
  for index = 1, count do
    local name = names[index] or "bone" .. index
    local parent = bones[math.floor(index / 2)]
    bones[index] = { name = name, parent = parent and parent.name, x = 3, rotation = index }
    slots[index] = { name = name, bone = name, look = "plain" }
    parts[index] = { slot = name, look = "plain", image = "part" }
    tracks[#tracks + 1] = swing(name, "rotation", 30)
    tracks[#tracks + 1] = index % 4 == 0 and swing(name, "y", 2) or nil
  end
  tracks[#tracks + 1] = { slot = "arm", channel = "look", keys = { { time = 0.5, value = "plain" } } }
  return pack.write {
    name = "bench",
    bones = bones,
    slots = slots,
    skins = { { name = "default", parts = parts } },
    images = { { name = "part", full_width = 8, full_height = 8 } },
    clips = { { name = "walk", duration = 1, loop = true, tracks = tracks } },
  }
end

return function()
  for _, count in ipairs { 100, 1000 } do
    rm.write(count .. ".rigpack", rig(count))
  end
end
]]

local function beside(name, theirs, ours)
  return ("%s %.0f (%.1fx)"):format(name, theirs, theirs / ours)
end

local function time(...)
  local nanoseconds, bytes = shell.must({ PROGRAM, ... }).stdout:match "(%S+) (%S+)"
  return tonumber(nanoseconds), tonumber(bytes)
end

-- With "vertices" after the clip, a pose also gives the position of every vertex.
local function count_instructions(pack, clip, ...)
  local POSES, output = 1500, "--callgrind-out-file=" .. shell.folder() .. "/counts"
  local tool = shell.line {
    "valgrind",
    "--tool=callgrind",
    "--toggle-collect=rig_pose_many",
    "--toggle-collect=rig_draw_triangles",
    output,
  }
  local command = tool .. " " .. shell.line { PROGRAM, pack, clip, 100, POSES, ... }
  return shell.must(command).stderr:match "Collected : (%d+)" / POSES
end

-- `...` is what pose.mjs takes after the atlas.
local function time_peer(source, ...)
  local name, modules = source:match "[^/]+$", bench.npm_peer("spine", PEER)
  local json, atlas =
    ("%s/%s.json"):format(source, name), ("%s/%s.atlas"):format(source, name:match "%a+")
  return tonumber(shell.must({ "node", "tests/bench/pose.mjs", modules, json, atlas, ... }).stdout)
end

local function pack_of(source)
  local out = shell.folder()
  shell.must { shell.rigmill, "build", source, "--out", out, "--cache", shell.folder() }
  return ("%s/%s.rigpack"):format(out, source:match "[^/]+$")
end

local function bending(name, clip, recorded, most)
  local source = shell.corpus .. "/rigs/" .. name
  local pack = pack_of(source)
  local count = count_instructions(pack, clip, "vertices")
  local ours = time(pack, clip, 1, 9e4, "vertices")
  local peer = time_peer(source, clip, 1, 3e4, "vertices")
  local remark = ("%s; %.0f ns, %s"):format(
    beside("spine-c", recorded, count),
    ours,
    beside("spine-core", peer, ours)
  )
  bench.at_most(("%s %s, with vertices: instructions"):format(name, clip), count, most, remark)
end

local function spineboy(source)
  local pack = pack_of(source)
  local count = count_instructions(pack, "run")
  bench.at_most(
    "spineboy run: instructions",
    count,
    1823,
    beside("spine-c", SPINE_C.instructions, count)
  )
  for _, instances in ipairs { 1, 1000 } do
    local ours = time(pack, "run", instances, 9e5)
    local recorded = beside("spine-c", SPINE_C.nanoseconds, ours)
    local measured = beside("spine-core", time_peer(source, "run", instances, 3e5), ours)
    local what = ("spineboy run: ns a pose, %d playing"):format(instances)
    bench.at_most(what, ours, SPINE_C.nanoseconds / 4, recorded .. ", " .. measured)
  end
  local _, bytes = time(pack, "run", 1, 100)
  bench.at_most("spineboy: bytes an instance", bytes, 600, beside("spine-c", SPINE_C.bytes, bytes))
end

local function made_rigs()
  local project = Project { ["pipeline.lua"] = PIPELINE }
  project:build()
  local function pack(bones)
    return project:path(("out/%d.rigpack"):format(bones))
  end
  local growth = count_instructions(pack(1000), "walk") / count_instructions(pack(100), "walk")
  bench.at_most("1,000 bones against 100: times the instructions", growth, 11)
end

shell.must "packaging/install valgrind"
made_rigs()
if shell.corpus then
  spineboy(shell.corpus .. "/rigs/spineboy-ess")
  bending("raptor-pro", "walk", 86423, 21600)
  bending("spineboy-pro", "run", 43929, 14600)
else
  print "spineboy: passed over, since CORPUS is not set"
end
bench.finish()
