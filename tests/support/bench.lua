-- What benchmarks share: measuring, peers from npm, and one line for each target.
local ffi = require "ffi"
local shell = require "tests.support.shell"

local bench = {}

local missed = false

local function report(what, ours, met, target, remark)
  local LINE = "%-58s %9.2f  %-15s %-6s  %s"
  print(LINE:format(what, ours, target, met and "ok" or "MISSED", remark or ""))
  missed = missed or not met
end

function bench.at_most(what, ours, most, remark)
  report(what, ours, ours <= most, ("at most %.4g"):format(most), remark)
end

function bench.at_least(what, ours, least, remark)
  report(what, ours, ours >= least, ("at least %.4g"):format(least), remark)
end

function bench.times_faster(what, our_seconds, peer, their_seconds, least)
  local remark = ("%.1f ms; %s %.1f ms"):format(our_seconds * 1e3, peer, their_seconds * 1e3)
  bench.at_least(what .. ": times faster", their_seconds / our_seconds, least, remark)
end

function bench.finish()
  os.exit(missed and 1 or 0, true)
end

function bench.seconds(action)
  local began = shell.now()
  action()
  return shell.now() - began
end

ffi.cdef "int getrusage(int, long *);"

local function children_seconds()
  local CHILDREN, usage = -1, ffi.new "long[32]"
  ffi.C.getrusage(CHILDREN, usage)
  return tonumber(usage[0] + usage[2]) + tonumber(usage[1] + usage[3]) / 1e6
end

-- The processor time of a command that must succeed, and of all that it starts.
function bench.processor_seconds(command, folder)
  local before = children_seconds()
  shell.must(command, folder)
  return children_seconds() - before
end

-- The median of what `measure(run)` gives.
function bench.median(runs, measure)
  local results = {}
  for run = 1, runs do
    results[run] = measure(run)
  end
  table.sort(results)
  return results[math.ceil(runs / 2)]
end

-- The resident memory of a process and all below it, in MB. Shared pages count once for each.
function bench.memory_of(pid)
  local status = shell.read(("/proc/%d/status"):format(pid)) or ""
  local total = (status:match "VmRSS:%s*(%d+)" or 0) * 1024 / 1e6
  for child in (shell.read(("/proc/%d/task/%d/children"):format(pid, pid)) or ""):gmatch "%d+" do
    total = total + bench.memory_of(tonumber(child))
  end
  return total
end

-- Runs a command that must succeed, and gives its seconds. With `weigh` it also gives its peak
-- memory, sampled every 10 ms, which takes some of the processor from it.
function bench.run(command, weigh)
  local log, peak, began = shell.folder() .. "/log", 0, shell.now()
  local process = shell.start(("exec %s >%s 2>&1"):format(shell.line(command), shell.quote(log)))
  while not process:wait(weigh) do
    peak = math.max(peak, bench.memory_of(process.pid))
    shell.sleep(0.01)
  end
  assert(process.status == 0, shell.read(log))
  return shell.now() - began, peak
end

-- Installs a package from npm under build/, once, and gives the folder.
function bench.npm_peer(name, package)
  local folder = shell.root .. "/build/peers/" .. name
  if not shell.read(folder .. "/package.json") then
    shell.must "command -v npm || packaging/install nodejs npm"
    shell.must { "npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, package }
  end
  return folder
end

return bench
