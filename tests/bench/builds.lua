-- Whole builds of frames, cold, unchanged and under watch, beside PixiJS AssetPack.
local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local bench = require "tests.support.bench"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local PEER = bench.npm_peer("assetpack", "@assetpack/core@1.7")
local RUNS = 5
local PIPELINE = 'return require "pipelines.sprites" { source = "source/art", scale = 1 }'

local function project_of(fill)
  local project = Project { ["pipeline.lua"] = PIPELINE }
  shell.make_folder(project:path "source")
  fill(project:path "source/art")
  return project
end

local function peer_command(project, ...)
  return { "node", shell.root .. "/tests/bench/assetpack.mjs", PEER, project.folder, ... }
end

local function cold(project, jobs, weigh)
  shell.must { "rm", "-rf", project.cache, project:path "out" }
  return bench.run(project:command("build", project.folder, "-j", jobs), weigh)
end

-- The medians of one worker and of two. They take turns, so that both meet the same machine.
local function one_and_two_workers(project)
  local ones = {}
  local two = bench.median(RUNS, function(run)
    ones[run] = cold(project, 1)
    return (cold(project, 2))
  end)
  return bench.median(RUNS, function(run)
    return ones[run]
  end), two
end

local function page_megabytes(project)
  local ours, theirs = 0, 0
  for _, page in ipairs(project:json("inspect", "out/game.rigpack").pages) do
    ours = ours + page.bytes
  end
  for path, content in pairs(project:outputs "peer-out") do
    theirs = theirs + (path:find "%.png$" and #content or 0)
  end
  return ours / 1e6, theirs / 1e6
end

-- Gives a function that saves the frame with one more pixel changed, and says when it closed it.
local function editor_of(project, path)
  local picture, count = png.decode(project:read(path)), 0
  return function()
    count = count + 1
    picture:set(math.floor(picture.width / 2), math.floor(picture.height / 2), count, 0, 0)
    local bytes = picture:encode()
    shell.sleep(0.3)
    project:write(path, bytes)
    return shell.now()
  end
end

local function watch_ours(project, edit)
  local watcher = Watcher(project)
  watcher:next_build()
  local seconds = bench.median(RUNS, function()
    local saved = edit()
    assert(watcher:next_build().ran > 0)
    return shell.now() - saved
  end)
  watcher:stop()
  return seconds
end

local function watch_theirs(project, edit)
  local log = project:path "peer.log"
  local peer = shell.start(("exec %s >%s"):format(shell.line(peer_command(project, "watch")), log))
  local function wait_for(pattern)
    shell.wait_for("AssetPack", function()
      return (shell.read(log) or ""):find(pattern)
    end)
  end
  wait_for "ready"
  local saved = edit()
  wait_for "ready.*built"
  local seconds = shell.now() - saved
  peer:stop "TERM"
  return seconds
end

local function ninja()
  local project = project_of(function(art)
    shell.must { "cp", "-r", "--no-preserve=mode", shell.corpus .. "/art/frames/ninja", art }
  end)
  local theirs = bench.run(peer_command(project))
  local one, two = one_and_two_workers(project)
  bench.times_faster("ninja, cold", two, "AssetPack", theirs, 15)
  local our_size, their_size = page_megabytes(project)
  bench.at_most(
    "ninja: MB of pages",
    our_size,
    their_size * 1.1,
    ("AssetPack %.2f"):format(their_size)
  )
  bench.times_faster("ninja, two workers against one", two, "one worker", one, 1.8)

  shell.sleep(0.1) -- a file this young is hashed again
  local function unchanged(command)
    return bench.median(RUNS, function()
      return (bench.run(command))
    end)
  end
  local ours = unchanged(project:command("build", project.folder))
  bench.times_faster(
    "ninja, nothing changed",
    ours,
    "AssetPack",
    unchanged(peer_command(project)),
    25
  )

  local edit = editor_of(project, "source/art/Run__003.png")
  local watched = watch_ours(project, edit)
  bench.times_faster(
    "ninja, one frame saved",
    watched,
    "AssetPack",
    watch_theirs(project, edit),
    50
  )
end

local function large_canvases()
  local project = project_of(require "tests.support.canvases")
  local theirs, their_memory = bench.run(peer_command(project), true)
  local one, two = one_and_two_workers(project)
  bench.times_faster("144 large frames, cold", two, "AssetPack", theirs, 20)
  bench.times_faster("144 large frames, two workers against one", two, "one worker", one, 1.8)
  local _, memory = cold(project, 2, true)
  bench.at_most("144 large frames: peak MB, all processes", memory, their_memory, "AssetPack's")
end

if shell.corpus then
  ninja()
else
  print "ninja: passed over, since CORPUS is not set"
end
large_canvases()
bench.finish()
