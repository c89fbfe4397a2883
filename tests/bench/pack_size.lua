-- The bytes of a pack's skeleton and clips, beside Spine's binary export after gzip -9.
local Project = require "tests.support.project"
local bench = require "tests.support.bench"
local shell = require "tests.support.shell"

-- Each with its gzipped .skel, and how many times that it may take, if it has a target.
local RIGS = {
  { "spineboy-ess", 13925, 1 },
  { "goblins-ess", 2797 },
  { "powerup-ess", 2147 },
  { "windmill-ess", 5154 },
  { "raptor-pro", 57452, 1.5 },
  { "spineboy-pro", 43260, 1.5 },
}

-- All of the pack but its pages, so also the atlas's table, which a .skel does not hold.
local function size_of(name)
  local project, pack = Project(), "out/" .. name .. ".rigpack"
  project:build(
    shell.corpus .. "/rigs/" .. name,
    "--out",
    project:path "out",
    "--set",
    "report=false",
    "--set",
    "verify=false"
  )
  local size = #project:read(pack)
  for _, page in ipairs(project:json("inspect", pack).pages) do
    size = size - page.bytes
  end
  return size
end

if not shell.corpus then
  print "pack size: passed over, since CORPUS is not set"
  return
end

for _, row in ipairs(RIGS) do
  local name, peer, most = unpack(row)
  local ours = size_of(name)
  local remark = ("gzipped .skel %d, ratio %.2f"):format(peer, ours / peer)
  if most then
    bench.at_most(name .. ": bytes without pages", ours, most * peer, remark)
  else
    print(("%s: %d bytes without pages; %s"):format(name, ours, remark))
  end
end
bench.finish()
