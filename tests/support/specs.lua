-- luajit tests/support/specs.lua JOBS FILE...: runs busted on several files at a time.
-- Specs with a tag that $EXCLUDED_TAGS lists are left out.
local shell = require "tests.support.shell"

local jobs, waiting, running = tonumber(arg[1]), { unpack(arg, 2) }, {}
local passed, failed = 0, 0

local function start(file)
  local log = shell.folder() .. "/log"
  local LINE =
    'exec luajit "$(command -v busted)" --exclude-tags="${EXCLUDED_TAGS:-none}" %s >%s 2>&1'
  local process = shell.start(LINE:format(shell.quote(file), shell.quote(log)))
  return { file = file, log = log, process = process, began = shell.now() }
end

local function finish(run)
  local text = shell.read(run.log)
  local successes, failures, errors = text:match "(%d+) success%a* / (%d+) failure%a* / (%d+) error"
  local ok = run.process.status == 0 and successes ~= nil
  passed = passed + (successes or 0)
  failed = failed + (ok and 0 or math.max((failures or 0) + (errors or 0), 1))
  print(
    ("%-6s %-40s %4d in %.1f s"):format(
      ok and "ok" or "FAILED",
      run.file,
      successes or 0,
      shell.now() - run.began
    )
  )
  io.write(ok and "" or text)
  for reason in (ok and text or ""):gmatch "\nPending %->%C*\n(%C*)" do
    print("       pending: " .. reason)
  end
  io.flush()
end

while #waiting > 0 or next(running) do
  for lane = 1, jobs do
    if running[lane] and running[lane].process:wait(true) then
      finish(running[lane])
      running[lane] = nil
    end
    if not running[lane] and #waiting > 0 then
      running[lane] = start(table.remove(waiting, 1))
    end
  end
  shell.sleep(0.02)
end
print(("%d passed, %d failed"):format(passed, failed))
os.exit(passed > 0 and failed == 0, true)
