-- Scores folders of public games, and says why each wrong one is wrong. Run it from the project's root.
local shell = require "tests.support.shell"
local wild = require "tests.corpus.wild.builds"

local USAGE = [[
Usage: luajit tests/corpus/wild/score.lua CLONES [FILE.json...] [NAME...] [--keep DIR] [--totals]

  CLONES      The folder of clones, as OWNER/NAME.
  FILE.json   Truths; by default all the project's but the held-out ones.
  NAME        Only these folders, or the folders of these kinds. One folder shows every fault.
  --keep DIR  Leaves each build in DIR/NAME, and prints the folder that was built.
  --totals    Prints the totals alone.

$RIGMILL names the program.
]]

local function refuse(text)
  io.stderr:write(text)
  os.exit(2, true)
end

local function read_arguments()
  local options = { clones = table.remove(arg, 1) or refuse(USAGE), files = {}, names = {} }
  while #arg > 0 do
    local word = table.remove(arg, 1)
    if word == "--keep" then
      options.keep = table.remove(arg, 1) or refuse(USAGE)
    elseif word == "--totals" then
      options.totals = true
    elseif word:find "^%-" then
      refuse(USAGE)
    else
      table.insert(word:find "%.json$" and options.files or options.names, word)
    end
  end
  options.files = #options.files > 0 and options.files or wild.worked_files()
  return options
end

local function choose(options)
  local chosen, used = {}, {}
  for _, file in ipairs(options.files) do
    for _, truth in ipairs(wild.truths(file)) do
      local wanted = #options.names == 0
      for _, name in ipairs(options.names) do
        if name == truth.name or name == truth.kind then
          wanted, used[name] = true, true
        end
      end
      chosen[#chosen + 1] = wanted and truth or nil
    end
  end
  for _, name in ipairs(options.names) do
    if not used[name] then
      refuse(("No folder or kind is called %s.\n"):format(name))
    end
  end
  return chosen
end

local options = read_arguments()
local truths, results = choose(options), {}
shell.must { shell.rigmill, "--version" }
for index, truth in ipairs(truths) do
  results[index] = wild.score(truth, options.clones, options.keep)
  if not options.totals then
    print(wild.describe(results[index], #truths == 1))
    io.write(options.keep and ("    built %s\n"):format(results[index].source) or "")
    io.flush()
  end
end
print((select(2, wild.totals(results))))
os.exit(0, true)
