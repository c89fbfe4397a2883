local realign = require "tests.support.realign"
local set = require "tests.corpus.alignment.set"
local tolerance = require "tests.support.realign.tolerance"

-- What docs/alignment.md states, of the clips whose place the drawing shows. These hold the score
-- where it is; the aim is to put back 90%.
local GROUPS = {
  { name = "worked", back = 190, silent = 26 },
  { name = "checked", back = 88, silent = 14 },
  { name = "added", back = 177, silent = 27, air = 31 },
  { name = "fresh", back = 68, silent = 22, air = 10 },
  { name = "held-out", back = 40, silent = 6 },
}
local MOST_NEEDLESS = 0.05

for _, group in ipairs(GROUPS) do
  describe(("the %s characters, with their alignment undone"):format(group.name), function()
    local clones = os.getenv "CLONES"
    if not clones or clones == "" then
      return pending "needs a folder of clones: make corpus CLONES=path"
    end

    local results, homes

    setup(function()
      results, homes = set.score(clones, function(character)
        return group.name == (character.group or "worked")
      end)
      print(("\n%s\n%s"):format(group.name, set.totals(results)))
    end)

    it("are put back as often as the docs say", function()
      local shown = realign.tally(results, "shown")
      assert(shown.back >= group.back and shown.silent <= group.silent, shown.words)
    end)

    if group.air then
      it("are put back sideways in the air as often as the docs say", function()
        local air = realign.tally(results, "air")
        assert(air.back >= group.air, air.words)
      end)
    end

    it("are warned of in at most 5 of 100 right clips", function()
      local all = realign.tally(results)
      assert(all.needless <= MOST_NEEDLESS * all.back, all.words)
    end)

    for _, character in ipairs(set.characters()) do
      if character.feet_x and group.name == (character.group or "worked") then
        it(character.name .. " stands between its feet, beside its weapon", function()
          local home = homes[character.name]
          assert.near(character.feet_x, home.x, tolerance(home.height).side)
        end)
      end
    end
  end)
end
