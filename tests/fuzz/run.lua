-- luajit tests/fuzz/run.lua SECONDS [TARGET]: fuzzes each parser for that long. With 0 it makes a
-- short seeded run from the seeds alone. Longer runs keep what they learn in build/fuzzing.
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local seconds, only = tonumber(arg[1]), arg[2]
local SHORT_RUNS, SHORT_RUNS_AS_FILE = 3000, 400

local function fuzz(name, reader, make_seeds, as_file)
  local folder = seconds > 0 and shell.root .. "/build/fuzzing/" .. name or shell.folder()
  local seeds = make_seeds()
  assert(#seeds > 0, name .. " has no seeds")
  for index, content in ipairs(seeds) do
    shell.write(("%s/inputs/seed-%d"):format(folder, index), content)
  end
  local command = { "env", "FUZZ_READER=" .. reader }
  if as_file then
    shell.write(folder .. "/sheet.png", png.picture(8, 8):fill(0, 0, 8, 8, 1, 2, 3):encode())
    table.insert(command, "FUZZ_FOLDER=" .. folder)
  end
  local runs = as_file and SHORT_RUNS_AS_FILE or SHORT_RUNS
  local length = seconds > 0 and "-max_total_time=" .. seconds or "-seed=1 -runs=" .. runs
  local LINE =
    "%s build/fuzz/fuzz %s -timeout=60 -rss_limit_mb=4096 -artifact_prefix=build/fuzz/%s- %s"
  local inputs = shell.quote(folder .. "/inputs")
  local result = shell.run(LINE:format(shell.line(command), length, name, inputs))
  local count, edges = result.stderr:match "#(%d+)%s+DONE%s+cov: (%d+)"
  if result.status == 0 then
    print(("%-12s %9d runs, %5d edges"):format(name, count, edges))
  else
    print(name .. " FAILED\n" .. result.stderr:gsub("\n#%d[^\n]*", ""))
  end
  return result.status == 0
end

local passed, failed = 0, 0
for _, target in ipairs(require "tests.fuzz.seeds") do
  if not only or only == target[1] then
    local ok = fuzz(target[1], target[2], target[3], target.as_file)
    passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
  end
end
print(("%d passed, %d failed"):format(passed, failed))
os.exit(passed > 0 and failed == 0, true)
