-- From saving the duelist with one key changed to the page showing it, and what the report adds
-- to a cold build of many large frames.
local bench = require "tests.support.bench"
local shell = require "tests.support.shell"

local RUNS, MOST_MILLISECONDS, MOST_COST = 7, 300, 1.15

shell.must "make -s tests/engines/node_modules && packaging/install chromium"

local function edit_to_page(...)
  local result = shell.run { "node", "tests/bench/report.mjs", RUNS, ... }
  assert(result.status == 0, result.text)
  local next_line = result.stdout:gmatch "%d+"
  return bench.median(RUNS, function()
    return tonumber(next_line())
  end)
end

local WHAT = "one key of the duelist edited, to the page: ms"
local unbaked = ("%d with bake=false"):format(edit_to_page("--set", "bake=false"))
bench.at_most(WHAT, edit_to_page(), MOST_MILLISECONDS, unbaked)

local function cold_build(report)
  local source, folder = shell.corpus .. "/art/frames/ninja", shell.folder()
  local places = { "--out", folder .. "/out", "--cache", folder .. "/cache" }
  return (
    bench.run { shell.rigmill, "build", source, "--set", "report=" .. report, unpack(places) }
  )
end

if shell.corpus then
  local cost = bench.median(RUNS, function()
    return cold_build "true" / cold_build "false"
  end)
  bench.at_most("cold build of ninja, with the report over without", cost, MOST_COST)
end
bench.finish()
