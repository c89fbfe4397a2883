-- luajit tests/corpus/alignment/score.lua CLONES [worked|checked|added|fresh|held-out|NAME]
-- Lists the clips that are missed or warned of, or with VERBOSE=1 all. KEEP=DIR keeps the scrambled
-- art there, to look at or to score again.
local realign = require "tests.support.realign"
local set = require "tests.corpus.alignment.set"

local clones, wanted = assert(arg[1], "say where the clones are"), arg[2] or "worked"

local results = set.score(clones, function(character)
  return wanted == character.name or wanted == (character.group or "worked")
end, os.getenv "KEEP")
assert(#results > 0, "no character is called " .. wanted)
for _, result in ipairs(results) do
  if not result.is_back or result.is_warned or os.getenv "VERBOSE" then
    print(realign.describe(result))
  end
end
print(set.totals(results))
