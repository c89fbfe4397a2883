-- luajit tests/corpus/alignment/score.lua CLONES [worked|checked|added|fresh|held-out|NAME]
-- Lists the clips that are missed or warned of, or with VERBOSE=1 all. KEEP=DIR keeps the scrambled
-- art there, to look at or to score again.
--
-- CLONES holds each `repository` of characters.json as OWNER/NAME, checked out at its `commit`. The
-- truths are model-labelled: the files of each clip, those in the `air` apart, the `cell` width of
-- strips, and for armed characters `feet_x`, the middle of the feet. No character is in two groups,
-- but some artists are, and some asset packs may be. Other weights and landmarks (head, trunk,
-- outline, bands of weight) put back about 1 more clip in 100, and miss as many more in silence.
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
