-- Builds character folders of public games with no options, and classes the results.
local flipbook = require "tests.corpus.wild.flipbook"
local json = require "dkjson"
local judge = require "tests.corpus.wild.judge"
local lfs = require "lfs"
local marks = require "tests.corpus.wild.marks"
local shell = require "tests.support.shell"

local wild = {}

local FOLDER, HELD_OUT = "tests/corpus/wild", "held-out.json"

wild.QUIET, wild.NOISY = "right and quiet", "right with a warning"
wild.WARNED, wild.SILENT = "wrong with a warning or error", "wrong in silence"

local PATIENCE_SECONDS = 300
local FAULTS_SHOWN = 6

function wild.truths(path)
  local text = assert(shell.read(path), "cannot read " .. path)
  local truths, _, problem = json.decode(text)
  return assert(truths, problem).folders
end

-- The files of truths that the rules were made on.
function wild.worked_files()
  local paths = {}
  for name in lfs.dir(FOLDER) do
    if name:find "%.json$" and name ~= HELD_OUT then
      table.insert(paths, FOLDER .. "/" .. name)
    end
  end
  table.sort(paths)
  return paths
end

-- Where a game keeps a character among other art, its files are copied to a folder of their own.
local function source_of(truth, clones, scratch)
  local folder = ("%s/%s/%s"):format(clones, truth.repository, truth.path)
  local MISSING = "%s is missing: it is in %s at %s"
  assert(lfs.attributes(folder), MISSING:format(folder, truth.repository, truth.commit))
  if not truth.files then
    return folder
  end
  local copy = ("%s/in/%s"):format(scratch, folder:match "[^/]+$")
  for _, file in ipairs(truth.files) do
    local path = folder .. "/" .. file
    local content = assert(shell.read(path), MISSING:format(path, truth.repository, truth.commit))
    shell.write(copy .. "/" .. file, content)
  end
  return copy
end

local function build(source, scratch)
  local out = scratch .. "/out"
  local result = shell.run {
    "timeout",
    PATIENCE_SECONDS,
    shell.rigmill,
    "build",
    source,
    "--json",
    "--out",
    out,
    "--cache",
    shell.folder(),
  }
  local summary = json.decode(result.stdout)
  if type(summary) ~= "table" then
    -- A crash or a hang tells the user nothing, so it earns no finding.
    return { findings = {}, packs = {}, crash = ("status %d, no summary"):format(result.status) }
  end
  summary.packs = {}
  for _, path in ipairs(summary.outputs or {}) do
    local name = path:match "^(.*)%.rigpack$"
    if name then
      local clips = flipbook.clips(assert(shell.read(out .. "/" .. path)), marks.measure)
      table.insert(summary.packs, { name = name, clips = clips })
    end
  end
  return summary
end

-- Gives { name, class, faults, warnings, source }. `keep` is a folder in which to leave the build.
function wild.score(truth, clones, keep)
  local scratch = keep and keep .. "/" .. truth.name or shell.folder()
  local source = source_of(truth, clones, scratch)
  local built = build(source, scratch)
  local faults = built.crash and { { kind = "crash", text = built.crash } } or judge(truth, built)
  local warnings = {}
  for _, finding in ipairs(built.findings) do
    warnings[#warnings + 1] = finding.severity ~= "note" and finding or nil
  end
  local class
  if #faults > 0 then
    class = #warnings > 0 and wild.WARNED or wild.SILENT
  else
    -- The one finding that refuses a skeleton is the right answer, not noise.
    class = #warnings > (truth.refused and 1 or 0) and wild.NOISY or wild.QUIET
  end
  return { name = truth.name, class = class, faults = faults, warnings = warnings, source = source }
end

local function describe_warnings(warnings, lines)
  local counts, firsts = {}, {}
  for _, warning in ipairs(warnings) do
    local code = warning.code or warning.severity
    firsts[#firsts + 1] = not counts[code] and { code = code, message = warning.message } or nil
    counts[code] = (counts[code] or 0) + 1
  end
  for _, first in ipairs(firsts) do
    local message = first.message:match "[^\n]*"
    lines[#lines + 1] = ("    said %d [%s] %s"):format(counts[first.code], first.code, message)
  end
end

-- A result as text: its class, why it is wrong, and what the program said.
function wild.describe(result, every_fault)
  local lines = { ("%-28s %s"):format(result.name, result.class) }
  for index, fault in ipairs(result.faults) do
    if index > FAULTS_SHOWN and not every_fault then
      lines[#lines + 1] = ("    and %d more"):format(#result.faults - FAULTS_SHOWN)
      break
    end
    lines[#lines + 1] = ("    %s: %s"):format(fault.kind, fault.text)
  end
  describe_warnings(result.warnings, lines)
  return table.concat(lines, "\n")
end

-- The number of results in each class, and the same as text.
function wild.totals(results)
  local counts, lines = {}, {}
  for _, class in ipairs { wild.QUIET, wild.NOISY, wild.WARNED, wild.SILENT } do
    counts[class] = 0
    for _, result in ipairs(results) do
      counts[class] = counts[class] + (result.class == class and 1 or 0)
    end
    local share = 100 * counts[class] / #results
    lines[#lines + 1] = ("%4d of %d %5.1f%%  %s"):format(counts[class], #results, share, class)
  end
  return counts, table.concat(lines, "\n")
end

return wild
