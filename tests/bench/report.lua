-- From saving the duelist with one key changed, or letting go of a drag on the walker, to the page
-- showing it; and what the report adds to a cold build of many large frames.
local bench = require "tests.support.bench"
local shell = require "tests.support.shell"

local RUNS, MOST_COST = 7, 1.15
local MOST_FOR_KEY, MOST_FOR_DRAG = 100, 300 -- milliseconds

shell.must "make -s tests/engines/node_modules && packaging/install chromium-headless-shell"

local function median_of(script, ...)
  local result = shell.run { "node", "tests/bench/" .. script, RUNS, ... }
  assert(result.status == 0, result.text)
  local next_line = result.stdout:gmatch "%d+"
  return bench.median(RUNS, function()
    return tonumber(next_line())
  end)
end

local WHAT = "one key of the duelist edited, to the page: ms"
local unbaked = ("%d with bake=false"):format(median_of("report.mjs", "--set", "bake=false"))
bench.at_most(WHAT, median_of "report.mjs", MOST_FOR_KEY, unbaked)

for _, handle in ipairs { "anchor", "size" } do
  local what = ("the walker's %s dragged, to the rebuilt picture: ms"):format(handle)
  bench.at_most(what, median_of("report_drag.mjs", handle), MOST_FOR_DRAG)
end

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
