-- Baking beside pixman, and the whole duelist beside pixman and libpng.
local bench = require "tests.support.bench"
local json = require "dkjson"
local shell = require "tests.support.shell"

local RUNS = 3
local SPINEBOY_HEIGHT = 700

local function build(source, out, ...)
  local cache = shell.folder()
  return bench.run { shell.rigmill, "build", source, "--out", out, "--cache", cache, ... }
end

local function pixman(...)
  local output = shell.run { shell.root .. "/build/release/bench_pixman", ... }
  assert(output.status == 0, output.text)
  local first, second = output.stdout:match "(%S+) ?(%S*)"
  return tonumber(first), tonumber(second)
end

local out = shell.folder()
build(assert(shell.corpus, "set CORPUS") .. "/rigs/spineboy-ess", out)
for _, side in ipairs { 168, 512 } do
  local ours, theirs = math.huge, math.huge
  for _ = 1, RUNS do
    local pack = out .. "/spineboy-ess.rigpack"
    local one, other = pixman("draw", pack, side, side / SPINEBOY_HEIGHT, side / 2, side - 2)
    ours, theirs = math.min(ours, one), math.min(theirs, other)
  end
  bench.times_faster(("240 frames of spineboy at %d px"):format(side), ours, "pixman", theirs, 2)
end

local ours = bench.median(RUNS, function()
  out = shell.folder()
  local size, report = "bake.size=168", "report=false"
  return (build(shell.root .. "/samples/duelist", out, "--set", size, "--set", report))
end)
local data = json.decode(shell.read(out .. "/sheets/duelist/idle.json"))
local theirs = pixman("sheets", out .. "/duelist.rigpack", 168, data.scale, unpack(data.origin))
bench.times_faster("Duelist cut, baked, verified and packed", ours, "pixman, libpng", theirs, 3)
bench.finish()
