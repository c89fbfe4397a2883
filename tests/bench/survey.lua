-- What the survey of a folder costs: in a cold build of ninja, and in one with nothing changed.
local Project = require "tests.support.project"
local bench = require "tests.support.bench"
local shell = require "tests.support.shell"

local RUNS, MOST_SHARE = 7, 0.1

-- Starting a process takes a few milliseconds, and varies by about this much.
local NOISE = 1.1

if not shell.corpus then
  print "survey: passed over, since CORPUS is not set"
  bench.finish()
end

-- The first does what any reading must: it lists the folder, and opens a frame of each clip.
local project = Project {
  ["listing.lua"] = [[local art = require "pipelines.art"
    local rm = require "rigmill"
    return function()
      art.fits "."
      for _, file in ipairs(rm.glob "art/*004.png") do rm.image.size(file) end
    end]],
  ["survey.lua"] = [[local art = require "pipelines.art"
    return function() art.characters(".", {}, true) end]],
}
shell.must {
  "cp",
  "-r",
  "--no-preserve=mode",
  shell.corpus .. "/art/frames/ninja",
  project:path "art",
}

local function seconds(...)
  return bench.processor_seconds(project:command("build", ...), project.folder)
end

local function cold(...)
  shell.must { "rm", "-rf", project.cache, project:path "out" }
  return seconds(...)
end

local share = bench.median(RUNS, function()
  local survey = cold("--pipeline", "survey.lua") - cold("--pipeline", "listing.lua")
  return survey / (cold() - survey)
end)
bench.at_most("what the survey adds to a cold build of ninja", share, MOST_SHARE)

local function unchanged(...)
  seconds(...)
  shell.sleep(0.1) -- a file this young is hashed again
  seconds(...)
  assert(project:build(...).ran == 0)
  local words = { ... }
  return bench.median(3 * RUNS, function()
    return seconds(unpack(words))
  end)
end

local named = unchanged("--pipeline", "sprites", "--out", "named")
bench.at_most(
  "nothing changed: with the search for characters, over without",
  unchanged() / named,
  NOISE
)
bench.finish()
